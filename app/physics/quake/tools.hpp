// Placing earthquakes, and dragging out shapes on the faces of a block.
#pragma once

#include <memory>
#include "app/tools/tool_facet.hpp"

namespace wt {

std::shared_ptr<const ToolFacet> quake_tools();

}  // namespace wt
