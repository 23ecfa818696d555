#include <fmt/format.h>
#include <gtest/gtest.h>

#include "app/physics/coast/flood_readings.hpp"
#include "app/physics/coast/footprint.hpp"
#include "app/physics/coast/terrain.hpp"
#include "engine/physics/coast/keys.hpp"
#include "engine/physics/coast/terrain.hpp"
#include "engine/physics/coast/view_keys.hpp"
#include "kernels/equations/coast.hpp"
#include "tests/state/rig.hpp"
#include "tests/support/lab.hpp"

namespace wt::test::coast_tools_test {
namespace {

// The shore is seven tenths of the way across.
std::string beach(double scale, std::string_view more = "") {
    return fmt::format(
        "physics = 'coast'\ngrid = {{ size = [{}, {}], spacing = {} }}\n"
        "medium = {{ elevation = {}, slope = 0.03, shore = {} }}\n"
        "source = {{ name = 'first', kind = 'solitary', at = [{}, {}], amplitude = {} }}\n{}",
        1000 * scale, 600 * scale, 8 * scale, -10 * scale, 700 * scale, 200 * scale, 300 * scale, scale, more);
}

constexpr std::string_view on_a_map = R"(
    physics = "coast"
    grid = { region = [10, 10.2, 50, 50.1], spacing = 0.002 }
    medium.elevation = -20
    shape = { kind = "ellipse", at = [10.15, 50.05], size = [0.05, 0.05], feather = 0.04, elevation = 300 }
)";

float read_at(const Rig& rig, Observable observable, Point place) {
    float value = 0;
    rig.workspace.simulation().solver().read(observable, {rig.workspace.simulation().grid().cell_at(place)},
                                             {&value, 1});
    return value;
}

float field_at(const Rig& rig, Coast::Field field, Point place) {
    return read_at(rig, {Observable::Kind::field, field}, place);
}

void run_for(Rig& rig, double seconds) {
    rig.workspace.document.player_to_drive().advance(std::llround(seconds / rig.workspace.simulation().time_step()));
}

void use(Rig& rig, std::string_view tool, Point from, Point to) {
    rig.workspace.ui.tool = tool;
    rig.drag(from, to);
    EXPECT_TRUE(rig.workspace.messages.all().empty()) << rig.workspace.messages.all().front().text;
}

class CoastBuilding : public testing::TestWithParam<double> {};

TEST_P(CoastBuilding, each_work_suits_the_scale) {
    const double scale = GetParam();
    Rig rig(scene_of(beach(scale)));
    const auto at = [&](double x, double z) { return Point{x, z} * scale; };
    use(rig, "Wall", at(500, 100), at(500, 250));
    EXPECT_NEAR(field_at(rig, Coast::ground, at(500, 180)), 2.5 * scale, 0.15 * scale) << "it stands out of the sea";
    EXPECT_EQ(field_at(rig, Coast::depth, at(500, 180)), 0);

    use(rig, "Channel", at(720, 500), at(900, 500));
    EXPECT_NEAR(field_at(rig, Coast::ground, at(850, 500)), -2 * scale, 0.01 * scale);

    use(rig, "Forest", at(800, 60), at(950, 60));
    EXPECT_FLOAT_EQ(read_at(rig, {Observable::Kind::property, Coast::manning}, at(880, 60)), 0.12F);

    use(rig, "Houses", at(760, 200), at(960, 400));
    const Landscape landscape(rig.workspace.simulation(), {rig.workspace.simulation().grid().cells()});
    const std::vector<Footprint> plans = footprints_in(landscape);
    const auto houses =
        std::ranges::count_if(plans, [](const Footprint& plan) { return plan.as_oblong().has_value(); });
    EXPECT_GE(houses, 9);
    EXPECT_EQ(std::ssize(plans), houses + 1) << "and the wall";
}

INSTANTIATE_TEST_SUITE_P(FlumeAndBay, CoastBuilding, testing::Values(0.005, 1, 7));

TEST(CoastTools, a_wall_that_is_raised_in_the_run_keeps_the_land_dry) {
    const auto flooded = [](bool has_wall) {
        Rig rig(scene_of(beach(1)));
        run_for(rig, 10);
        if (has_wall) use(rig, "Wall", {715, -30}, {715, 300});
        EXPECT_GT(rig.workspace.simulation().time(), 9);
        run_for(rig, 110);
        return read_at(rig, {Observable::Kind::map, Coast::deepest}, {745, 500});
    };
    EXPECT_GT(flooded(false), 0.1);
    EXPECT_EQ(flooded(true), 0);
}

TEST(CoastTools, a_click_is_a_hump_and_a_drag_is_a_solitary_wave_that_goes_that_way) {
    Rig rig(scene_of(beach(1)));
    use(rig, tool::source, {450, 100}, {450, 100});
    EXPECT_EQ((*rig.workspace.selected())[key::surge::kind], SurgeKind::hump);
    run_for(rig, 0.5);
    EXPECT_GT(field_at(rig, Coast::wave, {450, 100}), 2);

    use(rig, tool::source, {100, 500}, {200, 400});
    const Record wave = *rig.workspace.selected();
    EXPECT_EQ(wave[key::surge::kind], SurgeKind::solitary);
    EXPECT_LT((wave[key::surge::direction] - Point{1, -1}.unit()).length(), 0.02);

    const Handle tip =
        handle_facet(rig.workspace.scene()).handles_of(rig.workspace.simulation(), rig.camera(), wave).back();
    rig.drag(tip.at, wave[key::place::at] + Point{0, -100});
    EXPECT_LT(((*rig.workspace.selected())[key::surge::direction] - Point{0, -1}).length(), 0.02);
}

TEST(CoastTools, a_swell_takes_the_nearest_open_edge_and_is_dragged_to_another) {
    Rig rig(scene_of(beach(1, "edges.top = 'rigid'")));
    rig.workspace.ui.tool = tool::source;
    rig.frame();
    rig.press("Swell");
    use(rig, tool::source, {90, 20}, {90, 20});
    EXPECT_EQ((*rig.workspace.selected())[key::surge::edge], "left");
    use(rig, tool::select, {0, 300}, {400, 590});
    EXPECT_EQ((*rig.workspace.selected())[key::surge::edge], "bottom");
}

TEST(CoastTools, a_dam_holds_water_on_its_higher_side) {
    Rig rig(scene_of(beach(1)));
    rig.workspace.ui.tool = tool::source;
    rig.frame();
    rig.press("Dam");
    use(rig, tool::source, {800, -30}, {800, 300});
    run_for(rig, 0.5);
    EXPECT_GT(field_at(rig, Coast::depth, {830, 550}), 0.5);
    EXPECT_EQ(field_at(rig, Coast::depth, {750, 550}), 0);
}

TEST(CoastTools, a_source_changes_from_any_kind_to_any_other) {
    Rig rig(scene_of(beach(1)));
    Workspace& workspace = rig.workspace;
    const auto change_to = [&](const std::string& kind) {
        rig.perform(
            [&] { tool_facet(workspace.scene()).change_kind(workspace, workspace.scene().sources()[0], kind); });
        return std::get<std::string>(*workspace.scene().sources()[0].value(key::surge::kind));
    };
    for (const std::string from : {"hump", "solitary", "swell", "dam"}) {
        for (const std::string to : {"hump", "solitary", "swell", "dam"}) {
            EXPECT_EQ(change_to(from), from);
            EXPECT_EQ(change_to(to), to);
        }
    }
    EXPECT_EQ(change_to("incident"), "dam") << "until its file is chosen";
    EXPECT_TRUE(workspace.ui.wanted_file.has_value());
    EXPECT_TRUE(workspace.messages.all().empty()) << workspace.messages.all().front().text;
}

TEST(CoastTools, only_a_gauge_on_land_records_the_flow) {
    Rig rig(scene_of(beach(1)));
    use(rig, tool::receiver, {500, 100}, {500, 100});
    EXPECT_FALSE((*rig.workspace.selected())[key::flood::flow]);
    use(rig, tool::receiver, {750, 100}, {750, 100});
    EXPECT_TRUE((*rig.workspace.selected())[key::flood::flow]);
}

TEST(CoastView, in_orbit_a_place_is_drawn_and_picked_on_its_hill) {
    for (const auto& [text, hill] : {std::pair(beach(1), Point{950, 300}), {std::string(on_a_map), {10.15, 50.05}}}) {
        Rig rig(scene_of(text));
        ASSERT_TRUE(rig.command("3D surface"));
        const Camera camera = rig.camera();
        const double cell = rig.workspace.simulation().grid().spacing;
        const ImVec2 seen = camera.to_screen(hill);
        EXPECT_LT((camera.to_scene(seen).value() - hill).length(), cell);
        const Point at_sea_level = camera.holding(FacePlane{.normal = Y}).to_scene(seen).value();
        EXPECT_GT((at_sea_level - hill).length(), 2 * cell);
    }
}

TEST(CoastView, building_leaves_the_exaggeration_alone_and_relief_multiplies_it) {
    Rig rig(scene_of(beach(1)));
    const double usual = exaggeration_of(rig.workspace.simulation().model());
    EXPECT_GT(usual, 1);
    use(rig, "Wall", {990, 100}, {990, 250});
    rig.perform([&] { rig.workspace.document.set(rig.workspace.scene().view(), key::view::relief, 2.0); });
    EXPECT_DOUBLE_EQ(exaggeration_of(rig.workspace.simulation().model()), 2 * usual);
}

TEST(CoastView, the_buttons_choose_the_field_and_its_map) {
    Rig rig(scene_of(beach(1)));
    const auto shown = [&] { return shown_display(rig.workspace.simulation()).observable; };
    const auto is_lifelike = [&] { return view_facet(rig.workspace.scene()).is_lifelike(rig.workspace.scene()); };
    EXPECT_TRUE(is_lifelike());
    rig.press("Speed");
    EXPECT_FALSE(is_lifelike());
    EXPECT_EQ(shown_unit(rig.workspace.scene()), "m/s");
    rig.press("Peak");
    EXPECT_EQ(shown(), (Observable{Observable::Kind::map, Coast::fastest}));
    rig.press("Depth");
    EXPECT_EQ(shown(), (Observable{Observable::Kind::map, Coast::deepest}));
    rig.press("Natural");
    EXPECT_TRUE(is_lifelike());
}

TEST(CoastView, the_figures_of_a_flood_go_back_with_the_run) {
    Rig rig(scene_of(beach(1)));
    run_for(rig, 120);
    const Simulation& simulation = rig.workspace.simulation();
    EXPECT_GT(flood_so_far(simulation, false).area, 0);
    EXPECT_EQ(flood_so_far(simulation, false).area, inundation_of(simulation).area);
    rig.perform([&] { rig.workspace.document.control([](Player& player) { player.restart(); }); });
    EXPECT_EQ(flood_so_far(simulation, true).area, 0);
}

TEST(CoastView, a_slanting_wall_loses_its_stairs_and_a_house_keeps_its_corners) {
    std::vector<glm::ivec2> slanting, square;
    for (int i = 0; i < 90; ++i) slanting.emplace_back(i / 3, i / 3 + i % 3);
    for (int i = 0; i < 16; ++i) square.emplace_back(i % 4, i / 4);
    const Footprint wall(slanting), house(square);
    const auto offset = [&](glm::ivec2 corner) { return wall.place_of(corner).y - wall.place_of(corner).x; };
    EXPECT_NEAR(offset({15, 15}), offset({16, 15}), 0.01);
    EXPECT_EQ(house.place_of({4, 0}), glm::vec2(4, 0));
    EXPECT_EQ(house.as_oblong().value().centre, glm::vec2(2, 2));
    EXPECT_FALSE(wall.as_oblong().has_value());
}

}  // namespace
}  // namespace wt::test::coast_tools_test
