// Picking, moving, reshaping and placing in three dimensions.
#pragma once

#include "app/tools/handles.hpp"

namespace wt {

// The fault, or else the topmost shape, under a point; or null.
const Record* solid_at(const Simulation& simulation, const Camera& camera, ImVec2 point);

std::vector<Handle> solid_handles(const Record& shape, const Grid& grid, const Camera& camera);
// One for each slice of the cut-away block.
std::vector<Handle> slice_handles(const Simulation& simulation, const Camera& camera);

// The plane in which the pointer drags an item: level, or upright for a layer or with Shift.
FacePlane grip_on(const Record& item, const Camera& camera, const FacePlane& clicked);
Drag solid_drag(const Record& item, const Grid& grid);

// The centre and size of a shape that has been dragged out on a face.
std::pair<Point, Point> dragged_solid(std::string_view kind, Point from, Point to, Axis normal, const Grid& grid);

}  // namespace wt
