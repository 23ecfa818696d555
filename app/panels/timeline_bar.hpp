// The timeline, and the other ways of moving through a run's time.
#pragma once

#include "app/state/document.hpp"
#include "app/ui/axes.hpp"

namespace wt {

void draw_timeline(Document& document, const ImRect& track);

// By a two-hundredth of the duration, by one step, or to the next edit or event. `direction` is 1 or -1.
enum class Stride { short_while, step, cue };
void move_in_time(Player& player, Stride stride, int direction);

}  // namespace wt
