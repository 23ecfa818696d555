#include "engine/model/wavelet_table.hpp"

#include <fmt/format.h>

#include <numbers>

#include "engine/base/spectrum.hpp"
#include "engine/model/complete.hpp"
#include "engine/scene/attachments.hpp"

namespace wt {
namespace {

// Of the signal with silence on both sides, which the taper takes instead of it.
Spectrum spectrum_of(const Signal& signal, double peak, std::size_t samples) {
    constexpr int padding = 8;
    const int count = static_cast<int>(std::clamp<std::size_t>(2 * samples, 512, 65536)) * padding;
    const double step = 2 * signal.half_length() * padding / count;
    std::vector<float> values(count);
    for (int i = 0; i < count; ++i) {
        const double time = (i - count / 2.0) * step;
        values[i] = static_cast<float>((signal.integral(time + step) - signal.integral(time)) / (step * peak));
    }
    return wt::spectrum_of(values, step);
}

const std::vector<Sample>& with_distinct_times(const std::vector<Sample>& samples, const Input& file) {
    if (const auto twice = std::ranges::adjacent_find(samples, {}, &Sample::time); twice != samples.end())
        file.fail(fmt::format("has two values at the time {}; was it saved with too few decimals?", twice->time));
    return samples;
}

}  // namespace

Signal::Signal(std::vector<Sample> samples) : samples_(std::move(samples)), integrals_(samples_.size()) {
    const double start = std::min(samples_.front().time, 0.0);
    half_length_ = (samples_.back().time - start) / 2;
    for (Sample& sample : samples_) sample.time -= start + half_length_;
    for (std::size_t i = 1; i < samples_.size(); ++i) {
        const Sample &before = samples_[i - 1], &after = samples_[i];
        integrals_[i] = integrals_[i - 1] + (after.time - before.time) * (before.value + after.value) / 2;
    }
}

double Signal::integral(double time) const {
    const auto after = std::ranges::upper_bound(samples_, time, {}, &Sample::time);
    if (after == samples_.begin()) return 0;
    if (after == samples_.end()) return integrals_.back();
    const Sample& before = after[-1];
    const double gone = time - before.time, slope = (after->value - before.value) / (after->time - before.time);
    return integrals_[after - samples_.begin() - 1] + gone * (before.value + slope * gone / 2);
}

WaveletTable::WaveletTable(const std::vector<Sample>& samples, const Input& file)
    : signal(with_distinct_times(samples, file)) {
    for (const Sample& sample : samples) peak = std::max(peak, std::abs(sample.value));
    if (!(peak > 1e-30 && peak < 1e30)) file.fail(peak == 0 ? "holds only zeros" : "has values beyond 1e-30 to 1e30");
    if (const double length = 2 * signal.half_length(); !(length > 1e-11 && length < 1e6))
        file.fail(fmt::format("lasts {} s; a wavelet lasts from 1e-11 to 1e6 s", length));

    const Spectrum spectrum = spectrum_of(signal, peak, samples.size());
    const std::vector<float>& bins = spectrum.amplitudes;
    const auto top = std::ranges::max_element(bins);
    const auto fallen = std::find_if(top, bins.end(), [&](float bin) { return bin < *top / std::numbers::e; });
    const auto last = std::find_if(bins.rbegin(), bins.rend(), [&](float bin) { return bin >= 0.03 * *top; });
    frequency =
        rounded(spectrum.resolution * static_cast<double>((bins[0] >= *top / 2 ? fallen : top) - bins.begin()), 3);
    highest = spectrum.resolution * static_cast<double>(bins.rend() - last);
}

void load_wavelet(Scene& scene, Record& source) {
    if (source.has(key::source::file) && source.has(key::source::wavelet))
        throw InputError(source.origin(key::source::wavelet), "give a wavelet or a file, not both");
    const auto table = attach(scene, source, key::source::file, [](const Input& file) {
        return WaveletTable(read_series(file, Unit::none, false), file);
    });
    if (!table) return;
    source.hold(key::source::file, table);
    fill(source, key::source::frequency, table->frequency);
    fill(source, key::source::amplitude, table->peak);
}

}  // namespace wt
