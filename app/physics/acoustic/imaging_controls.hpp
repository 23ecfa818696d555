// Starting, stepping and setting up a migration or an inversion.
#pragma once

#include "app/state/workspace.hpp"
#include "app/ui/imgui.hpp"

namespace wt {

// For as long as its plot is on show, in `area`: starts it afresh whenever the scene has outdated it, or says there
// why it cannot.
void keep_imaging(Session& session, const ImRect& area);

// In the drawer's header.
void draw_imaging_buttons(Session& session);
// The inspector's section.
void draw_imaging(Workspace& workspace);

}  // namespace wt
