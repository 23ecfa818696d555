// Moving and reshaping shapes.
#pragma once

#include "app/tools/handles.hpp"

namespace wt {

std::vector<Handle> shape_handles(const Record& shape, const Grid& grid);
// Each corner and side moves while the opposite one stays.
std::vector<Handle> box_handles(const Record& shape, const Grid& grid);
// A handle at `at` that adds the dot product of its movement and `direction` to a length.
Handle length_handle(const Record& shape, const Param<double>& param, double length, Point at, Point direction,
                     double least, const Grid& grid);

// Of the box that holds them.
Point middle_of(const Points& places);

Edits moved_shape(const Record& shape, Point moved, const Grid& grid);

}  // namespace wt
