// How fine the cells and the steps must be. A wave that runs a little slow or fast is further out the further it goes,
// so both follow from the error in phase, in radians, that it has gathered by the end. That is also its relative
// misfit.
#pragma once

#include "engine/model/model.hpp"

namespace wt {

// What the cells may cost a wave that crosses the model, and what the steps may cost it in a run. They have opposite
// signs.
constexpr double allowed_in_space = 0.05, allowed_in_time = 0.025;

// The frequencies of a source.
struct Bandwidth {
    double highest = 0;  // that matters
    double centre = 0;   // of a narrow band; 0 for a pulse
    double spread = 0;   // of a narrow band, as a share of its centre
    double speedup = 1;  // of the wave that the source is made for, over the slowest

    // The one that has the source's mean error, if that grows as this power of the frequency.
    double typical(int power) const;
};

// Cells per wavelength, in the slowest material, at the highest frequency of the source that is worst served.
struct Resolution {
    double cells = std::numeric_limits<double>::infinity(), needed = 0;

    bool is_too_coarse() const { return cells < 0.995 * needed; }
};
Resolution resolution_of(const Model& model, const MediumStats& stats);

// What such a source needs, to cross `distance` metres.
double cells_needed(const Physics& physics, const Grid& grid, double distance, const Bandwidth& band);

// Leapfrog makes a wave too fast by (omega dt)^2 / 24. The wide stencils in 2D take that off again for one angular
// frequency, by slowing every wave alike. It is that of the highest source at the start.
double tuned_frequency(const Model& model, const MediumStats& stats);
// What the spacing is multiplied by to that end.
double tuning_of(double omega, double time_step);

// Infinite where the error in time only offsets that in space.
double accurate_step(const Model& model, const MediumStats& stats, double tuned);

// A round peak frequency whose pulse the grid carries well, in the slowest material. Neither this nor the next
// counts what a fast machine has added to the detail.
double suited_frequency(const Scene& scene, const Grid& fine);
// The highest burst of four cycles that it carries at a speed, rounded down.
double highest_burst(const Physics& physics, const Grid& fine, double speed);

}  // namespace wt
