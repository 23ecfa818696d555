#include "engine/model/spread.hpp"

#include <cmath>
#include <numbers>

namespace wt {
namespace {

struct Weight {
    int cell;
    double weight;
};

// A kernel gives the weight of a cell from its distance to the place, in cells, and its position among the `width`.
using Kernel = double (*)(double distance, int index, int width);

// A Gaussian, corrected to have no second moment, so that it keeps the amplitude of waves that the grid carries well.
double bell(double distance, int /*index*/, int /*width*/) {
    constexpr double deviation = 1.125;
    const double square = distance * distance / (deviation * deviation);
    return (3 - square) * std::exp(-square / 2) / (deviation * std::sqrt(8 * std::numbers::pi));
}

std::vector<Weight> weights_along(const Grid& grid, Axis axis, double metres, int width, Kernel kernel) {
    const double position = metres / grid.spacing - 0.5;
    const int first = static_cast<int>(std::floor(position)) - width / 2 + 1, size = grid.cells().end(axis);
    std::vector<Weight> weights;
    for (int cell = first; cell < first + width; ++cell) {
        Weight share{cell, kernel(position - cell, cell - first, width)};
        const Edge edge = grid.lattice.edges[axis][cell < 0 ? low_side : high_side];
        if ((cell < 0 || cell >= size) && edge != Edge::absorbing) {
            share = {cell < 0 ? -1 - cell : 2 * size - 1 - cell, edge == Edge::free ? -share.weight : share.weight};
        }
        const bool on_grid = share.cell >= grid.reach().begin(axis) && share.cell < grid.reach().end(axis);
        if (on_grid && std::abs(share.weight) > 1e-9) weights.push_back(share);
    }
    return weights;
}

std::vector<Share> spread(const Grid& grid, Point place, int width, Kernel kernel) {
    const std::vector<Weight> across = weights_along(grid, X, place.x, width, kernel);
    std::vector<Share> shares;
    for (const Weight& row : weights_along(grid, Z, place.z, width, kernel)) {
        for (const Weight& column : across) shares.push_back({column.cell, row.cell, column.weight * row.weight});
    }
    return shares;
}

}  // namespace

double lagrange(double distance, int index, int width) {
    double weight = 1;
    for (int other = 0; other < width; ++other) {
        if (other != index) weight *= 1 + distance / (index - other);
    }
    return weight;
}

std::vector<Share> spread(const Grid& grid, Point place, int width) { return spread(grid, place, width, lagrange); }

std::vector<Share> spread_smoothly(const Grid& grid, Point place) { return spread(grid, place, 10, bell); }

std::vector<Share> merged(std::vector<Share> shares) {
    std::ranges::stable_sort(shares, {}, [](const Share& share) { return std::pair(share.z, share.x); });
    std::vector<Share> result;
    for (const Share& share : shares) {
        const bool repeated = !result.empty() && result.back().x == share.x && result.back().z == share.z;
        repeated ? void(result.back().weight += share.weight) : result.push_back(share);
    }
    return result;
}

}  // namespace wt
