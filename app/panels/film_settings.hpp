// The film's part of the inspector.
#pragma once

#include "app/state/workspace.hpp"

namespace wt {

// The chosen cue or event, and then the film as a whole.
void draw_film_settings(Workspace& workspace);
// Its shape and how the picture fills that, for a film that need not be directed.
void draw_frame_settings(Workspace& workspace);

}  // namespace wt
