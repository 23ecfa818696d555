// How much a scene comes to hold, with its files and its events.
#pragma once

#include "engine/scene/scene.hpp"

namespace wt {

// Of a receiver entry, whose file must have been loaded to count.
std::size_t receivers_in(const Record& entry);

// Counts what events add to a complete scene, which is much quicker than to play them. Their additions must have names.
void check_growth(const Scene& scene, std::span<const Event> events);

}  // namespace wt
