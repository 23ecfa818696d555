// The traces of a line of receivers side by side, with time running down.
#pragma once

#include "app/state/session.hpp"
#include "app/view/camera.hpp"
#include "engine/session/muted_traces.hpp"

namespace wt {

// What the left button does on a gather.
enum class GatherTool { seek, slope, pick };

// A line that runs across the model lies under its receivers in the wave view, however that is zoomed. In a comparison
// the two gathers are side by side.
void draw_gather(Session& session, const MutedTraces& traces, const Camera& camera, const ImRect& area, bool wiggles);

}  // namespace wt
