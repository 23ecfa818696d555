// How the sea's surface follows its floor.
#pragma once

#include "engine/model/model.hpp"

namespace wt {

// Water of depth D passes a wave of the floor in proportion to 1 / cosh(k D) (Kajiura 1963). The volume stays.
void smooth_by_water(Uplift& uplift, const Model& model);

}  // namespace wt
