// What Fourier transforms tell about a trace.
#pragma once

#include <optional>
#include <span>
#include <vector>

namespace wt {

// Amplitudes at multiples of `resolution` Hz, scaled so that a steady sine reads its own amplitude.
struct Spectrum {
    double resolution = 0;
    std::vector<float> amplitudes;
};

// The ends are tapered, and zeros are added for a smooth curve.
Spectrum spectrum_of(std::span<const float> samples, double interval);

// Nothing if the spectrum is highest at either end, as that of a lone crest is at zero.
std::optional<double> peak_frequency(const Spectrum& spectrum);

// The magnitude of the analytic signal.
std::vector<float> envelope_of(std::span<const float> samples);

// The index of a peak to a fraction of a sample, from the parabola through it and its two neighbours.
double refined_peak(std::span<const float> samples, std::size_t index);

}  // namespace wt
