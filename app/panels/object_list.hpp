// The inspector's list of everything that the scene holds, and the heading of the selected item.
#pragma once

#include "app/state/workspace.hpp"

namespace wt {

void draw_object_list(Workspace& workspace);

// The name of an item, to type in, and the button that removes it.
void draw_name_row(Workspace& workspace, const Record& item);

}  // namespace wt
