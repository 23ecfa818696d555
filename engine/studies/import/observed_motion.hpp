// A record from a real station, brought to the time, the band and the axes of a run.
#pragma once

#include "engine/studies/output/stations.hpp"
#include "engine/studies/processing/ensemble.hpp"

namespace wt {

// The channels of one instrument that a receiver takes from its record. `names` are the station codes that it answers
// to, or the starts of whole ids, the best first. With `takes_any`, the only station of a record will do too.
std::vector<const Waveform*> choose_sensor(const std::vector<Waveform>& record, const Texts& names, bool takes_any,
                                           bool wants_pressure);

// Whether it says by itself where it lies in a run, without the scene's `origin_time`.
bool knows_its_origin(const Waveform& waveform);

struct RunToMatch {
    const Model& model;
    const std::vector<Channel>& channels;
    double birth = 0;  // of the first source
};

// One of a station's synthetic traces.
struct TraceToMatch {
    Orientation orientation;
    double peak = 0;  // to which a record without a unit is scaled
};

struct ObservedTraces {
    Sampling times;
    // One for each that was asked for, which is empty if the record lacks it. They are NaN in gaps.
    std::vector<std::vector<float>> traces;
    std::string caption;  // what was done to the record, or why there is none

    double peak() const;
};

// What was observed at the station of one of a run's channels. Nothing unless its receiver names miniSEED or SAC. The
// slow part is kept with the scene, so this may be called in each frame.
std::optional<ObservedTraces> observed_traces(const RunToMatch& run, const Channel& channel,
                                              std::span<const TraceToMatch> wanted, bool as_displacement = false);

}  // namespace wt
