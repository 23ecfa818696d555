// The shore, the flood and what is built against it, in the window.
#pragma once

#include "app/panels/physics_ui.hpp"

namespace wt {

PhysicsUi coast_ui();

std::shared_ptr<const ViewFacet> coast_view();
std::shared_ptr<const HandleFacet> coast_handles();
std::shared_ptr<const ToolFacet> coast_tools();

}  // namespace wt
