// The ripple solver against exact properties of the three-level scheme that it stands for.
#include <numeric>

#include "tests/support/lab.hpp"

namespace wt::test::ripple_scheme_test {
namespace {

WT_SUITE_ON_EACH_BACKEND(RippleScheme);

constexpr double speed = 16, time_step = 0.04, damping = 0.1;
constexpr std::string_view tank = R"(
    physics = "ripple"
    time_step = 0.04
    grid = { size = [200, 200], spacing = 1 }
    edges = { top = "rigid", bottom = "rigid", left = "rigid", right = "rigid" }
    medium = { speed = 16, damping = 0.1 })";

// A bump on cells 20 to 60 each way, over a rest level of 1.
double bump(Point place) {
    const Point from_top = (place - Point{40.5, 40.5}) * (1.0 / 20);
    const bool inside = std::max(std::abs(from_top.x), std::abs(from_top.z)) < 1.001;
    return 1 + (inside ? 6 * std::exp(-5 * from_top.length() * from_top.length()) : 0);
}

TEST_P(RippleScheme, standing_mode_has_the_frequency_and_decay_of_the_scheme) {
    constexpr double nx = 50, nz = 37, m = 7, n = 4, strong_damping = 0.5;
    Simulation simulation = start(tank, {with("grid.size", Point{nx, nz}), with("medium.damping", strong_damping)});
    const std::vector<float> mode =
        sampled(simulation.grid(), [](Point p) { return std::cos(pi * m * p.x / nx) * std::cos(pi * n * p.z / nz); });
    simulation.solver().write(0, mode);
    std::vector<double> a;
    for (int step = 0; step < 60; ++step, simulation.advance(1)) {
        const std::vector<double> field = values_of(simulation);
        a.push_back(std::inner_product(field.begin(), field.end(), mode.begin(), 0.0));
    }

    // For a[i] = shrink^i cos(angle i + phase), a[i]^2 - a[i - 1] a[i + 1] falls by shrink^2 with each step.
    const auto invariant = [&](int i) { return a[i] * a[i] - a[i - 1] * a[i + 1]; };
    const double shrink = std::pow(invariant(51) / invariant(1), 1.0 / 100);
    double product = 0, square = 0;
    for (int i = 1; i < 59; ++i) {
        product += a[i] * (a[i + 1] / shrink + a[i - 1] * shrink);
        square += a[i] * a[i];
    }
    const double courant = speed * time_step, kappa = strong_damping * time_step / 2;
    const double w =
        4 * courant * courant * (std::pow(std::sin(pi * m / (2 * nx)), 2) + std::pow(std::sin(pi * n / (2 * nz)), 2));
    expect_close("cos(omega dt)", product / (2 * square), (2 - w) / (2 * std::sqrt(1 - kappa * kappa)), 1e-4);
    expect_close("shrink per step", shrink, std::sqrt((1 - kappa) / (1 + kappa)), 1e-4);
}

TEST_P(RippleScheme, closed_tank_keeps_its_mean_level) {
    Simulation simulation = start(tank);
    simulation.solver().write(0, sampled(simulation.grid(), bump));
    simulation.advance(5000);
    expect_close("mean after 5000 steps", mean_of(values_of(simulation)), 1.0376105, 1e-5);
}

// Between two time levels; the sum over faces is -sum(next * L now), by parts.
double energy(const std::vector<double>& now, const std::vector<double>& next) {
    constexpr std::size_t side = 200;
    double sum = 0;
    for (std::size_t i = 0; i < now.size(); ++i) {
        const double rate = (next[i] - now[i]) / (speed * time_step);
        sum += rate * rate;
        if (i % side > 0) sum += (next[i] - next[i - 1]) * (now[i] - now[i - 1]);
        if (i >= side) sum += (next[i] - next[i - side]) * (now[i] - now[i - side]);
    }
    return sum / 2;
}

TEST_P(RippleScheme, energy_falls_by_exactly_what_damping_takes) {
    Simulation simulation = start(tank);
    simulation.solver().write(0, sampled(simulation.grid(), bump));
    std::vector<double> before = values_of(simulation), now = before;
    const double first = energy(now, now);  // at rest
    double last = first, worst = 0;
    for (int step = 0; step < 500; ++step) {
        simulation.advance(1);
        std::vector<double> next = values_of(simulation);
        double taken = 0;
        for (std::size_t i = 0; i < now.size(); ++i) {
            const double rate = (next[i] - before[i]) / (2 * speed * time_step);
            taken += damping * time_step * rate * rate;
        }
        const double left = energy(now, next);
        worst = std::max(worst, std::abs(last - left - taken) / last);
        last = left;
        before = std::exchange(now, std::move(next));
    }
    expect_below("error in the balance of one step / energy", worst, 1e-6);
    expect_close("energy after 500 steps / at the start", last / first, 0.1354, 0.001354);
}

TEST_P(RippleScheme, lossless_tank_conserves_energy) {
    Simulation simulation = start(tank, {"medium.damping=0"});
    simulation.solver().write(0, sampled(simulation.grid(), bump));
    const double first = energy(values_of(simulation), values_of(simulation));
    simulation.advance(10'000);
    const std::vector<double> now = values_of(simulation);
    simulation.advance(1);
    expect_below("drift over 10,000 steps", std::abs(energy(now, values_of(simulation)) / first - 1), 1e-4);
}

}  // namespace
}  // namespace wt::test::ripple_scheme_test
