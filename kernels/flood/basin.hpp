// Where a flood lies in memory.
//
// Beyond an open edge the world goes on as it is at the edge. The cell just outside is a *gate*, which is set before
// each step. Two further out, between walls, lies the *outer* ring: a channel along each edge, which is stepped like
// the model and so carries the waves that run along that edge. They would otherwise drain away through it.
#pragma once

#include "kernels/equations/coast.hpp"
#include "kernels/flood/scheme.hpp"
#include "kernels/lattice.hpp"

namespace wt::flood {

constexpr int gate = 1, outer = 3;  // cells from the model
constexpr float wall_height = 3e4F;
static_assert(outer + halo <= Lattice::ghosts);

struct Water {
    float* level = nullptr;
    std::array<float*, 2> flow{};
};

// Each pointer is to the model's top left cell.
struct Basin {
    int nx = 0, nz = 0, pitch = 0;
    Edges edges{};
    Water now;
    float *bed = nullptr, *drag = nullptr;
    float *highest = nullptr, *speed_squared = nullptr, *arrival = nullptr;
    const Row* rows = nullptr;

    WT_CELL Index index(int x, int z) const { return Index{z} * pitch + x; }
    WT_CELL int size(Axis axis) const { return axis == X ? nx : nz; }
    WT_CELL int stride(Axis axis) const { return axis == X ? 1 : pitch; }
    Rect model() const { return {0, 0, nx, nz}; }
    // The cells that are stepped.
    WT_CELL Rect active() const { return {-outer, -outer, nx + outer, nz + outer}; }

    // How far a column or a row lies outside the model.
    WT_CELL int beyond(Axis axis, int i) const { return abs(i - within(i, 0, size(axis) - 1)); }
    // Where the outer ring keeps what lies one cell outside.
    WT_CELL int in_ring(Axis axis, int i) const { return i < 0 ? -outer : i < size(axis) ? i : size(axis) - 1 + outer; }
    WT_CELL bool is_wall(int x, int z) const {
        const auto is_shut = [&](Axis axis, int i) {
            const int cells = beyond(axis, i);
            return cells > 0 &&
                   (edges[axis][i < 0 ? low_side : high_side] != Edge::open || (cells != gate && cells != outer));
        };
        return is_shut(X, x) || is_shut(Z, z) || (beyond(X, x) == gate && beyond(Z, z) == gate);
    }

    WT_CELL float depth(Index i) const { return now.level[i] - bed[i]; }
    // At the centre of a cell of the model. The face on an open edge holds a velocity only during a step.
    WT_CELL float velocity(Axis axis, int x, int z) const {
        const int i = axis == X ? x : z;
        const float* own = now.flow[axis] + index(x, z);
        const bool is_first = i == 0 && edges[axis][low_side] == Edge::open,
                   is_last = i == size(axis) - 1 && edges[axis][high_side] == Edge::open;
        return 0.5F * (own[is_first ? 0 : -stride(axis)] + own[is_last ? -stride(axis) : 0]);
    }
};

struct Step {
    Basin basin;
    Water next;
    Pace pace;
};

// The last stage of a step in one cell, whose drag and records have been fetched. Returns its new records.
template <class Site>
WT_CELL Records finish_cell(const Step& step, Site at, const Row& row, Index index, float drag,
                            const Records& records) {
    const float u = next_velocity<X>(at, step.pace, row, drag), v = next_velocity<Z>(at, step.pace, row, drag);
    step.next.level[index] = at(Layer::next_level);
    step.next.flow[X][index] = u;
    step.next.flow[Z][index] = v;
    return gather(at, step.pace, records);
}

}  // namespace wt::flood
