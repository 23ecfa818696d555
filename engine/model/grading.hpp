// The values inside a graded region.
#pragma once

#include "engine/scene/scene.hpp"
#include "kernels/painting.hpp"

namespace wt {

// The marks from `first` to `end` are the steps of a region, and the last has its own values. This leads the others up
// to those from what lies under the region: at its middle, or where a linear profile starts.
void grade(Painting& painting, std::size_t first, std::size_t end, Grading profile, const Scene& scene);

}  // namespace wt
