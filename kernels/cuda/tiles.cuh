// The GPU schedule for stencils that reach one cell: up to eight steps for each trip to memory.
//
// A block loads a tile into registers and steps it there. Each step spoils one more ring of cells, so the tile has a
// halo as deep as the pass is long, and only its middle is written back. Warps trade just their top or bottom rows,
// through shared memory. Sources are applied in every tile that holds their cell, halo included.
#pragma once

#include <span>
#include <utility>

#include "kernels/cuda/quad.cuh"
#include "kernels/taps.hpp"

namespace wt::cuda {
namespace tile {

constexpr int thread_rows = 4;
constexpr int warps = 12;  // leaves each thread 168 registers
constexpr int block_size = warps * warp_size;
constexpr int rows = thread_rows * warps;
constexpr int owned_rows = rows - 2 * halo;

template <class Eq>
struct Pass {
    Planes<Eq> planes;
    State out;
    Batch batch;
    int first_step, steps;
    BinnedTaps sources, probes;  // a bin for each tile, keyed by thread
};

template <class Eq>
using Seams = Quad[Eq::field_count][warps][warp_size];

struct TapRange {
    int begin, end;
};

__device__ __forceinline__ TapRange taps_of_thread(const BinnedTaps& taps, int tile, int thread) {
    const int last = taps.starts[tile + 1];
    int begin = taps.starts[tile];
    for (int end = last; begin < end;) {
        const int middle = (begin + end) / 2;
        taps.entries[middle].key < thread ? begin = middle + 1 : end = middle;
    }
    int end = begin;
    while (end < last && taps.entries[end].key == thread) ++end;
    return {begin, end};
}

// One thread's cells.
template <class Eq, unsigned rim, bool mapped>
class Patch {
public:
    __device__ __forceinline__ Patch(const Pass<Eq>& pass, int x, int z) : pass_(pass), x_(x), z_(z) {
#pragma unroll
        for (int r = 0; r < thread_rows; ++r) {
            const Place<rim> at(pass.planes.lattice, x, z + r);
#pragma unroll
            for (int f = 0; f < Eq::field_count; ++f) fields_[f][r] = load(pass.planes.state.field(f) + at.index);
            around_[r].fetch(pass.planes, at);
            if (mapped) map_[r] = owns(r) ? *reinterpret_cast<const Quad*>(pass.planes.map + at.index) : Quad{};
        }
    }

    __device__ __forceinline__ void step(Seams<Eq>& seams) {
        share_rows(seams, Phase::node);
        each_cell([&](int r, int c) {
            Eq::face(site(r, c), X);
            Eq::face(site(r, c), Z);
        });
        share_rows(seams, Phase::face);
        each_cell([&](int r, int c) {
            Eq::node(site(r, c));
            if (mapped) map_[r].cell[c] = pass_.planes.map_rule.next(map_[r].cell[c], fields_[0][r].cell[c]);
        });
    }

    // Registers have no addresses, so this finds a tap's cell by trying them all.
    template <class Use>
    __device__ __forceinline__ void with_cell(const Tap& tap, Use use) {
        const int slot = (tap.field * thread_rows + tap.z - z_) * quad_cells + tap.x - x_;
#pragma unroll
        for (int f = 0; f < Eq::field_count; ++f) {
            if (Eq::phase_of(f) != Phase::node) continue;
            each_cell(
                [&](int r, int c) { use(fields_[f][r].cell[c], slot == (f * thread_rows + r) * quad_cells + c); });
        }
    }

    __device__ __forceinline__ void write_back() const {
        const Lattice& lattice = pass_.planes.lattice;
#pragma unroll
        for (int r = 0; r < thread_rows; ++r) {
            if (!owns(r)) continue;
            const Place<rim> at(lattice, x_, z_ + r);
#pragma unroll
            for (int f = 0; f < Eq::field_count; ++f) store(pass_.out.field(f) + at.index, fields_[f][r]);
#pragma unroll
            for (int i = 0; i < memory_count; ++i) {
                around_[r].keep(lattice, pass_.out, at, static_cast<Phase>(i / 2), static_cast<Axis>(i % 2));
            }
            if (mapped) store(pass_.planes.map + at.index, map_[r]);
        }
    }

private:
    struct Site : QuadSite<Eq, rim> {
        Patch& patch;
        int row;

        __device__ __forceinline__ float& operator[](int field) const {
            return patch.fields_[field][row].cell[this->column];
        }
        __device__ __forceinline__ float near(int field, Axis axis, int k) const {
            const int c = this->column + (axis == X ? k : 0), r = row + (axis == Z ? k : 0);
            if (r < 0 || r == thread_rows) return patch.beyond_[field].cell[c];
            const Quad& quad = patch.fields_[field][r];
            if (c < 0) return __shfl_up_sync(all_lanes, quad.cell[quad_cells - 1], 1);
            return c == quad_cells ? __shfl_down_sync(all_lanes, quad.cell[0], 1) : quad.cell[c];
        }
    };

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
        return column >= halo && column < warp_cells - halo && row >= halo && row < rows - halo &&
               x_ < pass_.planes.lattice.pitch && z_ + r < pass_.planes.lattice.rows;
    }

    // One barrier is enough: the other phase's barrier comes between this read and the next write.
    __device__ __forceinline__ void share_rows(Seams<Eq>& seams, Phase owner) {
        const auto shared = [&](int f) { return Eq::phase_of(f) == owner && Eq::row_read(f) != 0; };
#pragma unroll
        for (int f = 0; f < Eq::field_count; ++f) {
            if (shared(f)) seams[f][threadIdx.y][threadIdx.x] = fields_[f][Eq::row_read(f) > 0 ? 0 : thread_rows - 1];
        }
        __syncthreads();
#pragma unroll
        for (int f = 0; f < Eq::field_count; ++f) {
            if (shared(f))
                beyond_[f] =
                    seams[f][within(static_cast<int>(threadIdx.y) + Eq::row_read(f), 0, warps - 1)][threadIdx.x];
        }
    }

    const Pass<Eq>& pass_;
    int x_, z_;
    Quad fields_[Eq::field_count][thread_rows];
    Quad beyond_[Eq::field_count];
    Quad map_[thread_rows];
    Surroundings<Eq, rim> around_[thread_rows];
};

template <class Eq, unsigned rim, bool mapped>
__device__ __forceinline__ void run_patch(const Pass<Eq>& pass, Seams<Eq>& seams, int tile, const Rect& cells) {
    Patch<Eq, rim, mapped> patch(pass, cells.x0 + threadIdx.x * quad_cells, cells.z0 + threadIdx.y * thread_rows);
    const int thread = static_cast<int>(threadIdx.y * warp_size + threadIdx.x);
    const TapRange sources = taps_of_thread(pass.sources, tile, thread),
                   probes = taps_of_thread(pass.probes, tile, thread);
#pragma unroll 1
    for (int step = pass.first_step; step < pass.first_step + pass.steps; ++step) {
        patch.step(seams);
#pragma unroll 1
        for (int i = sources.begin; i < sources.end; ++i) {
            const Tap tap = pass.sources.entries[i].tap;
            const float change = tap.weight * pass.batch.signal(step, tap.column);
            patch.with_cell(tap, [&](float& cell, bool found) { cell = found ? cell + change : cell; });
        }
#pragma unroll 1
        for (int i = probes.begin; i < probes.end; ++i) {
            const Tap tap = pass.probes.entries[i].tap;
            float sample = 0;
            patch.with_cell(tap, [&](float cell, bool found) { sample = found ? cell : sample; });
            pass.batch.sample(step, tap.column) = sample;
        }
    }
    patch.write_back();
}

WT_CELL Rect cells_of(int column, int row) {
    const int x = column * owned_columns - halo, z = row * owned_rows - halo;
    return {x, z, x + warp_cells, z + rows};
}

template <class Eq, bool mapped>
__global__ __launch_bounds__(block_size, 1) void run_pass(const __grid_constant__ Pass<Eq> pass) {
    __shared__ Seams<Eq> seams;
    // Tiles at the bottom edge are slow, so they start first instead of finishing last and alone.
    const int row = (blockIdx.y + gridDim.y - 1) % gridDim.y;
    const Rect cells = cells_of(blockIdx.x, row);
    with_rim(pass.planes.lattice.rim_of(cells), [&](auto rim) {
        run_patch<Eq, decltype(rim)::value, mapped>(pass, seams, row * gridDim.x + blockIdx.x, cells);
    });
}

}  // namespace tile

template <class Eq>
class Tiles {
public:
    using Device = cuda::Device;
    static constexpr int state_copies = 2;  // a tile's halo must not see its neighbours' results

    explicit Tiles(const Lattice& lattice)
        : across_(ceil_div(lattice.active.x1, owned_columns)), down_(ceil_div(lattice.active.z1, tile::owned_rows)) {}

    void set_sources(std::span<const Tap> taps) { fill(sources_, taps, halo); }
    void set_probes(std::span<const Tap> taps) { fill(probes_, taps, 0); }

    void run(Planes<Eq>& planes, State& spare, const Batch& batch) const {
        const auto kernel = planes.map_rule.on() ? tile::run_pass<Eq, true> : tile::run_pass<Eq, false>;
        for (int step = 0; step < batch.steps; step += halo) {
            kernel<<<dim3(across_, down_), dim3(warp_size, tile::warps)>>>(
                {planes, spare, batch, step, lesser(halo, batch.steps - step), sources_.view(), probes_.view()});
            std::swap(planes.state, spare);
        }
        check(cudaGetLastError(), "launching a pass");
    }

private:
    // Gives each tap to the tiles that own a cell within `margin` of it.
    void fill(TapBins<Device>& bins, std::span<const Tap> taps, int margin) const {
        bins.fill(taps, across_ * down_, [&](const Tap& tap, auto put) {
            const int last_row = lesser((tap.z + margin) / tile::owned_rows, down_ - 1);
            const int last_column = lesser((tap.x + margin) / owned_columns, across_ - 1);
            for (int row = (tap.z - margin) / tile::owned_rows; row <= last_row; ++row) {
                for (int column = (tap.x - margin) / owned_columns; column <= last_column; ++column) {
                    const Rect cells = tile::cells_of(column, row);
                    put(row * across_ + column,
                        (tap.z - cells.z0) / tile::thread_rows * warp_size + (tap.x - cells.x0) / quad_cells);
                }
            }
        });
    }

    int across_, down_;
    TapBins<Device> sources_, probes_;
};

}  // namespace wt::cuda
