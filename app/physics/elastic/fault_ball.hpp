// The beachball of a double couple, as the section cuts it: dark where the ground is first pushed away.
#pragma once

#include "app/state/document.hpp"
#include "app/ui/imgui.hpp"

namespace wt {

void draw_fault_ball(const Scene& scene, const Record& source, ImVec2 centre, float radius, ImDrawList& list);
// In the inspector, with the stations' first motions.
void draw_fault_panel(const Document& document, const Record& source);

}  // namespace wt
