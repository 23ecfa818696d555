// How a place between cells is shared among them.
#pragma once

#include <vector>

#include "engine/model/grid.hpp"

namespace wt {

struct Share {
    int x = 0, z = 0;
    double weight = 0;
};

// The weight of the cell that is number `index` of `width`, for a place so many cells past it.
double lagrange(double distance, int index, int width);

// Spreads a place over `width` cells each way, by Lagrange interpolation: 2 is bilinear. Weights that fall beyond a
// free or rigid edge return as their mirror images. A cell may appear more than once.
std::vector<Share> spread(const Grid& grid, Point place, int width);

// The same for a place that moves. Its weights hold none of the grid's shortest waves, which a moving point would
// leave behind as a chequered wake.
std::vector<Share> spread_smoothly(const Grid& grid, Point place);

// One share for each cell, in row order.
std::vector<Share> merged(std::vector<Share> shares);

}  // namespace wt
