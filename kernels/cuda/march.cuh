// The GPU schedule for wide stencils whose fields each vary along one axis: both phases in one trip to memory.
//
// A warp marches down a strip with the last few rows of the z fields queued in registers, computing the z faces a few
// rows ahead of the nodes that need them. Warps share nothing, so there are no barriers and no shared memory.
#pragma once

#include <span>
#include <utility>

#include "kernels/cuda/quad.cuh"
#include "kernels/mirror.hpp"
#include "kernels/taps.hpp"

namespace wt::cuda {
namespace march {

constexpr int halo = 8;
constexpr int owned_columns = warp_cells - 2 * halo;
constexpr int reach = quad_cells;
constexpr int window = 3 * reach;  // cells from -reach to 2 * reach - 1
constexpr int lead = reach - 1;    // rows by which the z faces run ahead
// Short strips reread more halo rows, but from cache, and the warps in flight then cover one compact band of memory.
constexpr int strip_rows = 4;
constexpr int warps = 4, block_size = warps * warp_size;
constexpr int resident_blocks = 3;  // leaves each thread 168 registers

template <class Eq>
struct RecordSample {
    Planes planes;
    Batch batch;
    const Tap* samplers;

    WT_CELL void operator()(int column, int step) const {
        const Tap& tap = samplers[column];
        batch.sample(step, column) = MemorySite<0>{planes, tap.x, tap.z}[tap.field];
    }
};

template <class Eq>
struct Step {
    RecordSample<Eq> in;
    State out;
    int step;
    int across, strips;  // in a row, and in all
    BinnedTaps sources;  // a bin for each strip, keyed by cell
};

// One thread's four columns, at one row.
template <class Eq, unsigned pml, bool mapped>
class Marcher {
    static_assert(Eq::reach == reach);

public:
    __device__ __forceinline__ Marcher(const Step<Eq>& step, const Rect& strip)
        : planes_(step.in.planes), out_(step.out), strip_(strip), x_(strip.x0 - halo + threadIdx.x * quad_cells) {}

    __device__ __forceinline__ void run() {
        // Fill the queues with the faces above the first node.
        constexpr int warm_up = 2 * reach - 1;
#pragma unroll
        for (int k = 0; k < warm_up; ++k) down_[node][reach + 1 + k] = fetch(Phase::whole, Z, strip_.z0 - warm_up + k);
#pragma unroll
        for (int k = -warm_up; k < 0; ++k) advance_face_z(strip_.z0 + k);
#pragma unroll 1
        for (int z = strip_.z0; z < strip_.z1; ++z) advance_row(z);
    }

private:
    static constexpr int face = static_cast<int>(Phase::half), node = static_cast<int>(Phase::whole);

    struct Site : QuadSite<Eq, pml> {
        Marcher& marcher;
        int row;

        __device__ __forceinline__ float& near(int field, Axis axis, int k) const {
            const int phase = static_cast<int>(Eq::phase_of(field));
            return axis == X ? marcher.across_[phase][reach + this->column + k]
                             : marcher.down_[phase][reach + row + k].cell[this->column];
        }
        __device__ __forceinline__ float& operator[](int field) const {
            return near(field, field == Eq::field_along(Eq::phase_of(field), X) ? X : Z, 0);
        }
    };

    __device__ __forceinline__ Place<pml> place(int z) const { return {planes_.lattice, x_, z}; }
    __device__ __forceinline__ bool owns(int z) const { return strip_.contains(x_, z); }

    __device__ __forceinline__ Quad fetch(Phase phase, Axis axis, int z) const {
        return load(planes_.state.field(Eq::field_along(phase, axis)) + place(z).index);
    }

    __device__ __forceinline__ void put(Phase phase, Axis axis, int z, const Quad& quad,
                                        const Surroundings<Eq, pml>& around) const {
        store(out_.field(Eq::field_along(phase, axis)) + place(z).index, quad);
        around.keep(planes_.lattice, out_, place(z), memory_of(static_cast<Stagger>(phase), axis));
    }

    __device__ __forceinline__ void advance_face_z(int z) {
#pragma unroll
        for (int k = 0; k + 1 < window; ++k) down_[face][k] = down_[face][k + 1], down_[node][k] = down_[node][k + 1];
        down_[node][window - 1] = fetch(Phase::whole, Z, z + lead + reach);
        down_[face][reach + lead] = fetch(Phase::half, Z, z + lead);
        Surroundings<Eq, pml> around;
        around.fetch(planes_, place(z + lead));
#pragma unroll
        for (int c = 0; c < quad_cells; ++c) Eq::half(Site{{around, c}, *this, lead}, Z);
        if (owns(z + lead)) put(Phase::half, Z, z + lead, down_[face][reach + lead], around);
    }

    __device__ __forceinline__ void advance_row(int z) {
        // Every load comes before the first use, so that they wait on memory together.
        Surroundings<Eq, pml> around;
        around.fetch(planes_, place(z));
        set_middle(node, fetch(Phase::whole, X, z));
        set_middle(face, fetch(Phase::half, X, z));
        Quad map = mapped && owns(z) ? *reinterpret_cast<const Quad*>(planes_.map + place(z).index) : Quad{};
        advance_face_z(z);

        spread(node);
#pragma unroll
        for (int c = 0; c < quad_cells; ++c) Eq::half(Site{{around, c}, *this, 0}, X);
        spread(face);
#pragma unroll
        for (int c = 0; c < quad_cells; ++c) {
            const Site at{{around, c}, *this, 0};
            Eq::whole(at);
            map.cell[c] = planes_.map_rule.next(map.cell[c], squared_wave<Eq>(at));
        }
        if (!owns(z)) return;
        put(Phase::half, X, z, middle(face), around);
        put(Phase::whole, X, z, middle(node), around);
        put(Phase::whole, Z, z, down_[node][reach], around);
        if (mapped) store(planes_.map + place(z).index, map);
    }

    __device__ __forceinline__ void set_middle(int phase, const Quad& quad) {
#pragma unroll
        for (int c = 0; c < quad_cells; ++c) across_[phase][reach + c] = quad.cell[c];
    }

    __device__ __forceinline__ Quad middle(int phase) const {
        const float* cells = &across_[phase][reach];
        return {{cells[0], cells[1], cells[2], cells[3]}};
    }

    __device__ __forceinline__ void spread(int phase) {
#pragma unroll
        for (int c = 0; c < quad_cells; ++c) {
            across_[phase][c] = __shfl_up_sync(all_lanes, across_[phase][reach + c], 1);
            across_[phase][2 * reach + c] = __shfl_down_sync(all_lanes, across_[phase][reach + c], 1);
        }
    }

    const Planes& planes_;
    const State& out_;
    Rect strip_;
    int x_;
    float across_[2][window];  // by phase
    Quad down_[2][window] = {};
};

// The lane that finds the first tap on a cell applies them all, in order.
template <class Eq>
__device__ __forceinline__ void apply_sources(const Step<Eq>& step, int strip) {
    const int begin = step.sources.starts[strip], end = step.sources.starts[strip + 1];
    const KeyedTap* taps = step.sources.entries;
    for (int first = begin + static_cast<int>(threadIdx.x); first < end; first += warp_size) {
        if (first > begin && taps[first - 1].key == taps[first].key) continue;
        const Tap& at = taps[first].tap;
        float& cell = step.out.field(at.field)[step.in.planes.lattice.index(at.x, at.z)];
        float sum = cell;
        for (int i = first; i < end && taps[i].key == taps[first].key; ++i)
            sum += taps[i].tap.weight * step.in.batch.signal(step.step, taps[i].tap.column);
        cell = sum;
    }
}

template <class Eq, bool mapped>
__global__ __launch_bounds__(block_size, resident_blocks) void run_step(const WT_GRID_CONSTANT Step<Eq> step) {
    const Lattice& lattice = step.in.planes.lattice;
    const int turn = blockIdx.x * warps + threadIdx.y;
    if (turn >= step.strips) return;
    // Every other step runs backward, so it starts on what the last one left in cache.
    const int index = step.step % 2 == 0 ? turn : step.strips - 1 - turn;
    const int x = index % step.across * owned_columns, z = index / step.across * strip_rows;
    const Rect strip{x, z, lesser(x + owned_columns, lattice.pitch), lesser(z + strip_rows, lattice.active.z1)};
    with_pml(lattice.pml_of({x - halo, z - halo, x + owned_columns + halo, strip.z1 + halo}),
             [&](auto pml) { Marcher<Eq, decltype(pml)::value, mapped>(step, strip).run(); });
    __syncwarp();
    apply_sources(step, index);

    // The step before is complete and unchanging, so its receivers are read here and need no launch of their own.
    const int threads = step.strips * warp_size;
    for (int i = index * warp_size + threadIdx.x; step.step > 0 && i < step.in.batch.sample_count; i += threads) {
        step.in(i, step.step - 1);
    }
}

}  // namespace march

template <class Eq>
class March {
public:
    using Device = cuda::Device;
    static constexpr int state_copies = 2;  // a strip's halo must not see its neighbours' results

    explicit March(const Lattice& lattice)
        : across_(ceil_div(lattice.active.x1, march::owned_columns)),
          strips_(across_ * ceil_div(lattice.active.z1, march::strip_rows)) {}

    void set_sources(std::span<const Tap> taps) {
        sources_.fill(taps, strips_, [&](const Tap& tap, auto put) {
            put(tap.z / march::strip_rows * across_ + tap.x / march::owned_columns,
                (tap.field * march::strip_rows + tap.z % march::strip_rows) * march::owned_columns +
                    tap.x % march::owned_columns);
        });
    }

    void set_samplers(std::span<const Tap> taps) { samplers_.assign(taps); }

    void run(Planes& planes, State& spare, const Batch& batch) const {
        const auto kernel = planes.map_rule.on() ? march::run_step<Eq, true> : march::run_step<Eq, false>;
        for (int step = 0; step < batch.steps; ++step) {
            if (step > 0) mirror_all<Device, Eq>(planes);
            kernel<<<ceil_div(strips_, march::warps), dim3(warp_size, march::warps)>>>(
                {{planes, batch, samplers_.data()}, spare, step, across_, strips_, sources_.view()});
            std::swap(planes.state, spare);
        }
        check(cudaGetLastError(), "launching a step");
        Device::for_each({0, batch.steps - 1, batch.sample_count, batch.steps},
                         march::RecordSample<Eq>{planes, batch, samplers_.data()});
    }

private:
    int across_, strips_;
    TapBins<Device> sources_;
    Device::Buffer<Tap> samplers_;
};

}  // namespace wt::cuda
