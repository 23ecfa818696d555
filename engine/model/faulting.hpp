// Geological faults, which offset the layers that are listed before them.
#pragma once

#include "engine/model/grid.hpp"

namespace wt {

inline bool is_geological_fault(const Record& shape) { return shape.has(key::shape::fault_throw); }

// A unit vector down the fault.
Point down_dip(const Record& fault);

// The same shapes, with a polygon in place of each layer that a fault cuts. Throws an InputError for too many faults.
std::vector<Record> with_layers_faulted(std::vector<Record> shapes, const Grid& grid);

}  // namespace wt
