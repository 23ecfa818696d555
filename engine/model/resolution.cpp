#include "engine/model/resolution.hpp"

#include <numbers>

#include "engine/model/physics.hpp"
#include "kernels/stencil.hpp"

namespace wt {
namespace {

constexpr double radians_a_cycle = 2 * std::numbers::pi;
constexpr Bandwidth unit_pulse{2.5};  // a Ricker pulse that peaks at 1 Hz

double longest_side(const Grid& grid) { return std::max({grid.size.x, grid.size.y, grid.size.z}) * grid.metres(); }

// What a wave of so many radians a cell loses in each, along an axis, where it loses most.
double lag_per_cell(int order, double wavenumber) {
    double carried = 0;
    for (int k = 0; k < order / 2; ++k)
        carried += 2 * double{stencil_weight(order / 2, k)} * std::sin((k + 0.5) * wavenumber);
    return wavenumber - carried;
}

// In radians a cell.
double highest_wavenumber(int order, double cells_crossed) {
    double low = 0, high = std::numbers::pi;
    for (int halving = 0; halving < 30; ++halving) {
        const double middle = (low + high) / 2;
        (lag_per_cell(order, middle) * cells_crossed > allowed_in_space ? high : low) = middle;
    }
    return high;
}

double distance_run(const Model& model, const MediumStats& stats) {
    return std::min(longest_side(model.grid()), stats.slowest * model.scene().duration());
}

// Shorter steps would not mend what is too high for the grid.
double typical_omega(const Model& model, const MediumStats& stats, const Bandwidth& band) {
    return radians_a_cycle * std::min(band.typical(3), stats.slowest / (6 * model.grid().cell_metres()));
}

Grid unfitted(Grid grid) {
    grid.spacing = grid.usual_spacing();
    return grid;
}

double in_range(double frequency) {
    return std::clamp(frequency, key::source::frequency.range.low, key::source::frequency.range.high);
}

}  // namespace

// For a pulse, this is a fit to the moments of the spectra of the Ricker and Gaussian wavelets.
double Bandwidth::typical(int power) const {
    return centre > 0 ? std::min(centre * (1 + (power - 0.5) * spread * spread), highest)
                      : highest * (0.45 + 0.03 * power);
}

double cells_needed(const Physics& physics, const Grid& grid, double distance, const Bandwidth& band) {
    const int order = physics.order(grid);
    // Sources and surfaces need these, however near the receiver is.
    const double fewest = order == 2 ? 10 : order == 4 ? 5 : 4;
    // Real long waves disperse about as much as they do on a grid.
    if (physics.traits().sources_are_uplift) return fewest;
    const double typical = radians_a_cycle / highest_wavenumber(order, distance / grid.cell_metres()) / band.speedup;
    return std::max(fewest, typical * band.typical(order + 1) / band.highest);
}

Resolution resolution_of(const Model& model, const MediumStats& stats) {
    const Physics& physics = model.physics();
    const double distance = distance_run(model, stats);
    Resolution worst{.needed = cells_needed(physics, model.grid(), distance, unit_pulse)};
    const int power = physics.order(model.grid()) + 1;
    std::optional<Bandwidth> highest, sharpest;
    for (const Record& source : model.scene().sources()) {
        const Bandwidth band = physics.acquisition().bandwidth(model, source, stats.slowest);
        if (!highest || band.highest > highest->highest) highest = band;
        if (!sharpest || band.typical(power) / band.speedup > sharpest->typical(power) / sharpest->speedup)
            sharpest = band;
    }
    for (const std::optional<Bandwidth>& band : {highest, sharpest}) {
        if (!band || band->highest == 0) continue;
        const Resolution own{stats.slowest / band->highest / model.grid().cell_metres(),
                             cells_needed(physics, model.grid(), distance, *band)};
        if (own.cells / own.needed < worst.cells / worst.needed) worst = own;
    }
    return worst;
}

double tuned_frequency(const Model& model, const MediumStats& stats) {
    double omega = 0;
    if (model.physics().order(model.grid()) == 2 || model.grid().is_3d()) return omega;
    for (const Record& source : model.scene().sources())
        omega = std::max(
            omega, typical_omega(model, stats, model.physics().acquisition().bandwidth(model, source, stats.slowest)));
    return omega;
}

double tuning_of(double omega, double time_step) { return 1 + std::pow(omega * time_step, 2) / 24; }

double accurate_step(const Model& model, const MediumStats& stats, double tuned) {
    const Scene& scene = model.scene();
    if (model.physics().order(model.grid()) == 2 || stats.fastest == 0) return std::numeric_limits<double>::infinity();
    // The phase that a source's waves gain each second, over dt^2 / 24.
    const auto gain_of = [&](const Bandwidth& band) {
        const double omega = typical_omega(model, stats, band),
                     spread = band.centre > 0 ? std::max(band.spread, 0.1) : 0.26;
        const double off_tune = omega * omega - tuned * tuned;
        return omega *
               std::min(std::hypot(off_tune, 2 * spread * omega * omega), std::max(omega * omega, tuned * tuned));
    };
    double gain = scene.sources().empty() ? gain_of({unit_pulse.highest * suited_frequency(scene, model.grid())}) : 0;
    for (const Record& source : scene.sources())
        gain = std::max(gain, gain_of(model.physics().acquisition().bandwidth(model, source, stats.slowest)));
    // Few waves last for ten crossings.
    const double lifetime = std::min(scene.duration(), 10 * longest_side(model.grid()) / stats.slowest);
    return std::sqrt(24 * allowed_in_time / (gain * lifetime)) /
           std::max(detail_of(scene) / shortening_of(scene), std::min(detail_of(scene), 1.0));
}

double suited_frequency(const Scene& scene, const Grid& fine) {
    const Grid grid = unfitted(fine);
    const Physics& physics = scene.physics();
    const double needed = 1.1 * unit_pulse.highest * cells_needed(physics, grid, longest_side(grid), unit_pulse);
    const double cells = std::max(physics.traits().usual_cells, needed);
    const double wavelength = std::max(cells * grid.spacing, std::min(grid.size.x, grid.size.z) / 40) * grid.metres();
    return in_range(rounded(physics.medium().slowest_speed(scene) / wavelength, 2));
}

double highest_burst(const Physics& physics, const Grid& fine, double speed) {
    const Grid grid = unfitted(fine);
    constexpr Bandwidth burst{1.5, 1, 0.145};
    const double cells = burst.highest * cells_needed(physics, grid, longest_side(grid), burst);
    return in_range(rounded_down(speed / (cells * grid.cell_metres()), 2));
}

}  // namespace wt
