// A new physics needs only its own files and the two registries.
#include "tests/toy/toy.hpp"

#include <gtest/gtest.h>

#include "engine/model/library.hpp"
#include "engine/model/registry.hpp"
#include "engine/studies/simulate.hpp"
#include "tests/state/rig.hpp"
#include "tests/support/files.hpp"

namespace wt::test::toy_test {
namespace {

class ToyPhysics : public testing::Test {
protected:
    static void SetUpTestSuite() {
        register_physics(toy::physics());
        register_ui("toy", toy::facets());
    }

    static Scene pond(const std::string& more = "") {
        return parse_scene(R"(physics = "toy"
            duration = 2.6
            grid.spacing = 0.02
            source = { at = [1, 1], frequency = 3 }
            receiver = [{ name = "near", at = [1.8, 1.6] }, { name = "far", at = [3.4, 2.8] }]
            )" + more,
                           "pond.toml");
    }

    // From one receiver to the other, which is 2 m.
    static double travel_time(const Scene& scene) {
        const TempFolder folder;
        run_into_folder(scene, Backend::cpu, folder.path());
        const Table traces = read_table(folder / "traces.csv");
        const auto peak_time = [&](const std::string& name) {
            return traces["time"][std::ranges::max_element(traces[name]) - traces[name].begin()];
        };
        return peak_time("far.u") - peak_time("near.u");
    }
};

TEST_F(ToyPhysics, is_read_simulated_and_saved_with_its_own_keys) {
    EXPECT_NEAR(travel_time(pond()), 1, 0.02);
    // 0.6 m of the way at half the speed.
    const Scene stony = pond("pebble = { at = [3.4, 2.8], radius = 0.6 }");
    EXPECT_NEAR(travel_time(stony), 1.3, 0.03);
    EXPECT_TRUE(parse_scene(scene_to_toml(stony), "saved.toml") == stony);
}

TEST_F(ToyPhysics, has_a_tool_and_a_panel_of_its_own) {
    Rig rig(pond());
    const auto speed = [&] { return rig.workspace.simulation().model().material(Point{4, 2})[0]; };
    rig.workspace.ui.tool = "Pebble";
    rig.click({4, 2});
    EXPECT_EQ(speed(), 1);
    rig.press("Fish them out");
    EXPECT_EQ(speed(), 2);
}

}  // namespace
}  // namespace wt::test::toy_test
