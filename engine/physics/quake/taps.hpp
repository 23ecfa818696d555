// How sources and stations meet the 3D grid.
#pragma once

#include <vector>

#include "engine/model/emitter.hpp"

namespace wt {

std::vector<Element> quake_elements(const Model& model, const Record& source);

// Reads the velocity along an axis: east, north or up.
std::vector<Tap> station_taps(const Grid& grid, Point place, Axis axis);

// The slip of a fault in metres, which is the same all over it.
double slip_of(const Model& model, const Record& source);

}  // namespace wt
