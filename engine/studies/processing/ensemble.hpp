// Traces as seismic processing holds them: one after another, each with a header, and timed from the wavelet's peak.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "engine/model/channels.hpp"

namespace wt {

// The wavelet of the first source. All are 0 if it has none.
struct Pulse {
    double zero = 0;    // the time of the run at which it peaks
    double lead = 0;    // half of its length
    double period = 0;  // at its peak frequency
};
Pulse pulse_of(const Scene& scene);
// Of any source's wavelet; 0 if none has one.
double highest_frequency(const Model& model);
// The middle of the first source.
Point shot_point(const Scene& scene);

// Evenly spaced times, or anything else that runs along an axis.
struct Sampling {
    double start = 0, interval = 1;
    std::size_t count = 0;

    // With both ends among them.
    static Sampling over(Range range, std::size_t count) {
        return {range.low, (range.high - range.low) / static_cast<double>(count - 1), count};
    }
    double operator[](std::size_t index) const { return at(static_cast<double>(index)); }
    double at(double index) const { return start + index * interval; }
    double index_of(double value) const { return (value - start) / interval; }
    double last() const { return at(static_cast<double>(count) - 1); }
    bool operator==(const Sampling&) const = default;
};

// Traces as a run gives them: a row of all channels at each time.
struct Rows {
    Sampling times;
    std::function<std::span<const float>(std::size_t row)> at;
};
// Some columns at other times, trace by trace, by a polynomial through six rows. They are 0 outside the rows.
std::vector<float> resampled(const Rows& rows, std::span<const std::size_t> columns, const Sampling& times);

struct TraceHeader {
    int shot = 0;
    Point source, receiver;
    TimeSpan direct;  // when the direct wave passes

    double offset() const { return receiver.x - source.x; }
    double midpoint() const { return (receiver.x + source.x) / 2; }
};

struct Ensemble {
    Sampling times;
    std::vector<TraceHeader> headers;
    std::vector<float> values;

    std::size_t size() const { return headers.size(); }
    std::span<float> trace(std::size_t index) { return std::span(values).subspan(index * times.count, times.count); }
    std::span<const float> trace(std::size_t index) const {
        return std::span(values).subspan(index * times.count, times.count);
    }
    // Between samples by a cubic, and 0 outside them.
    float at(std::size_t index, double time) const;
    void add(const TraceHeader& header, std::span<const float> samples);
};

// Some of the channels of a shot. `fired_on` has its source in place.
Ensemble ensemble_of(const Rows& rows, const std::vector<Channel>& channels, std::span<const std::size_t> columns,
                     const Model& fired_on, int shot, const Sampling& times);

// Values over two axes, row by row.
struct Heatmap {
    Sampling across, down;
    std::vector<float> values = std::vector<float>(across.count * down.count);

    std::span<float> row(std::size_t index) { return std::span(values).subspan(index * across.count, across.count); }
    std::span<const float> row(std::size_t index) const {
        return std::span(values).subspan(index * across.count, across.count);
    }
    // Where along a row it is highest, to a fraction of a column.
    double peak_of(std::size_t index) const;
};

}  // namespace wt
