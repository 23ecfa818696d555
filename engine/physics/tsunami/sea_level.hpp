// What was observed at a gauge, such as the dated records of DART buoys that NOAA's National Data Buoy Center serves.
#pragma once

#include "engine/files/series.hpp"
#include "engine/scene/scene.hpp"

namespace wt {

bool is_dart_record(const Table& table);

// Reads what a gauge's `observed` names: a dated record, or the height without the tide by the time since the
// earthquake.
void load_sea_level(Scene& scene, Record& gauge);

}  // namespace wt
