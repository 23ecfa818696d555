// What exploration seismics adds to the window: migration and inversion.
#pragma once

#include "app/panels/physics_ui.hpp"

namespace wt {

PhysicsUi acoustic_ui();

}  // namespace wt
