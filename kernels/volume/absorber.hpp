// The absorbers of a 3D grid.
#pragma once

#include <vector>

#include "kernels/solver.hpp"
#include "kernels/volume/slab.hpp"

namespace wt {

// The rows that pml.hpp names, each with a value for every cell of the slab along an axis.
std::vector<float> absorber_profile(const Slab& slab, Axis axis, const MediumStats& stats, Steps steps);

}  // namespace wt
