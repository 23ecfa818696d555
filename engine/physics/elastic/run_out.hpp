// The ends of plates and other guides, and solids whose waves run backward, which no thin absorber can take quietly.
#pragma once

#include "engine/model/model.hpp"

namespace wt {

// The cells of gentle damping that the absorbers across an axis need before them; 0 where they meet neither such a
// solid nor a guide that rings with the scene's waves.
int run_out_along(const Model& model, Axis axis);

}  // namespace wt
