// The Probe and Flaw tools, and sources in a part that has surfaces.
#pragma once

#include <memory>
#include "app/tools/tool_facet.hpp"

namespace wt {

std::shared_ptr<const ToolFacet> elastic_tools();

}  // namespace wt
