// Timing a phase on a seismogram. Echoes from the surface and the crust follow each phase closely and draw its peak
// later, so it is timed by its leading flank, as seismologists time an onset.
#pragma once

#include "engine/model/wavelet.hpp"
#include "engine/physics/elastic/planet/phases.hpp"

namespace wt {

// How long before its peak the envelope of a far wave passes the height at which flanks are timed.
double flank_lead(const Wavelet& wavelet);

// When a pulse that is expected at some time peaks, by its flank; nothing unless the ground was quiet before it. The
// first sample is at `start`.
std::optional<double> time_by_flank(const Earthquake& earthquake, std::vector<float> samples, double start,
                                    double interval, double expected);

// When the waves that run along the surface pass a station, counted from the origin time.
TimeSpan surface_waves_at(const Planet& planet, double distance, double period);

// Counted from the origin time. It gives nothing where another wave comes too close to the phase.
Measure timed_phase(const std::shared_ptr<const Earthquake>& earthquake, const NamedPhase& phase, Channel station,
                    double origin);

}  // namespace wt
