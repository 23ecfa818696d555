// The tools on a planet, which work in its own terms.
#include "app/tools/arranging.hpp"
#include "engine/physics/elastic/planet/phases.hpp"
#include "tests/state/rig.hpp"
#include "tests/support/planet.hpp"

namespace wt::test::planet_tools_test {
namespace {

Scene earth() {
    return scene_of(with_planet(R"(grid = { detail = 0.15 }
        source = { name = "quake", kind = "double-couple", depth = "100 km" }
        receiver = { name = "town", degrees = -60 })"));
}

Point place(const Rig& rig, double depth, double angle) {
    return planet_of(rig.workspace.scene())->place(depth, angle);
}

TEST(PlanetTools, a_click_moves_the_earthquake_and_starts_it_again) {
    Rig rig(earth());
    rig.workspace.document.player_to_drive().advance(20);
    rig.workspace.ui.tool = tool::source;
    rig.click(place(rig, 600e3, 40));
    ASSERT_EQ(rig.workspace.scene().sources().size(), 1U);
    EXPECT_NEAR(number_at(rig.workspace.scene(), "source.quake.degrees"), 40, 0.5);
    EXPECT_NEAR(number_at(rig.workspace.scene(), "source.quake.depth"), 600e3, 30e3);
    EXPECT_EQ(rig.workspace.simulation().step(), 0);
}

TEST(PlanetTools, stations_keep_to_the_surface) {
    Rig rig(earth());
    rig.workspace.ui.tool = tool::receiver;
    rig.click(place(rig, 150e3, 100));
    rig.drag(place(rig, 50e3, 20), place(rig, -100e3, 70));
    const auto added = rig.workspace.scene().receivers().subspan(1);
    ASSERT_EQ(added.size(), 2U);
    EXPECT_EQ(added[0][key::planet::depth], 0);
    EXPECT_LT((added[1][key::receiver::ring] - Point{20, 70}).length(), 2);

    rig.workspace.ui.tool = tool::select;
    rig.drag(place(rig, 0, -60), place(rig, -200e3, -130));
    const double dragged = number_at(rig.workspace.scene(), "receiver.town.degrees");
    EXPECT_NEAR(dragged, -130, 1.5);
    rig.perform([&] { move_selected(rig.workspace, {{50e3, 50e3}}); });
    EXPECT_EQ(number_at(rig.workspace.scene(), "receiver.town.degrees"), dragged + 1);
    EXPECT_EQ(number_at(rig.workspace.scene(), "receiver.town.depth"), 0);
    ASSERT_TRUE(rig.command("Duplicate"));
    EXPECT_EQ(rig.workspace.scene().receivers().back()[key::planet::depth], 0);
    EXPECT_NE(rig.workspace.scene().receivers().back()[key::planet::degrees], dragged + 1);
}

TEST(PlanetTools, the_brush_paints_a_plume_and_the_eraser_takes_it_away) {
    Rig rig(earth());
    const auto speed = [&] { return rig.workspace.simulation().model().material(place(rig, 1500e3, 90))[Elastic::vs]; };
    const float before = speed();
    rig.workspace.ui.tool = tool::brush;
    rig.drag(place(rig, 2500e3, 90), place(rig, 500e3, 90));
    EXPECT_NEAR(speed() / before, 0.9, 0.04);
    rig.workspace.ui.tool = tool::eraser;
    rig.click(place(rig, 2000e3, 90));
    EXPECT_EQ(speed(), before);
    EXPECT_EQ(rig.workspace.scene().shapes().size(), 1U);
}

TEST(PlanetTools, the_handle_of_the_core_moves_the_shadow) {
    Rig rig(earth());
    rig.workspace.ui.tool = tool::select;
    rig.click(place(rig, 0, 150));
    rig.drag(place(rig, 2891e3, 90), place(rig, 1871e3, 90));
    EXPECT_NEAR(planet_of(rig.workspace.scene())->core, 4500e3, 60e3);
    EXPECT_LT(earthquake_of(rig.workspace.simulation())->shadows.front().from, 80);
}

}  // namespace
}  // namespace wt::test::planet_tools_test
