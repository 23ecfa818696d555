// Moving and reshaping shapes, and the flaws that are drawn like them.
#pragma once

#include "app/tools/handles.hpp"

namespace wt {

std::vector<Handle> shape_handles(const Record& shape, const Grid& grid);
// For a hole, an inclusion or a patch.
std::vector<Handle> round_flaw_handles(const Record& flaw, const Grid& grid);

Edits moved_shape(const Record& shape, Point moved, const Grid& grid);

}  // namespace wt
