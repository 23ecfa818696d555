// Laying out and moving the measuring tools, and the plot of a profile.
#pragma once

#include "app/state/workspace.hpp"
#include "app/tools/handles.hpp"

namespace wt {

// The chosen one, dragged out between two places.
Edits measure_between(const Workspace& workspace, Point from, Point to);
std::vector<Handle> measure_handles(const Simulation& simulation);
// Starts it, stops it, or puts it away.
void press_stopwatch(Document& document);

void draw_measure_controls(Workspace& workspace);
void draw_profile(Session& session, const Camera& camera, const ImRect& area);

}  // namespace wt
