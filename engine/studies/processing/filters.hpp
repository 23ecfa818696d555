// What is done to each trace by itself: mutes, a band-pass and automatic gain.
#pragma once

#include "engine/studies/processing/ensemble.hpp"

namespace wt {

// Zeroes a span of time, and fades the trace in over `taper` on either side of it.
void mute(std::span<float> trace, const Sampling& times, TimeSpan span, double taper);

// With zero phase, and the amplitudes of a fourth-order Butterworth filter at each corner. A corner of 0 is left out.
void band_pass(Ensemble& ensemble, double low, double high);

// Brings the RMS amplitude in a window of this length to 1, except where there is next to nothing to bring up.
void balance(Ensemble& ensemble, double window);

// By the trapezoid rule, from 0 at the first sample. A NaN stays one, and adds nothing.
void integrate(std::span<float> samples, double interval);

// Each value becomes the mean of those within `reach` of it.
void smooth(std::span<double> values, std::size_t reach);

// The mutes and the band-pass that a scene asks for. They leave amplitudes true.
void apply_filters(Ensemble& ensemble, const Scene& scene, const Pulse& pulse, bool mutes_direct_wave);
// Its AGC, if it asks for that.
void apply_agc(Ensemble& ensemble, const Scene& scene);

// Where `processing.taper` is left out.
inline double usual_taper(const Pulse& pulse) { return pulse.period / 2; }

}  // namespace wt
