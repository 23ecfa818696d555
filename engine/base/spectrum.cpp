#include "engine/base/spectrum.hpp"

#include <kiss_fftr.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <memory>
#include <numbers>

namespace wt {
namespace {

kiss_fftr_state* plan_for(std::size_t size, bool inverse) {
    return kiss_fftr_alloc(static_cast<int>(size), inverse ? 1 : 0, nullptr, nullptr);
}

// For the samples with at least as many zeros after them.
Fourier padded_for(std::span<const float> samples) {
    return Fourier(std::bit_ceil(std::max<std::size_t>(2 * samples.size(), 1024)));
}

}  // namespace

Fourier::Fourier(std::size_t size) : size_(size), forward_(plan_for(size, false), std::free), padded_(size) {}

std::size_t Fourier::quick_size(std::size_t least) {
    return 2 * static_cast<std::size_t>(kiss_fft_next_fast_size(static_cast<int>(least / 2 + 1)));
}

Fourier::Bins Fourier::forward(std::span<const float> samples) {
    std::fill(std::ranges::copy(samples, padded_.begin()).out, padded_.end(), 0);
    Bins bins(size_ / 2 + 1);
    kiss_fftr(forward_.get(), padded_.data(), reinterpret_cast<kiss_fft_cpx*>(bins.data()));
    return bins;
}

void Fourier::inverse(const Bins& bins, std::span<float> samples) {
    if (!inverse_) inverse_.reset(plan_for(size_, true));
    kiss_fftri(inverse_.get(), reinterpret_cast<const kiss_fft_cpx*>(bins.data()), padded_.data());
    for (std::size_t i = 0; i < samples.size(); ++i) samples[i] = padded_[i] / static_cast<float>(size_);
}

double edge_taper(std::size_t index, std::size_t count) {
    const double share = (static_cast<double>(index) + 0.5) / static_cast<double>(count);
    return fade_in(10 * std::min(share, 1 - share));
}

double fade_in(double share) { return std::pow(std::sin(std::numbers::pi / 2 * std::clamp(share, 0.0, 1.0)), 2); }

Spectrum spectrum_of(std::span<const float> samples, double interval) {
    std::vector<float> tapered(samples.size());
    double total = 0;
    for (std::size_t i = 0; i < samples.size(); ++i) {
        const double taper = edge_taper(i, samples.size());
        tapered[i] = static_cast<float>(samples[i] * taper);
        total += taper;
    }
    const Fourier::Bins bins = padded_for(tapered).forward(tapered);
    Spectrum spectrum{1 / (2 * interval * static_cast<double>(bins.size() - 1))};
    for (const std::complex<float> bin : bins)
        spectrum.amplitudes.push_back(total > 0 ? static_cast<float>(2 * std::abs(bin) / total) : 0);
    return spectrum;
}

std::optional<double> peak_frequency(const Spectrum& spectrum) {
    const std::vector<float>& bins = spectrum.amplitudes;
    const auto highest = static_cast<std::size_t>(std::ranges::max_element(bins) - bins.begin());
    if (highest == 0 || highest + 1 == bins.size()) return std::nullopt;
    return spectrum.resolution * refined_peak(bins, highest);
}

std::vector<float> envelope_of(std::span<const float> samples) {
    Fourier fourier = padded_for(samples);
    Fourier::Bins bins = fourier.forward(samples);
    for (std::complex<float>& bin : bins) bin = {bin.imag(), -bin.real()};  // a quarter of a cycle later
    bins.front() = bins.back() = {};
    std::vector<float> envelope(samples.size());
    fourier.inverse(bins, envelope);
    for (std::size_t i = 0; i < samples.size(); ++i) envelope[i] = std::hypot(samples[i], envelope[i]);
    return envelope;
}

double refined_peak(std::span<const float> samples, std::size_t index) {
    const double before = samples[index - 1], after = samples[index + 1],
                 curvature = before - 2.0 * samples[index] + after;
    return static_cast<double>(index) + (curvature < 0 ? (before - after) / (2 * curvature) : 0);
}

}  // namespace wt
