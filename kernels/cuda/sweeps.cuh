// The GPU schedule for wide stencils on a small grid, or with too many fields or phases to march: a sweep
// for each phase.
//
// A phase writes only its own fields and reads neighbours only in the other's, so it works in place and needs no halo.
// A thread steps one quad, and finds its neighbours in the cache.
#pragma once

#include "kernels/cuda/quad.cuh"
#include "kernels/cuda/schedule.cuh"
#include "kernels/mirror.hpp"

namespace wt::cuda {
namespace sweep {

constexpr int block_rows = 4, block_size = block_rows * warp_size;
// These leave each thread 96 or 128 registers.
template <class Eq>
constexpr int blocks_at_once = Eq::field_count <= 4 ? 5 : 4;
// Of the ghosts, the outer ones are only read. The inner ones are stepped, which mirrors the half step for nothing.
constexpr int rim = quad_cells;

struct Sweep {
    Planes planes;
    Batch batch;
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
            left_[f] = quad_at(f, -quad_cells, 0);
            right_[f] = quad_at(f, quad_cells, 0);
#pragma unroll
            for (int k = -Eq::reach; k <= Eq::reach; ++k) rows_[f][Eq::reach + k] = quad_at(f, 0, k);
        }
    }

    __device__ __forceinline__ void run(const Batch& batch) {
        const QuadTaps taps = phase == Phase::whole ? QuadTaps::at(batch, at_.x, at_.z) : QuadTaps{};
        is_cut() ? update<true>() : update<false>();
        if (phase == Phase::whole && planes_.map_rule.on()) keep_maps(batch.time(0));
        taps.exchange<Eq>(batch, 0, [&](int field) -> Quad& { return rows_[field][Eq::reach]; });
#pragma unroll
        for (int f = 0; f < Eq::field_count; ++f) {
            if (Eq::phase_of(f) == phase && (is_carried<Eq>(f) || phase != Phase::whole))
                store(planes_.state.field(f) + at_.index, rows_[f][Eq::reach]);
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
        __device__ __forceinline__ float nearby(int field, int dx, int dz) const {
            const int c = this->column + dx, quads = c < 0 ? -1 : c / quad_cells;
            const float* middle = own.planes_.state.field(field) + own.at_.index;
            return load(middle + dz * own.planes_.lattice.pitch + quads * quad_cells).cell[c - quads * quad_cells];
        }
    };

    // Beyond a mirror at the top or bottom, the other phase's fields are read from their images.
    __device__ __forceinline__ Quad quad_at(int field, int right, int down) const {
        const float* middle = planes_.state.field(field) + at_.index + right;
        const Lattice& lattice = planes_.lattice;
        if constexpr (uses_mirrors<Eq> && (pml & pml_z) != 0) {
            if (Eq::phase_of(field) != phase && Eq::is_read_along(field, Z)) {
                const Reflection image = image_at(lattice, Z, Eq::stagger_of(field), at_.z + down);
                return load(middle + (image.cell - at_.z) * lattice.pitch) * image.sign;
            }
        }
        return load(middle + down * lattice.pitch);
    }

    __device__ __forceinline__ bool is_cut() const {
        if constexpr (!has_cut_links<Eq>) return false;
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
    Surroundings<Eq> around_;
    Quad rows_[Eq::field_count][2 * Eq::reach + 1], left_[Eq::field_count], right_[Eq::field_count];
    Quad maps_[map_count<Eq>];
};

template <class Eq, Phase phase>
__global__ __launch_bounds__(block_size, blocks_at_once<Eq>) void run_phase(const WT_GRID_CONSTANT Sweep sweep) {
    const Lattice& lattice = sweep.planes.lattice;
    // The second phase runs upward, so that each starts on what the other left in the cache.
    const int row = static_cast<int>(phase == Phase::half ? blockIdx.y : gridDim.y - 1 - blockIdx.y);
    const int left = static_cast<int>(blockIdx.x) * warp_cells;
    const Rect cells{left, row * block_rows, left + warp_cells, (row + 1) * block_rows};
    const int x = cells.x0 + threadIdx.x * quad_cells, z = cells.z0 + threadIdx.y;
    follow_last_launch();
    if (Rect{rim, rim, lattice.pitch - rim, lattice.rows - rim}.contains(x, z)) {
        const int margin = uses_mirrors<Eq> ? Eq::reach : 0;
        const unsigned axes = lattice.pml_of({cells.x0, cells.z0 - margin, cells.x1, cells.z1 + margin});
        const auto run = [&](auto pml) {
            QuadStep<Eq, phase, decltype(pml)::value>(sweep.planes, x, z).run(sweep.batch);
        };
        // One copy serves all of a tilted form's PML, which halves the time that it takes to compile.
        if constexpr (is_tilted_form<Eq>)
            axes == 0 ? run(std::integral_constant<unsigned, 0>{})
                      : run(std::integral_constant<unsigned, pml_x | pml_z>{});
        else
            with_pml(axes, run);
    }
}

// The blocks of one form of the equations.
template <class Eq>
class Blocks final : public Passes {
public:
    explicit Blocks(const Lattice& lattice)
        : across_(ceil_div(lattice.pitch - rim, warp_cells)), down_(ceil_div(lattice.rows - rim, block_rows)) {}

    void meet_medium(const Planes& /*planes*/, const Rect& /*cells*/) override {}

    void run(Planes& planes, State& /*spare*/, const Batch& batch) const override {
        const dim3 blocks(across_, down_), threads(warp_size, block_rows);
        for (int step = 0; step < batch.steps; ++step) {
            const Sweep sweep{planes, batch.part(step, 1)};
            for_each_phase<Eq>([&]<Phase phase>() {
                // Tilted rock is not its own mirror image, so its ghosts cannot be stepped.
                if (phase == Phase::half || is_tilted_form<Eq>) mirror_sides<Device, Eq>(planes);
                launch_early(run_phase<Eq, phase>, blocks, threads, 0, sweep);
            });
        }
    }

private:
    int across_, down_;
};

}  // namespace sweep
}  // namespace wt::cuda
