// Grids in Golden Software's Surfer formats: DSAA (text) and DSBB (binary).
#pragma once

#include <filesystem>
#include <vector>

#include "engine/base/error.hpp"

namespace wt {

// Values at evenly spaced nodes, row by row from the north-west one. A blank is NaN.
struct GeoGrid {
    int nx = 0, ny = 0;
    double west = 0, north = 0;   // of the first node
    double across = 1, down = 1;  // from node to node
    std::vector<float> values;

    double east() const { return west + (nx - 1) * across; }
    double south() const { return north - (ny - 1) * down; }
    float at(int x, int y) const { return values[static_cast<std::size_t>(y) * nx + x]; }
};

// Throws an InputError at `origin`, the place that named the file.
GeoGrid read_surfer(const std::filesystem::path& path, const Origin& origin = {});
// A grid of more than 32,767 nodes a side does not fit the binary form, and is written as text.
void write_surfer(const std::filesystem::path& path, const GeoGrid& grid, bool binary);

}  // namespace wt
