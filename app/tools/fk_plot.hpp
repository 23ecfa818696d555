// A gather as plane waves: its f-k spectrum, and its phase speeds against frequency.
#pragma once

#include "app/state/session.hpp"
#include "app/view/camera.hpp"
#include "engine/session/muted_traces.hpp"

namespace wt {

void draw_plane_waves(Session& session, const MutedTraces& traces, const Camera& camera, const ImRect& area);

}  // namespace wt
