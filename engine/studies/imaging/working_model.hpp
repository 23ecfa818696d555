// The speeds that imaging is given, as against those of the true ground. Both are over the grid, x fastest.
#pragma once

#include <vector>

#include "engine/sim/simulation.hpp"

namespace wt {

// Of the wave that travels straight down.
std::vector<float> true_speeds(const Simulation& simulation);

// `imaging.smooth`, or its default.
double imaging_blur(const Model& model);

// The true speeds with their slowness blurred, times `imaging.scale`.
std::vector<float> working_speeds(const Simulation& simulation);

// By a Gaussian of so many cells, with the rows and columns mirrored at their ends.
std::vector<float> blurred(const std::vector<float>& values, int width, double deviation);

}  // namespace wt
