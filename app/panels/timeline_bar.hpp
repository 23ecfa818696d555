// The timeline, and the other ways of moving through a run's time.
#pragma once

#include "app/state/workspace.hpp"
#include "app/ui/axes.hpp"

namespace wt {

// While a film is being directed, it also has the handles of the in and out points.
void draw_timeline(Workspace& workspace, const ImRect& track);
// In a few words.
std::string describe_event(const Event& event, const Scene& scene);

// By a two-hundredth of the duration, by one step, or to the next edit or event. `direction` is 1 or -1.
enum class Stride { short_while, step, cue };
void move_in_time(Player& player, Stride stride, int direction);

}  // namespace wt
