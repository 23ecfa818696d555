// Zoeppritz's curves, with the amplitudes that the receivers have measured.
#pragma once

#include "app/state/session.hpp"
#include "app/view/camera.hpp"

namespace wt {

bool has_avo(const Session& session);
void draw_avo(Session& session, const Camera& camera, const ImRect& area);

}  // namespace wt
