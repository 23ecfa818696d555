// Earthquakes, their block and their seismograms in the window.
#pragma once

#include "app/panels/physics_ui.hpp"

namespace wt {

PhysicsUi quake_ui();

// Its parts that have files of their own.
std::shared_ptr<const HandleFacet> quake_handles();
std::shared_ptr<const ToolFacet> quake_tools();

}  // namespace wt
