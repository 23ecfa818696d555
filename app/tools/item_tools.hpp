// The tools that pick items, and place sources and receivers.
#pragma once

#include "app/tools/gesture.hpp"

namespace wt {

void select_item(Gesture& gesture, const Pointer& pointer);
void place_source(Gesture& gesture, const Pointer& pointer);
void place_receiver(Gesture& gesture, const Pointer& pointer);

// An item is moved rather than buried under a new one. Returns whether one has just been taken.
bool take_hold(Gesture& gesture, const Pointer& pointer);

}  // namespace wt
