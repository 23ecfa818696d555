// Where the PML's memories wait for each step of a marching pass. The first takes them from the state, and the last
// puts them back. Between warps they go through a ring of rows in global memory, since few blocks have any.
#pragma once

#include "kernels/cuda/march_pass.cuh"

namespace wt::cuda::march {

template <class Eq>
constexpr int ring_rows = Eq::reach > 2 ? 16 : 8;
template <class Eq>
constexpr int ring_floats = ring_rows<Eq>* Eq::memory_count* warp_cells;

// Those of one thread, whose quad starts at column x.
template <class Eq, unsigned side_pml>
class Shelves {
    static_assert(Lags<Eq>::lag + 1 < ring_rows<Eq>);

public:
    __device__ __forceinline__ Shelves(const Pass& pass, int step, int x) : pass_(pass), step_(step), x_(x) {}

    // Of a phase, for these axes.
    template <Phase phase, unsigned pml, unsigned axes = pml>
    __device__ __forceinline__ void fetch(Surroundings<Eq>& around, int z) const {
        const Shelf shelf = (pml & pml_z) != 0 ? shelf_for(step_, z) : in_;
#pragma unroll
        for (int i = 0; i < Eq::memory_count; ++i) {
            if (Eq::phase_of_memory(i) == phase && (axes & bit(axis_of_memory(i))) != 0)
                around.memories[i] = has_memory<phase, pml>(i, z) ? load_fresh(shelf.at(z, i)) : Quad{};
        }
    }

    template <Phase phase, unsigned pml>
    __device__ __forceinline__ void keep(const Surroundings<Eq>& around, int z, bool is_wanted) const {
        const Shelf shelf = (pml & pml_z) != 0 ? shelf_for(step_ + 1, z) : out_;
#pragma unroll
        for (int i = 0; i < Eq::memory_count; ++i) {
            if (has_memory<phase, pml>(i, z) & is_wanted) store(shelf.at(z, i), around.memories[i]);
        }
    }

private:
    struct Shelf {
        float* first;
        unsigned row_mask, row_stride, memory_stride;

        __device__ __forceinline__ float* at(int z, int memory) const {
            return first + ((z & row_mask) * row_stride + memory * memory_stride);
        }
    };

    __device__ __forceinline__ const Lattice& lattice() const { return pass_.planes.lattice; }

    // One that is made for a row of the core serves all of them.
    __device__ __forceinline__ Shelf shelf_for(int step, int z) const {
        const int rings = static_cast<int>(blockDim.y) - 1;
        if (step > 0 && step <= rings) {
            return {pass_.rings + (blockIdx.x * rings + step - 1) * ring_floats<Eq> + threadIdx.x * quad_cells,
                    ring_rows<Eq> - 1, Eq::memory_count * warp_cells, warp_cells};
        }
        const State& state = step == 0 ? pass_.planes.state : pass_.out;
        const int row_stride = lattice().pitch - lattice().core.width();
        const Place<side_pml | pml_z> at(lattice(), x_, z);
        return {state.memories + lattice().pml_index(at.x, at.z) - z * row_stride, ~0U,
                static_cast<unsigned>(row_stride), static_cast<unsigned>(state.memory_stride)};
    }

    template <Phase phase, unsigned pml>
    __device__ __forceinline__ bool has_memory(int i, int z) const {
        return Eq::phase_of_memory(i) == phase &&
               Place<pml>(lattice(), x_, z).has_memory(lattice(), axis_of_memory(i)) && ((pml & pml_z) == 0 || z >= 0);
    }

    const Pass& pass_;
    int step_, x_;
    Shelf in_ = shelf_for(step_, lattice().core.z0), out_ = shelf_for(step_ + 1, lattice().core.z0);
};

}  // namespace wt::cuda::march
