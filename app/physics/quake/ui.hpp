// Earthquakes, their block and their seismograms in the window.
#pragma once

#include "app/panels/physics_ui.hpp"

namespace wt {

PhysicsUi quake_ui();

}  // namespace wt
