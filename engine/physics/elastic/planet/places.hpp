// Sources and stations by depth and degrees.
#pragma once

#include "engine/model/grid.hpp"

namespace wt {

// Derives the place of a source or receiver from those, or those from its place. Throws an InputError if it cannot be.
void place_on_planet(const Scene& scene, Record& item, const Grid& grid);

}  // namespace wt
