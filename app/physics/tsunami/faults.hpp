// Faults on the map: drawing, picking, turning and moving them.
#pragma once

#include <memory>

#include "app/tools/handles.hpp"

namespace wt {

// The outline of each fault of a source, with its upper edge drawn heavier.
void draw_faults(const Scene& scene, const Record& source, const Camera& camera, ImDrawList& list, ImU32 colour);

std::shared_ptr<const HandleFacet> fault_handles();

}  // namespace wt
