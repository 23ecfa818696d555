// Changing the size and the scale of the model in the window.
#pragma once

#include "app/state/workspace.hpp"
#include "app/ui/imgui.hpp"

namespace wt {

// Of grid.size, or of a map's region. If that would leave items outside, it waits for the answer to the card below.
void change_extent(Workspace& workspace, const ParamInfo& param, const std::optional<Value>& value);
void draw_extent_offer(Workspace& workspace, ImVec2 corner);

// A row of the inspector.
void draw_scale_control(Workspace& workspace);

}  // namespace wt
