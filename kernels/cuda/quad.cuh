// What both GPU schedules are made of. A thread holds quads of four cells, moved as one 16-byte word; a warp holds a
// row of 128 cells.
#pragma once

#include "kernels/cuda/device.cuh"
#include "kernels/planes.hpp"
#include "kernels/taps.hpp"

namespace wt::cuda {

constexpr int quad_cells = 4;
constexpr int warp_cells = warp_size * quad_cells;
constexpr unsigned all_lanes = ~0U;

struct alignas(16) Quad {
    float cell[quad_cells];
};

__device__ __forceinline__ Quad load(const float* address) {
    const float4 word = __ldg(reinterpret_cast<const float4*>(address));
    return {{word.x, word.y, word.z, word.w}};
}

__device__ __forceinline__ void prefetch_near(const float* address) {
    asm volatile("prefetch.global.L1 [%0];" ::"l"(address));
}

// A plain assignment is split into four stores.
__device__ __forceinline__ void store(float* address, const Quad& quad) {
    asm volatile("st.global.v4.f32 [%0], {%1, %2, %3, %4};" ::"l"(address), "f"(quad.cell[0]), "f"(quad.cell[1]),
                 "f"(quad.cell[2]), "f"(quad.cell[3])
                 : "memory");
}

// Where a quad is read. One that hangs over the lattice reads a ghost instead, which no real cell depends on.
template <unsigned pml>
struct Place {
    int x, z;
    std::ptrdiff_t index;

    __device__ __forceinline__ Place(const Lattice& lattice, int column, int row)
        : x((pml & pml_x) != 0 ? within(column, 0, lattice.pitch - quad_cells) : column),
          z((pml & pml_z) != 0 ? within(row, 0, lattice.rows - 1) : row),
          index(lattice.index(x, z)) {}

    __device__ __forceinline__ bool has_memory(const Lattice& lattice, Axis axis) const {
        const int position = axis == X ? x : z;
        return (pml & bit(axis)) != 0 && (position < lattice.core.begin(axis) || position >= lattice.core.end(axis));
    }
};

// All that a quad needs besides its fields. The compiler drops the loads of whatever a phase does not use.
template <class Eq, unsigned pml>
struct Surroundings {
    Quad coefficients[Eq::coefficient_count];
    Quad memories[Eq::memory_count];
    Quad profile_x[profile_count];
    float profile_z[profile_count];

    __device__ __forceinline__ void fetch_medium(const Planes& planes, const Place<pml>& at) {
#pragma unroll
        for (int i = 0; i < Eq::coefficient_count; ++i) coefficients[i] = load(planes.coefficients[i].row(at.z) + at.x);
#pragma unroll
        for (int i = 0; i < profile_count; ++i) {
            profile_x[i] = load(planes.profiles[X].row(i) + at.x);
            profile_z[i] = __ldg(planes.profiles[Z].row(i) + at.z);
        }
    }

    __device__ __forceinline__ void fetch(const Planes& planes, const Place<pml>& at) {
        fetch_medium(planes, at);
#pragma unroll
        for (int i = 0; i < Eq::memory_count; ++i) {
            memories[i] = at.has_memory(planes.lattice, axis_of_memory(i))
                              ? load(planes.state.memory(i) + planes.lattice.pml_index(at.x, at.z))
                              : Quad{};
        }
    }

    __device__ __forceinline__ void keep(const Lattice& lattice, const State& out, const Place<pml>& at, int i) const {
        if (at.has_memory(lattice, axis_of_memory(i)))
            store(out.memory(i) + lattice.pml_index(at.x, at.z), memories[i]);
    }
};

// The part of a site that does not depend on how the fields are held.
template <class Eq, unsigned Pml>
struct QuadSite {
    static constexpr unsigned pml = Pml;
    Surroundings<Eq, Pml>& around;
    int column;

    __device__ __forceinline__ float coefficient(int index) const { return around.coefficients[index].cell[column]; }
    __device__ __forceinline__ float& memory(int index) const { return around.memories[index].cell[column]; }
    __device__ __forceinline__ float profile(Axis axis, int index) const {
        return axis == X ? around.profile_x[index].cell[column] : around.profile_z[index];
    }
};

// The first entry of a bin whose key is at least this.
__device__ __forceinline__ int first_from(const BinnedTaps& taps, int bin, int key) {
    int begin = taps.starts[bin];
    for (int end = taps.starts[bin + 1]; begin < end;) {
        const int middle = (begin + end) / 2;
        taps.entries[middle].key < key ? begin = middle + 1 : end = middle;
    }
    return begin;
}

// The tile to take in this turn. Those at an edge are slow, so they start first instead of finishing last and
// alone: the two outer columns, and then the rows from the bottom one on, which wraps to the top.
__device__ __forceinline__ int2 edges_first(const Rect& all, int turn) {
    const int width = all.width(), height = all.height(), outer = lesser(width, 2);
    const bool is_outer = turn < outer * height;
    const int columns = is_outer ? outer : width - outer, index = is_outer ? turn : turn - outer * height;
    const int column = is_outer ? index % columns * (width - 1) : 1 + index % columns;
    return {all.x0 + column, all.z0 + (index / columns + height - 1) % height};
}

// Calls `run` with the PML as a compile-time constant, so that only tiles at an edge pay for it.
template <class Run>
__device__ __forceinline__ void with_pml(unsigned pml, Run run) {
    switch (pml) {
        case 0: return run(std::integral_constant<unsigned, 0>{});
        case pml_x: return run(std::integral_constant<unsigned, pml_x>{});
        case pml_z: return run(std::integral_constant<unsigned, pml_z>{});
        default: return run(std::integral_constant<unsigned, pml_x | pml_z>{});
    }
}

}  // namespace wt::cuda
