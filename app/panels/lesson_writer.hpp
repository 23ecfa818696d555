// The top of the inspector while a lesson is being written.
#pragma once

#include "app/state/workspace.hpp"

namespace wt {

void draw_lesson_writer(Workspace& workspace);

// Back, the number of the step, and Next.
void draw_step_buttons(Workspace& workspace);

// The title, description, question and answer of the scene itself, and whether it asks for simple mode.
void draw_about(Workspace& workspace);

}  // namespace wt
