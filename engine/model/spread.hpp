// How a place between cells is shared among them.
#pragma once

#include <vector>

#include "engine/model/grid.hpp"

namespace wt {

struct Share {
    int x = 0, z = 0;
    double weight = 0;
};

// In cells from the centre of cell (0, 0).
inline Point among_centres(const Grid& grid, Point place) { return place * (1 / grid.spacing) - Point{0.5, 0.5}; }

// The weight of the cell that is number `index` of `width`, for a place so many cells past it.
double lagrange(double distance, int index, int width);

// The weights of the `width` points each way around a place, by Lagrange interpolation: 2 is bilinear. The place is in
// cells from point (0, 0).
std::vector<Share> interpolating(Point place, int width);

// Cells beyond a free or rigid edge return as their mirror images, and those past the grid are left out. A cell may
// then appear more than once.
std::vector<Share> folded(const Grid& grid, std::vector<Share> shares);

// For a place that moves: a bell with this standard deviation, in cells. Even the narrowest holds none of the grid's
// shortest waves, which a moving point would leave behind as a chequered wake.
constexpr double narrowest_bell = 1.125, widest_bell = 12;
int gliding_reach(double deviation);
std::vector<Share> gliding(Point place, double deviation);

// One share for each cell, in row order.
std::vector<Share> merged(std::vector<Share> shares);

}  // namespace wt
