#include "engine/studies/processing/conditioning.hpp"

#include "engine/base/spectrum.hpp"
#include "engine/studies/processing/filters.hpp"

namespace wt {
namespace {

constexpr double most_shown_samples = 200'000, most_filtered_samples = 2e7;

// The segments on the sample times of the first that reaches into a span, and as far as they cover that. NaN in gaps.
Ensemble merged_segments(const Waveform& waveform, double start, TimeSpan span) {
    const auto reaches_in = [&](const Waveform::Segment& own) {
        return start + own.end() > span.from && start + own.start <= span.to;
    };
    const auto first = std::ranges::find_if(waveform.segments, reaches_in);
    if (first == waveform.segments.end()) return {};
    Sampling times{start + first->start, first->interval};
    times.start = times.at(std::max(0.0, std::floor(times.index_of(span.from))));
    const double count = std::floor(times.index_of(std::min(span.to, start + waveform.end() - times.interval / 2))) + 1;
    if (!(count >= 1 && count <= most_filtered_samples)) return {};
    times.count = static_cast<std::size_t>(count);
    Ensemble merged{times, {{}}, std::vector<float>(times.count, NAN)};
    for (const Waveform::Segment& segment : waveform.segments) {
        if (!reaches_in(segment)) continue;
        const Sampling own{start + segment.start, segment.interval};
        const double from = std::clamp(std::round(times.index_of(own.start)), 0.0, count);
        for (auto i = static_cast<std::size_t>(from); i < times.count; ++i) {
            const double index = std::max(0.0, std::round(own.index_of(times[i])));
            if (index >= static_cast<double>(segment.values.size())) break;
            if (const float value = segment.values[static_cast<std::size_t>(index)]; std::isfinite(value))
                merged.values[i] = value;
        }
    }
    return merged;
}

// With straight lines, and level ones at the ends.
void bridge_gaps(std::span<float> values) {
    const auto is_gap = [](float value) { return std::isnan(value); };
    for (auto from = values.begin(); (from = std::find_if(from, values.end(), is_gap)) != values.end();) {
        const auto to = std::find_if_not(from, values.end(), is_gap);
        const float after = to != values.end() ? *to : from != values.begin() ? from[-1] : 0;
        const float before = from != values.begin() ? from[-1] : after;
        const auto steps = static_cast<float>(to - from + 1);
        for (float step = 0; from != to; ++from) *from = std::lerp(before, after, ++step / steps);
    }
}

// The line of least squares.
void remove_trend(std::span<float> values) {
    const auto count = static_cast<double>(values.size());
    const auto from_middle = [&](std::size_t index) { return static_cast<double>(index) - (count - 1) / 2; };
    double mean = 0, slope = 0;
    for (std::size_t i = 0; i < values.size(); ++i) {
        mean += values[i] / count;
        if (count > 1) slope += values[i] * from_middle(i) * 12 / (count * (count * count - 1));
    }
    for (std::size_t i = 0; i < values.size(); ++i)
        values[i] = static_cast<float>(values[i] - mean - slope * from_middle(i));
}

void differentiate(std::vector<float>& values, double interval) {
    const std::vector<float> given = values;
    for (std::size_t i = 0; i < given.size() && given.size() > 1; ++i) {
        const std::size_t before = i > 0 ? i - 1 : 0, after = std::min(i + 1, given.size() - 1);
        values[i] =
            static_cast<float>((given[after] - given[before]) / (interval * static_cast<double>(after - before)));
    }
}

// A step at either end would ring in the filter.
void taper_ends(std::span<float> values, double samples) {
    const double length = std::min(samples, static_cast<double>(values.size()) / 20);
    for (std::size_t i = 0; static_cast<double>(i) < length; ++i) {
        const auto weight = static_cast<float>(fade_in(static_cast<double>(i) / length));
        values[i] *= weight;
        values[values.size() - 1 - i] *= weight;
    }
}

void apply_conditioning(Ensemble& record, const Conditioning& steps) {
    const double interval = record.times.interval;
    if (steps.removes_trend) remove_trend(record.values);
    if (steps.derivatives > 0) differentiate(record.values, interval);
    if (steps.derivatives < 0) integrate(record.values, interval);
    if (steps.derivatives < 0 && steps.removes_trend) remove_trend(record.values);
    if (steps.low > 0 || steps.high > 0) taper_ends(record.values, 2 / std::max(steps.low, steps.high) / interval);
    if (record.times.count > 1) band_pass(record, steps.low, steps.high);
    for (float& value : record.values) value = narrowed(value * steps.factor);
}

}  // namespace

Sampling times_for(const Waveform& waveform, double start, double duration, double high) {
    constexpr double samples_in_period = 24;
    const Waveform::Segment& first = waveform.segments.front();
    const double interval =
        std::max(high > 0 ? 1 / (samples_in_period * high) : first.interval, duration / most_shown_samples);
    Sampling times{high > 0 ? 0 : std::remainder(start + first.start, interval), interval};
    if (times.start < -0.01 * interval) times.start += interval;
    times.count = static_cast<std::size_t>(std::max(times.index_of(duration) + 2, 1.0));
    return times;
}

std::vector<float> conditioned(const Waveform& waveform, double start, const Conditioning& steps,
                               const Sampling& times) {
    // What lies outside the run still reaches into it through the filter.
    const double length = times.last() - times.start;
    const double margin = steps.low > 0 ? std::min(3 / steps.low, 4 * length) : length / 4;
    Ensemble record = merged_segments(waveform, start, {times.start - margin, times.last() + margin});
    if (record.values.empty()) return std::vector<float>(times.count, NAN);
    const std::vector<float> given = record.values;
    bridge_gaps(record.values);
    apply_conditioning(record, steps);

    // The headers' floats can put an end sample a hair outside the record.
    constexpr double slack = 0.01;
    std::vector<float> padded{record.values.front()};
    padded.insert(padded.end(), record.values.begin(), record.values.end());
    padded.push_back(record.values.back());
    const Rows rows{{record.times.at(-1), record.times.interval, padded.size()},
                    [&](std::size_t row) { return std::span(padded).subspan(row, 1); }};
    std::vector<float> values = resampled(rows, std::array<std::size_t, 1>{}, times);
    for (std::size_t i = 0; i < times.count; ++i) {
        const double index = record.times.index_of(times[i]);
        const bool is_within = index > -slack && index < static_cast<double>(given.size()) - 1 + slack;
        if (!is_within || std::isnan(given[std::lround(index)])) values[i] = NAN;
    }
    return values;
}

}  // namespace wt
