// What the receivers of one shot heard in the true ground, made ready to be sent back into it.
#pragma once

#include "engine/model/wavelet.hpp"
#include "engine/sim/simulation.hpp"

namespace wt {

// In two dimensions a pulse with a mean, such as a Gaussian, drags a long tail that would bury its echoes. Rows of
// `width` samples that come from one are differentiated until they have none. Done to the source and its echoes alike,
// that leaves the image's phase alone.
std::vector<float> without_tail(std::vector<float> rows, std::size_t width, double interval, const Wavelet& wavelet);

class ShotRecord {
public:
    // For a simulation at the start of its shot.
    explicit ShotRecord(const Simulation& simulation);

    // A Simulation::RowSink.
    void operator()(std::int64_t step, std::span<const float> row);
    // Appends a row for each of so many steps: over the source's amplitude, without the direct wave and what comes
    // near it, and fading out at the end.
    void append_echoes(std::vector<float>& traces, int steps, double time_step) const;

private:
    Wavelet wavelet_;
    std::int64_t stride_;
    double interval_, amplitude_;
    std::vector<TimeSpan> openings_;  // over which each trace fades in
    std::vector<float> rows_;
};

}  // namespace wt
