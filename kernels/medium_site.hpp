// The painted medium as arrays, and as the equations see it from one cell.
#pragma once

#include <array>
#include <cstdint>
#include <cstdlib>

#include "kernels/mixture.hpp"

namespace wt {

// One property over the model. A uniform one has no array.
struct PropertyPlane {
    float* data = nullptr;
    float uniform = 0;
};

struct Properties {
    std::array<PropertyPlane, max_properties> planes{};
    int nx = 0, nz = 0;
    Edges edges{};
    Metric metric;
    int absorber = 0;  // cells
    // For each cell that an outline cuts, 1 more than its place among the mixtures. Null if there is no hard mark.
    int* slots = nullptr;
    Mixture* mixtures = nullptr;
    // For each cell of the patches, and whether any cell of a patch is parted. Null if the equations have no cut links.
    Sketch* sketches = nullptr;
    std::uint8_t* rough = nullptr;

    // Patches are squares of cells. They go on for two more beyond the model, past which nothing changes.
    static constexpr int patch = 4, patch_margin = 2;
    WT_CELL int patches(Axis axis) const { return ((axis == X ? nx : nz) + patch - 1) / patch + 2 * patch_margin; }
    WT_CELL int patch_of(Axis axis, int i) const {
        return lesser(greater(i + patch * patch_margin, 0) / patch, patches(axis) - 1);
    }
    WT_CELL Sketch& sketch(int x, int z) const {
        const auto place = [&](Axis axis, int i) {
            return within(i + patch * patch_margin, 0, patch * patches(axis) - 1);
        };
        return sketches[static_cast<std::ptrdiff_t>(place(Z, z)) * patch * patches(X) + place(X, x)];
    }
    // Whether `is_rough(column, row)` is false of the patch of a cell and of those around it.
    template <class IsRough>
    WT_CELL bool is_plain(int x, int z, IsRough is_rough) const {
        const int column = within(patch_of(X, x), 1, patches(X) - 2), row = within(patch_of(Z, z), 1, patches(Z) - 2);
        for (int i = 0; i < 9; ++i) {
            if (is_rough(column + i % 3 - 1, row + i / 3 - 1)) return false;
        }
        return true;
    }

    WT_CELL std::ptrdiff_t index(int x, int z) const { return static_cast<std::ptrdiff_t>(z) * nx + x; }

    // Around a corner the cells are whole. An outline that leaves by it would otherwise be repeated all over the
    // absorber there, and a crack would be joined round its end.
    WT_CELL bool is_in_corner(int x, int z) const {
        const auto is_near_end = [](int i, int size) { return size > 8 && (i < 2 || i >= size - 2); };
        return is_near_end(fold(X, x), nx) && is_near_end(fold(Z, z), nz);
    }

    // The model's edge continues outward into an absorber, and is reflected in a mirror.
    WT_CELL int fold(Axis axis, int i) const {
        const int size = axis == X ? nx : nz;
        if (i >= 0 && i < size) return i;
        if (edges[axis][low_side] == Edge::wrapped) return modulo(i, size);
        if (edges[axis][i < 0 ? low_side : high_side] != Edge::absorbing) i = i < 0 ? -1 - i : 2 * size - 1 - i;
        return within(i, 0, size - 1);
    }
};

// The medium as equations see it, at a cell that may lie outside the model.
struct MediumSite {
    const Properties& properties;
    int x, z;

    WT_CELL bool varies(int property) const { return properties.planes[property].data != nullptr; }
    WT_CELL float operator()(int property) const {
        const PropertyPlane& plane = properties.planes[property];
        return varies(property) ? plane.data[properties.index(properties.fold(X, x), properties.fold(Z, z))]
                                : plane.uniform;
    }
    WT_CELL bool may_be_cut() const { return properties.slots != nullptr; }
    // Null unless an outline cuts this cell.
    WT_CELL const Mixture* cut() const {
        if (!may_be_cut()) return nullptr;
        const int slot = properties.slots[properties.index(properties.fold(X, x), properties.fold(Z, z))];
        return slot > 0 && !properties.is_in_corner(x, z) ? properties.mixtures + (slot - 1) : nullptr;
    }
    WT_CELL Sketch sketch() const { return properties.sketch(x, z); }
    // Whether no surface lies within four cells.
    WT_CELL bool is_plain() const {
        return properties.is_plain(x, z, [&](int column, int row) {
            return properties.rough[static_cast<std::ptrdiff_t>(row) * properties.patches(X) + column] != 0;
        });
    }
    WT_CELL Edge beyond() const { return edge_beyond(properties.edges, {0, 0, properties.nx, properties.nz}, x, z); }
    WT_CELL Edge beyond(Axis axis) const {
        return MediumSite{properties, axis == X ? x : 0, axis == Z ? z : 0}.beyond();
    }
    WT_CELL float spacing() const { return properties.metric.spacing; }
    WT_CELL int absorber() const { return properties.absorber; }
    WT_CELL float aspect() const { return properties.metric.aspect; }
    WT_CELL bool wraps() const { return properties.edges[X][low_side] == Edge::wrapped; }
    WT_CELL bool inside(Axis axis) const {
        return axis == X ? x >= 0 && x < properties.nx : z >= 0 && z < properties.nz;
    }
    WT_CELL bool is_inside() const { return inside(X) && inside(Z); }
    // Not as the greatest of -x, -z and the rest: CUDA 13.0 drops such a minus sign for Hopper cards.
    WT_CELL int cells_outside() const {
        return greater(abs(x - within(x, 0, properties.nx - 1)), abs(z - within(z, 0, properties.nz - 1)));
    }
    // So many rows further down. An absorber keeps that of the edge, so it never meets a pole.
    WT_CELL float latitude(float rows) const {
        const float row = within(static_cast<float>(z) + rows, 0.0F, static_cast<float>(properties.nz - 1));
        return properties.metric.north - row * properties.metric.per_row;
    }
    WT_CELL MediumSite moved(Axis axis, int cells) const {
        return {properties, axis == X ? x + cells : x, axis == Z ? z + cells : z};
    }
};

// For Properties::rough. It asks for `sketch(x, z)` of every cell of the patch.
template <class SketchAt>
WT_CELL bool is_rough_patch(int column, int row, SketchAt sketch) {
    constexpr int side = Properties::patch, margin = Properties::patch_margin;
    unsigned parted = 0;
    for (int i = 0; i < side * side; ++i)
        parted |= sketch((column - margin) * side + i % side, (row - margin) * side + i / side).parted;
    return parted != 0;
}

}  // namespace wt
