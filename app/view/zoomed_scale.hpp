// The colour scale of a view that has zoomed in on waves much higher or lower than those of the model as a whole.
#pragma once

#include "app/view/camera.hpp"
#include "engine/sim/simulation.hpp"

namespace wt {

// It follows the highest waves that have been in view, so it changes only slowly. `usual` is that for the whole model.
double zoomed_clip(const Simulation& simulation, const Camera& camera, double usual);

}  // namespace wt
