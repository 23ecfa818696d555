// What the GPU schedules are made of. A thread holds quads of four cells, moved as one 16-byte word; a warp holds a
// row of 128 cells.
#pragma once

#include "kernels/cuda/device.cuh"
#include "kernels/planes.hpp"

namespace wt::cuda {

constexpr int warp_cells = warp_size * quad_cells;
constexpr unsigned all_lanes = ~0U;

struct alignas(16) Quad {
    float cell[quad_cells];
};

template <class Function>
__device__ __forceinline__ Quad each_lane(Function function) {
    return {{function(0), function(1), function(2), function(3)}};
}
__device__ __forceinline__ Quad operator+(Quad a, Quad b) {
    return each_lane([&](int i) { return a.cell[i] + b.cell[i]; });
}
__device__ __forceinline__ Quad operator-(Quad a, Quad b) {
    return each_lane([&](int i) { return a.cell[i] - b.cell[i]; });
}
__device__ __forceinline__ Quad operator*(Quad a, Quad b) {
    return each_lane([&](int i) { return a.cell[i] * b.cell[i]; });
}
__device__ __forceinline__ Quad operator*(Quad a, float b) {
    return each_lane([&](int i) { return a.cell[i] * b; });
}
__device__ __forceinline__ bool operator!=(Quad a, Quad b) {
    return a.cell[0] != b.cell[0] || a.cell[1] != b.cell[1] || a.cell[2] != b.cell[2] || a.cell[3] != b.cell[3];
}

__device__ __forceinline__ Quad load(const float* address) {
    const float4 word = __ldg(reinterpret_cast<const float4*>(address));
    return {{word.x, word.y, word.z, word.w}};
}

// Of what this launch may have written.
__device__ __forceinline__ Quad load_fresh(const float* address) {
    Quad quad;
    asm volatile("ld.global.v4.f32 {%0, %1, %2, %3}, [%4];"
                 : "=f"(quad.cell[0]), "=f"(quad.cell[1]), "=f"(quad.cell[2]), "=f"(quad.cell[3])
                 : "l"(address)
                 : "memory");
    return quad;
}

__device__ __forceinline__ void prefetch(const float* address) {
    asm volatile("prefetch.global.L2 [%0];" ::"l"(address));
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

// The same number, which the compiler cannot tell. What is loaded by it is not moved out of a loop or a branch.
__device__ __forceinline__ int anew(int number) {
    asm volatile("" : "+r"(number));
    return number;
}

// Where a quad is read. One that hangs over the lattice reads a ghost instead, which no real cell depends on.
template <unsigned pml>
struct Place {
    int x, z;
    std::ptrdiff_t index;

    __device__ __forceinline__ Place(const Lattice& lattice, int column, int row)
        : x((pml & pml_x) != 0 ? within(column, 0, lattice.pitch - quad_cells) : column),
          z((pml & pml_z) != 0 ? within(row, 0, lattice.rows - 1) : row),
          index(in_rows_of(lattice.pitch)) {}

    // Quads are counted in 32 bits, which is enough for any card and takes a third of the instructions.
    __device__ __forceinline__ std::ptrdiff_t in_rows_of(unsigned pitch) const {
        return std::ptrdiff_t{quad_cells} * (z * (pitch / quad_cells) + static_cast<unsigned>(x) / quad_cells);
    }

    __device__ __forceinline__ bool has_memory(const Lattice& lattice, Axis axis) const {
        const int position = axis == X ? x : z;
        return (pml & bit(axis)) != 0 && (position < lattice.core.begin(axis) || position >= lattice.core.end(axis));
    }
};

// All that a quad needs besides its fields. The compiler drops the loads of whatever a phase does not use.
template <class Eq>
struct Surroundings {
    Quad coefficients[Eq::coefficient_count];
    Quad memories[Eq::memory_count];
    Quad profile_x[profile_count];
    float profile_z[profile_count];

    template <unsigned pml>
    __device__ __forceinline__ void fetch_coefficient(const Planes& planes, const Place<pml>& at, int i) {
        coefficients[i] = load(planes.coefficients[i].data + at.in_rows_of(planes.coefficients[i].pitch));
    }

    template <unsigned pml>
    __device__ __forceinline__ void fetch_coefficients(const Planes& planes, const Place<pml>& at) {
#pragma unroll
        for (int i = 0; i < Eq::coefficient_count; ++i) fetch_coefficient(planes, at, i);
    }

    // Of those that have a bit in `varying`, which all have the pitch of the lattice.
    __device__ __forceinline__ void fetch_varying(const Planes& planes, std::size_t quad, unsigned varying) {
#pragma unroll
        for (int i = 0; i < Eq::coefficient_count; ++i) {
            if ((varying & bit(i)) != 0) coefficients[i] = load(planes.coefficients[i].data + quad * quad_cells);
        }
    }

    template <unsigned pml>
    __device__ __forceinline__ void fetch_profiles(const Planes& planes, const Place<pml>& at) {
#pragma unroll
        for (int i = 0; i < profile_count; ++i) {
            profile_x[i] = load(planes.profiles[X].row(i) + at.x);
            profile_z[i] = __ldg(planes.profiles[Z].row(i) + at.z);
        }
    }

    template <unsigned pml>
    __device__ __forceinline__ void fetch_medium(const Planes& planes, const Place<pml>& at) {
        fetch_coefficients(planes, at);
        fetch_profiles(planes, at);
    }

    template <unsigned pml>
    __device__ __forceinline__ void fetch(const Planes& planes, const Place<pml>& at) {
        fetch_medium(planes, at);
#pragma unroll
        for (int i = 0; i < Eq::memory_count; ++i) {
            memories[i] = at.has_memory(planes.lattice, axis_of_memory(i))
                              ? load(planes.state.memory(i) + planes.lattice.pml_index(at.x, at.z))
                              : Quad{};
        }
    }

    template <unsigned pml>
    __device__ __forceinline__ void keep(const Lattice& lattice, const State& out, const Place<pml>& at, int i) const {
        if (at.has_memory(lattice, axis_of_memory(i)))
            store(out.memory(i) + lattice.pml_index(at.x, at.z), memories[i]);
    }
};

// The value `k` cells along a row from a cell of this lane's quad. The whole warp must ask for it.
__device__ __forceinline__ float along_row(const Quad& quad, int column, int k) {
    const int c = column + k;
    const float value = quad.cell[(c + quad_cells) % quad_cells];
    if (c < 0) return __shfl_up_sync(all_lanes, value, 1);
    return c >= quad_cells ? __shfl_down_sync(all_lanes, value, 1) : value;
}

// The part of a site that does not depend on how the fields are held.
template <class Eq, unsigned Pml>
struct QuadSite {
    static constexpr unsigned pml = Pml;
    Surroundings<Eq>& around;
    int column;

    __device__ __forceinline__ float coefficient(int index) const { return around.coefficients[index].cell[column]; }
    __device__ __forceinline__ float& memory(int index) const { return around.memories[index].cell[column]; }
    __device__ __forceinline__ float profile(Axis axis, int index) const {
        return axis == X ? around.profile_x[index].cell[column] : around.profile_z[index];
    }
};

// Brings near what the sources add to a quad in a pass.
template <class Eq>
__device__ __forceinline__ void prefetch_gains(const Batch& batch, int number) {
#pragma unroll
    for (int f = 0; f < tapped_count<Eq>; ++f) {
        prefetch_near(batch.pushes.cells_of<tapped_count<Eq>>(0, number, f));
        prefetch_near(batch.pushes.cells_of<tapped_count<Eq>>(batch.steps - 1, number, f));
    }
}

// The numbers of a quad among those of the sources and those of the receivers, or -1.
struct QuadTaps {
    int push = -1, sample = -1;

    __device__ __forceinline__ static QuadTaps at(const Batch& batch, int x, int z) {
        return {batch.pushes.has(x, z) ? batch.pushes.number_of(x, z) : -1,
                batch.samples.has(x, z) ? batch.samples.number_of(x, z) : -1};
    }

    // After a step. `quad(field)` is where a field is held.
    template <class Eq, class QuadOf>
    __device__ __forceinline__ void exchange(const Batch& batch, int step, QuadOf quad) const {
        constexpr int fields = tapped_count<Eq>;
#pragma unroll
        for (int f = 0; f < fields; ++f) {
            if (is_carried<Eq>(f) && push >= 0) quad(f) = quad(f) + load(batch.pushes.cells_of<fields>(step, push, f));
        }
#pragma unroll
        for (int f = 0; f < fields; ++f) {
            if (is_carried<Eq>(f) && sample >= 0) store(batch.samples.cells_of<fields>(step, sample, f), quad(f));
        }
    }
};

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
