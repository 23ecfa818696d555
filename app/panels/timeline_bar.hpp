// The timeline, and the other ways of moving through a run's time.
#pragma once

#include "app/state/workspace.hpp"
#include "app/ui/axes.hpp"

namespace wt {

void draw_timeline(Workspace& workspace, const ImRect& track);

// Moves the run to the time under the pointer, for as long as the last item is held.
void scrub(Workspace& workspace, const ui::AxisMap& time, float pointer);

// By a two-hundredth of the duration, by one step, or to the next edit or event. `direction` is 1 or -1.
enum class Stride { short_while, step, cue };
void move_in_time(Player& player, Stride stride, int direction);

}  // namespace wt
