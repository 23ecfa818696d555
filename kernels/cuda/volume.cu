// The GPU schedule in three dimensions. Both phases wait on memory, so a thread moves quads of four cells as 16-byte
// words, and leaves its neighbours to the caches.
#include "kernels/cuda/quad.cuh"
#include "kernels/volume/solver.hpp"

namespace wt {
namespace cuda {

struct Lanes {
    using Real = Quad;

    __device__ __forceinline__ static Quad load(const float* address) { return cuda::load(address); }
    __device__ __forceinline__ static void store(float* address, Quad value) {
        *reinterpret_cast<float4*>(address) = {value.cell[0], value.cell[1], value.cell[2], value.cell[3]};
    }
    __device__ __forceinline__ static Quad all(float value) { return alternating(value, value); }
    __device__ __forceinline__ static Quad alternating(float even, float odd) { return {{even, odd, even, odd}}; }
    __device__ __forceinline__ static Quad mad(Quad a, Quad b, Quad c) {
        return each_lane([&](int i) { return fmaf(a.cell[i], b.cell[i], c.cell[i]); });
    }
    __device__ __forceinline__ static Quad reciprocal(Quad a) {
        return each_lane([&](int i) { return __fdividef(1, a.cell[i]); });
    }
    // By up to two cells. The compiler merges the loads that several shifts share.
    __device__ __forceinline__ static Quad shifted(const float* address, int cells) {
        const Quad own = load(address);
        if (cells == 0) return own;
        const float2 beside = __ldg(reinterpret_cast<const float2*>(address + (cells < 0 ? -2 : quad_cells)));
        return each_lane([&](int i) {
            i += cells;
            return i >= 0 && i < quad_cells ? own.cell[i] : i % 2 == 0 ? beside.x : beside.y;
        });
    }
};

// A thread has registers for only part of what it reads, so it would wait on memory several times over. This asks at
// once for all that it reads after its derivatives, and makes a sweep a quarter faster.
template <Phase phase, bool lossy>
__device__ __forceinline__ void prefetch_own(const Volume& volume, const Cell& cell) {
    const Slab& slab = volume.slab;
    const std::ptrdiff_t index = slab.index(cell);
#pragma unroll
    for (int i = 0; i < Quake::field_count; ++i) {
        if (Quake::phase_of(i) == phase) prefetch(volume.field(i) + index);
        if (lossy && i < Quake::relaxation_count) prefetch(volume.relaxations + i * volume.field_stride + index);
        if (i < (lossy ? Quake::medium_count : Quake::lossless_medium_count) &&
            (i == Quake::density) == (phase == Phase::whole) && volume.medium_section != 0)
            prefetch(volume.medium + i * volume.medium_stride + index);
    }
#pragma unroll
    for (int a = 0; a < 3; ++a) {
#pragma unroll
        for (int b = 0; b < 3; ++b) {
            if (slab.in_pml(Axis{a}, cell)) prefetch(volume.memory(Axis{a}, Quake::memory_of(phase, b), cell));
        }
    }
}

// A warp takes a run of one section, and a block the same run of several, which share their neighbours. Blocks go north
// through a band of runs at a time, so that the next ones find their neighbours in the cache.
constexpr int sections_per_block = 4, runs_per_band = 64;

struct Sections {
    Volume volume;
    int first;
};

// These leave each thread 80, 168 or 128 registers.
constexpr int blocks_at_once(Phase phase, bool lossy) { return phase == Phase::whole ? 6 : lossy ? 3 : 4; }

template <Phase phase, bool lossy>
__global__ void __launch_bounds__(warp_size* sections_per_block, blocks_at_once(phase, lossy))
    sweep(const WT_GRID_CONSTANT Sections sections) {
    const auto& [volume, first] = sections;
    const Slab& slab = volume.slab;
    // The second phase runs backward, so that each starts on what the other left in the cache.
    const uint3 block = phase == Phase::half
                            ? blockIdx
                            : uint3{gridDim.x - 1 - blockIdx.x, gridDim.y - 1 - blockIdx.y, gridDim.z - 1 - blockIdx.z};
    // Runs count from the ghosts above the section, where a cache line is more likely to start.
    const unsigned across = slab.size[X] / quad_cells, quad = (block.z * gridDim.x + block.x) * warp_size + threadIdx.x;
    const Cell cell{static_cast<int>(quad % across * quad_cells), static_cast<int>(quad / across) - Slab::halo,
                    first + static_cast<int>(block.y * sections_per_block + threadIdx.y)};
    follow_last_launch();
    if (cell[X] >= slab.whole[X] || cell[Z] < 0 || cell[Z] >= slab.size[Z] || cell[Y] >= slab.size[Y]) return;
    prefetch_own<phase, lossy>(volume, cell);
    volume.is_near_surface(cell[Z])
        ? Quake::update<phase, lossy>(VolumeSite<Lanes, Zone::near_surface>(volume, cell))
        : Quake::update<phase, lossy>(VolumeSite<Lanes, Zone::anywhere_below>(volume, cell));
}

struct Sweep {
    using Device = cuda::Device;
    static constexpr int alignment = 8;  // a sector of 32 bytes

    template <class Between>
    static void run(const Volume& half, const Volume& whole, Between between) {
        launch(half, Phase::half);
        between();
        launch(whole, Phase::whole);
    }

    static void launch(const Volume& volume, Phase phase) {
        constexpr int most_blocks = 65535, most_sections = most_blocks * sections_per_block;
        const Slab& slab = volume.slab;
        const auto kernel = phase == Phase::whole           ? sweep<Phase::whole, false>
                            : volume.relaxations != nullptr ? sweep<Phase::half, true>
                                                            : sweep<Phase::half, false>;
        const int runs = ceil_div(static_cast<int>(slab.section() / quad_cells), warp_size),
                  bands = lesser(ceil_div(runs, runs_per_band), most_blocks);
        for (int first = 0; first < slab.size[Y]; first += most_sections) {
            const int groups = ceil_div(lesser(slab.size[Y] - first, most_sections), sections_per_block);
            launch_early(kernel, dim3(ceil_div(runs, bands), groups, bands), dim3(warp_size, sections_per_block), 0,
                         Sections{volume, first});
        }
    }
};

}  // namespace cuda

template <>
SolverMaker cuda_solver<Quake>() {
    return VolumeSolver<cuda::Sweep>::maker();
}

}  // namespace wt
