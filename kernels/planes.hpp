// The arrays of a solver as kernels see them, and a site that reads them straight from memory.
#pragma once

#include <array>
#include <cstddef>

#include "kernels/batch.hpp"
#include "kernels/forms.hpp"
#include "kernels/pml.hpp"
#include "kernels/solver.hpp"

namespace wt {

// A uniform coefficient is a single row with a pitch of zero: it stays in cache, and kernels need no second version.
struct Plane {
    float* data = nullptr;
    int pitch = 0;

    WT_CELL float* row(int z) const { return data + static_cast<std::ptrdiff_t>(z) * pitch; }
};

// Everything that carries over from step to step, in one allocation.
struct State {
    float* fields = nullptr;
    float* memories = nullptr;
    std::ptrdiff_t field_stride = 0, memory_stride = 0;

    WT_CELL float* field(int index) const { return fields + index * field_stride; }
    WT_CELL float* memory(int index) const { return memories + index * memory_stride; }
};

struct Planes {
    Lattice lattice;
    Rect window;  // the cells to step; see frontier.hpp
    State state;
    std::array<Plane, max_coefficients> coefficients{};
    std::array<Plane, 2> profiles{};  // by axis; a row for each of profile_count
    float* map = nullptr;             // the first of map_count, each as large as the lattice
    MapRule map_rule;
    int leanness = 0;  // see forms.hpp

    WT_CELL float* map_plane(int index) const { return map + index * lattice.index(0, lattice.rows); }
};

template <class Eq, class Site>
WT_CELL float squared_wave(Site at) {
    return Eq::components > 1 ? mad(at[0], at[0], at[Eq::components - 1] * at[Eq::components - 1]) : at[0] * at[0];
}

template <class Eq, class Site>
WT_CELL void update_maps(Site at, const MapRule& rule, float time) {
    if constexpr (takes_uplift<Eq>) {
        Eq::gather(at, rule, time);
    } else {
        at.map(0) = rule.next(at.map(0), squared_wave<Eq>(at));
        for (int i = 1; i < map_count<Eq>; ++i) at.map(i) = mad(rule.keep, at.map(i), rule.stride * at[i - 1]);
    }
}

// The cell `offset` along a row from (x, z). A run of offsets must stay on one side of the core.
template <unsigned Pml, bool MayBeCut = true>
struct MemorySite {
    static constexpr unsigned pml = Pml;
    static constexpr bool may_be_cut = MayBeCut;
    const Planes& planes;
    int x, z;
    std::ptrdiff_t offset = 0;

    WT_CELL float& operator[](int field) const {
        return planes.state.field(field)[planes.lattice.index(x, z) + offset];
    }
    WT_CELL float near(int field, Axis axis, int k) const {
        return (&(*this)[field])[static_cast<std::ptrdiff_t>(k) * (axis == X ? 1 : planes.lattice.pitch)];
    }
    WT_CELL float nearby(int field, int dx, int dz) const {
        return (&(*this)[field])[static_cast<std::ptrdiff_t>(dz) * planes.lattice.pitch + dx];
    }
    WT_CELL MemorySite moved(int dx, int dz) const { return {planes, x + dx, z + dz, offset}; }
    WT_CELL float& map(int index) const { return planes.map_plane(index)[planes.lattice.index(x, z) + offset]; }
    WT_CELL float coefficient(int index) const { return planes.coefficients[index].row(z)[x + offset]; }
    WT_CELL float& memory(int index) const {
        return planes.state.memory(index)[planes.lattice.pml_index(x, z) + offset];
    }
    WT_CELL float profile(Axis axis, int index) const {
        return planes.profiles[axis].row(index)[axis == X ? x + offset : z];
    }
};

// For work between steps that must round alike on every processor: see mad_at().
template <unsigned Pml = 0, bool MayBeCut = false>
struct UnfusedSite : MemorySite<Pml, MayBeCut> {
    static constexpr bool is_unfused = true;
};

}  // namespace wt
