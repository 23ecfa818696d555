// What water, sound and light add to the window.
#pragma once

#include "app/panels/physics_ui.hpp"

namespace wt {

PhysicsUi ripple_ui();

}  // namespace wt
