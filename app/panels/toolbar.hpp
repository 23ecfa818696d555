// The gallery's button, undo, the tools and the transport.
#pragma once

#include "app/panels/command.hpp"
#include "app/state/workspace.hpp"
#include "app/ui/imgui.hpp"

namespace wt {

void draw_toolbar(Workspace& workspace, const Commands& commands, const ImRect& area);

}  // namespace wt
