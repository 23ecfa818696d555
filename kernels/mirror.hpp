// Free and rigid edges for wide stencils, by the method of images: ghost cells reflect the cells inside.
#pragma once

#include "kernels/planes.hpp"

namespace wt {

template <class Eq>
constexpr bool uses_mirrors = requires {
    requires Eq::closure == Closure::mirror;
};

constexpr int mirror_depth = Lattice::ghosts - 1;

// The cell `depth` inside an edge and the ghost that shows it, as positions along an axis.
struct Reflection {
    int cell = 0, ghost = 0;
    float sign = 0;
};

// Fields at the nodes are odd about a free edge and even about a rigid one. Those on faces carry their gradient, and
// are the reverse.
WT_CELL Reflection reflection(const Lattice& lattice, Axis axis, Side side, Stagger where, int depth) {
    const int face = where == Stagger::face ? 1 : 0;
    const float sign = (lattice.edges[axis][side] == Edge::free) == (where == Stagger::face) ? 1 : -1;
    const int begin = lattice.model.begin(axis), end = lattice.model.end(axis);
    if (side == low_side) return {begin + depth, begin - 1 - face - depth, sign};
    return {end - 1 - face - depth, end + depth, sign};
}

WT_CELL bool is_mirror(const Lattice& lattice, Axis axis, Side side) {
    return lattice.edges[axis][side] != Edge::absorbing;
}

// What the cell at a position shows: itself, unless it is a ghost.
WT_CELL Reflection image_at(const Lattice& lattice, Axis axis, Stagger where, int position) {
    const int before = reflection(lattice, axis, low_side, where, 0).ghost - position,
              after = position - lattice.model.end(axis);
    if (before >= 0 && is_mirror(lattice, axis, low_side)) return reflection(lattice, axis, low_side, where, before);
    if (after >= 0 && is_mirror(lattice, axis, high_side)) return reflection(lattice, axis, high_side, where, after);
    return {position, position, 1};
}

// Refreshes the ghosts at one depth, at position `along` of an edge that crosses `axis`.
template <class Eq>
WT_CELL void mirror(const Planes& planes, Axis axis, Side side, int number, int along, int depth) {
    const Lattice& lattice = planes.lattice;
    if (!is_mirror(lattice, axis, side) || !Eq::is_read_along(number, axis)) return;
    float* field = planes.state.field(number);
    const Reflection image = reflection(lattice, axis, side, Eq::stagger_of(number), depth);
    const auto index = [&](int i) { return axis == X ? lattice.index(i, along) : lattice.index(along, i); };
    field[index(image.ghost)] = image.sign * field[index(image.cell)];
}

WT_CELL bool has_mirror(const Lattice& lattice, Axis axis) {
    return is_mirror(lattice, axis, low_side) || is_mirror(lattice, axis, high_side);
}

template <class Eq, Axis axis>
struct MirrorEdges {
    Planes planes;

    WT_CELL void operator()(int along, int depth) const {
        for (const Side side : {low_side, high_side}) {
            for (int field = 0; field < Eq::field_count; ++field) mirror<Eq>(planes, axis, side, field, along, depth);
        }
    }
};

template <class Device, class Eq>
void mirror_sides(const Planes& planes) {
    if constexpr (uses_mirrors<Eq>) {
        const Rect& cells = planes.lattice.active;
        if (has_mirror(planes.lattice, X))
            Device::for_each({cells.z0, 0, cells.z1, mirror_depth}, MirrorEdges<Eq, X>{planes});
    }
}

template <class Device, class Eq>
void mirror_all(const Planes& planes) {
    mirror_sides<Device, Eq>(planes);
    if constexpr (uses_mirrors<Eq>) {
        if (has_mirror(planes.lattice, Z))
            Device::for_each({0, 0, planes.lattice.pitch, mirror_depth}, MirrorEdges<Eq, Z>{planes});
    }
}

}  // namespace wt
