// What is done to a real seismogram before it can be compared with a synthetic one.
#pragma once

#include "engine/files/waveforms.hpp"
#include "engine/studies/processing/ensemble.hpp"

namespace wt {

struct Conditioning {
    double low = 0, high = 0;  // the corners of the band-pass, of which 0 is none
    int derivatives = 0;       // 1 to differentiate, and -1 to integrate
    bool removes_trend = true;
    double factor = 1;
};

// Times over a run that suit a waveform whose reference falls at `start` in it: its own samples, or after a low-pass at
// `high`, enough for a smooth curve.
Sampling times_for(const Waveform& waveform, double start, double duration, double high);

// At those times, and NaN wherever it has no samples. Gaps are bridged for the filter, and then opened again.
std::vector<float> conditioned(const Waveform& waveform, double start, const Conditioning& steps,
                               const Sampling& times);

}  // namespace wt
