// The run on the side that records the wave in a box, and then opens the coast there.
#pragma once

#include "app/state/workspace.hpp"

namespace wt {

// `then` is called between frames with the file of the record, unless the run is cancelled.
void record_box(Workspace& workspace, const Points& region, std::function<void(const std::filesystem::path&)> then);

// For the inspector, if the scene has a box.
void offer_flooding(Workspace& workspace);

}  // namespace wt
