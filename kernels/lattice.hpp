// Where the cells of a 2D grid lie in memory: the model, its absorbers, and a border of ghost cells.
#pragma once

#include <array>
#include <cstddef>

#include "kernels/cell.hpp"

namespace wt {

// The cells [x0, x1) by [z0, z1).
struct Rect {
    int x0 = 0, z0 = 0, x1 = 0, z1 = 0;

    WT_CELL int width() const { return x1 - x0; }
    WT_CELL int height() const { return z1 - z0; }
    WT_CELL int begin(Axis axis) const { return axis == X ? x0 : z0; }
    WT_CELL int end(Axis axis) const { return axis == X ? x1 : z1; }
    WT_CELL bool empty() const { return x1 <= x0 || z1 <= z0; }
    WT_CELL bool contains(int x, int z) const { return x >= x0 && x < x1 && z >= z0 && z < z1; }
    std::size_t area() const { return empty() ? 0 : static_cast<std::size_t>(width()) * height(); }

    Rect grown(int cells) const { return {x0 - cells, z0 - cells, x1 + cells, z1 + cells}; }
    Rect moved(int dx, int dz) const { return {x0 + dx, z0 + dz, x1 + dx, z1 + dz}; }
    Rect cut_to(const Rect& other) const {
        return {greater(x0, other.x0), greater(z0, other.z0), lesser(x1, other.x1), lesser(z1, other.z1)};
    }
    WT_CELL Rect joined(const Rect& other) const {
        if (empty() || other.empty()) return empty() ? other : *this;
        return {lesser(x0, other.x0), lesser(z0, other.z0), greater(x1, other.x1), greater(z1, other.z1)};
    }
    bool operator==(const Rect&) const = default;
};

// Only long waves have the last two: see equations/tsunami.hpp and wrap.hpp.
enum class Edge : int { absorbing, free, rigid, open, wrapped };
enum Side : int { low_side, high_side };
using Edges = std::array<std::array<Edge, 2>, 2>;  // by axis, then side

// The free, rigid or open edge that a cell lies beyond; `absorbing` if there is none.
WT_CELL Edge edge_beyond(const Edges& edges, const Rect& model, int x, int z) {
    if (model.contains(x, z)) return Edge::absorbing;
    const auto past = [&](Axis axis, int i) {
        const bool inside = (i >= model.begin(axis) && i < model.end(axis)) || edges[axis][low_side] == Edge::wrapped;
        return inside ? Edge::absorbing : edges[axis][i < model.begin(axis) ? low_side : high_side];
    };
    return past(X, x) != Edge::absorbing ? past(X, x) : past(Z, z);
}

// Bits for the axes along which a stretch of cells lies in the PML.
constexpr unsigned pml_x = bit(X), pml_z = bit(Z);

class Lattice {
public:
    static constexpr int ghosts = 8;      // the reach of both phases of the widest stencil
    static constexpr int alignment = 16;  // cells in the widest CPU vector

    Edges edges{};
    int absorber = 0;              // cells in each absorbing layer
    std::array<int, 2> run_out{};  // by axis: cells of gentle damping before that layer, where it would echo
    Rect model;                    // the cells that the scene describes
    Rect active;                   // the model and its absorbers
    Rect core;                     // cells that need no edge treatment; everything around them is the PML
    int pitch = 0, rows = 0;
    int breadth = 0;  // in three dimensions, the model's cells along y; see volume/slab.hpp

    Lattice() = default;
    Lattice(int nx, int nz, const Edges& sides, int thickness, std::array<int, 2> run_outs = {})
        : edges(sides), absorber(thickness), run_out(run_outs) {
        model = Rect{0, 0, nx, nz}.moved(ghosts + absorber_cells(X, low_side), ghosts + absorber_cells(Z, low_side));
        active = {ghosts, ghosts, model.x1 + absorber_cells(X, high_side), model.z1 + absorber_cells(Z, high_side)};
        pitch = round_up(active.x1 + ghosts);
        rows = active.z1 + ghosts;
        // The last cell of the model is in the PML, because its face is the edge.
        const int first = round_up(model.x0);
        core = {first, model.z0 + (edges[Z][low_side] == Edge::open ? 1 : 0),
                greater(first, (model.x1 - 1) / alignment * alignment), model.z1 - 1};
    }

    Lattice with_absorbers(int thickness, std::array<int, 2> run_outs) const {
        Lattice other(model.width(), model.height(), edges, thickness, run_outs);
        other.breadth = breadth;
        return other;
    }

    int absorber_cells(Axis axis, Side side) const {
        return edges[axis][side] == Edge::absorbing || edges[axis][side] == Edge::wrapped ? absorber + run_out[axis]
                                                                                          : 0;
    }
    bool wraps() const { return edges[X][low_side] == Edge::wrapped; }
    Rect whole() const { return {0, 0, pitch, rows}; }
    std::size_t pml_cells() const { return whole().area() - core.area(); }

    WT_CELL std::ptrdiff_t index(int x, int z) const { return static_cast<std::ptrdiff_t>(z) * pitch + x; }

    // Absorber memory is stored for the PML alone: in row order, with the core left out.
    WT_CELL std::ptrdiff_t pml_index(int x, int z) const {
        const int core_rows_before = within(z - core.z0 + (x >= core.x1 ? 1 : 0), 0, core.height());
        return index(x, z) - static_cast<std::ptrdiff_t>(core_rows_before) * core.width();
    }

    WT_CELL unsigned pml_of(const Rect& cells) const {
        return (cells.x0 < core.x0 || cells.x1 > core.x1 ? pml_x : 0) |
               (cells.z0 < core.z0 || cells.z1 > core.z1 ? pml_z : 0);
    }

    bool operator==(const Lattice&) const = default;

private:
    static int round_up(int cells) { return (cells + alignment - 1) / alignment * alignment; }
};

}  // namespace wt
