// The GPU schedule for the widest stencils, and for wide ones on a small grid: a sweep of the grid for each phase.
//
// A phase writes only its own fields and reads neighbours only in the other's, so it works in place and needs no halo.
// A thread steps one quad, and finds its neighbours in the cache.
#pragma once

#include <span>

#include "kernels/cuda/exchange.cuh"
#include "kernels/cuda/quad.cuh"
#include "kernels/mirror.hpp"

namespace wt::cuda {
namespace sweep {

constexpr int block_rows = 8, block_size = block_rows * warp_size;
constexpr int blocks_at_once = 2;  // leaves each thread 128 registers
// Of the ghosts, the outer ones are only read. The inner ones are stepped, which mirrors the half step for nothing.
constexpr int rim = quad_cells;

struct Sweep {
    Planes planes;
    Batch batch;
    int step;
    BinnedTaps sources, samplers;  // a bin for each block, keyed by cell
};

// One thread's cells. The compiler drops the loads of whatever the phase does not use.
template <class Eq, Phase phase, unsigned pml>
class QuadStep {
    static_assert(Eq::reach <= rim);

public:
    __device__ __forceinline__ QuadStep(const Planes& planes, int x, int z)
        : planes_(planes), at_(planes.lattice, x, z) {
        around_.fetch(planes, at_);
#pragma unroll
        for (int f = 0; f < Eq::field_count; ++f) {
            const float* middle = planes.state.field(f) + at_.index;
            left_[f] = load(middle - quad_cells);
            right_[f] = load(middle + quad_cells);
#pragma unroll
            for (int k = -Eq::reach; k <= Eq::reach; ++k)
                rows_[f][Eq::reach + k] = load(middle + k * planes.lattice.pitch);
        }
    }

    __device__ __forceinline__ void run(float time) {
        is_cut() ? update<true>() : update<false>();
        if (phase == Phase::whole && planes_.map_rule.on()) keep_maps(time);
#pragma unroll
        for (int f = 0; f < Eq::field_count; ++f) {
            if (Eq::phase_of(f) == phase) store(planes_.state.field(f) + at_.index, rows_[f][Eq::reach]);
        }
#pragma unroll
        for (int i = 0; i < Eq::memory_count; ++i) {
            if (Eq::phase_of_memory(i) == phase) around_.keep(planes_.lattice, planes_.state, at_, i);
        }
    }

private:
    template <bool cut>
    struct Site : QuadSite<Eq, pml> {
        static constexpr bool may_be_cut = cut;
        QuadStep& own;

        __device__ __forceinline__ float& operator[](int field) const {
            return own.rows_[field][Eq::reach].cell[this->column];
        }
        __device__ __forceinline__ float& map(int index) const { return own.maps_[index].cell[this->column]; }
        __device__ __forceinline__ float near(int field, Axis axis, int k) const {
            const int c = this->column + (axis == X ? k : 0);
            if (c < 0) return own.left_[field].cell[c + quad_cells];
            if (c >= quad_cells) return own.right_[field].cell[c - quad_cells];
            return own.rows_[field][Eq::reach + (axis == Z ? k : 0)].cell[c];
        }
    };

    __device__ __forceinline__ bool is_cut() const {
        const float* cuts = around_.coefficients[Eq::cuts].cell;
        return cuts[0] + cuts[1] + cuts[2] + cuts[3] > 0;
    }

    template <bool cut>
    __device__ __forceinline__ void update() {
#pragma unroll
        for (int c = 0; c < quad_cells; ++c) step_cell<Eq, phase>(Site<cut>{{around_, c}, *this});
    }

    __device__ __forceinline__ void keep_maps(float time) {
#pragma unroll
        for (int i = 0; i < map_count<Eq>; ++i) maps_[i] = load(planes_.map_plane(i) + at_.index);
#pragma unroll
        for (int c = 0; c < quad_cells; ++c) update_maps<Eq>(Site<false>{{around_, c}, *this}, planes_.map_rule, time);
#pragma unroll
        for (int i = 0; i < map_count<Eq>; ++i) store(planes_.map_plane(i) + at_.index, maps_[i]);
    }

    const Planes& planes_;
    Place<pml> at_;
    Surroundings<Eq, pml> around_;
    Quad rows_[Eq::field_count][2 * Eq::reach + 1], left_[Eq::field_count], right_[Eq::field_count];
    Quad maps_[map_count<Eq>];
};

// Drives and samples the cells that a block has just stepped.
__device__ __forceinline__ void exchange(const Sweep& sweep, int block) {
    const auto cell = [&](const Tap& tap) -> float& { return MemorySite<0>{sweep.planes, tap.x, tap.z}[tap.field]; };
    const Exchange<block_size> taps{sweep.batch, sweep.step, static_cast<int>(threadIdx.y * warp_size + threadIdx.x)};
    const TapRange sources = taps_in(sweep.sources, block), samplers = taps_in(sweep.samplers, block);
    if (!sources.empty()) __syncthreads();
    taps.drive(sweep.sources.entries, sources, cell);
    if (!samplers.empty()) __syncthreads();
    taps.sample(sweep.samplers.entries, samplers, cell);
}

template <class Eq, Phase phase>
__global__ __launch_bounds__(block_size, blocks_at_once) void run_phase(const WT_GRID_CONSTANT Sweep sweep) {
    const Lattice& lattice = sweep.planes.lattice;
    // The second phase runs upward, so that each starts on what the other left in the cache.
    const int row = static_cast<int>(phase == Phase::half ? blockIdx.y : gridDim.y - 1 - blockIdx.y);
    const int left = static_cast<int>(blockIdx.x) * warp_cells;
    const Rect cells{left, row * block_rows, left + warp_cells, (row + 1) * block_rows};
    const int x = cells.x0 + threadIdx.x * quad_cells, z = cells.z0 + threadIdx.y;
    if (Rect{rim, rim, lattice.pitch - rim, lattice.rows - rim}.contains(x, z)) {
        with_pml(lattice.pml_of(cells), [&](auto pml) {
            QuadStep<Eq, phase, decltype(pml)::value>(sweep.planes, x, z).run(sweep.batch.time(sweep.step));
        });
    }
    if constexpr (phase == Phase::whole) exchange(sweep, row * gridDim.x + blockIdx.x);
}

// The blocks of one form of the equations, and the taps in each.
template <class Eq>
class Blocks {
public:
    explicit Blocks(const Lattice& lattice)
        : across_(ceil_div(lattice.pitch - rim, warp_cells)), down_(ceil_div(lattice.rows - rim, block_rows)) {}

    void set_sources(std::span<const Tap> taps) { fill(sources_, taps); }
    void set_samplers(std::span<const Tap> taps) { fill(samplers_, taps); }

    void run(Planes& planes, State& /*spare*/, const Batch& batch) const {
        const dim3 blocks(across_, down_), threads(warp_size, block_rows);
        for (int step = 0; step < batch.steps; ++step) {
            if (step > 0) mirror_all<Device, Eq>(planes);
            const Sweep sweep{planes, batch, step, sources_.view(), samplers_.view()};
            run_phase<Eq, Phase::half><<<blocks, threads>>>(sweep);
            run_phase<Eq, Phase::whole><<<blocks, threads>>>(sweep);
        }
        check(cudaGetLastError(), "launching a step");
    }

private:
    void fill(TapBins<Device>& bins, std::span<const Tap> taps) const {
        bins.fill(taps, across_ * down_, [&](const Tap& tap, auto put) {
            put(tap.z / block_rows * across_ + tap.x / warp_cells,
                (tap.field * block_rows + tap.z % block_rows) * warp_cells + tap.x % warp_cells);
        });
    }

    int across_, down_;
    TapBins<Device> sources_, samplers_;
};

}  // namespace sweep
}  // namespace wt::cuda
