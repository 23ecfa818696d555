// Comparing two runs, and turning one round.
#include "engine/model/library.hpp"
#include "engine/session/comparison.hpp"
#include "tests/support/lab.hpp"

namespace wt::test::experiment_test {
namespace {

WT_SUITE_ON_EACH_BACKEND(Compare);
WT_SUITE_ON_EACH_BACKEND(TimeReversal);

constexpr std::string_view pulse = R"(
    duration = 1
    grid = { size = [800, 600], spacing = 5 }
    source = { name = "s", at = [200, 300], frequency = 8 }
    receiver = { name = "ring", from = [600, 20], to = [600, 580], count = 29 }
)";

void catch_up(Comparison& comparison, const Player& live) {
    do comparison.follow(live, 1e9);
    while (!comparison.is_done());
}

TEST_P(Compare, an_unchanged_scene_differs_by_nothing_in_either_direction) {
    for (const std::string_view physics : every_physics) {
        Player live(scene_of(in_physics(physics, pulse)), GetParam());
        Comparison comparison(live, live.timeline().latest());
        live.advance(150);
        catch_up(comparison, live);
        EXPECT_EQ(comparison.simulation().read(wavefield), live.simulation().read(wavefield)) << physics;
        live.seek(90);
        while (live.is_seeking()) live.play(0, 1e9);
        catch_up(comparison, live);
        EXPECT_EQ(comparison.simulation().read(wavefield), live.simulation().read(wavefield)) << physics;
    }
}

TEST_P(Compare, the_frozen_scene_keeps_its_medium_and_the_live_clock) {
    Player live(scene_of(in_physics("acoustic", pulse)), GetParam());
    Comparison comparison(live, live.timeline().latest());
    for (const double speed : {3000.0, 400.0}) {
        live.edit({setting(live, "medium.vp", speed)});
        live.restart();
        live.advance(100);
        catch_up(comparison, live);
        EXPECT_EQ(number_at(comparison.simulation().now(), "medium.vp"), 1000);
        EXPECT_NEAR(comparison.simulation().time(), live.simulation().time(), 1e-12);
    }
    EXPECT_EQ(comparison.obstacle_to_difference(live.simulation()), "");
    live.edit({setting(live, "grid.spacing", 4.0)});
    EXPECT_TRUE(mentions(comparison.obstacle_to_difference(live.simulation()), {"different grids"}));
}

struct Focus {
    Point place;
    double time = 0;
    float strength = 0;
};

// The strongest place left of `limit`, from now until the end.
Focus focus_of(Simulation& simulation, double limit) {
    const Grid& grid = simulation.grid();
    Focus focus;
    for (; simulation.time() < simulation.now().duration(); simulation.advance(4)) {
        const std::vector<float> field = simulation.read(wavefield);
        for (int z = 0; z < grid.nz(); ++z) {
            for (int x = 0; x < limit / grid.cell_metres(); ++x) {
                const float strength = std::abs(field[static_cast<std::size_t>(z) * grid.nx() + x]);
                if (strength > focus.strength)
                    focus = {Point{x + 0.5, z + 0.5} * grid.cell_metres(), simulation.time(), strength};
            }
        }
    }
    return focus;
}

// The wavelength is 29 mm. The source peaked at 1.2 / 7 s, and the run turns round at 4 s.
TEST_P(TimeReversal, finds_the_source_through_a_forest_of_posts) {
    Simulation simulation(built_in_scene("time-reversal"), GetParam());
    simulation.advance(step_at(6.5, simulation.time_step()));
    const Focus focus = focus_of(simulation, 0.18);
    expect_below("miss in metres", (focus.place - Point{0.09, 0.135}).length(), 0.003);
    expect_close("time of the focus", focus.time, 8 - 1.2 / 7, 0.04);
}

TEST_P(TimeReversal, one_press_turns_a_run_round_and_it_can_be_rewound) {
    Player player(scene_of(in_physics("acoustic", pulse)), GetParam());
    player.advance(step_at(0.8, player.simulation().time_step()));
    player.toggle_reversal();
    const auto go_to = [&](double time) {
        player.seek(step_at(time, player.simulation().time_step()));
        while (player.is_seeking()) player.play(0, 1e9);
        return player.simulation().read(wavefield);
    };
    const std::vector<float> focused = go_to(1.6 - 1.2 / 8);
    const double strongest = player.simulation().solver().largest(wavefield);
    Point sum;
    double count = 0;
    for (int i = 0; i < std::ssize(focused); ++i) {
        const auto [z, x] = std::div(i, player.simulation().grid().nx());
        if (std::abs(focused[i]) > 0.7 * strongest) sum = sum + Point{x + 0.5, z + 0.5} * 5, ++count;
    }
    expect_below("miss in metres", (sum * (1 / count) - Point{200, 300}).length(), 125.0 / 4);
    go_to(0.3);
    EXPECT_EQ(go_to(1.6 - 1.2 / 8), focused);
}

TEST_P(TimeReversal, two_presses_leave_the_scene_as_it_was) {
    for (const double time : {0.2, 0.8}) {
        const Scene scene = scene_of(in_physics("acoustic", pulse));
        Player player(scene, GetParam());
        player.advance(step_at(time, player.simulation().time_step()));
        player.toggle_reversal();
        EXPECT_NEAR(player.timeline().latest().duration(), std::max(1.0, 2 * time), 0.01);
        player.end_gesture();
        player.toggle_reversal();
        EXPECT_TRUE(player.timeline().latest() == scene) << time;
        player.undo();
        player.toggle_reversal();
        EXPECT_FALSE(player.has_unsaved_changes()) << time;
    }
}

TEST_P(TimeReversal, a_duration_that_the_file_or_the_user_gave_is_kept) {
    Player player(scene_of(in_physics("acoustic", pulse), {"reverse=0.5"}), GetParam());
    player.toggle_reversal();
    EXPECT_EQ(player.timeline().latest().duration(), 1);
    player.advance(step_at(0.8, player.simulation().time_step()));
    player.toggle_reversal();
    player.edit({setting(player, "duration", 3.0)});
    player.toggle_reversal();
    EXPECT_EQ(player.timeline().latest().duration(), 3);
}

}  // namespace
}  // namespace wt::test::experiment_test
