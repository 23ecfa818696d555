// Picking, moving and reshaping probes and flaws.
#pragma once

#include <memory>
#include "app/tools/handles.hpp"

namespace wt {

std::shared_ptr<const HandleFacet> elastic_handles();

}  // namespace wt
