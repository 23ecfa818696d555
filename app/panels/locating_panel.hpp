// The search for an earthquake, in the inspector: what to do next, the distances, and the answer.
#pragma once

#include "app/state/workspace.hpp"

namespace wt {

// Nothing unless that search is on.
void draw_locating_panel(Workspace& workspace);

}  // namespace wt
