// The ground of a coast before any shape is painted on it: a beach, a profile, a file or the world.
#pragma once

#include "engine/model/model.hpp"

namespace wt {

// These two throw an InputError with the cause and the fix.
void load_terrain(Scene& scene);
Grid grid_of_terrain(const Scene& scene);

double shore_of(const Scene& scene, const Grid& grid);
double bump_size_of(const Scene& scene, const Grid& grid);
void paint_terrain(const Scene& scene, const Grid& grid, Painting& painting);

// The depth that sets a scene's scales: the greatest below 0 or, where that is little, below the tide or a dam's water.
double usual_depth_of(const Scene& scene);
// The highest level of the tide and the dams.
double head_of(const Scene& scene);

double ground_in(const Material& material);
// Below the still sea, and negative on land.
double still_depth_in(const Material& material);

}  // namespace wt
