// Detail that fits the machine, and shorter waves.
#include "engine/sim/fitting.hpp"
#include "engine/model/library.hpp"
#include "engine/scene/toml.hpp"
#include "kernels/processors.hpp"
#include "tests/support/elastic.hpp"

namespace wt::test::fitting_test {
namespace {

// On a machine whose load is `at_one` at a detail of 1, and grows with the work.
GridFit fit_on(const Trial& at_one, const FitLimits& limits = {}) {
    return choose_fit(limits, [&](const GridFit& fit) {
        return Trial{at_one.load * std::pow(fit.detail, limits.dimensions + 1),
                     at_one.memory * std::pow(fit.detail, limits.dimensions), at_one.enough, at_one.opening};
    });
}

TEST(Fitting, takes_the_finest_detail_that_holds_the_pace) {
    EXPECT_EQ(fit_on({.load = 0.9}).detail, 1);
    EXPECT_EQ(fit_on({.load = 0.1}).detail, 2);
    EXPECT_EQ(fit_on({.load = 0.1}, {.dimensions = 3}).detail, 1.5);
    EXPECT_EQ(fit_on({.load = 1e-3, .memory = 0.1}).detail, 3);
    EXPECT_EQ(fit_on({.load = 1e-3, .opening = 0.2}).detail, 2);
}

TEST(Fitting, stops_where_neither_the_traces_nor_the_picture_would_gain) {
    EXPECT_EQ(fit_on({.load = 1e-6}).detail, 4);
    EXPECT_EQ(fit_on({.load = 1e-6}, {.one_per_pixel = 6.5}).detail, 6);
}

TEST(Fitting, is_not_misled_by_a_card_that_a_small_grid_leaves_idle) {
    const auto card = [](const GridFit& fit) { return Trial{0.1 * fit.detail + 0.002 * std::pow(fit.detail, 3)}; };
    EXPECT_GE(choose_fit({}, card).detail, 3);
}

TEST(Fitting, goes_coarser_on_a_slow_machine_but_never_below_enough_cells) {
    EXPECT_EQ(fit_on({.load = 1.5, .enough = 0.3}).detail, 1);
    EXPECT_EQ(fit_on({.load = 5, .enough = 0.3}).detail, 0.7);
    EXPECT_EQ(fit_on({.load = 50, .enough = 0.75}).detail, 0.8);
    EXPECT_EQ(fit_on({.load = 50, .enough = 2.9}, {.shortening = 3}).detail, 3);
}

TEST(Fitting, spends_only_spare_detail_on_shorter_waves) {
    EXPECT_EQ(fit_on({.load = 0.1}, {.shortens = true}).shortening, 1);
    const GridFit fast = fit_on({.load = 0.007}, {.shortens = true});
    EXPECT_EQ(fast.detail, 5);
    EXPECT_EQ(fast.shortening, 2.5);
}

constexpr std::string_view tank = R"(
    physics = "ripple"
    medium.speed = 1000
    duration = 0.1
    grid = { size = [200, 150], spacing = 2, detail = "Auto", shorter_waves = "auto" }
    source = { at = [60, 50], frequency = 20 }
    receiver = { name = "r", at = [150, 90] })";

// As on a machine that can afford this detail.
class Machine {
public:
    explicit Machine(const char* detail) { setenv("WAVETANK_DETAIL", detail, 1); }
    Machine(const Machine&) = delete;
    Machine& operator=(const Machine&) = delete;
    ~Machine() { unsetenv("WAVETANK_DETAIL"); }
};

Player window_on(const Scene& scene) { return Player(fitted_run(scene, Backend::cpu, FitGoal{{800, 600}, true})); }

TEST(AutoDetail, is_one_without_a_window_and_is_a_word_in_no_other_key) {
    const Simulation simulation(scene_of(tank), Backend::cpu);
    EXPECT_EQ(simulation.grid().nx(), 100);
    EXPECT_EQ(simulation.model().scene().sources()[0][key::source::frequency], 20);
    EXPECT_TRUE(mentions(refusal_of(tank, {"grid.detail=0"}), {"detail", "0.1"}));
    EXPECT_TRUE(mentions(refusal_of(tank, {"grid.spacing=auto"}), {"auto"}));
}

TEST(AutoDetail, a_saved_scene_keeps_the_word_and_a_performance_the_number) {
    const Machine machine("4");
    Player player = window_on(scene_of(tank));
    EXPECT_FALSE(player.has_unsaved_changes());
    player.advance(50);
    player.edit({adding(player.simulation().now(), "source", "kind = 'drop', at = [120, 80]")});
    player.advance(150);
    EXPECT_TRUE(mentions(scene_to_toml(player.timeline().latest()), {"detail = \"auto\"", "frequency = 20"}));

    const std::string performance = scene_to_toml(player.performance());
    EXPECT_TRUE(mentions(performance, {"detail = 4", "shorter_waves = 2"}));
    Simulation again(scene_of(performance), Backend::cpu);
    again.advance(200);
    EXPECT_EQ(mismatch(again.read(wavefield), player.simulation().read(wavefield)), 0);
}

double detail_of_film(const Scene& scene, Backend backend) {
    return detail_of(fitted_run(scene, backend, FitGoal{{1920, 1080}}).start());
}

TEST(AutoDetail, a_film_on_the_cpu_has_the_cells_that_its_waves_need) {
    EXPECT_EQ(detail_of_film(scene_of(tank), Backend::cpu), 1);
    EXPECT_EQ(detail_of_film(scene_of(tank, {"grid.shorter_waves=2.2"}), Backend::cpu), 3);
}

TEST(AutoDetail, a_film_on_a_gpu_takes_finer_cells) {
    if (!cuda_info().usable()) GTEST_SKIP() << cuda_info().problem;
    for (const std::string name : {"rain", "basin", "salt-dome", "lens"})
        expect_below("the cells of " + name + ", as a share of its own",
                     1 / detail_of_film(built_in_scene(name), Backend::cuda), 0.5);
}

TEST(AutoDetail, a_run_that_was_the_trial_keeps_nothing_from_it) {
    for (const char* name : {"vti", "flat-ocean", "p-and-s", "rain", "first-motion"}) {
        Simulation tried = fitted_run(built_in_scene(name), Backend::cpu, FitGoal{{10, 10}, true});
        Simulation fresh(tried.start(), Backend::cpu);
        tried.advance(60);
        fresh.advance(60);
        EXPECT_GT(fresh.solver().largest(wavefield), 0) << name;
        EXPECT_EQ(mismatch(tried.read(wavefield), fresh.read(wavefield)), 0) << name;
    }
}

TEST(AutoDetail, is_chosen_again_only_when_another_grid_is_asked_for) {
    std::optional<Machine> machine(std::in_place, "2");
    Player player = window_on(scene_of(tank));
    machine.emplace("3");
    player.edit({setting(player, "medium.speed", 900.0)});
    player.end_gesture();
    player.undo();
    player.edit({setting(player, "edges.top", "rigid")});
    player.restart();
    EXPECT_EQ(player.simulation().grid().nx(), 200);
    player.edit({setting(player, "grid.size", Point{180, 150})});
    EXPECT_EQ(player.simulation().grid().nx(), 270);
}

TEST(AutoDetail, leaves_a_given_time_step_its_grid_and_defaults_their_values) {
    const Machine machine("4");
    EXPECT_EQ(window_on(scene_of(tank, {"time_step=1 ms"})).simulation().grid().nx(), 100);
    const auto defaults = [](Player player) {
        player.edit({adding(player.simulation().now(), "source", "at = [9, 9]"),
                     adding(player.simulation().now(), "source", "kind = 'drop', at = [20, 9]")});
        return std::pair(number_at(player.simulation().now(), "source.1.frequency"),
                         number_at(player.simulation().now(), "source.2.radius"));
    };
    EXPECT_EQ(defaults(window_on(scene_of(tank))), defaults(Player(scene_of(tank), Backend::cpu)));
}

TEST(AutoDetail, every_built_in_scene_has_it) {
    for (const auto& name : built_in_scenes()) EXPECT_TRUE(has_auto_detail(built_in_scene(name))) << name;
}

TEST(ShorterWaves, play_as_the_higher_frequency_would) {
    const auto trace_of = [](const Settings& settings) {
        Simulation simulation(scene_of(tank, Settings{"grid.detail=2", "time_step=0.2 ms"} + settings), Backend::cpu);
        simulation.advance(100);
        simulation.edit({setting(simulation, "medium.speed", 1100.0)});
        simulation.advance(200);
        return simulation.read(wavefield);
    };
    EXPECT_EQ(mismatch(trace_of({"grid.shorter_waves=2"}), trace_of({"source.0.frequency=40"})), 0);
}

TEST(ShorterWaves, leave_the_frequency_in_the_scene_as_it_was_given) {
    // This step is stable only at second order, for which the run makes a scene of its own.
    const Simulation simulation(scene_of(tank, {"grid.shorter_waves=2", "time_step=1.3 ms"}), Backend::cpu);
    EXPECT_EQ(simulation.grid().order, 2);
    EXPECT_EQ(number_at(simulation.start(), "source.0.frequency"), 20);
    EXPECT_EQ(number_at(simulation.model().scene(), "source.0.frequency"), 40);
}

}  // namespace
}  // namespace wt::test::fitting_test
