// The controls of the paint, and of what a shape is made of.
#pragma once

#include <functional>

#include "app/state/workspace.hpp"
#include "app/tools/paint.hpp"

namespace wt {

void draw_paint(Workspace& workspace, Paint& paint);

// A tick box and a control for each property that a shape can paint.
void property_controls(Workspace& workspace, const Record& shape,
                       const std::function<void(const ParamInfo&, std::optional<Value>)>& change);

}  // namespace wt
