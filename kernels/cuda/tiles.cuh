// The GPU schedule for stencils that reach one cell: up to twelve steps for each trip to memory.
//
// A block loads a tile into registers and steps it there. Each step spoils one more ring of cells, so the tile has a
// halo as deep as the pass is long, and only its middle is written back. Warps trade just their top or bottom rows,
// through shared memory. Sources are applied in every tile that holds their cell, halo included.
#pragma once

#include <utility>

#include "kernels/cuda/quad.cuh"
#include "kernels/cuda/schedule.cuh"

namespace wt::cuda {
namespace tile {

// The more numbers a cell holds, the fewer cells fit in the registers, and the shorter the pass that pays for its halo.
template <class Eq>
struct Shape {
    static constexpr int numbers = int{Eq::field_count} + Eq::coefficient_count;
    static constexpr int thread_rows = numbers <= 5 ? 6 : numbers <= 6 ? 4 : numbers <= 11 ? 3 : 2;
    static constexpr int warps = numbers <= 11 ? 12 : 8;  // which leaves each thread 168 or 255 registers
    static constexpr int halo = numbers <= 5 ? 12 : numbers <= 11 ? 8 : 4;

    static constexpr bool is_tight = numbers <= 11;  // too few are left for an absorber

    static constexpr int rows = thread_rows * warps;
    static constexpr int owned_rows = rows - 2 * halo, owned_columns = warp_cells - 2 * halo;

    WT_CELL static Rect cells_of(int column, int row) {
        const int x = column * owned_columns - halo, z = row * owned_rows - halo;
        return {x, z, x + warp_cells, z + rows};
    }
};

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
template <class Eq>
using Seams = Quad[seam_of<Eq>(Eq::field_count)][Shape<Eq>::warps][warp_size];

// The tile to take in this turn. Those at an edge are slow, so they start first instead of finishing last and
// alone: the two outer columns, and then the rows from the bottom one on, which wraps to the top.
__device__ __forceinline__ int2 edges_first(const Rect& all, int turn) {
    const int width = all.width(), height = all.height(), outer = lesser(width, 2);
    const bool is_outer = turn < outer * height;
    const int columns = is_outer ? outer : width - outer, index = is_outer ? turn : turn - outer * height;
    const int column = is_outer ? index % columns * (width - 1) : 1 + index % columns;
    return {all.x0 + column, all.z0 + (index / columns + height - 1) % height};
}

// One thread's cells.
template <class Eq, unsigned pml, bool mapped>
class Patch {
    static constexpr int thread_rows = Shape<Eq>::thread_rows, halo = Shape<Eq>::halo;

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

    __device__ __forceinline__ void step(Seams<Eq>& seams, float time) {
        share_rows(seams, Phase::whole);
        each_cell([&](int r, int c) {
            if (c == 0) refresh(r);
            Eq::half(site(r, c));
        });
        share_rows(seams, Phase::half);
        each_cell([&](int r, int c) {
            if (c == 0) refresh(r);
            Eq::whole(site(r, c));
            if (mapped) update_maps<Eq>(site(r, c), pass_.planes.map_rule, time);
        });
    }

    // Registers have no addresses, so this finds a row by trying each.
    __device__ __forceinline__ void exchange(int step, int row) {
#pragma unroll
        for (int f = 0; f < tapped_count<Eq>; ++f) {
            Quad cells = gain_at<Eq>(pass_.batch, step, anew(x_), z_ + row, f);
#pragma unroll
            for (int r = 0; r < thread_rows; ++r) {
                if (r != row) continue;
                cells = fields_[f][r] = fields_[f][r] + cells;
                asm volatile("");  // keeps this a branch, which the other rows skip
            }
            if (owns(row)) sample_at<Eq>(pass_.batch, step, anew(x_), z_ + row, f, cells);
        }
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
            const int c = this->column + (axis == X ? k : 0), r = row + (axis == Z ? k : 0);
            if (r < 0 || r == thread_rows) return patch.beyond_[field].cell[c];
            const Quad& quad = patch.fields_[field][r];
            if (c < 0) return __shfl_up_sync(all_lanes, quad.cell[quad_cells - 1], 1);
            return c == quad_cells ? __shfl_down_sync(all_lanes, quad.cell[0], 1) : quad.cell[c];
        }
    };

    // The absorber's memory needs the registers, so a tile at an edge reads its medium again, from the cache.
    __device__ __forceinline__ void refresh(int r) {
        if constexpr (pml != 0 && Shape<Eq>::is_tight)
            around_[r].fetch_medium(pass_.planes, Place<pml>(pass_.planes.lattice, x_, anew(z_) + r));
    }

    __device__ __forceinline__ Site site(int r, int c) { return {{around_[r], c}, *this, r}; }

    template <class Visit>
    __device__ __forceinline__ static void each_cell(Visit visit) {
#pragma unroll
        for (int r = 0; r < thread_rows; ++r) {
#pragma unroll
            for (int c = 0; c < quad_cells; ++c) visit(r, c);
        }
    }

    __device__ __forceinline__ bool owns(int r) const {
        const int column = static_cast<int>(threadIdx.x) * quad_cells,
                  row = static_cast<int>(threadIdx.y) * thread_rows + r;
        return column >= halo && column < warp_cells - halo && row >= halo && row < Shape<Eq>::rows - halo &&
               x_ < pass_.planes.lattice.pitch && z_ + r < pass_.planes.lattice.rows;
    }

    // One barrier is enough: the other phase's barrier comes between this read and the next write.
    __device__ __forceinline__ void share_rows(Seams<Eq>& seams, Phase owner) {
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
                                                          Shape<Eq>::warps - 1)][threadIdx.x];
        }
    }

    const Pass& pass_;
    int x_, z_;
    Quad fields_[Eq::field_count][thread_rows];
    Quad beyond_[Eq::field_count];
    Quad maps_[map_count<Eq>][thread_rows];
    Surroundings<Eq> around_[thread_rows];
};

// A bit for each of a thread's rows that has a source or a receiver.
template <int thread_rows>
__device__ __forceinline__ unsigned tapped_rows(const Pass& pass, int x, int z) {
    const Lattice& lattice = pass.planes.lattice;
    unsigned rows = 0;
#pragma unroll
    for (int r = 0; r < thread_rows; ++r) {
        const int column = within(x, 0, lattice.pitch - 1), row = within(z + r, 0, lattice.rows - 1);
        const bool is_tapped = pass.batch.pushes.has(column, row) | pass.batch.samples.has(column, row);
        rows |= is_tapped & (column == x) & (row == z + r) ? bit(r) : 0;
    }
    return rows;
}

template <class Eq, unsigned pml, bool mapped>
__device__ __forceinline__ void run_patch(const Pass& pass, Seams<Eq>& seams, int x, int z, unsigned tapped) {
    Patch<Eq, pml, mapped> patch(pass, x, z);
#pragma unroll 1
    for (int step = 0; step < pass.batch.steps; ++step) {
        patch.step(seams, pass.batch.time(step));
#pragma unroll 1
        for (unsigned rows = tapped; rows != 0; rows &= rows - 1) patch.exchange(step, __ffs(rows) - 1);
    }
    patch.write_back();
}

template <class Eq, bool mapped>
__global__ __launch_bounds__(Shape<Eq>::warps* warp_size, 1) void run_pass(const WT_GRID_CONSTANT Pass pass) {
    __shared__ Seams<Eq> seams;
    const auto [column, row] = edges_first(pass.tiles, static_cast<int>(blockIdx.x));
    const Rect cells = Shape<Eq>::cells_of(column, row);
    const int x = cells.x0 + threadIdx.x * quad_cells, z = cells.z0 + threadIdx.y * Shape<Eq>::thread_rows;
    const unsigned tapped = tapped_rows<Shape<Eq>::thread_rows>(pass, x, z);
    follow_last_launch();
    with_pml(pass.planes.lattice.pml_of(cells),
             [&](auto pml) { run_patch<Eq, decltype(pml)::value, mapped>(pass, seams, x, z, tapped); });
}

// The tiles of one form of the equations.
template <class Eq>
class Tiling final : public Passes {
    using S = Shape<Eq>;

public:
    explicit Tiling(const Lattice& lattice)
        : across_(ceil_div(lattice.active.x1, S::owned_columns)), down_(ceil_div(lattice.active.z1, S::owned_rows)) {}

    void meet_medium(const Planes& /*planes*/, const Rect& /*cells*/) override {}

    void run(Planes& planes, State& spare, const Batch& batch) const override {
        const auto kernel = planes.map_rule.on() ? run_pass<Eq, true> : run_pass<Eq, false>;
        const Rect& window = planes.window;
        const Rect tiles = Rect{window.x0 / S::owned_columns, window.z0 / S::owned_rows,
                                ceil_div(window.x1, S::owned_columns), ceil_div(window.z1, S::owned_rows)}
                               .cut_to({0, 0, across_, down_});
        for (int step = 0; step < batch.steps; step += S::halo) {
            launch_early(kernel, tiles.width() * tiles.height(), dim3(warp_size, S::warps), 0,
                         Pass{planes, spare, batch.part(step, lesser(S::halo, batch.steps - step)), tiles});
            std::swap(planes.state, spare);
        }
    }

private:
    int across_, down_;
};

}  // namespace tile

}  // namespace wt::cuda
