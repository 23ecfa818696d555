// The outlines of the shapes, which show through the waves.
#pragma once

#include "app/view/camera.hpp"
#include "engine/sim/simulation.hpp"

namespace wt {

// Only where no later shape covers them. Walls and empty space need none.
void draw_outlines(const Simulation& simulation, const Camera& camera, ImDrawList& list);

}  // namespace wt
