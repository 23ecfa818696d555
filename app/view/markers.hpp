#pragma once

#include "app/view/camera.hpp"
#include "engine/sim/simulation.hpp"

namespace wt {

// Where a source or receiver is at this moment: moved on for the shot, and by its own velocity.
// One point, the two ends of a line source, or each receiver of a line; none for a source that is everywhere.
Points present_places(const Simulation& simulation, const Record& item);

// A light line with a dark edge, which shows on any colour.
void draw_outline(const Points& line, const Camera& camera, ImDrawList& list, ImU32 colour);

// Sources as rings, receivers as triangles in the colours of their traces, and what the physics adds.
// Returns the room that the receivers and their names take.
std::vector<ImRect> draw_markers(const Simulation& simulation, const Camera& camera, ImDrawList& list);

}  // namespace wt
