// The GPU schedule for stencils that reach one cell: up to twelve steps for each trip to memory.
//
// A block loads a tile into registers and steps it there. Each step spoils one more ring of cells, so the tile has a
// halo as deep as the pass is long, and only its middle is written back. Warps trade just their top or bottom rows,
// through shared memory. Sources are applied in every tile that holds their cell, halo included.
#pragma once

#include <utility>

#include "kernels/cuda/schedule.cuh"
#include "kernels/cuda/tile_shape.cuh"

namespace wt::cuda {
namespace tile {

struct Pass {
    Planes planes;
    State out;
    Batch batch;
    Rect tiles;  // that the window needs
};

// The row of a field that the other phase reads: the one below (1), the one above (-1), or neither (0).
template <class Eq>
WT_CELL constexpr int row_read(int field) {
    return Eq::rows_read(field).below - Eq::rows_read(field).above;
}

// The first or last row of each warp, for the fields that are read from another row.
template <class Eq, int first = 0>
WT_CELL constexpr int seam_of(int field) {
    // Recursive, because nvcc would leave a loop to run in every step.
    if constexpr (first < Eq::field_count)
        return (first < field && row_read<Eq>(first) != 0 ? 1 : 0) + seam_of<Eq, first + 1>(field);
    else
        return 0;
}
template <class S>
using Seams = Quad[seam_of<typename S::Eq>(S::Eq::field_count)][S::warps][warp_size];

// The tile to take in this turn. Those at an edge are slow, so they start first instead of finishing last and
// alone: the two outer columns, and then the rows from the bottom one on, which wraps to the top.
__device__ __forceinline__ int2 edges_first(const Rect& all, int turn) {
    const int width = all.width(), height = all.height(), outer = lesser(width, 2);
    const bool is_outer = turn < outer * height;
    const int columns = is_outer ? outer : width - outer, index = is_outer ? turn : turn - outer * height;
    const int column = is_outer ? index % columns * (width - 1) : 1 + index % columns;
    return {all.x0 + column, all.z0 + (index / columns + height - 1) % height};
}

// The taps of a tile, which wait in shared memory since few threads have any.
template <class S>
class Taps {
public:
    // For the thread whose quads start at (x, z). It may be true of one that hangs over the lattice.
    __device__ __forceinline__ static bool has_any(const Pass& pass, int x, int z) {
        const Lattice& lattice = pass.planes.lattice;
        bool is_tapped = false;
#pragma unroll
        for (int r = 0; r < S::thread_rows; ++r) {
            const int column = within(x, 0, lattice.pitch - 1), row = within(z + r, 0, lattice.rows - 1);
            is_tapped |= pass.batch.pushes.has(column, row) | pass.batch.samples.has(column, row);
        }
        return is_tapped;
    }

    __device__ __forceinline__ void find(const Pass& pass, int x, int z) {
        const Rect cells{0, 0, pass.planes.lattice.pitch, pass.planes.lattice.rows};
#pragma unroll 1
        for (int r = 0; r < S::thread_rows; ++r) {
            const QuadTaps taps = cells.contains(x, z + r) ? QuadTaps::at(pass.batch, x, z + r) : QuadTaps{};
            numbers_[r][threadIdx.y][threadIdx.x] = {taps.push, S::owns(r) ? taps.sample : -1};
            if (taps.push >= 0) prefetch_gains<typename S::Eq>(pass.batch, taps.push);
        }
    }

    __device__ __forceinline__ QuadTaps of_row(int r) const {
        const int2 numbers = numbers_[r][threadIdx.y][threadIdx.x];
        return {numbers.x, numbers.y};
    }

private:
    int2 numbers_[S::thread_rows][S::warps][warp_size];
};

// One thread's cells.
template <class S, unsigned pml, bool mapped>
class Patch {
    using Eq = typename S::Eq;
    static constexpr int thread_rows = S::thread_rows;

public:
    __device__ __forceinline__ Patch(const Pass& pass, int x, int z) : pass_(pass), x_(x), z_(z) {
#pragma unroll
        for (int r = 0; r < thread_rows; ++r) {
            const Place<pml> at(pass.planes.lattice, x, z + r);
#pragma unroll
            for (int f = 0; f < Eq::field_count; ++f) fields_[f][r] = load(pass.planes.state.field(f) + at.index);
            around_[r].fetch(pass.planes, at);
#pragma unroll
            for (int i = 0; mapped && i < map_count<Eq>; ++i)
                maps_[i][r] = owns(r) ? *reinterpret_cast<const Quad*>(pass.planes.map_plane(i) + at.index) : Quad{};
        }
    }

    __device__ __forceinline__ void step(Seams<S>& seams, float time) {
        share_rows(seams, Phase::whole);
        update<Phase::half>(time);
        share_rows(seams, Phase::half);
        update<Phase::whole>(time);
    }

    __device__ __forceinline__ void exchange(int step, const Taps<S>& taps) {
        QuadTaps own[thread_rows];
#pragma unroll
        for (int r = 0; r < thread_rows; ++r) own[r] = taps.of_row(r);
#pragma unroll
        for (int r = 0; r < thread_rows; ++r)
            own[r].template exchange<Eq>(pass_.batch, step, [&](int field) -> Quad& { return fields_[field][r]; });
    }

    __device__ __forceinline__ void write_back() const {
        const Lattice& lattice = pass_.planes.lattice;
#pragma unroll
        for (int r = 0; r < thread_rows; ++r) {
            if (!owns(r)) continue;
            const Place<pml> at(lattice, x_, z_ + r);
#pragma unroll
            for (int f = 0; f < Eq::field_count; ++f) store(pass_.out.field(f) + at.index, fields_[f][r]);
#pragma unroll
            for (int i = 0; i < Eq::memory_count; ++i) around_[r].keep(lattice, pass_.out, at, i);
#pragma unroll
            for (int i = 0; mapped && i < map_count<Eq>; ++i) store(pass_.planes.map_plane(i) + at.index, maps_[i][r]);
        }
    }

private:
    struct Site : QuadSite<Eq, pml> {
        static constexpr bool may_be_cut = false;
        Patch& patch;
        int row;

        __device__ __forceinline__ float& operator[](int field) const {
            return patch.fields_[field][row].cell[this->column];
        }
        __device__ __forceinline__ float& map(int index) const { return patch.maps_[index][row].cell[this->column]; }
        __device__ __forceinline__ float near(int field, Axis axis, int k) const {
            if (axis == X) return along_row(patch.fields_[field][row], this->column, k);
            const int r = row + k;
            return (r < 0 || r == thread_rows ? patch.beyond_[field] : patch.fields_[field][r]).cell[this->column];
        }
    };

    // The absorber's memory needs the registers, so a tile at an edge reads its medium again, from the cache.
    __device__ __forceinline__ void refresh(int r) {
        if constexpr (pml != 0 && S::is_tight)
            around_[r].fetch_medium(pass_.planes, Place<pml>(pass_.planes.lattice, x_, anew(z_) + r));
    }

    template <Phase phase>
    __device__ __forceinline__ void update(float time) {
#pragma unroll
        for (int r = 0; r < thread_rows; ++r) {
            refresh(r);
#pragma unroll
            for (int c = 0; c < quad_cells; ++c) {
                const Site at{{around_[r], c}, *this, r};
                step_cell<Eq, phase>(at);
                if (mapped && phase == Phase::whole) update_maps<Eq>(at, pass_.planes.map_rule, time);
            }
        }
    }

    __device__ __forceinline__ bool owns(int r) const {
        return S::owns(r) && x_ < pass_.planes.lattice.pitch && z_ + r < pass_.planes.lattice.rows;
    }

    // One barrier is enough: the other phase's barrier comes between this read and the next write.
    __device__ __forceinline__ void share_rows(Seams<S>& seams, Phase owner) {
        const auto shared = [&](int f) { return Eq::phase_of(f) == owner && row_read<Eq>(f) != 0; };
#pragma unroll
        for (int f = 0; f < Eq::field_count; ++f) {
            if (shared(f))
                seams[seam_of<Eq>(f)][threadIdx.y][threadIdx.x] = fields_[f][row_read<Eq>(f) > 0 ? 0 : thread_rows - 1];
        }
        __syncthreads();
#pragma unroll
        for (int f = 0; f < Eq::field_count; ++f) {
            if (shared(f))
                beyond_[f] = seams[seam_of<Eq>(f)][within(static_cast<int>(threadIdx.y) + row_read<Eq>(f), 0,
                                                          S::warps - 1)][threadIdx.x];
        }
    }

    const Pass& pass_;
    int x_, z_;
    Quad fields_[Eq::field_count][thread_rows];
    Quad beyond_[Eq::field_count];
    Quad maps_[map_count<Eq>][thread_rows];
    Surroundings<Eq> around_[thread_rows];
};

template <class S, unsigned pml, bool mapped>
__device__ __forceinline__ void run_patch(const Pass& pass, Seams<S>& seams, Taps<S>& taps, int x, int z,
                                          bool is_tapped) {
    Patch<S, pml, mapped> patch(pass, x, z);
    if (is_tapped) taps.find(pass, x, z);
#pragma unroll 1
    for (int step = 0; step < pass.batch.steps; ++step) {
        patch.step(seams, pass.batch.time(step));
        if (is_tapped) patch.exchange(step, taps);
    }
    patch.write_back();
}

template <class S, bool mapped>
__global__ __launch_bounds__(S::warps* warp_size, 1) void run_pass(const WT_GRID_CONSTANT Pass pass) {
    __shared__ Seams<S> seams;
    __shared__ Taps<S> taps;
    const auto [column, row] = edges_first(pass.tiles, static_cast<int>(blockIdx.x));
    const Rect cells = S::cells_of(column, row);
    const int x = cells.x0 + threadIdx.x * quad_cells, z = cells.z0 + threadIdx.y * S::thread_rows;
    const bool is_tapped = Taps<S>::has_any(pass, x, z);
    follow_last_launch();
    with_pml(pass.planes.lattice.pml_of(cells),
             [&](auto pml) { run_patch<S, decltype(pml)::value, mapped>(pass, seams, taps, x, z, is_tapped); });
}

// The tiles of one form of the equations.
template <class S>
class Tiling final : public Passes {
public:
    explicit Tiling(const Lattice& lattice) : all_(S::tiles_over({0, 0, lattice.active.x1, lattice.active.z1})) {}

    void meet_medium(const Planes& /*planes*/, const Rect& /*cells*/) override {}

    void run(Planes& planes, State& spare, const Batch& batch) const override {
        const auto kernel = planes.map_rule.on() ? run_pass<S, true> : run_pass<S, false>;
        const Rect tiles = S::tiles_over(planes.window).cut_to(all_);
        for (int step = 0; step < batch.steps; step += S::steps) {
            launch_early(kernel, tiles.width() * tiles.height(), dim3(warp_size, S::warps), 0,
                         Pass{planes, spare, batch.part(step, lesser(S::steps, batch.steps - step)), tiles});
            std::swap(planes.state, spare);
        }
    }

private:
    Rect all_;
};

}  // namespace tile

}  // namespace wt::cuda
