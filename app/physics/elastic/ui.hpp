// Probes, flaws, A-scans and scans in the window.
#pragma once

#include "app/panels/physics_ui.hpp"

namespace wt {

PhysicsUi elastic_ui();

// Its parts that have files of their own.
std::shared_ptr<const HandleFacet> elastic_handles();
std::shared_ptr<const ToolFacet> elastic_tools();

}  // namespace wt
