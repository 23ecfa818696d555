// Marks that the pointer puts on a plot, and that the scene keeps: picks, and the slope ruler.
#pragma once

#include "app/tools/section_plot.hpp"

namespace wt {

// Makes the frame ImGui's last item, which the left button can then hold.
void make_holdable(const PlotFrame& frame, const char* name);

// A click adds a point, a drag moves one, and a right click takes it away. `place` gives the point that the pointer
// asks for. Returns them all in a frame in which they change.
std::optional<Points> edit_picks(const PlotFrame& frame, Points picks, const std::function<Point(Point)>& place);
void draw_picks(const PlotFrame& frame, const Points& picks, float radius);
// As the value of a key, which is left out if there are none.
inline std::optional<Value> value_of_picks(Points picks) {
    return picks.empty() ? std::nullopt : std::optional<Value>(std::move(picks));
}

// A drag lays `processing.slope` or moves an end of it, and a click takes it away.
void edit_slope(Document& document, const PlotFrame& frame);
// With the speed that it stands for.
void draw_slope(const Scene& scene, const PlotFrame& frame);

}  // namespace wt
