// What is drawn over a 3D model: its shapes and its earthquakes.
#pragma once

#include "app/view/camera.hpp"
#include "engine/sim/simulation.hpp"

namespace wt {

void draw_quakes(const Simulation& simulation, const Camera& camera, ImDrawList& list);

}  // namespace wt
