// The settings of the coast physics. keys.cpp describes them.
#pragma once

#include "engine/scene/scene.hpp"
#include "engine/scene/sea_keys.hpp"

namespace wt {

enum class SurgeKind : int { hump, solitary, swell, incident, dam, ocean };
enum class RecordKind : int { surface, incoming };

namespace key {

namespace ground {
extern const Param<double> elevation, slope, shore, bumps, bump_size, manning, tide, height, houses;
extern const Param<Points> profile;
}  // namespace ground

namespace surge {
extern const Param<SurgeKind> kind;
extern const Param<std::string> edge, file;
extern const Param<RecordKind> record;
extern const Param<double> amplitude, radius, length, period, level, datum, delay;
extern const Param<Point> direction;
bool is_at_edge(const Record& source);
}  // namespace surge

namespace flood {
extern const Param<bool> flow;
extern const Param<double> threshold;
}  // namespace flood

}  // namespace key

void adapt_coast_keys(Schema& schema, Unit place_unit);

// Whether its places are longitudes and latitudes.
inline bool is_on_a_map(const Scene& scene) { return scene.grid().section().find(key::sea::region.key) != nullptr; }

}  // namespace wt
