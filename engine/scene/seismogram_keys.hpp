// The settings that date a run's seismograms, and lay real ones over them.
#pragma once

#include "engine/scene/schema.hpp"

namespace wt {

namespace key::seismogram {
extern const Param<std::string> origin_time;
// Of a receiver that has `observed`.
extern const Param<std::string> station;
extern const Param<double> shift, scale;
extern const Param<Point> band;
}  // namespace key::seismogram

// With the formats "mseed" and "sac".
void add_seismogram_keys(Schema& schema);
bool has_seismogram_keys(const Schema& schema);

}  // namespace wt
