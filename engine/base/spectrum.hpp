// What Fourier transforms tell about a trace.
#pragma once

#include <complex>
#include <memory>
#include <optional>
#include <span>
#include <vector>

struct kiss_fftr_state;

namespace wt {

// Between so many real samples, which is an even number, and their frequencies from zero to Nyquist's.
class Fourier {
public:
    using Bins = std::vector<std::complex<float>>;

    explicit Fourier(std::size_t size);
    // The first size from this one on that is quick.
    static std::size_t quick_size(std::size_t least);

    std::size_t size() const { return size_; }
    // Zeros follow the samples.
    Bins forward(std::span<const float> samples);
    // As many samples as there is room for.
    void inverse(const Bins& bins, std::span<float> samples);

private:
    using Plan = std::unique_ptr<kiss_fftr_state, void (*)(void*)>;

    std::size_t size_;
    Plan forward_, inverse_{nullptr, std::free};
    std::vector<float> padded_;
};

// Rises smoothly from 0 to 1 as `share` does.
double fade_in(double share);
// The weight of one of so many samples, which fade over their first and last tenth.
double edge_taper(std::size_t index, std::size_t count);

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
