// What is drawn over a 3D model: its edges and axes, its shapes, and its sources.
#pragma once

#include "app/view/camera.hpp"
#include "engine/sim/simulation.hpp"

namespace wt {

void draw_block_frame(const Scene& scene, const Camera& camera, ImDrawList& list);

void draw_wires(const std::vector<Points>& wires, const Camera& camera, ImDrawList& list, ImU32 colour);
// A dotted line from a place up to the surface.
void draw_stalk(Point place, const Camera& camera, ImDrawList& list);

void draw_quakes(const Simulation& simulation, const Camera& camera, ImDrawList& list);

}  // namespace wt
