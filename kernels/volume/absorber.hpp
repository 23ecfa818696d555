// The absorbers of a 3D grid.
#pragma once

#include <vector>

#include "kernels/solver.hpp"
#include "kernels/volume/slab.hpp"

namespace wt {

// The rows that pml.hpp names, each with a value for every cell of the slab along an axis.
std::vector<float> absorber_profile(const Slab& slab, Axis axis, const MediumStats& stats, Steps steps);

// How thick the absorber must be for its sponge to echo about 1 % of a long wave. `contrast` is 1 less the ratio of the
// slowest and fastest S speeds on the sides of the model.
double absorber_cells_for(double contrast);

}  // namespace wt
