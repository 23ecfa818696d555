// Listen: the sound at a receiver, through the computer's speaker.
#pragma once

#include "app/state/workspace.hpp"

namespace wt {

constexpr std::string_view listening_help =
    "Plays what the selected receiver hears, at its true pitch (I). Drag the receiver while you listen.";

bool is_listening(Workspace& workspace);
// It adds a receiver if there is none. With no audio device it says so, and only shows the level.
void toggle_listening(Workspace& workspace);
// The button and its read-out. This is also what keeps the sound up with the run, so call it in every frame.
void draw_listening(Workspace& workspace);

// The selected one, or else the first that stands alone; null if there is none.
const Channel* heard_receiver(const Session& session);
// Where one listens without a receiver.
Point usual_ear(const Grid& grid);

}  // namespace wt
