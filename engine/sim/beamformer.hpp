// Between a solver's receivers and a run's channels. The solver reads a column for each element of a channel; this
// delays the columns and sums them.
#pragma once

#include <cstdint>
#include <deque>
#include <span>
#include <string>
#include <vector>

#include "engine/model/channels.hpp"

namespace wt {

class Beamformer {
public:
    // What is still on its way through the delays of a channel stays, if the channel does.
    void follow(const std::vector<Channel>& channels, const Model& model, double time_step);
    // The same for channels that come after those which it has, where they have not changed.
    void add(std::span<const Channel> channels, const Model& model, double time_step);
    // A channel hears nothing for so many steps.
    void postpone(std::size_t channel, std::int64_t steps);

    const std::vector<Tap>& taps() const { return taps_; }
    int columns() const { return columns_; }

    // From a value for each column to one for each channel. It must be called once for every step.
    std::span<const float> hear(std::span<const float> row);

private:
    struct Line {
        std::string name;
        std::vector<double> delays;  // of each of its columns, in steps
        std::deque<float> pending;   // from this step on; empty if it has one column and no delay
        std::int64_t deaf_for = 0;   // steps
    };

    std::vector<Line> lines_;
    std::vector<Tap> taps_;
    std::vector<float> heard_;
    int columns_ = 0;
    bool delays_ = false;  // or postpones
};

}  // namespace wt
