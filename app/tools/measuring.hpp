// Laying out and moving labels and the measuring tools, and the plot of a profile.
#pragma once

#include "app/state/workspace.hpp"
#include "app/tools/gesture.hpp"
#include "app/tools/handles.hpp"

namespace wt {

// The Measure tool, and the Label tool.
void span_measure(Gesture& gesture, const Pointer& pointer);
void place_label(Gesture& gesture, const Pointer& pointer);

// Those of the view, and of every ruler and protractor among the labels.
std::vector<Handle> measure_handles(const Simulation& simulation, const Camera& camera);
// Starts it, stops it, or puts it away.
void press_stopwatch(Document& document);

void draw_measure_controls(Workspace& workspace);
void draw_profile(Session& session, const Camera& camera, const ImRect& area);

}  // namespace wt
