// Which cells of a flat model a camera needs, and where they lie in its picture.
#pragma once

#include "app/view/camera.hpp"

namespace wt {

// The most texels along a side of the 3D surface, and of the picture of the model.
int largest_detail();

// In blocks no smaller than a pixel, and few enough for a texture: over a pole, every longitude is in view.
Crop crop_for(const Camera& camera, const Grid& grid);
// The pixels along one of its blocks.
double pixels_per_texel(const Camera& camera, const Grid& grid, const Crop& crop);
// As fill.vert takes it.
glm::vec4 window_of(const Camera& camera, const Grid& grid, const Crop& crop);

}  // namespace wt
