// A line of evenly spaced traces, taken apart into plane waves. Frequencies go from 0 to about `highest`.
#pragma once

#include "engine/studies/processing/ensemble.hpp"

namespace wt {

// The amplitude as a share of the largest, with frequency down. Wavenumbers are in cycles a metre, and positive for a
// wave that travels from the first trace toward the last.
Heatmap fk_spectrum(const Ensemble& ensemble, double spacing, const Sampling& wavenumbers, double highest);

// By the phase-shift method: how well the traces agree, from 0 to 1, on a wave of each frequency, across, and phase
// speed, down. That wave travels toward the last trace, or toward the first if `spacing` is negative.
Heatmap dispersion_image(const Ensemble& ensemble, double spacing, const Sampling& speeds, double highest);

}  // namespace wt
