// A line of receivers as it has recorded so far, with the scene's filters.
#pragma once

#include "app/tools/section_plot.hpp"

namespace wt {

// One field of the selected line, or of the first; without a line, of all the receivers.
std::vector<std::size_t> channels_of_line(const Session& session, const std::vector<Channel>& channels);

struct LiveGather {
    // What the places of its traces are.
    enum class Along { offset, depth, across, line, number };

    const RecordedField* field = nullptr;
    Pulse pulse;
    Along along = Along::number;
    std::vector<const Channel*> channels;
    std::vector<double> places;  // in rising order
    Ensemble traces;
    Range times;         // that are on show, from time zero
    double present = 0;  // the traces are 0 after it
    double highest = 0;  // of the frequencies in them

    std::string_view title() const;
    bool is_line() const { return along != Along::number; }
    double spacing() const { return (places.back() - places.front()) / static_cast<double>(places.size() - 1); }
};

// Of a shot of this player, which is the session's own or that of its frozen copy. Nothing without receivers.
std::optional<LiveGather> live_gather(const Session& session, const Player& player, int shot);

}  // namespace wt
