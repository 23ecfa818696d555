// Shifting, turning and mirroring items, in any physics.
#pragma once

#include "engine/model/grid.hpp"

namespace wt {

// As the picture has it, or in three dimensions the map: x to the right, z down the screen. Left and right are swapped
// first, and then it is turned, both about the centre.
struct Motion {
    Point shift, centre;
    double angle = 0;  // degrees, clockwise
    bool mirrors = false;
};

// A place in those terms.
Point on_plan(Point place, const Grid& grid);

// It may come to lie outside the model.
Record after_motion(Record item, const Motion& motion, const Grid& grid);

// Whether the places that must be in the model are; and the item with them moved in.
bool lies_inside(const Record& item, const Grid& grid);
Record moved_inside(Record item, const Grid& grid);

}  // namespace wt
