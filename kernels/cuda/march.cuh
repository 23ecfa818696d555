// The GPU schedule for stencils that reach two cells: a pipeline of steps that marches down a strip of the grid.
//
// Each warp of a block takes one step of the pass. In a turn it is handed a row, finishes an earlier one from the few
// that it keeps in registers, and hands that on through shared memory. So the fields cross memory once in a pass, and
// the loop holds one step's code however long the pass is. Each step spoils a ring of cells, which the halo allows for.
#pragma once

#include <cuda_pipeline_primitives.h>

#include <algorithm>
#include <span>
#include <string_view>
#include <utility>

#include "kernels/cpu/system.hpp"
#include "kernels/cuda/exchange.cuh"
#include "kernels/cuda/quad.cuh"
#include "kernels/cuda/strips.hpp"

namespace wt::cuda {
namespace march {

template <class Eq>
struct Shape {
    static constexpr int spoiled = 2 * Eq::reach - 1;  // cells, by each step
    static constexpr int window = 2 * Eq::reach + 1;   // rows that a warp holds, and by which the next one trails it
    static constexpr int steps = Eq::field_count <= 3 ? 8 : 4;
    static constexpr int warps_at_once = Eq::field_count <= 3 ? 20 : Eq::field_count <= 5 ? 12 : 8;  // for registers

    static constexpr Strips strips{warp_cells, ceil_div(spoiled* steps, quad_cells) * quad_cells,
                                   (spoiled + window) * steps * 3 / 4};
};

// A row of each field, on its way to a warp. The half-step fields are `reach` rows behind the others.
template <class Eq>
using Packet = Quad[Eq::field_count][warp_size];

// The PML's memories go from warp to warp through a ring of rows in global memory, since few blocks have any.
constexpr int ring_rows = 8;
template <class Eq>
using Ring = Quad[ring_rows][Eq::memory_count][warp_size];

struct Pass {
    Planes planes;
    State out;
    Batch batch;
    int first_step;
    BinnedTaps sources, samplers;  // a bin for each row of each strip, keyed by cell
    Strips strips;
    const Segment* segments;
    float* rings;
    bool keeps_maps;
};

// One thread's part in one step.
template <class Eq, unsigned pml>
class Stage {
    static constexpr int reach = Eq::reach, window = Shape<Eq>::window, spoiled = Shape<Eq>::spoiled;
    static_assert(window < ring_rows);

public:
    __device__ __forceinline__ Stage(const Pass& pass, const Segment& segment, Packet<Eq>* packets)
        : pass_(pass),
          segment_(segment),
          packets_(packets),
          // The shuffle tells the compiler that it is the same for the whole warp.
          step_(__shfl_sync(all_lanes, static_cast<int>(threadIdx.y), 0)),
          lane_(static_cast<int>(threadIdx.x)),
          x_(pass.strips.left_of(segment.strip) + lane_ * quad_cells),
          is_owned_(lane_ * quad_cells >= pass.strips.halo && lane_ * quad_cells < warp_cells - pass.strips.halo &&
                    x_ < pass.planes.lattice.pitch) {}

    __device__ __forceinline__ void run() {
        const int steps = static_cast<int>(blockDim.y), later = steps - 1 - step_;
        const int first = segment_.z0 - spoiled * (later + 1);
        const int end = segment_.z1 + spoiled * later + 2 * reach + (later > 0 ? 1 : 0);
        // Idling has loops of its own. A turn that might be skipped would need a second copy of the rows.
        idle((spoiled + window) * step_);
        if (step_ == 0) request(first);
        ahead_.fetch_coefficients(pass_.planes, place(first - reach));
        behind_.fetch_coefficients(pass_.planes, place(first - 2 * reach));
#pragma unroll 1
        for (int row = first; row < end; ++row) {
            if (((row - first) & (warp_size / 2 - 1)) == 0) look_ahead(row - 2 * reach);
            __pipeline_wait_prior(0);
            __barrier_sync(0);
            if (step_ == 0 && row + 1 < end) request(row + 1);
            take_turn(row);
        }
        idle(segment_.z1 + 2 * reach + window * later - end);
    }

private:
    template <bool cut>
    struct Site : QuadSite<Eq, pml> {
        static constexpr bool may_be_cut = cut;
        Stage& stage;
        Phase phase;

        // A phase writes the newest row of the half step, or the oldest of the whole one, and reads around the middle.
        __device__ __forceinline__ Quad& quad(int field, int down) const {
            const int row = Eq::phase_of(field) != phase ? reach + down : phase == Phase::half ? window - 1 : 0;
            return stage.rows_[field][row];
        }
        __device__ __forceinline__ float& operator[](int field) const { return quad(field, 0).cell[this->column]; }
        __device__ __forceinline__ float& map(int index) const { return stage.maps_[index].cell[this->column]; }
        __device__ __forceinline__ float near(int field, Axis axis, int k) const {
            if (axis == Z) return quad(field, k).cell[this->column];
            const int c = this->column + k;
            const float value = quad(field, 0).cell[(c + quad_cells) % quad_cells];
            if (c < 0) return __shfl_up_sync(all_lanes, value, 1);
            return c >= quad_cells ? __shfl_down_sync(all_lanes, value, 1) : value;
        }
    };

    __device__ __forceinline__ static void idle(int turns) {
#pragma unroll 1
        for (int turn = 0; turn < turns; ++turn) __barrier_sync(0);
    }

    __device__ __forceinline__ bool is_last() const { return step_ == static_cast<int>(blockDim.y) - 1; }
    __device__ __forceinline__ bool owns(int z) const { return is_owned_ && z >= segment_.z0 && z < segment_.z1; }
    __device__ __forceinline__ Place<pml> place(int z) const { return {pass_.planes.lattice, x_, z}; }
    // Two packets take turns between each warp and the next.
    __device__ __forceinline__ Packet<Eq>& packet(int step, int row) const { return packets_[2 * step + (row & 1)]; }

    // For the first warp's next turn.
    __device__ __forceinline__ void request(int row) const {
#pragma unroll
        for (int f = 0; f < Eq::field_count; ++f) {
            const Place<pml> at = place(Eq::phase_of(f) == Phase::half ? row - reach : row);
            __pipeline_memcpy_async(&packet(0, row)[f][lane_], pass_.planes.state.field(f) + at.index, sizeof(Quad));
        }
        __pipeline_commit();
    }

    // Each lane looks at one of the rows from this one on.
    __device__ __forceinline__ void look_ahead(int first) {
        const Lattice& lattice = pass_.planes.lattice;
        const int z = within(first + lane_, 0, lattice.rows - 1), left = pass_.strips.left_of(segment_.strip);
        const RunKind* runs = pass_.planes.runs_of(z);
        bool is_cut = false;
#pragma unroll
        for (int x = 0; x <= warp_cells; x += Lattice::alignment)
            is_cut |= runs[within(left + x, 0, lattice.pitch - 1) / Lattice::alignment] == RunKind::cut;
        cut_rows_ = __ballot_sync(all_lanes, is_cut);
        tapped_rows_ = __ballot_sync(all_lanes, !taps(pass_.sources, z).empty() | !taps(pass_.samplers, z).empty());
    }
    __device__ __forceinline__ TapRange taps(const BinnedTaps& all, int z) const {
        return taps_in(all, segment_.strip * pass_.planes.lattice.rows + z);
    }

    __device__ __forceinline__ void take_turn(int row) {
        const int z = row - 2 * reach;
        take_in(packet(step_, row));
        update<Phase::half>(ahead_, row - reach, (cut_rows_ & bit(reach)) != 0);
        update<Phase::whole>(behind_, z, (cut_rows_ & 1) != 0);
        if (pass_.keeps_maps && owns(z)) keep_maps(z);
        Packet<Eq>& out = packet(step_ + 1, z);
#pragma unroll
        for (int f = 0; f < Eq::field_count; ++f) out[f][lane_] = rows_[f][0];
        if ((tapped_rows_ & 1) != 0) exchange(out, z);
        if (is_last()) write_back(out, z);
        cut_rows_ >>= 1, tapped_rows_ >>= 1;
    }

    __device__ __forceinline__ void take_in(const Packet<Eq>& in) {
#pragma unroll
        for (int f = 0; f < Eq::field_count; ++f) {
#pragma unroll
            for (int r = 0; r + 1 < window; ++r) rows_[f][r] = rows_[f][r + 1];
            rows_[f][window - 1] = in[f][lane_];
        }
    }

    // Where a quad's memories wait for a step.
    __device__ __forceinline__ State memories(int step, const Place<pml>& at, int z) const {
        const int rings = static_cast<int>(blockDim.y) - 1;
        const State& state = step == 0 ? pass_.planes.state : pass_.out;
        if (step == 0 || step > rings)
            return {.memories = state.memories + pass_.planes.lattice.pml_index(at.x, at.z),
                    .memory_stride = state.memory_stride};
        Ring<Eq>& ring = reinterpret_cast<Ring<Eq>*>(pass_.rings)[blockIdx.x * rings + step - 1];
        return {.memories = ring[z & (ring_rows - 1)][0][lane_].cell, .memory_stride = warp_cells};
    }

    template <Phase phase>
    __device__ __forceinline__ void update(Surroundings<Eq, pml>& around, int z, bool is_cut) {
        const Place<pml> at(pass_.planes.lattice, pml != 0 ? anew(x_) : x_, z);
        const bool has[] = {at.has_memory(pass_.planes.lattice, X), at.has_memory(pass_.planes.lattice, Z)};
        const auto uses = [&](int i) { return Eq::phase_of_memory(i) == phase && has[axis_of_memory(i)]; };
        const State before = memories(step_, at, z);
#pragma unroll
        for (int i = 0; i < Eq::memory_count; ++i)
            around.memories[i] = uses(i) ? *reinterpret_cast<const Quad*>(before.memory(i)) : Quad{};
        around.fetch_profiles(pass_.planes, at);
        if (is_cut) {
            around.fetch_coefficient(pass_.planes, Place<pml>(pass_.planes.lattice, anew(x_), z), Eq::cuts);
            each_cell<phase, true>(around);
        } else {
            each_cell<phase, false>(around);
        }
        around.fetch_coefficients(pass_.planes, place(z + 1));  // they have a whole turn to come
        const State after = memories(step_ + 1, at, z);
        const bool is_wanted = !is_last() || owns(z);
#pragma unroll
        for (int i = 0; i < Eq::memory_count; ++i) {
            if (uses(i) && is_wanted) store(after.memory(i), around.memories[i]);
        }
    }

    template <Phase phase, bool cut>
    __device__ __forceinline__ void each_cell(Surroundings<Eq, pml>& around) {
#pragma unroll
        for (int c = 0; c < quad_cells; ++c) step_cell<Eq, phase>(Site<cut>{{around, c}, *this, phase});
    }

    __device__ __forceinline__ void keep_maps(int z) {
        const auto map = [&](int i) { return pass_.planes.map_plane(i) + place(z).index; };
#pragma unroll
        for (int i = 0; i < map_count<Eq>; ++i) maps_[i] = *reinterpret_cast<const Quad*>(map(i));
#pragma unroll
        for (int c = 0; c < quad_cells; ++c) {
            update_maps<Eq>(Site<false>{{behind_, c}, *this, Phase::whole}, pass_.planes.map_rule,
                            pass_.batch.time(pass_.first_step + step_));
        }
#pragma unroll
        for (int i = 0; i < map_count<Eq>; ++i) store(map(i), maps_[i]);
    }

    __device__ __forceinline__ void exchange(Packet<Eq>& out, int z) const {
        if (z != place(z).z) return;
        const Exchange<warp_size> warp{pass_.batch, pass_.first_step + step_, lane_};
        const int left = x_ - lane_ * quad_cells;
        const auto cell = [&](const Tap& tap) -> float& {
            return reinterpret_cast<float*>(out[tap.field])[tap.x - left];
        };
        __syncwarp();
        warp.drive(pass_.sources.entries, taps(pass_.sources, z), cell);
        __syncwarp();
        if (z >= segment_.z0 && z < segment_.z1) warp.sample(pass_.samplers.entries, taps(pass_.samplers, z), cell);
    }

    __device__ __forceinline__ void write_back(const Packet<Eq>& out, int z) const {
#pragma unroll
        for (int f = 0; f < Eq::field_count; ++f) {
            const bool is_half = Eq::phase_of(f) == Phase::half;
            const int row = is_half ? z + reach : z;
            if (owns(row)) store(pass_.out.field(f) + place(row).index, is_half ? rows_[f][window - 1] : out[f][lane_]);
        }
    }

    const Pass& pass_;
    Segment segment_;
    Packet<Eq>* packets_;
    int step_, lane_, x_;
    bool is_owned_;
    Quad rows_[Eq::field_count][window]{};     // from the oldest
    Surroundings<Eq, pml> ahead_, behind_;     // of the rows of the half step and of the whole one
    unsigned cut_rows_ = 0, tapped_rows_ = 0;  // a bit for each, from the row of the whole step on
    Quad maps_[map_count<Eq>];
};

template <class Eq>
__global__ __launch_bounds__(Shape<Eq>::warps_at_once* warp_size, 1) void run_pass(const WT_GRID_CONSTANT Pass pass) {
    extern __shared__ Quad shared[];
    const Segment segment = pass.segments[blockIdx.x];
    with_pml(segment.pml, [&](auto pml) {
        Stage<Eq, decltype(pml)::value>(pass, segment, reinterpret_cast<Packet<Eq>*>(shared)).run();
    });
}

// On a small grid there are too few rows to fill the pipelines of a whole card, and sweeps stay in its cache.
inline bool pays(const Lattice& lattice) {
    constexpr std::size_t fewest_cells = 1'200'000;
    const std::string_view wanted = cpu::from_environment("WAVETANK_SCHEDULE");
    return wanted.empty() ? lattice.whole().area() >= fewest_cells : wanted == "march";
}

// The segments of one form of the equations, and the taps in their rows.
template <class Eq>
class March {
    static constexpr int most_steps = Shape<Eq>::steps;
    static constexpr Strips strips = Shape<Eq>::strips;

public:
    explicit March(const Lattice& lattice) : rows_(lattice.rows), across_(strips.across(lattice)) {}

    void set_sources(std::span<const Tap> taps) { fill(sources_, taps, strips.halo); }
    void set_samplers(std::span<const Tap> taps) { fill(samplers_, taps, 0); }

    void run(Planes& planes, State& spare, const Batch& batch) {
        if (blocks_ == 0) plan(planes.lattice);
        for (int step = 0; step < batch.steps; step += most_steps) {
            const int steps = lesser(most_steps, batch.steps - step);
            run_pass<Eq><<<blocks_, dim3(warp_size, steps), shared_bytes(steps)>>>(
                {planes, spare, batch, step, sources_.view(), samplers_.view(), strips, segments_.data(), rings_.data(),
                 planes.map_rule.on()});
            std::swap(planes.state, spare);
        }
        check(cudaGetLastError(), "launching a pass");
    }

private:
    static std::size_t shared_bytes(int steps) { return 2 * (steps + 1) * sizeof(Packet<Eq>); }

    void plan(const Lattice& lattice) {
        const std::vector<Segment> segments = segments_of(
            lattice, strips, resident_blocks(run_pass<Eq>, most_steps * warp_size, shared_bytes(most_steps)));
        const auto in_pml = std::ranges::count_if(segments, [](const Segment& segment) { return segment.pml != 0; });
        rings_.resize(in_pml * (most_steps - 1) * sizeof(Ring<Eq>) / sizeof(float));
        segments_.assign(segments);
        blocks_ = static_cast<int>(segments.size());
    }

    // Gives each tap to the strips that own a column within `margin` of it.
    void fill(TapBins<Device>& bins, std::span<const Tap> taps, int margin) const {
        bins.fill(taps, across_ * rows_, [&](const Tap& tap, auto put) {
            const int last = lesser((tap.x + margin) / strips.owned(), across_ - 1);
            for (int strip = (tap.x - margin) / strips.owned(); strip <= last; ++strip)
                put(strip * rows_ + tap.z, tap.field * warp_cells + tap.x - strips.left_of(strip));
        });
    }

    int rows_, across_, blocks_ = 0;
    TapBins<Device> sources_, samplers_;
    Device::Buffer<Segment> segments_;
    Device::Buffer<float> rings_;
};

}  // namespace march
}  // namespace wt::cuda
