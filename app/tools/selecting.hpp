// The Select tool.
#pragma once

#include "app/tools/gesture.hpp"

namespace wt {

// A click picks an item, and with Shift adds or drops one. A drag moves the selection, or picks what its box holds.
void select_item(Gesture& gesture, const Pointer& pointer);

}  // namespace wt
