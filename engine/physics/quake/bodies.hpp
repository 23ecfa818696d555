// The geometry of a [[shape]] in three dimensions.
#pragma once

#include <vector>

#include "engine/model/grid.hpp"

namespace wt {

// With no properties yet.
Body body_of(const Record& shape, const Grid& grid);

// Lines that trace it, for drawing. A closed one ends where it starts.
std::vector<Points> wires_of(const Record& shape, const Grid& grid);

// Gives a shape its default place. Throws an InputError for one that cannot be.
void complete_body(Record& shape, const Grid& grid);

}  // namespace wt
