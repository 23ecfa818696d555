// The tools that pick and place items: sources, receivers, probes and flaws.
#pragma once

#include "app/tools/gesture.hpp"

namespace wt {

void select_item(Gesture& gesture, const Pointer& pointer);
void place_source(Gesture& gesture, const Pointer& pointer);
void place_receiver(Gesture& gesture, const Pointer& pointer);
void place_probe(Gesture& gesture, const Pointer& pointer);
void place_flaw(Gesture& gesture, const Pointer& pointer);

}  // namespace wt
