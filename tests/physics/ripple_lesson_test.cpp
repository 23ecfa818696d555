// The numbers of a ripple-tank lesson, at 0.2 m/s and 10 Hz, and what walls must do.
#include "tests/support/lab.hpp"

namespace wt::test::ripple_lesson_test {
namespace {

WT_SUITE_ON_EACH_BACKEND(RippleLesson);

constexpr double wavelength = 0.02, degree = pi / 180;

TEST_P(RippleLesson, double_slit_has_its_maxima_where_the_paths_differ_by_whole_wavelengths) {
    Simulation simulation = start(R"(
        physics = "ripple"
        grid = { size = [0.36, 0.54], spacing = 0.001 }
        view = { show = "intensity", average = 0.5 }
        shape = { kind = "slits", at = [0.04, 0.27], count = 2, width = 0.004, separation = 0.08, thickness = 0.002 }
        source = { from = [0.02, 0], to = [0.02, 0.54], wavelet = "sine", frequency = 10 })");
    simulation.advance(step_at(5, simulation.time_step()));
    const std::vector<double> intensity = values_of(simulation, {Observable::Kind::map});
    // The brightest of the places along a path from the middle of the slits. Spreading is taken out.
    const auto brightest = [&](double from, double to, const std::function<Point(double)>& path) {
        Trace scan{from, (to - from) / 40};
        for (std::size_t i = 0; i <= 40; ++i) {
            const Point offset = path(scan.time(i));
            double sum = 0;
            for (const Share& share : interpolating((Point{0.041, 0.27} + offset) * 1000 - Point{0.5, 0.5}, 2))
                sum += share.weight * intensity[share.z * 360 + share.x];
            scan.values.push_back(sum * offset.length());
        }
        return scan.peak().time;
    };
    for (const int order : {1, 2, 3}) {
        const double angle = std::asin(order * wavelength / 0.08) / degree;
        const auto arc = [](double a) { return Point{0.3, 0}.turned(a * degree); };
        expect_close(fmt::format("angle of order {}", order), brightest(angle - 5, angle + 5, arc), angle, 0.5);
        if (order == 3) continue;
        // The hyperbola of this path difference, at the screen.
        const double half = order * wavelength / 2, height = half * std::sqrt(1 + 0.09 / (0.04 * 0.04 - half * half));
        const auto screen = [](double z) { return Point{0.3, z}; };
        expect_close(fmt::format("mm on the screen of order {}", order),
                     1e3 * brightest(height - 0.02, height + 0.02, screen), 1e3 * height, 2);
    }
}

TEST_P(RippleLesson, slow_water_refracts_by_snells_law) {
    Recording traces = run(R"(
        physics = "ripple"
        duration = 1.3
        grid = { size = [0.4, 0.26], spacing = 0.0005 }
        shape = { kind = "layer", top = 0.2, speed = 0.13333333 }
        source = { from = [0, 0.2], to = [0.2, 0], frequency = 10 }
        receiver = [{ name = "corner", at = [0.16, 0.22] }, { name = "across", at = [0.18, 0.22] },
                    { name = "down", at = [0.16, 0.24] }])");
    const auto lag = [&](const char* name) { return traces[name].arrival() - traces["corner"].arrival(); };
    expect_close("angle of refraction", std::atan2(lag("across"), lag("down")) / degree,
                 std::asin(std::sin(45 * degree) / 1.5) / degree, 0.5);
}

TEST_P(RippleLesson, moving_source_is_heard_higher_ahead_and_lower_behind) {
    Recording traces = run(R"(
        physics = "ripple"
        duration = 1.7
        grid = { size = [0.24, 0.04], spacing = 0.0005 }
        source = { at = [0.03, 0.02], velocity = [0.1, 0], wavelet = "sine", frequency = 10 }
        receiver = [{ name = "ahead", at = [0.23, 0.02] }, { name = "behind", at = [0.01, 0.02] }])");
    expect_close("Hz ahead", traces["ahead"].between(1.25, 1.7).frequency(), 10 * 0.2 / (0.2 - 0.1), 0.1);
    expect_close("Hz behind", traces["behind"].between(0.6, 1.7).frequency(), 10 * 0.2 / (0.2 + 0.1), 0.033);

    // A tone's second difference is known from its frequency; what is left is the noise of crossing cells.
    const Trace behind = traces["behind"].between(0.6, 1.7);
    const double step = behind.interval, turn = 2 * std::cos(2 * pi * behind.frequency() * step);
    const auto from_neighbours = [&](double time) { return (behind(time - step) + behind(time + step)) / turn; };
    expect_below("roughness of the wake", behind.between(0.7, 1.6).misfit(from_neighbours), 0.005);
}

constexpr std::string_view tank = R"(
    physics = "ripple"
    duration = 1.5
    grid = { size = [0.2, 0.2], spacing = 0.001 }
    source = { at = [0.06, 0.05], wavelet = "sine", frequency = 10 }
    receiver = [{ name = "before", at = [0.08, 0.04] }, { name = "behind", at = [0.1, 0.16] }]
)";

TEST_P(RippleLesson, thin_slanted_wall_does_not_leak) {
    for (const char* wall :
         {"kind = 'box', size = [1, 0.001], angle = 30", "kind = 'box', size = [1, 1e-5], angle = 30",
          "kind = 'box', size = [1, 0.001], angle = -45",
          "kind = 'stroke', points = [[-0.1, -0.0155], [0.3, 0.2155]], width = 0.001",
          "kind = 'layer', top = 0.04, bottom = 0.041, dip = 30"}) {
        // Rigid sides, so that nothing finds a way around the wall's ends.
        Recording traces = run(fmt::format("{}shape = {{ wall = true, {} }}", tank, wall),
                               {"edges={ top = 'rigid', bottom = 'rigid', left = 'rigid', right = 'rigid' }"});
        EXPECT_GT(traces["before"].largest(), 0) << wall;
        EXPECT_EQ(traces["behind"].largest(), 0) << wall;
    }
}

TEST_P(RippleLesson, drop_beside_a_wall_stays_on_its_own_side) {
    Recording traces = run(std::string(tank) + "shape = { kind = 'layer', top = 0.06, bottom = 0.061, wall = true }",
                           {"source.0.kind=drop", "duration=0.8"});
    EXPECT_GT(traces["before"].largest(), 0.05);
    EXPECT_EQ(traces["behind"].largest(), 0);
}

TEST_P(RippleLesson, pond_walled_in_mid_run_stays_level) {
    Simulation simulation = start(tank);
    simulation.advance(400);
    simulation.edit({adding(simulation.now(), "shape", "at = [0.13, 0.13], size = [0.03, 0.03], wall = true"),
                     adding(simulation.now(), "shape", "at = [0.13, 0.13], size = [0.014, 0.014], wall = false")});
    const auto level = [&] {
        std::vector<float> mean(1);
        simulation.solver().read(wavefield, {{123, 123, 137, 137}, 14}, mean);
        return mean[0];
    };
    const double trapped = level();
    ASSERT_NE(trapped, 0);
    simulation.advance(10'000);
    expect_close("level after 10,000 steps / at first", level() / trapped, 1, 1e-3);
}

TEST_P(RippleLesson, wall_moved_to_and_fro_in_a_pause_leaves_no_trail) {
    const std::string scene = std::string(tank) + "shape = { at = [0.1, 0.1], size = [0.01, 0.06], wall = true }";
    Simulation dragged = start(scene), placed = start(scene);
    for (Simulation* simulation : {&dragged, &placed}) simulation->advance(300);
    for (const double x : {0.11, 0.12, 0.13, 0.08, 0.14}) dragged.edit({setting(dragged, "shape.0.at", Point{x, 0.1})});
    placed.edit({setting(placed, "shape.0.at", Point{0.14, 0.1})});
    for (Simulation* simulation : {&dragged, &placed}) simulation->advance(100);
    EXPECT_EQ(dragged.read(wavefield), placed.read(wavefield));
    EXPECT_EQ(dragged.read(wavefield)[100 * 200 + 140], 0);
    EXPECT_NE(dragged.read(wavefield)[100 * 200 + 100], 0);
}

TEST_P(RippleLesson, rain_does_not_fill_a_closed_tank) {
    Simulation simulation = start(R"(
        physics = "ripple"
        grid = { size = [0.08, 0.06], spacing = 0.001 }
        edges = { top = "rigid", bottom = "rigid", left = "rigid", right = "rigid" }
        medium.damping = 3
        source = { kind = "rain", rate = 30 })");
    simulation.advance(step_at(10, simulation.time_step()));
    EXPECT_GT(simulation.solver().largest(wavefield), 0.1);
    expect_below("level after 300 drops of height 1", std::abs(mean_of(values_of(simulation))), 1e-4);
}

}  // namespace
}  // namespace wt::test::ripple_lesson_test
