// A whole physics that lives outside the program: ripples on a pond, into which pebbles can be thrown.
#pragma once

#include "app/panels/physics_ui.hpp"
#include "engine/model/physics.hpp"

namespace wt::toy {

const Physics& physics();
PhysicsUi facets();

}  // namespace wt::toy
