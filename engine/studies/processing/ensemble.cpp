#include "engine/studies/processing/ensemble.hpp"

#include "engine/base/spectrum.hpp"
#include "engine/model/physics.hpp"
#include "engine/model/wavelet.hpp"

namespace wt {

Pulse pulse_of(const Scene& scene) {
    if (scene.sources().empty() || !key::source::has_wavelet(scene.sources().front())) return {};
    const Wavelet wavelet(scene.sources().front());
    return {delay_of(scene.sources().front()), wavelet.lead(), 1 / wavelet.frequency()};
}

double highest_frequency(const Model& model) {
    const double speed = background_speed(model.scene());
    double highest = 0;
    for (const Record& source : model.scene().sources()) {
        if (key::source::has_wavelet(source))
            highest = std::max(highest, model.physics().acquisition().bandwidth(model, source, speed).highest);
    }
    return highest;
}

Point shot_point(const Scene& scene) {
    const Points ends = scene.sources().empty() ? Points{} : places_of(scene.sources().front());
    return ends.empty() ? Point{} : between(ends.front(), ends.back(), 0.5);
}

std::vector<float> resampled(const Rows& rows, std::span<const std::size_t> columns, const Sampling& times) {
    constexpr double slack = 1e-6;
    const auto count = static_cast<int>(rows.times.count);
    const Sampling wanted{rows.times.index_of(times.start), times.interval / rows.times.interval};
    std::vector<float> values(columns.size() * times.count);
    std::vector<double> sums(columns.size());
    for (std::size_t sample = 0; sample < times.count; ++sample) {
        const double row = wanted[sample];
        if (row <= -slack || row >= count - 1 + slack) continue;
        const bool is_on_row = std::abs(row - std::round(row)) < slack;
        const int width = is_on_row ? 1 : std::min(count, 6);
        const int first =
            is_on_row ? static_cast<int>(std::lround(row)) : std::clamp(static_cast<int>(row) - 2, 0, count - width);
        std::ranges::fill(sums, 0);
        for (int i = 0; i < width; ++i) {
            const double weight = lagrange(row - (first + i), i, width);
            const std::span<const float> own = rows.at(first + i);
            for (std::size_t trace = 0; trace < columns.size(); ++trace) sums[trace] += own[columns[trace]] * weight;
        }
        for (std::size_t trace = 0; trace < columns.size(); ++trace)
            values[trace * times.count + sample] = static_cast<float>(sums[trace]);
    }
    return values;
}

float Ensemble::at(std::size_t index, double time) const {
    const double position = times.index_of(time);
    if (!(position >= 0 && position <= static_cast<double>(times.count) - 1)) return 0;
    const float* samples = &values[index * times.count];
    const auto i = static_cast<std::size_t>(position), last = times.count - 1;
    const auto share = static_cast<float>(position - static_cast<double>(i));
    const float a = samples[i > 0 ? i - 1 : 0], b = samples[i], c = samples[std::min(i + 1, last)],
                d = samples[std::min(i + 2, last)];
    // Catmull and Rom's spline.
    return b + share / 2 * (c - a + share * (2 * a - 5 * b + 4 * c - d + share * (3 * (b - c) + d - a)));
}

void Ensemble::add(const TraceHeader& header, std::span<const float> samples) {
    headers.push_back(header);
    values.insert(values.end(), samples.begin(), samples.end());
}

Ensemble ensemble_of(const Rows& rows, const std::vector<Channel>& channels, std::span<const std::size_t> columns,
                     const Model& fired_on, int shot, const Sampling& times) {
    const double zero = pulse_of(fired_on.scene()).zero;
    Record survey = fired_on.scene().survey();
    survey.set(key::survey::mute, !fired_on.scene().records("survey").empty()).set(key::survey::mute_margin, 0.0);
    const std::vector<TimeSpan> direct = mutes_of(channels, fired_on, survey);
    const Point source = shot_point(fired_on.scene());
    Ensemble ensemble{times, {}, resampled(rows, columns, {times.start + zero, times.interval, times.count})};
    for (const std::size_t i : columns)
        ensemble.headers.push_back({shot, source, channels[i].at, {direct[i].from - zero, direct[i].to - zero}});
    return ensemble;
}

double Heatmap::peak_of(std::size_t index) const {
    const std::span<const float> own = row(index);
    const auto highest = static_cast<std::size_t>(std::ranges::max_element(own) - own.begin());
    return highest == 0 || highest + 1 == own.size() ? across[highest] : across.at(refined_peak(own, highest));
}

}  // namespace wt
