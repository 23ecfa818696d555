// Selecting, snapping and arranging, with the tools and the commands.
#include <gtest/gtest.h>

#include "app/panels/extent.hpp"
#include "app/panels/search.hpp"
#include "app/tools/arranging.hpp"
#include "engine/model/library.hpp"
#include "engine/model/shapes.hpp"
#include "engine/scene/pins.hpp"
#include "tests/state/rig.hpp"
#include "tests/support/lab.hpp"

namespace wt::test::editor_test {
namespace {

constexpr std::string_view bench = R"(
physics = "ripple"
pinned = ["shape.post.angle as Turn"]
grid = { size = [0.6, 0.4], spacing = 0.004 }
shape = [{ name = "post", at = [0.1, 0.1], size = [0.04, 0.02], wall = true },
         { name = "dish", kind = "parabola", at = [0.5, 0.2], length = 0.2 }]
source = { name = "dipper", at = [0.2, 0.1], wavelet = "sine", frequency = 3 }
)";

const Record& named(const Rig& rig, std::string_view section, std::string_view name) {
    return record_at(rig.workspace.scene(), {&rig.workspace.scene().schema().section(section), std::string(name)});
}

void pick(Rig& rig, Point place) {
    rig.workspace.ui.tool = tool::select;
    rig.click(place);
}

Texts names_of_shapes(const Rig& rig) {
    Texts names;
    for (const Record& shape : rig.workspace.scene().shapes()) names.push_back(shape[key::name]);
    return names;
}

TEST(Editor, a_box_selects_several_which_move_together) {
    Rig rig(scene_of(bench));
    rig.workspace.ui.tool = tool::select;
    rig.drag({0.03, 0.03}, {0.27, 0.17});
    ASSERT_EQ(selected_items(rig.workspace).size(), 2);
    rig.drag({0.1, 0.1}, {0.1, 0.25});
    EXPECT_EQ(named(rig, "shape", "post")[key::shape::at], (Point{0.1, 0.25}));
    EXPECT_EQ(named(rig, "source", "dipper")[key::place::at], (Point{0.2, 0.25}));
}

TEST(Editor, lines_snap_to_15_degrees_and_boxes_to_round_numbers) {
    Rig rig(scene_of(bench));
    rig.workspace.ui.tool = tool::label;
    rig.drag({0.0507, 0.3509}, Point{0.0507, 0.3509} + Point{0.1513, 0}.turned(radians(-31.2)));
    const Point run = (*rig.workspace.selected())[key::place::to] - (*rig.workspace.selected())[key::place::from];
    EXPECT_NEAR(degrees(std::atan2(run.z, run.x)), -30, 0.05);
    EXPECT_NEAR(run.length(), 0.15, 1e-4);
    rig.workspace.ui.tool = tool::box;
    rig.drag({0.3312, 0.0289}, {0.3809, 0.0612});
    EXPECT_EQ((*rig.workspace.selected())[key::shape::size], (Point{0.05, 0.03}));
}

TEST(Editor, a_protractor_is_not_drawn_toward_a_round_angle) {
    Rig rig(scene_of(bench));
    rig.workspace.ui.tool = tool::measure;
    rig.workspace.ui.measure = Measuring::protractor;
    rig.drag({0.05, 0.35}, Point{0.05, 0.35} + Point{0.35, 0}.turned(radians(-14.48)));
    const Point arm = (*rig.workspace.selected())[key::place::to] - (*rig.workspace.selected())[key::place::at];
    EXPECT_NEAR(degrees(std::atan2(arm.z, arm.x)), -14.48, 0.2);
}

TEST(Editor, a_line_from_outside_runs_from_edge_to_edge_and_copies_the_only_source) {
    Rig rig(scene_of(bench));
    rig.workspace.ui.tool = tool::source;
    rig.drag({-0.02, 0.3}, {0.15, 0.301});
    const Record& line = *rig.workspace.selected();
    EXPECT_EQ(line[key::place::from], (Point{0, 0.3}));
    EXPECT_EQ(line[key::place::to], (Point{0.6, 0.3}));
    EXPECT_EQ(line[key::source::frequency], 3);
}

TEST(Editor, the_source_tool_moves_a_source_that_it_is_dragged_from) {
    Rig rig(scene_of(bench));
    rig.workspace.ui.tool = tool::source;
    rig.drag({0.2, 0.1}, {0.25, 0.3});
    ASSERT_EQ(rig.workspace.scene().sources().size(), 1);
    EXPECT_EQ(named(rig, "source", "dipper")[key::place::at], (Point{0.25, 0.3}));
}

TEST(Editor, copies_are_pasted_into_another_scene_and_repeated_in_a_lattice) {
    Rig rig(scene_of(bench));
    pick(rig, {0.1, 0.1});
    rig.command("Copy");
    rig.perform([&] { rig.workspace.opener.open("new-water", true); });
    rig.command("Paste");
    EXPECT_EQ(named(rig, "shape", "post")[key::shape::at], (Point{0.1, 0.1}));
    rig.perform([&] { repeat_selected(rig.workspace, {3, 5, {0.1, 0.1}, true}); });
    EXPECT_EQ(rig.workspace.scene().shapes().size(), 12) << "the fifth row lies outside";
    EXPECT_EQ(rig.workspace.scene().shapes()[3][key::shape::at], (Point{0.15, 0.2}));
    ImGui::SetClipboardText("Dear class");
    EXPECT_TRUE(mentions(refusal([&] { paste(rig.workspace, ImGui::GetClipboardText()); }), {"no objects"}));
}

TEST(Editor, a_mirrored_part_has_the_mirrored_outline) {
    for (const char* kind : {"parabola", "arc", "lens", "prism", "waveguide", "graded", "grating", "fault"}) {
        const std::string extra = kind == std::string("waveguide") ? "bend = 40, "
                                  : kind == std::string("lens")    ? "plano = true, "
                                                                   : "";
        const Scene scene =
            scene_of(fmt::format("physics = 'ripple'\nshape = {{ kind = '{}', at = [0.2, 0.15], {} }}", kind,
                                 kind == std::string("fault") ? "dip = 50" : extra + "angle = 20, speed = 0.1"));
        const Grid grid = grid_of(scene);
        Points mirrored;
        for (const Points& line :
             outlines_of(after_motion(scene.shapes()[0], {.centre = grid.centre(), .mirrors = true}, grid), grid))
            mirrored.insert(mirrored.end(), line.begin(), line.end());
        for (const Points& line : outlines_of(scene.shapes()[0], grid)) {
            for (const Point corner : line) {
                const auto miss = [&](Point own) { return (own - Point{0.6 - corner.x, corner.z}).length(); };
                ASSERT_LT(miss(std::ranges::min(mirrored, {}, miss)), 1e-6) << kind;
            }
        }
    }
}

TEST(Editor, a_locked_item_is_not_picked_moved_or_deleted) {
    Rig rig(scene_of(bench));
    pick(rig, {0.1, 0.1});
    rig.command("Lock");
    const Scene locked = rig.workspace.scene();
    for (const char* name : {"Turn right", "Down", "Delete"}) EXPECT_TRUE(rig.command(name));
    rig.drag({0.1, 0.1}, {0.1, 0.3});
    EXPECT_TRUE(rig.workspace.scene() == locked);
}

TEST(Editor, an_item_is_reordered_and_renamed_with_its_pin) {
    Rig rig(scene_of(bench));
    pick(rig, {0.1, 0.1});
    rig.command("Bring forward");
    rig.perform([&] { rename_item(rig.workspace, *rig.workspace.selected(), "pier"); });
    EXPECT_EQ(names_of_shapes(rig), (Texts{"dish", "pier"}));
    EXPECT_EQ(pins_of(rig.workspace.scene())[0].text(), "shape.pier.angle as Turn");
    rig.command("Send backward");
    EXPECT_EQ(names_of_shapes(rig), (Texts{"pier", "dish"}));
}

TEST(Editor, a_new_layer_is_deeper_and_faster_and_buries_nothing) {
    for (const char* name : {"new-seismic", "new-solid", "new-quake", "new-light"}) {
        Rig rig(built_in_scene(name, Settings{"grid.detail=0.5"}));
        rig.command("Lens");
        for (int i = 0; i < 3; ++i) ASSERT_TRUE(rig.command("Layer"));
        const auto shapes = rig.workspace.scene().shapes();
        const Model& model = rig.workspace.simulation().model();
        double speed = model.horizontal_speed({0.9 * model.grid().size.x, 0}), top = 0;
        for (const Record& layer : shapes.first(3)) {
            ASSERT_GT(layer[key::shape::top], std::exchange(top, layer[key::shape::top])) << name;
            const double own = model.horizontal_speed(
                {0.9 * model.grid().size.x, top + 0.05 * model.grid().size.z, model.grid().centre().y});
            EXPECT_NEAR(own / std::exchange(speed, own), 1.25, 0.01) << name;
        }
    }
}

TEST(Editor, a_smaller_tank_offers_to_remove_what_falls_outside) {
    Rig rig(scene_of(bench));
    rig.perform([&] { change_extent(rig.workspace, key::grid::size, Point{0.15, 0.15}); });
    ASSERT_TRUE(rig.workspace.ui.resize.has_value());
    EXPECT_EQ(rig.workspace.ui.resize.value().outside.size(), 2);
    EXPECT_TRUE(rig.workspace.scene() == scene_of(bench));
    rig.perform([&] { change_extent(rig.workspace, key::grid::size, Point{0.51, 0.3}); });
    EXPECT_NEAR(rig.workspace.simulation().grid().spacing, 0.0034, 1e-9);
}

Texts found_by(std::string_view query) {
    static const std::vector<Listing> listings = gallery_listings();
    Texts names;
    for (const Listing& listing : search_listings(listings, query)) names.push_back(listing.name);
    return names;
}

TEST(Search, matches_whole_words_their_forms_and_their_synonyms) {
    EXPECT_EQ(std::ranges::count(found_by("ray"), "phased-array"), 0);
    EXPECT_EQ(found_by("Mirages").at(0), "mirage");
    EXPECT_EQ(found_by("optical fiber").at(0), "fibre");
    EXPECT_EQ(std::ranges::count(found_by("sonic boom"), "mach-cone"), 1);
    EXPECT_EQ(std::ranges::count(found_by("soap bubble"), "thin-film"), 1);
    EXPECT_EQ(found_by("whisp").at(0), "whispering-gallery");
    EXPECT_EQ(found_by("lens").at(0), "lens");
    EXPECT_TRUE(found_by("mirage tsunami").empty());
}

TEST(Editor, a_group_on_a_map_turns_together_however_its_longitudes_are_written) {
    Rig rig(scene_of(R"(physics = "tsunami"
grid = { region = [150, 230, -20, 30], spacing = 1 }
medium.elevation = -4000
receiver = [{ name = "a", at = [-170, 0] }, { name = "b", at = [200, 0] }])"));
    rig.command("Select all");
    rig.perform([&] { move_selected(rig.workspace, {.angle = 90}); });
    const Point a = named(rig, "receiver", "a")[key::place::at], b = named(rig, "receiver", "b")[key::place::at];
    EXPECT_NEAR(std::remainder(a.x - 195, 360), 0, 1e-6);
    EXPECT_NEAR(a.z, 5, 1e-6);
    EXPECT_NEAR(b.z, -5, 1e-6);
}

TEST(Editor, says_how_many_copies_do_not_fit) {
    Rig rig(scene_of(bench));
    pick(rig, {0.2, 0.1});
    rig.perform([&] { repeat_selected(rig.workspace, {4, 1, {0.15, 0}}); });
    EXPECT_TRUE(rig.workspace.messages.all().at(0).text.ends_with("1 of 3"));
}

TEST(Editor, a_sweep_follows_its_item_through_a_rename_and_goes_with_it) {
    Rig rig(built_in_scene(
        "lens", Settings{"grid.detail=0.3", "film={ sweep = 'source.0.frequency', sweep_from = 5, sweep_to = 8 }"}));
    Workspace& workspace = rig.workspace;
    rig.perform([&] { rename_item(workspace, workspace.scene().sources()[0], "paddle"); });
    EXPECT_EQ(workspace.scene().film()[key::film::sweep], "source.paddle.frequency");
    rig.command("Delete");
    EXPECT_FALSE(is_directed(workspace.scene()));
}

}  // namespace
}  // namespace wt::test::editor_test
