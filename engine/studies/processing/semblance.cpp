#include "engine/studies/processing/semblance.hpp"

#include "engine/base/parallel.hpp"
#include "engine/studies/processing/filters.hpp"
#include "engine/studies/processing/velocities.hpp"

namespace wt {
namespace {

// At each time, for one speed: the square of the mean of the live traces, and the mean of their squares.
struct Powers {
    std::vector<double> of_stack, of_traces;
};

Powers powers_along(const Ensemble& gather, const Moveout& moveout, std::size_t reach) {
    const std::size_t count = gather.times.count;
    Powers powers{std::vector<double>(count), std::vector<double>(count)};
    std::vector<float> trace(count);
    std::vector<int> live(count);
    for (std::size_t i = 0; i < gather.size(); ++i) {
        moveout.correct(gather, i, trace);
        for (std::size_t j = 0; j < count; ++j) {
            powers.of_stack[j] += trace[j];
            powers.of_traces[j] += static_cast<double>(trace[j]) * trace[j];
            live[j] += static_cast<int>(trace[j] != 0);
        }
    }
    // The few traces that a mute leaves would agree on any speed.
    const double fewest = std::max(4.0, static_cast<double>(gather.size()) / 3);
    for (std::size_t j = 0; j < count; ++j) {
        const double fold = std::max<double>(live[j], fewest);
        powers.of_stack[j] = std::pow(powers.of_stack[j] / fold, 2);
        powers.of_traces[j] /= fold;
    }
    // Twice, for a window with no corners.
    for (auto* values : {&powers.of_stack, &powers.of_stack, &powers.of_traces, &powers.of_traces})
        smooth(*values, reach);
    return powers;
}

}  // namespace

Semblance::Semblance(Ensemble gather, const Sampling& speeds, double period, double most_stretch)
    : map_{speeds, gather.times}, power_(map_), period_(period) {
    // Without noise, the faintest tail of a pulse is as coherent as its peak. This share of the most power stands for
    // it.
    constexpr double noise = 5e-3;
    // In two dimensions a pulse trails a slow swell, which is alike along any hyperbola.
    band_pass(gather, 1 / (2.5 * period), 0);
    const auto reach = static_cast<std::size_t>(std::lround(period / 3 / gather.times.interval));
    std::vector<Powers> columns(speeds.count);
    for_each_in_parallel(speeds.count, [&](std::size_t i) {
        columns[i] = powers_along(gather, Moveout(Velocities(speeds[i]), gather.times, most_stretch), reach);
    });
    double most = 0;
    for (const Powers& column : columns) most = std::max(most, std::ranges::max(column.of_stack));
    for (std::size_t row = 0; row < gather.times.count && most > 0; ++row) {
        for (std::size_t i = 0; i < speeds.count; ++i) {
            map_.row(row)[i] =
                static_cast<float>(columns[i].of_stack[row] / (columns[i].of_traces[row] + noise * most));
            power_.row(row)[i] = static_cast<float>(columns[i].of_stack[row] / most);
        }
    }
}

// Semblance is level along a pulse, so the power of the stack gives the time, and semblance then gives the speed.
Points Semblance::peaks() const {
    constexpr float least_semblance = 0.5F;
    const Sampling& times = map_.down;
    std::vector<float> best(times.count);
    for (std::size_t row = 0; row < times.count; ++row) {
        const auto highest = std::ranges::max_element(map_.row(row));
        // One that is as high at every speed tells nothing.
        if (*highest >= std::max(least_semblance, 2 * std::ranges::min(map_.row(row))))
            best[row] = power_.row(row)[highest - map_.row(row).begin()];
    }
    const auto reach = static_cast<std::size_t>(1.5 * period_ / times.interval);
    Points peaks;
    for (std::size_t row = 0; row < times.count; ++row) {
        const std::size_t first = row - std::min(row, reach);
        const auto near = std::span(best).subspan(first, std::min(row + reach + 1, times.count) - first);
        if (best[row] > 0 && times[row] > 0 && &*std::ranges::max_element(near) == &best[row])
            peaks.push_back({rounded(times[row], 4), rounded(map_.peak_of(row), 4)});
    }
    return peaks;
}

}  // namespace wt
