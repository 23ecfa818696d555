// The tools that place sources and receivers.
#pragma once

#include "app/tools/gesture.hpp"

namespace wt {

void place_source(Gesture& gesture, const Pointer& pointer);
void place_receiver(Gesture& gesture, const Pointer& pointer);

// An item is moved rather than buried under a new one. Returns whether one has just been taken.
bool take_hold(Gesture& gesture, const Pointer& pointer);

// Unless the drawer already has a tab open that suits a new receiver.
void show_in_drawer(Document& document, bool is_line);

}  // namespace wt
