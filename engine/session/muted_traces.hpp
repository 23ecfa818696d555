#pragma once

#include <vector>

#include "engine/session/player.hpp"

namespace wt {

// The samples of a channel from Traces::first_row(), with the scene's mute applied.
class MutedTraces {
public:
    MutedTraces(const Player& player, int shot)
        : traces_(player.traces(shot)), mutes_(player.mutes(shot)), shot_(shot) {}

    const Traces& traces() const { return traces_; }
    int shot() const { return shot_; }
    float at(std::size_t channel, std::int64_t row) const {
        return mutes_[channel].contains(traces_.time_of(row)) ? 0 : traces_.at(channel, row);
    }
    std::vector<float> column(std::size_t channel) const;
    // The stretch of time on show: the whole run, or the latest part of one that has gone on longer.
    TimeSpan window() const;

private:
    const Traces& traces_;
    std::vector<TimeSpan> mutes_;
    int shot_;
};

}  // namespace wt
