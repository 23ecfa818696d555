#include "engine/studies/processing/filters.hpp"

#include <numeric>
#include <utility>

#include "engine/base/spectrum.hpp"
#include "engine/scene/processing_keys.hpp"

namespace wt {

void mute(std::span<float> trace, const Sampling& times, TimeSpan span, double taper) {
    if (span.to < span.from) return;
    for (std::size_t i = 0; i < trace.size(); ++i) {
        const double outside = std::max(span.from - times[i], times[i] - span.to);
        if (outside <= taper) trace[i] *= outside <= 0 ? 0 : static_cast<float>(fade_in(outside / taper));
    }
}

void band_pass(Ensemble& ensemble, double low, double high) {
    if (low == 0 && high == 0) return;
    // The zeros keep what rings past one end from coming in at the other.
    Fourier fourier(Fourier::quick_size(ensemble.times.count * 3 / 2));
    const auto corner = [](double ratio) { return 1 / std::sqrt(1 + std::pow(ratio, 8)); };
    std::vector<float> gains(fourier.size() / 2 + 1);
    for (std::size_t bin = 0; bin < gains.size(); ++bin) {
        const double frequency =
            static_cast<double>(bin) / static_cast<double>(fourier.size()) / ensemble.times.interval;
        gains[bin] =
            static_cast<float>((low > 0 ? corner(low / frequency) : 1) * (high > 0 ? corner(frequency / high) : 1));
    }
    for (std::size_t i = 0; i < ensemble.size(); ++i) {
        Fourier::Bins bins = fourier.forward(ensemble.trace(i));
        for (std::size_t bin = 0; bin < bins.size(); ++bin) bins[bin] *= gains[bin];
        fourier.inverse(bins, ensemble.trace(i));
    }
}

void integrate(std::span<float> samples, double interval) {
    double sum = 0, before = NAN;
    for (float& sample : samples) {
        const double step = interval * (std::exchange(before, sample) + sample) / 2;
        if (!std::isnan(step)) sum += step;
        if (!std::isnan(sample)) sample = static_cast<float>(sum);
    }
}

void smooth(std::span<double> values, std::size_t reach) {
    std::vector<double> sums(values.size() + 1);
    std::partial_sum(values.begin(), values.end(), sums.begin() + 1);
    for (std::size_t i = 0; i < values.size(); ++i) {
        const std::size_t first = i - std::min(i, reach), end = std::min(i + reach + 1, values.size());
        values[i] = (sums[end] - sums[first]) / static_cast<double>(end - first);
    }
}

void balance(Ensemble& ensemble, double window) {
    // Synthetic traces have no noise, so without a floor it would bring up the rounding errors before the first
    // arrival.
    constexpr double floor = 3e-4;
    float peak = 0;
    for (const float value : ensemble.values) peak = std::max(peak, std::abs(value));
    if (peak == 0) return;
    const auto reach = static_cast<std::size_t>(std::min(window / 2 / ensemble.times.interval, 1e9));
    std::vector<double> power(ensemble.times.count);
    for (std::size_t i = 0; i < ensemble.size(); ++i) {
        const std::span<float> trace = ensemble.trace(i);
        std::ranges::transform(trace, power.begin(), [](double value) { return value * value; });
        smooth(power, reach);
        for (std::size_t j = 0; j < trace.size(); ++j)
            trace[j] = static_cast<float>(trace[j] / std::sqrt(power[j] + floor * floor * peak * peak));
    }
}

void apply_filters(Ensemble& ensemble, const Scene& scene, const Pulse& pulse, bool mutes_direct_wave) {
    namespace k = key::processing;
    const Record& settings = processing_of(scene);
    const double taper = settings.value_or(k::taper, usual_taper(pulse)),
                 margin = scene.survey()[key::survey::mute_margin], speed = settings.value_or(k::top_mute, 0.0),
                 time = settings.value_or(k::top_time, pulse.lead);
    for (std::size_t i = 0; i < ensemble.size(); ++i) {
        const auto& [shot, source, receiver, direct] = ensemble.headers[i];
        if (mutes_direct_wave && direct.from <= direct.to)
            mute(ensemble.trace(i), ensemble.times, {direct.from - margin, direct.to + margin}, taper);
        if (speed > 0)
            mute(ensemble.trace(i), ensemble.times, {Range{}.low, time + (receiver - source).length() / speed}, taper);
    }
    band_pass(ensemble, settings.value_or(k::low_cut, 0.0), settings.value_or(k::high_cut, 0.0));
}

void apply_agc(Ensemble& ensemble, const Scene& scene) {
    const Record& settings = processing_of(scene);
    if (settings.has(key::processing::agc)) balance(ensemble, settings[key::processing::agc]);
}

}  // namespace wt
