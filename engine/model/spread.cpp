#include "engine/model/spread.hpp"

#include <cmath>
#include <numbers>

namespace wt {
namespace {

struct Weight {
    int cell;
    double weight;
};

// A Gaussian, corrected to have no second moment, so that it keeps the amplitude of waves that are long beside it.
double bell(double distance, double deviation) {
    const double square = distance * distance / (deviation * deviation);
    return (3 - square) * std::exp(-square / 2) / (deviation * std::sqrt(8 * std::numbers::pi));
}

// A kernel gives the weight of a cell from its distance to the place, in cells, and its position among the `width`.
template <class Kernel>
std::vector<Weight> weights_along(double position, int width, Kernel kernel) {
    const int first = static_cast<int>(std::floor(position)) - width / 2 + 1;
    std::vector<Weight> weights;
    for (int cell = first; cell < first + width; ++cell) {
        const double weight = kernel(position - cell, cell - first, width);
        if (std::abs(weight) > 1e-9) weights.push_back({cell, weight});
    }
    return weights;
}

template <class Kernel>
std::vector<Share> spread(Point place, int width, Kernel kernel) {
    const std::vector<Weight> across = weights_along(place.x, width, kernel);
    std::vector<Share> shares;
    for (const Weight& row : weights_along(place.z, width, kernel)) {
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

std::vector<Share> interpolating(Point place, int width) { return spread(place, width, lagrange); }

int gliding_reach(double deviation) { return static_cast<int>(std::ceil(4.4 * deviation)); }

std::vector<Share> gliding(Point place, double deviation) {
    return spread(place, 2 * gliding_reach(deviation),
                  [&](double distance, int /*index*/, int /*width*/) { return bell(distance, deviation); });
}

std::vector<Share> folded(const Grid& grid, std::vector<Share> shares) {
    for (Share& share : shares) {
        for (const Axis axis : {X, Z}) {
            int& cell = axis == X ? share.x : share.z;
            const int size = grid.cells().end(axis);
            const Edge edge = grid.lattice.edges[axis][cell < 0 ? low_side : high_side];
            if ((cell >= 0 && cell < size) || edge == Edge::absorbing) continue;
            cell = cell < 0 ? -1 - cell : 2 * size - 1 - cell;
            if (edge == Edge::free) share.weight = -share.weight;
        }
    }
    std::erase_if(shares, [&](const Share& share) { return !grid.reach().contains(share.x, share.z); });
    return shares;
}

std::vector<Share> merged(std::vector<Share> shares) {
    std::ranges::stable_sort(shares, {}, [](const Share& share) { return std::pair(share.z, share.x); });
    std::vector<Share> result;
    for (const Share& share : shares) {
        const bool repeated = !result.empty() && result.back().x == share.x && result.back().z == share.z;
        if (repeated) {
            result.back().weight += share.weight;
        } else {
            result.push_back(share);
        }
    }
    return result;
}

}  // namespace wt
