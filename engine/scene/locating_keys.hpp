// The keys of the exercise in which a hidden earthquake is found from its seismograms.
#pragma once

#include "engine/scene/scene.hpp"

namespace wt {

namespace key::locate {
extern const Param<bool> hidden;  // of a source
extern const Param<Texts> picks;
extern const Param<Point> mark;
extern const Param<double> depth;
extern const Param<int> seed;
}  // namespace key::locate

// For a physics that has P and S waves. Any of its sources can be hidden, unless it says which.
void add_locating_keys(Schema& schema, bool (*can_hide)(const Record& source) = nullptr);

// The value of view.drawer in which the waves are picked.
constexpr std::string_view locating_tab = "locate";

inline bool offers_locating(const Scene& scene) { return !scene.records("locate").empty(); }
inline const Record& locating_of(const Scene& scene) { return scene.table("locate"); }

bool is_hidden_source(const Record& item);
// The first one that is hidden and not off, or null.
const Record* hidden_source(const Scene& scene);
inline bool hides_source(const Scene& scene) { return hidden_source(scene) != nullptr; }
// Whether a setting would tell where or when a hidden source is.
bool gives_away(const Record& item, const ParamInfo& param);
// Whether the exercise is under way, or its answer is on show.
bool is_locating(const Scene& scene);

// The times that are picked on a station's seismogram, in order: that of P alone, or those of P and S.
struct StationPicks {
    std::string station;
    std::vector<double> times;

    bool operator==(const StationPicks&) const = default;
};

// Throws an InputError if they are not written as they must be.
std::vector<StationPicks> picks_of(const Scene& scene);
// Gives a station these picks, in any order, in place of those that it has.
Set set_picks(const Scene& scene, StationPicks picks);
// Keeps the picks of a station that is renamed.
Edits renamed_picks(const Scene& scene, const std::string& station, const std::string& name);

}  // namespace wt
