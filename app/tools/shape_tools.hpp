// The tools that paint the medium.
#pragma once

#include "app/tools/gesture.hpp"

namespace wt {

// The centre and size of a shape that is dragged out between two places.
using Extent = std::function<std::pair<Point, Point>(Point from, Point to, const Grid& grid)>;
void span_shape(Gesture& gesture, const Pointer& pointer, std::string_view kind, const Extent& extent);

void brush(Gesture& gesture, const Pointer& pointer);
void erase(Gesture& gesture, const Pointer& pointer);
void span_box(Gesture& gesture, const Pointer& pointer);
void span_ellipse(Gesture& gesture, const Pointer& pointer);
void add_corner(Gesture& gesture, const Pointer& pointer);
// Unless it has fewer than three corners.
void close_polygon(Gesture& gesture, Workspace& workspace, const Paint& paint);

}  // namespace wt
