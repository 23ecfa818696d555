// The tilt of the axis of symmetry, for any physics with anisotropy.
#pragma once

#include "engine/model/grid.hpp"
#include "engine/scene/schema.hpp"
#include "kernels/painting.hpp"

namespace wt {

namespace key::tilt {
extern const Param<double> angle;
extern const Param<bool> follows;
}  // namespace key::tilt

// For a physics that has `angle` among its properties.
void add_tilt_keys(Schema& schema);

// Has a layer's paint tilt the axis with its beds, if it asks for that.
void follow_beds(const Record& shape, const Scene& scene, const Grid& grid, Coat& paint);

}  // namespace wt
