// A medium from a drawing: [picture], and a [[colour]] for each thing in it.
#pragma once

#include "engine/model/grid.hpp"

namespace wt {

// Reads the picture, if there is one. Throws an InputError.
void load_picture(Scene& scene);

struct Extent {
    Point size;
    std::optional<double> spacing;
};
// Nothing unless the scene has a picture, and gives the side of its pixels.
std::optional<Extent> extent_of_picture(const Scene& scene);

// Replaces the background of each property that a colour gives.
void paint_picture(const Scene& scene, const Grid& grid, Painting& painting);

}  // namespace wt
