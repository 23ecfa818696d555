#include "engine/studies/processing/plane_waves.hpp"

#include <numbers>

#include "engine/base/spectrum.hpp"

namespace wt {
namespace {

struct Slices {
    Sampling frequencies;
    std::vector<Fourier::Bins> bins;  // for each frequency, that of every trace
    float peak = 0;
};

Slices frequency_slices(const Ensemble& ensemble, double highest) {
    constexpr std::size_t most_slices = 256;
    Fourier fourier(Fourier::quick_size(2 * ensemble.times.count));
    const double resolution = 1 / (static_cast<double>(fourier.size()) * ensemble.times.interval);
    const std::size_t last = std::min(fourier.size() / 2, static_cast<std::size_t>(highest / resolution) + 1),
                      stride = last / most_slices + 1;
    Slices slices{{0, resolution * static_cast<double>(stride), last / stride + 1}};
    slices.bins.resize(slices.frequencies.count);
    for (std::size_t i = 0; i < ensemble.size(); ++i) {
        const Fourier::Bins bins = fourier.forward(ensemble.trace(i));
        for (std::size_t slice = 0; slice < slices.bins.size(); ++slice)
            slices.peak = std::max(slices.peak, std::abs(slices.bins[slice].emplace_back(bins[slice * stride])));
    }
    return slices;
}

// The size of the sum of a slice, with each trace advanced by `cycles(i)` more than the one before it.
void sum_steered(const Fourier::Bins& slice, const std::function<double(std::size_t)>& cycles, std::span<float> sizes) {
    const std::size_t count = sizes.size();
    std::vector<float> cosines(count), sines(count), real(count), imaginary(count);
    for (std::size_t i = 0; i < count; ++i) {
        const auto angle = static_cast<float>(2 * std::numbers::pi * cycles(i));
        cosines[i] = std::cos(angle), sines[i] = std::sin(angle);
    }
    // Horner's rule, for all the sums side by side.
    for (auto bin = slice.rbegin(); bin != slice.rend(); ++bin) {
        const float own_real = bin->real(), own_imaginary = bin->imag();
#pragma omp simd
        for (std::size_t i = 0; i < count; ++i) {
            const float turned = real[i] * cosines[i] - imaginary[i] * sines[i];
            imaginary[i] = real[i] * sines[i] + imaginary[i] * cosines[i] + own_imaginary;
            real[i] = turned + own_real;
        }
    }
    for (std::size_t i = 0; i < count; ++i) sizes[i] = std::sqrt(real[i] * real[i] + imaginary[i] * imaginary[i]);
}

}  // namespace

Heatmap fk_spectrum(const Ensemble& ensemble, double spacing, const Sampling& wavenumbers, double highest) {
    Slices slices = frequency_slices(ensemble, highest);
    Heatmap map{wavenumbers, slices.frequencies};
    if (!std::isnormal(slices.peak)) return map;
    std::vector<float> weights(ensemble.size());
    for (std::size_t i = 0; i < weights.size(); ++i)
        weights[i] = static_cast<float>(edge_taper(i, weights.size())) / slices.peak;
    for (std::size_t row = 0; row < slices.bins.size(); ++row) {
        std::ranges::transform(slices.bins[row], weights, slices.bins[row].begin(), std::multiplies{});
        sum_steered(
            slices.bins[row], [&](std::size_t column) { return wavenumbers[column] * spacing; }, map.row(row));
    }
    const float largest = std::ranges::max(map.values);
    for (float& value : map.values) value /= largest;
    return map;
}

Heatmap dispersion_image(const Ensemble& ensemble, double spacing, const Sampling& speeds, double highest) {
    constexpr float floor = 2e-3F;  // of the peak: a frequency that the source lacks has no phase to speak of
    Slices slices = frequency_slices(ensemble, highest);
    Heatmap map{slices.frequencies, speeds};
    if (!std::isnormal(floor * slices.peak)) return map;
    std::vector<float> sizes(speeds.count);
    for (std::size_t column = 0; column < slices.bins.size(); ++column) {
        for (std::complex<float>& bin : slices.bins[column])
            bin /= (std::abs(bin) + floor * slices.peak) * static_cast<float>(ensemble.size());
        sum_steered(
            slices.bins[column], [&](std::size_t row) { return map.across[column] * spacing / speeds[row]; }, sizes);
        for (std::size_t row = 0; row < speeds.count; ++row) map.row(row)[column] = sizes[row];
    }
    return map;
}

}  // namespace wt
