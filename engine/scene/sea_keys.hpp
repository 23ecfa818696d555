// The settings that long waves share: their ground, and its grid in degrees.
#pragma once

#include "engine/scene/keys.hpp"
#include "engine/scene/schema.hpp"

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

}  // namespace wt::key
