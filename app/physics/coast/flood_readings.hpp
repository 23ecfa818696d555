// How far the flood has come, in words and on the picture.
#pragma once

#include "app/view/camera.hpp"
#include "engine/physics/coast/inundation.hpp"

namespace wt {

// It reads the whole grid, so one that `may_lag` is worked out only now and then while the run goes on. Without
// a sea it has no run-up.
Inundation flood_so_far(const Simulation& simulation, bool may_lag);

// "0.42 km²" and "3.1 m"; or "none".
std::string describe_area(const Inundation& flood);
std::string describe_run_up(const Inundation& flood);

// At its highest point, with the figures. Nothing if no land has been flooded.
void mark_run_up(const Simulation& simulation, bool may_lag, const Camera& camera, ImDrawList& list);

}  // namespace wt
