// The shots of a survey as one seismic line: its samples, its common midpoints, and its gathers.
#pragma once

#include "engine/scene/processing_keys.hpp"
#include "engine/studies/processing/ensemble.hpp"

namespace wt {

// `output.interval`; or else 1, 2 or 4 times a power of ten, with four samples or more to the shortest period.
double line_interval(const Model& model);

// The channels that are stacked: the last field, which is pressure or vertical motion, of all receivers but those in
// a well or under others.
std::vector<std::size_t> surface_columns(const Physics& physics, const std::vector<Channel>& channels);

// The centres of the bins that hold the midpoints of every shot, for a scene that is placed for the first.
Sampling midpoint_bins(const Scene& scene);
// It may lie outside them.
inline std::int64_t bin_of(const Sampling& bins, double midpoint) {
    return std::llround(bins.index_of(midpoint) + 1e-6);  // so that those on an edge all go one way
}

// What is known of a line before any of it is recorded.
class SurveyLine {
public:
    // Of the first shot. Throws an InputError if it has no pulse, or no receiver on the surface.
    explicit SurveyLine(Model model);

    const Model& model() const { return model_; }
    const Pulse& pulse() const { return pulse_; }
    // From time zero.
    const Sampling& times() const { return times_; }
    std::size_t receivers() const { return receivers_; }
    // The least and the greatest, over all the shots.
    Range offsets() const { return offsets_; }
    // The depth of time zero, midway between those of the source and the receivers.
    double datum() const { return datum_; }
    // With the `processing.bin` of another scene.
    Sampling bins(const Scene& settings) const;

    Ensemble shot_of(const Rows& rows, const std::vector<Channel>& channels, int shot) const;

private:
    Model model_;
    Pulse pulse_;
    std::size_t receivers_ = 0;
    Sampling times_;
    Range offsets_;
    double datum_ = 0;
};

// Where a trace lies along a gather: its midpoint if they share an offset, and otherwise its offset.
inline double place_in(Sort sort, const TraceHeader& header) {
    return sort == Sort::offset ? header.midpoint() : header.offset();
}

// The trace of some shots, at least one, that is nearest to a midpoint and an offset. Whichever of those they are to be
// sorted by counts first.
TraceHeader nearest_trace(std::span<const Ensemble> shots, const Sampling& bins, Sort sort, double midpoint,
                          double offset);

// The traces that have the shot, the bin or the offset of this one, in order of their places. A midpoint gather takes
// in so many bins.
Ensemble sorted_gather(std::span<const Ensemble> shots, const Sampling& bins, Sort sort, const TraceHeader& trace,
                       int supergather = 1);

}  // namespace wt
