// The controls of [processing]: its section of the inspector, and the buttons beside the drawer's plots.
#pragma once

#include "app/state/workspace.hpp"

namespace wt {

constexpr const char* processing_heading = "Processing";

void draw_processing(Workspace& workspace);

// Each is a column of buttons of this width.
void draw_gather_tools(Workspace& workspace, float width);
void draw_filter_button(Workspace& workspace, float width);
void draw_survey_tools(Workspace& workspace, float width);
void draw_stack_tools(Workspace& workspace, float width);

}  // namespace wt
