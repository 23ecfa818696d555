// The pattern on a screen: the intensity along a line of receivers, as a band of light and as a curve.
#pragma once

#include "app/state/session.hpp"
#include "app/view/camera.hpp"
#include "engine/session/muted_traces.hpp"

namespace wt {

void draw_screen(Session& session, const MutedTraces& traces, const Camera& camera, const ImRect& area);

}  // namespace wt
