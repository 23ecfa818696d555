// Scenes and files, undo, the tools and the transport.
#pragma once

#include "app/panels/file_menus.hpp"
#include "app/ui/imgui.hpp"

namespace wt {

// The transport's actions, which keys share with its buttons.
void toggle_playing(Player& player);
void step_once(Player& player);

void draw_toolbar(Workspace& workspace, FileMenus& menus, const ImRect& area);

}  // namespace wt
