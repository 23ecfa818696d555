// Picking, moving and reshaping the items of a scene.
#pragma once

#include <functional>
#include <vector>

#include "app/view/camera.hpp"
#include "engine/sim/simulation.hpp"

namespace wt {

// Turns the distance that the pointer has moved since the press into edits.
using Drag = std::function<Edits(Point moved)>;

struct Handle {
    Point at;
    Drag drag;
    bool turns = false;
    Axis plane = Z;  // in three dimensions, it is dragged across this axis
};

bool is_near(const Points& line, const Camera& camera, ImVec2 point, float pixels);
// Together, and no further than the edges.
Edits moved_places(const Record& item, const std::vector<const Param<Point>*>& params, Point moved, const Grid& grid);

bool is_hidden(const Record& item);

// The source that is the probe under a point, or null.
const Record* probe_at(const Simulation& simulation, const Camera& camera, ImVec2 point);
// The source or receiver within a few pixels of a point, or else the topmost flaw or shape under it, or null.
const Record* item_at(const Simulation& simulation, const Camera& camera, ImVec2 point);

std::vector<Handle> handles_of(const Simulation& simulation, const Camera& camera, const Record& item);

// Moves a whole item. A source or receiver stops at the edges; a probe or a notch slides along the surface. With Shift,
// a fault takes all the others with it.
Drag drag_of(const Simulation& simulation, const Record& item);

void draw_highlight(const Simulation& simulation, const Record& item, const Camera& camera, ImDrawList& list,
                    ImU32 colour);

}  // namespace wt
