// A recorded survey in the drawer: its gathers with their velocity analysis, and its stack.
#pragma once

#include "app/state/session.hpp"
#include "app/view/camera.hpp"

namespace wt {

// The stacking chart, one gather, its semblance, and the gather corrected for moveout.
void draw_survey(Session& session, const Camera& camera, const ImRect& area);
// It lies under its midpoints in the wave view.
void draw_stack(Session& session, const Camera& camera, const ImRect& area);

// They take over from `processing.nmo`.
void set_picked_speeds(Document& document, Points speeds);

}  // namespace wt
