// The edges and axes of a 3D model, and lines within it.
#pragma once

#include "app/view/camera.hpp"

namespace wt {

void draw_block_frame(const Scene& scene, const Camera& camera, ImDrawList& list, bool with_axes);

void draw_wires(const std::vector<Points>& wires, const Camera& camera, ImDrawList& list, ImU32 colour);
// A dotted line from a place up to the surface.
void draw_stalk(Point place, const Camera& camera, ImDrawList& list);

}  // namespace wt
