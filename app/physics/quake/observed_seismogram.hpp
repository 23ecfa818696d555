// What a real station recorded, as the three components that the drawer shows.
#pragma once

#include "app/state/session.hpp"
#include "engine/physics/quake/seismogram.hpp"
#include "engine/studies/import/observed_motion.hpp"

namespace wt {

// Nothing unless the station's receiver has `observed`. A table goes under the vertical.
std::optional<ObservedTraces> observed_seismogram(const Session& session, const Traces& traces, const Station& station,
                                                  const Seismogram& motion, double floor);

}  // namespace wt
