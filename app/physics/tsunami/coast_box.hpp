// The box on the map whose wave goes on to a finer grid: drawing it, and dragging it.
#pragma once

#include "app/tools/tool_facet.hpp"

namespace wt {

Tool coast_tool();
// Nothing for a scene without a box.
void draw_coast_box(const Scene& scene, const Camera& camera, ImDrawList& list);
std::vector<Handle> coast_box_handles(const Simulation& simulation);

}  // namespace wt
