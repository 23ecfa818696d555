// The inspector's parts that are only for earthquakes.
#pragma once

#include "app/state/workspace.hpp"

namespace wt {

// Surface, Block, Fronts and Peak.
void draw_look_buttons(Workspace& workspace);
void show_next_look(Workspace& workspace);

// A double couple's beachball, with the usual kinds of fault beside it.
void draw_mechanism(Workspace& workspace, const Record& source);

}  // namespace wt
