// What absorbing edges send back, found by comparing with a grid so large that nothing returns in time.
#include "engine/sim/scales.hpp"
#include "tests/support/lab.hpp"

namespace wt::test::absorber_test {
namespace {

WT_SUITE_ON_EACH_BACKEND(Absorber);

// In cells of 1 m, with waves at 1000 m/s.
struct Layout {
    Point size, source, first_receiver, last_receiver;
    double rock_speed = 1000;  // of a disc in the middle
    // A long model's reference may have its own absorbers within reach, if far enough away not to be grazed.
    double widest_margin = 1e9;

    Scene scene(std::string_view physics, double margin, Settings settings) const {
        const Point shift{margin, margin};
        settings.insert(settings.end(),
                        {with("grid.size", size + shift * 2), with("source.0.at", source + shift),
                         with("receiver.0.from", first_receiver + shift), with("receiver.0.to", last_receiver + shift),
                         with("shape.0." + speed_key(physics), rock_speed)});
        return scene_of(in_physics(physics,
                                   "grid.spacing = 1\nshape = { kind = 'ellipse', size = [16, 16] }\n"
                                   "source = {}\nreceiver = { from = [0, 0], to = [0, 0], count = 5 }"),
                        settings);
    }
};

// The worst echo, as a share of the peak at the same receiver.
double echo_in(const Layout& layout, std::string_view physics, Backend backend, double frequency,
               Settings settings = {}, double fastest = 1000) {
    const double duration = 2.4 / frequency + (layout.size.length() + 60) / 1000;
    settings.insert(settings.end(), {with("source.0.frequency", frequency), with("duration", duration)});
    Simulation small(layout.scene(physics, 0, settings), backend);
    settings.push_back(with("time_step", small.time_step()));
    Simulation large(layout.scene(physics, std::min(layout.widest_margin, std::ceil(fastest * duration / 2)), settings),
                     backend);
    const Recording reference = record(large);
    double worst = 0;
    for (const auto& [name, trace] : record(small))
        worst = std::max(worst, trace.largest_difference(reference.at(name)) / reference.at(name).largest());
    return worst;
}

// The ends of the slider, and the frequency that a new source gets.
std::array<double, 3> slider_frequencies(const Layout& layout, std::string_view physics) {
    const Scales scales(Model(layout.scene(physics, 0, {})));
    const Range span = scales.span(key::source::frequency);
    return {span.low, scales.frequency, span.high};
}

TEST_P(Absorber, twenty_cells_return_almost_nothing_head_on) {
    const Layout layout{{100, 100}, {50, 50}, {60, 50}, {95, 50}};
    expect_below("echo", echo_in(layout, "acoustic", GetParam(), 50), 0.005);
}

TEST_P(Absorber, edges_and_corners_stay_quiet_over_the_whole_frequency_slider) {
    const Layout layout{{80, 60}, {25, 20}, {0, 60}, {80, 0}};
    for (const std::string_view physics : both_physics) {
        for (const double frequency : slider_frequencies(layout, physics))
            expect_below(fmt::format("{} at {} Hz", physics, frequency),
                         echo_in(layout, physics, GetParam(), frequency), 0.01);
    }
}

TEST_P(Absorber, shot_that_grazes_an_edge_is_not_disturbed) {
    const Layout layout{{300, 30}, {10, 0}, {60, 0}, {300, 0}, 1000, 150};
    for (const std::string_view physics : both_physics) {
        for (const double frequency : slider_frequencies(layout, physics))
            expect_below(fmt::format("{} at {} Hz", physics, frequency),
                         echo_in(layout, physics, GetParam(), frequency), 0.01);
    }
}

TEST_P(Absorber, nor_is_one_along_the_surface_of_a_long_model) {
    const Layout layout{{800, 10}, {10, 0}, {160, 0}, {800, 0}, 1000, 120};
    for (const std::string_view physics : both_physics) {
        const auto [lowest, usual, highest] = slider_frequencies(layout, physics);
        for (const double frequency : {lowest, usual})
            expect_below(fmt::format("{} at {} Hz", physics, frequency),
                         echo_in(layout, physics, GetParam(), frequency), 0.01);
    }
}

TEST_P(Absorber, slow_edge_stays_quiet_in_a_model_with_fast_rock) {
    const Layout layout{{80, 60}, {15, 15}, {0, 55}, {80, 55}, 4000, 150};
    for (const std::string_view physics : both_physics) {
        for (const double frequency : slider_frequencies(layout, physics))
            expect_below(fmt::format("{} at {} Hz", physics, frequency),
                         echo_in(layout, physics, GetParam(), frequency), 0.01);
    }
}

TEST_P(Absorber, strong_anisotropy_does_not_echo) {
    const Layout layout{{100, 80}, {50, 40}, {0, 75}, {100, 75}};
    for (const auto& [epsilon, delta] : {std::pair{0.27, 0.06}, {0.6, -0.2}, {0.3, 0.3}}) {
        expect_below(fmt::format("epsilon {}, delta {}", epsilon, delta),
                     echo_in(layout, "acoustic", GetParam(), 50,
                             {with("medium.epsilon", epsilon), with("medium.delta", delta)}, 1500),
                     0.01);
    }
}

// As at the low end of the slider with the detail turned all the way up.
TEST_P(Absorber, pulse_of_two_thousand_cells_leaves_cleanly) {
    const Trace trace = run(in_physics("ripple", R"(
        duration = 8
        grid = { size = [120, 80], spacing = 1 }
        source = { at = [30, 10], frequency = 0.5, delay = 3, amplitude = 1 }
        receiver = { name = "r", at = [110, 10] })"))["r"];
    const Signal exact = cylindrical_wave(ricker(0.5, 3), 1000, 80);
    expect_below("error / peak", trace.largest_difference(exact) / trace.largest(), 0.01);
}

TEST_P(Absorber, tone_at_the_lowest_frequency_shows_no_fringes) {
    for (const std::string_view physics : both_physics) {
        const std::string scene = in_physics(physics, R"(
            grid = { size = [200, 160], spacing = 1 }
            source = { at = [70, 60], wavelet = "sine", amplitude = 1 })");
        const double frequency = Scales(Model(scene_of(scene))).span(key::source::frequency).low;
        Simulation simulation = start(scene, {with("source.0.frequency", frequency)});
        simulation.advance(step_at(10 / frequency, simulation.time_step()));
        simulation.edit({setting(simulation, "view.show", "peak")});
        simulation.advance(step_at(1 / frequency, simulation.time_step()));

        // The steady wave of a point source is a Hankel function, over 4 c^2.
        const std::vector<double> squares = values_of(simulation, {Observable::Kind::map});
        double worst = 0;
        for (int i = 0; i < std::ssize(squares); i += 7) {
            const double radius = (simulation.grid().centre_of(i % 200, i / 200) - Point{70, 60}).length();
            const double phase = 2 * pi * frequency * radius / 1000;
            const double expected = std::hypot(std::cyl_bessel_j(0, phase), std::cyl_neumann(0, phase)) / 4e6;
            if (radius > 8) worst = std::max(worst, std::abs(std::sqrt(squares[i]) / expected - 1));
        }
        expect_below(fmt::format("{} fringes", physics), worst, 0.01);
    }
}

}  // namespace
}  // namespace wt::test::absorber_test
