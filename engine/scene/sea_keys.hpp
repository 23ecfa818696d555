// The settings that long waves share: their ground, and its grid in degrees.
#pragma once

#include "engine/scene/keys.hpp"
#include "engine/scene/schema.hpp"

namespace wt {

// Of [west, east, south, north], whose east may be written a turn short.
inline double width_of_region(const Points& region) {
    return region[0].z - region[0].x + (region[0].z < region[0].x ? 360 : 0);
}

}  // namespace wt

namespace wt::key {

// A key of a place, in longitude and latitude.
ParamInfo on_the_map(ParamInfo param, bool (*applies)(const Record&), std::string_view help);

namespace sea {
extern const Param<Points> region;
extern const Param<double> spacing_north, elevation, threshold;
Section grid_section();
Section file_section();
// Boxes, ellipses, polygons and strokes; and their places and sizes in degrees.
void keep_plain_shapes(Schema& schema);
void put_shapes_on_the_map(Schema& schema);
}  // namespace sea

// For every physics with a grid in degrees.
namespace view {
extern const Param<bool> scale_bar, towns;
extern const Param<std::string> town;
}  // namespace view

// The part of a map whose wave is recorded, to drive a finer grid.
namespace output {
extern const Param<Points> box;
}  // namespace output

}  // namespace wt::key
