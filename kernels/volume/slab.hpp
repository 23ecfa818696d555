// Where the cells of a 3D grid lie in memory. x runs fastest, then z, then y; a process holds a slab of whole sections.
// Cells count from the outer corner of the absorbers, and y from the slab's first section.
#pragma once

#include <array>
#include <cstddef>

#include "kernels/lattice.hpp"

namespace wt {

using Cell = std::array<int, 3>;  // by axis: x, z, y

struct Slab {
    static constexpr int halo = 2;  // the stencil's reach

    Cell model{}, margin{};         // the model's size, and the absorber before it
    Cell whole{};                   // the model and its absorbers, over all processes
    Cell size{};                    // what this process steps; along x, with at least `halo` ghosts that stay zero
    Cell core_begin{}, core_end{};  // between these there is no absorber
    int first = 0;                  // the first section of this process
    Edge top = Edge::free;

    Slab() = default;
    // Rows are a multiple of `alignment` long. This is one of so many `parts`.
    Slab(const Lattice& lattice, int alignment, int part, int parts)
        : model{lattice.model.width(), lattice.model.height(), lattice.breadth},
          margin{lattice.absorber, lattice.absorber_cells(Z, low_side), lattice.absorber},
          top(lattice.edges[Z][low_side]) {
        for (const Axis axis : {X, Z, Y}) whole[axis] = margin[axis] + model[axis] + lattice.absorber;
        const auto seam = [&](int i) { return static_cast<int>(static_cast<std::ptrdiff_t>(whole[Y]) * i / parts); };
        const auto aligned = [&](int cells) { return cells / alignment * alignment; };
        first = seam(part);
        size = {aligned(whole[X] + halo + alignment - 1), whole[Z], seam(part + 1) - first};
        core_begin = {aligned(margin[X] + alignment - 1), margin[Z], within(margin[Y] - first, 0, size[Y])};
        core_end = {greater(core_begin[X], aligned(margin[X] + model[X])), margin[Z] + model[Z],
                    within(margin[Y] + model[Y] - first, 0, size[Y])};
    }

    WT_CELL int rows() const { return size[Z] + 2 * halo; }
    WT_CELL std::ptrdiff_t section() const { return static_cast<std::ptrdiff_t>(rows()) * size[X]; }
    std::size_t cells() const { return static_cast<std::size_t>(section()) * (size[Y] + 2 * halo); }
    WT_CELL std::ptrdiff_t stride(Axis axis) const { return axis == X ? 1 : axis == Z ? size[X] : section(); }
    WT_CELL std::ptrdiff_t in_section(const Cell& cell) const { return (cell[Z] + halo) * stride(Z) + cell[X]; }
    WT_CELL std::ptrdiff_t index(const Cell& cell) const { return (cell[Y] + halo) * section() + in_section(cell); }

    // From the model's corner.
    WT_CELL Cell cell_of(int x, int y, int z) const { return {x + margin[X], z + margin[Z], y + margin[Y] - first}; }
    WT_CELL bool holds(const Cell& cell) const { return cell[Y] >= 0 && cell[Y] < size[Y]; }
    // The sections of the model that are in this slab start at this one, and are so many.
    WT_CELL int first_of_model() const { return first + core_begin[Y] - margin[Y]; }
    WT_CELL int sections_of_model() const { return core_end[Y] - core_begin[Y]; }

    // The absorbers across one axis have memory for their own cells alone: the slab, with the core cut out.
    WT_CELL bool in_pml(Axis axis, const Cell& cell) const {
        return cell[axis] < core_begin[axis] || cell[axis] >= core_end[axis];
    }
    WT_CELL Cell pml_size(Axis axis) const {
        Cell pml = size;
        pml[axis] -= core_end[axis] - core_begin[axis];
        return pml;
    }
    WT_CELL std::ptrdiff_t pml_cells(Axis axis) const {
        const Cell pml = pml_size(axis);
        return static_cast<std::ptrdiff_t>(pml[X]) * pml[Z] * pml[Y];
    }
    WT_CELL std::ptrdiff_t pml_index(Axis axis, Cell cell) const {
        if (cell[axis] >= core_end[axis]) cell[axis] -= core_end[axis] - core_begin[axis];
        const Cell pml = pml_size(axis);
        return (static_cast<std::ptrdiff_t>(cell[Y]) * pml[Z] + cell[Z]) * pml[X] + cell[X];
    }
};

}  // namespace wt
