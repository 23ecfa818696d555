// Faults, gauges and the map in the window.
#pragma once

#include "app/panels/physics_ui.hpp"

namespace wt {

PhysicsUi tsunami_ui();

}  // namespace wt
