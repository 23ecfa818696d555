// The tools that place sources and receivers.
#pragma once

#include "app/tools/gesture.hpp"

namespace wt {

void place_source(Gesture& gesture, const Pointer& pointer);
void place_receiver(Gesture& gesture, const Pointer& pointer);

// An item is moved rather than buried under a new one. Returns whether one has just been taken.
bool take_hold(Gesture& gesture, const Pointer& pointer);
// A pulse that has been moved is fired from its new place, and one that is only clicked fires again.
void let_go_of_source(const Gesture& gesture, Workspace& workspace);

// Unless the drawer already has a tab open that suits a new receiver.
void show_in_drawer(Document& document, bool is_line);

}  // namespace wt
