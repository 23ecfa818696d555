// The shapes that are given by their own parameters: mirrors, lenses, prisms and waveguides.
#pragma once

#include "engine/model/grid.hpp"

namespace wt {

// Without a property, these are walls.
bool is_barrier(ShapeKind kind);

// Gives a part the sizes that it lacks, to suit the model. Throws an InputError for one that cannot be made.
void fill_part(Record& shape, const Grid& grid);

// Of a mirror, a lens, a prism or a waveguide.
std::vector<Points> polygons_of_part(const Record& shape, const Grid& grid);

// The radius that a circular mirror or a lens really has, which is at least half its length. Infinite if it is flat.
double radius_of_part(const Record& shape);

}  // namespace wt
