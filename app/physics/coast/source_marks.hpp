// Where the sources of a coast are, and the arrows that say which way their water goes.
#pragma once

#include "app/view/camera.hpp"

namespace wt {

// The middle of the edge by which a wave comes in; nothing for any other source.
std::optional<Point> place_on_edge(const Record& source, const Grid& grid);
// As the key `edge` names it. A rigid one is chosen only if none is open.
std::string nearest_edge(Point place, const Grid& grid);

// The value of `direction` that points from one place to another.
Point direction_between(Point from, Point to, const Grid& grid);

// Its tail and its tip; nothing for a source that goes no one way.
std::optional<std::array<Point, 2>> arrow_of(const Model& model, const Record& source, const Camera& camera);

void mark_heading(const Model& model, const Record& source, const Camera& camera, ImDrawList& list, ImU32 colour);

}  // namespace wt
