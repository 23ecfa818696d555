// The ground under long waves: the built-in world or a file, laid on the grid that a scene asks for.
#pragma once

#include "engine/files/geographic.hpp"
#include "engine/model/grid.hpp"

namespace wt {

// ETOPO5, unpacked the first time that it is wanted.
const GeoGrid& built_in_world();
bool uses_built_in_world(const Scene& scene);

// Bilinear; a grid that spans all longitudes wraps around. NaN outside it, and beside a blank.
double value_at(const GeoGrid& source, Point place);
// Whether, times `scale`, it seems to count downward.
bool holds_depths(const GeoGrid& file, double scale);

// These throw an InputError with the cause and the fix. A file without a sea is taken to hold depths, unless it
// `may_be_dry`.
void attach_sea_floor(Scene& scene, bool may_be_dry = false);
Grid geographic_grid(const Scene& scene);

// The lowest and the highest elevation in the scene's file, if it has one.
std::optional<Range> relief_of_file(const Scene& scene);
// As `grid.region` would give it.
Points region_of_grid(const Grid& grid);

// `blank` is the height of the ground where a file has no value.
Background sea_floor_of(const Scene& scene, const Grid& grid, float blank = 1);

}  // namespace wt
