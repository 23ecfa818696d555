// The menus: those of the bar, and the one that the right button opens.
#pragma once

#include "app/panels/command.hpp"
#include "app/state/workspace.hpp"
#include "app/ui/imgui.hpp"

namespace wt {

void draw_menu_bar(Workspace& workspace, const Commands& commands, const ImRect& area);
void draw_context_menu(Workspace& workspace, const Commands& commands);

}  // namespace wt
