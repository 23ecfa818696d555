#include "engine/base/spectrum.hpp"

#include <kiss_fftr.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <memory>
#include <numbers>

namespace wt {
namespace {

auto plan_for(std::size_t size, bool inverse) {
    return std::unique_ptr<kiss_fftr_state, void (*)(void*)>(
        kiss_fftr_alloc(static_cast<int>(size), inverse ? 1 : 0, nullptr, nullptr), std::free);
}

// Of the samples with at least as many zeros after them.
std::vector<kiss_fft_cpx> transform(std::vector<float> samples) {
    samples.resize(std::bit_ceil(std::max<std::size_t>(2 * samples.size(), 1024)));
    std::vector<kiss_fft_cpx> bins(samples.size() / 2 + 1);
    kiss_fftr(plan_for(samples.size(), false).get(), samples.data(), bins.data());
    return bins;
}

}  // namespace

Spectrum spectrum_of(std::span<const float> samples, double interval) {
    std::vector<float> tapered(samples.size());
    double total = 0;
    for (std::size_t i = 0; i < samples.size(); ++i) {
        const double share = (static_cast<double>(i) + 0.5) / static_cast<double>(samples.size());
        const double taper =
            std::pow(std::sin(std::numbers::pi / 2 * std::min(1.0, 10 * std::min(share, 1 - share))), 2);
        tapered[i] = static_cast<float>(samples[i] * taper);
        total += taper;
    }
    const std::vector<kiss_fft_cpx> bins = transform(std::move(tapered));
    Spectrum spectrum{1 / (2 * interval * static_cast<double>(bins.size() - 1))};
    for (const kiss_fft_cpx& bin : bins)
        spectrum.amplitudes.push_back(total > 0 ? static_cast<float>(2 * std::hypot(bin.r, bin.i) / total) : 0);
    return spectrum;
}

std::optional<double> peak_frequency(const Spectrum& spectrum) {
    const std::vector<float>& bins = spectrum.amplitudes;
    const auto highest = static_cast<std::size_t>(std::ranges::max_element(bins) - bins.begin());
    if (highest == 0 || highest + 1 == bins.size()) return std::nullopt;
    return spectrum.resolution * refined_peak(bins, highest);
}

std::vector<float> envelope_of(std::span<const float> samples) {
    std::vector<kiss_fft_cpx> bins = transform({samples.begin(), samples.end()});
    for (kiss_fft_cpx& bin : bins) bin = {bin.i, -bin.r};  // a quarter of a cycle later
    bins.front() = bins.back() = {};
    const std::size_t size = 2 * (bins.size() - 1);
    std::vector<float> envelope(size);
    kiss_fftri(plan_for(size, true).get(), bins.data(), envelope.data());
    envelope.resize(samples.size());
    for (std::size_t i = 0; i < samples.size(); ++i)
        envelope[i] = std::hypot(samples[i], envelope[i] / static_cast<float>(size));
    return envelope;
}

double refined_peak(std::span<const float> samples, std::size_t index) {
    const double before = samples[index - 1], after = samples[index + 1],
                 curvature = before - 2.0 * samples[index] + after;
    return static_cast<double>(index) + (curvature < 0 ? (before - after) / (2 * curvature) : 0);
}

}  // namespace wt
