// Probes, flaws, A-scans and scans in the window.
#pragma once

#include "app/panels/physics_ui.hpp"

namespace wt {

PhysicsUi elastic_ui();

}  // namespace wt
