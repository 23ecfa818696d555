// Speeds in a VTI earth, and the disc that keeps its sources clean.
#include "tests/support/lab.hpp"

namespace wt::test::anisotropy_test {
namespace {

WT_SUITE_ON_EACH_BACKEND(Anisotropy);

constexpr double epsilon = 0.2, delta = 0.1;

double speed_between(const Trace& near, const Trace& far, double distance) {
    return distance / (far.peak().time - near.peak().time);
}

TEST_P(Anisotropy, waves_keep_the_vertical_speed_and_run_faster_sideways) {
    Recording traces = run(R"(
        physics = "acoustic"
        duration = 0.6
        grid = { size = [1100, 1100], spacing = 5 }
        medium = { vp = 2000, epsilon = 0.2, delta = 0.1 }
        source = { at = [150, 150], frequency = 20 }
        receiver = [{ name = "across", from = [550, 150], to = [950, 150], count = 2 },
                    { name = "down", from = [150, 550], to = [150, 950], count = 2 }])");
    const double sideways = std::sqrt(1 + 2 * epsilon);
    expect_close("vertical speed / v", speed_between(traces["down_1"], traces["down_2"], 400) / 2000, 1, 0.005);
    expect_close("horizontal speed / v", speed_between(traces["across_1"], traces["across_2"], 400) / 2000, sideways,
                 0.005 * sideways);
}

TEST_P(Anisotropy, plane_wave_at_45_degrees_has_the_exact_phase_speed) {
    for (const double own_delta : {delta, epsilon}) {
        Recording traces = run(R"(
            physics = "acoustic"
            duration = 0.37
            grid = { size = [1600, 1600], spacing = 8 }
            medium = { vp = 2000, epsilon = 0.2 }
            source = { from = [0, 1600], to = [1600, 0], frequency = 15 }
            receiver = { name = "r", from = [950, 950], to = [1150, 1150], count = 2 })",
                               {with("medium.delta", own_delta)});
        const double x = 1 + epsilon, expected = std::sqrt((x + std::sqrt(x * x - 2 * (epsilon - own_delta))) / 2);
        const double speed = 200 * std::numbers::sqrt2 / (traces["r_2"].arrival() - traces["r_1"].arrival());
        expect_close(fmt::format("phase speed / v at delta {}", own_delta), speed / 2000, expected, 0.005 * expected);
    }
}

// The strongest thing left behind the front, over the front itself.
double artefact_in(Simulation simulation) {
    simulation.advance(step_at(0.4, simulation.time_step()));
    const std::vector<double> field = values_of(simulation);
    const Grid& grid = simulation.grid();
    const std::vector<float> radii = sampled(grid, [&](Point place) { return (place - grid.centre()).length(); });
    double behind = 0, front = 0;
    for (std::size_t i = 0; i < field.size(); ++i) {
        double& largest = radii[i] < 350 ? behind : front;
        largest = std::max(largest, std::abs(field[i]));
    }
    return behind / front;
}

TEST_P(Anisotropy, disc_removes_the_shear_artefact_on_coarse_and_fine_grids) {
    constexpr std::string_view scene = R"(
        physics = "acoustic"
        grid.size = [1900, 1600]
        medium = { vp = 2000, epsilon = 0.27, delta = 0.06 }
        source.frequency = 15)";
    for (const double spacing : {8.0, 2.5}) {
        const double without = artefact_in(start(scene, {with("grid.spacing", spacing), "medium.disc=false"}));
        expect_below(fmt::format("artefact / direct wave at {} m, from {:.2f}", spacing, without),
                     artefact_in(start(scene, {with("grid.spacing", spacing)})), std::min(0.05, without / 10));
    }
}

// A speck of anisotropic rock, which no wave reaches, keeps the other run from stepping one pressure alone.
TEST_P(Anisotropy, isotropic_rock_goes_on_the_same_with_one_pressure_as_with_two) {
    const auto field_with = [](const char* speck) {
        Simulation simulation = start(in_physics("acoustic", R"(
            time_step = "0.4 ms"
            grid = { size = [900, 150], spacing = 1 }
            edges.top = "free"
            medium.disc = false
            shape = [{ at = [890, 75], size = [4, 4], vp = 850 }, { at = [80, 90], size = [60, 30], angle = 20, vp = 800 }]
            source = { at = [60, 40], frequency = 60 })"),
                                      {speck});
        for (const double value : {0.2, 0.0, 0.1}) {
            simulation.advance(70);
            simulation.edit({setting(simulation, "shape.1.epsilon", value)});
        }
        simulation.advance(70);
        return simulation.read(wavefield);
    };
    expect_below("mismatch", mismatch(field_with("shape.0.epsilon=0"), field_with("shape.0.epsilon=0.1")), 1e-6);
}

}  // namespace
}  // namespace wt::test::anisotropy_test
