// The tools that build on a coast, each with sizes that suit its scale.
#pragma once

#include "app/tools/tool_facet.hpp"

namespace wt {

// Wall, Channel, Houses and Forest.
std::vector<Tool> building_tools();

}  // namespace wt
