// The traces that a scene's receivers record, and the shots of a survey.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "engine/model/model.hpp"

namespace wt {

struct RecordedField {
    std::string_view name, label, unit;
    int index = 0;
};

struct Channel {
    // The `field` of what a probe hears, and of a height that is raised by Green's law.
    static constexpr int echo = -1, coast = -2;

    std::string name;      // RECEIVER.FIELD
    std::string receiver;  // the [[receiver]] or the probe that it belongs to
    bool in_line = false;
    Point at;
    int field = 0;
    bool operator==(const Channel&) const = default;
};

// What each receiver records.
std::span<const RecordedField> recorded_fields(const Scene& scene);

// Those of the receivers, then those of the sources that listen.
std::vector<Channel> channels_of(const Scene& scene);

// The places of a source or receiver: one point, the ends of a line, or each receiver of a line. None for a source that
// is everywhere.
Points places_of(const Record& item);
// The same, with a line that crosses 180° kept on the grid.
Points places_of(const Record& item, const Grid& grid);

// The scene with its first source, and its receivers if they are towed, moved on for a shot (counted from 0).
Scene placed_for_shot(Scene scene, int shot);

struct TimeSpan {
    double from = 0, to = -1;
    bool contains(double time) const { return time >= from && time <= to; }
};

// When the direct wave passes each channel. Every span is empty unless `survey` asks for the mute.
std::vector<TimeSpan> mutes_of(const std::vector<Channel>& channels, const Model& model, const Record& survey);

}  // namespace wt
