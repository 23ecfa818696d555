#pragma once

#include "app/view/camera.hpp"
#include "engine/physics/tsunami/fault.hpp"
#include "engine/sim/simulation.hpp"

namespace wt {

// Where a source or receiver is at this moment: moved on for the shot, and by its own velocity.
// One point, the two ends of a line source, or each receiver of a line; none for a source that is everywhere.
Points present_places(const Simulation& simulation, const Record& item);

// A light line with a dark edge, which shows on any colour.
void draw_outline(const Points& line, const Camera& camera, ImDrawList& list, ImU32 colour);

// In the order of Fault::outline.
std::array<ImVec2, 4> corners_on_screen(const Fault& fault, const Camera& camera);

// The outline of each fault of a source, with its upper edge drawn heavier.
void draw_faults(const Scene& scene, const Record& source, const Camera& camera, ImDrawList& list, ImU32 colour);

// Sources as rings, receivers as triangles in the colours of their traces, and probes as they are.
void draw_markers(const Simulation& simulation, const Camera& camera, ImDrawList& list);

}  // namespace wt
