// Putting sources and stations on a planet with the pointer, in its own terms.
#pragma once

#include "app/tools/gesture.hpp"
#include "app/tools/motion.hpp"
#include "engine/physics/elastic/planet/planet.hpp"

namespace wt {

// An item at a point gets a depth and degrees in its place, and a line along the surface becomes a ring.
void suit_to_planet(const Planet& planet, Record& item);
// For a source or receiver that is no line.
Drag drag_on_planet(const std::shared_ptr<const Planet>& planet, const Record& item);
std::vector<Handle> ring_handles(const std::shared_ptr<const Planet>& planet, const Record& receiver);
Handle core_handle(const Planet& planet, const Record& shape);

// Whether it is placed by degrees.
bool stands_on_planet(const Record& item);
// Right is clockwise, by about a degree for a nudge. Down is deeper, but a station keeps its depth.
Record after_motion_on_planet(Record item, const Motion& motion, const Grid& grid);
// Of stations, all the way round.
void add_ring(Workspace& workspace);

// The names and the section follow one earthquake, so a click moves that and starts it again. False if it is not one.
bool move_earthquake(const Pointer& pointer);
// The background is empty space, so here the eraser takes away the shapes that it touches.
void erase_paint(const Pointer& pointer);

}  // namespace wt
