// One warp's part in the marching schedule: a single step of the pass, taken row by row down a segment of a strip.
//
// In a turn it is handed a row of each field, finishes earlier ones from those that it keeps in registers, and hands
// them on through a link in shared memory. Plain turns are unrolled in rounds, so that few rows are moved from register
// to register. A round with maps takes a loop of single turns, and one that meets a surface, a mirror or the
// PML at the top or bottom takes a slower one.
#pragma once

#include <cuda_pipeline_primitives.h>

#include "kernels/cuda/shelves.cuh"
#include "kernels/mirror.hpp"

namespace wt::cuda::march {

using Row = Quad[warp_size];

// The first warp's rows are asked for three turns ahead, so it has two links, which it uses by turns.
template <class Eq>
constexpr std::size_t shared_bytes(int steps) {
    return (steps + 1) * Lags<Eq>::link_rows * sizeof(Row);
}

template <class Eq, unsigned side_pml>
class Stage {
    using L = Lags<Eq>;
    static constexpr int gap = L::gap, round = L::lag > 4 ? 8 : 4, turns_between_looks = 16;
    static constexpr int foresight = 3, coefficients_ahead = 4;  // rows, by which they are asked for early
    // More would save moves, but the widest stencil would then wait for its instructions.
    static constexpr int unrolled_turns = Eq::reach > 2 ? 2 : round;
    static constexpr unsigned any_pml = side_pml | pml_z;

public:
    __device__ __forceinline__ Stage(const Pass& pass, const Segment& segment, const BlockNotes& notes, Row* links)
        : pass_(pass),
          segment_(segment),
          notes_(notes),
          // The shuffle tells the compiler that it is the same for the whole warp.
          step_(__shfl_sync(all_lanes, static_cast<int>(threadIdx.y), 0)),
          lane_(static_cast<int>(threadIdx.x)),
          left_(pass.strips.left_of(segment.strip)),
          x_(left_ + lane_ * quad_cells),
          is_owned_(lane_ * quad_cells >= pass.strips.halo && lane_ * quad_cells < warp_cells - pass.strips.halo &&
                    x_ < pass.planes.lattice.pitch),
          in_(&links[is_first() ? 0 : (step_ + 1) * L::link_rows][lane_]),
          in_later_(&links[(step_ + 1) * L::link_rows][lane_]) {}

    __device__ __forceinline__ void run() {
        const int steps = static_cast<int>(blockDim.y), later = steps - 1 - step_;
        const auto first_row = [&](int steps_left) {
            return greater(segment_.z0 - L::spoiled * steps_left, 0) - L::lead;
        };
        const int start = first_row(steps) - step_ * (L::lag + 1), end = segment_.z1 + L::spoiled * later + gap + 1;
        if (!is_last()) clear_link();
        // Idling has loops of its own. A turn that might be skipped would need a second copy of the rows.
        int z = start + (first_row(later + 1) - start) / round * round;
        prime(z);
        idle(z - start);
#pragma unroll 1
        for (; z < end; z += round) {
            if (z - gap == looked_from_ + turns_between_looks) look_ahead(z - gap);
            if (!is_plain(z))
                slow_round(z);
            else if (side_pml != 0 || pass_.keeps_maps)
                plain_round<1, true>(z);
            else
                plain_round<unrolled_turns, false>(z);
        }
        idle(ceil_div(segment_.z1 + gap + 1 + later * (L::lag + 1) - z + round, round) * round - round);
    }

private:
    template <unsigned Pml, bool cut>
    struct StageSite : QuadSite<Eq, Pml> {
        static constexpr bool may_be_cut = cut;
        Stage& stage;
        Phase phase;

        __device__ __forceinline__ Quad& quad(int field, int down) const {
            return stage.rows_[field][L::newest(field) + (phase == Phase::whole ? gap : 0) - down];
        }
        __device__ __forceinline__ float& operator[](int field) const { return quad(field, 0).cell[this->column]; }
        __device__ __forceinline__ float& map(int index) const { return stage.maps_[index].cell[this->column]; }
        __device__ __forceinline__ float near(int field, Axis axis, int k) const {
            return axis == Z ? quad(field, k).cell[this->column] : along_row(quad(field, 0), this->column, k);
        }
    };

    __device__ __forceinline__ static void idle(int turns) {
#pragma unroll 1
        for (int turn = 0; turn < turns; ++turn) __barrier_sync(0);
    }

    __device__ __forceinline__ const Lattice& lattice() const { return pass_.planes.lattice; }
    __device__ __forceinline__ bool is_first() const { return step_ == 0; }
    __device__ __forceinline__ bool is_last() const { return step_ == static_cast<int>(blockDim.y) - 1; }
    __device__ __forceinline__ bool owns(int z) const {
        return is_owned_ & (static_cast<unsigned>(z - segment_.z0) < static_cast<unsigned>(segment_.z1 - segment_.z0));
    }
    template <unsigned pml = any_pml>
    __device__ __forceinline__ Place<pml> place(int z) const {
        return {lattice(), x_, z};
    }

    // Of this thread's quad, in a plane as wide as the lattice.
    template <unsigned pml>
    __device__ __forceinline__ unsigned quad_in(int z) const {
        return place<pml>(z).z * pass_.quads_per_row + static_cast<unsigned>(place<pml>(z).x) / quad_cells;
    }

    // A field's row in the link before this warp and in the one after it, for a turn of the round.
    __device__ __forceinline__ Quad* incoming(int field, int turn) const {
        const bool is_later = L::slots(field) == 2 && (turn & 2) != 0;
        return (is_later ? in_later_ : in_) + (L::first_slot(field) + (turn & (L::slots(field) - 1))) * warp_size;
    }
    __device__ __forceinline__ Quad* outgoing(int field, int turn) const {
        const int slot = L::first_slot(field) + ((turn + L::wait(field)) & (L::slots(field) - 1));
        return in_later_ + (L::link_rows + slot) * warp_size;
    }

    // Above the lattice the next warp takes rows that were never handed on, and they must be numbers.
    __device__ __forceinline__ void clear_link() const {
#pragma unroll 1
        for (int slot = 0; slot < L::link_rows; ++slot) in_later_[(L::link_rows + slot) * warp_size] = Quad{};
    }

    __device__ __forceinline__ void prime(int z) {
#pragma unroll 1
        for (int turn = 0; is_first() && turn < foresight; ++turn) request<any_pml>(z + turn, turn);
        look_ahead(z - gap);
        half_.fetch_coefficients(pass_.planes, place(z));
        whole_.fetch_coefficients(pass_.planes, place(z - gap));
        shelves_.template fetch<Phase::half, any_pml, side_pml>(half_, z);
        shelves_.template fetch<Phase::whole, any_pml, side_pml>(whole_, z - gap);
    }

    // Each lane looks at one of the rows from this one on.
    __device__ __forceinline__ void look_ahead(int first) {
        const int z = first + lane_;
        const unsigned note = notes_.of_row[z - segment_.z0 + BlockNotes::margin];
        pushes_ = samples_ = {};
        if ((note & has_taps) != 0 && z >= 0 && z < lattice().rows) {
            pushes_ = pass_.batch.pushes.word_at(left_, z);
            if (z >= segment_.z0 && z < segment_.z1) samples_ = pass_.batch.samples.word_at(left_, z);
            if (pushes_.mask != 0) {
                prefetch_gains<Eq>(pass_.batch, pushes_.first);
                prefetch_gains<Eq>(pass_.batch, pushes_.first + __popc(pushes_.mask) - 1);
            }
        }
        const bool is_slow = (note & has_cuts) != 0 || z < lattice().core.z0 || z >= lattice().core.z1 - 1;
        cut_rows_ = __ballot_sync(all_lanes, (note & has_cuts) != 0);
        slow_rows_ = __ballot_sync(all_lanes, is_slow || meets_mirror(X));
        changed_rows_ = __ballot_sync(all_lanes, (note & has_changed) != 0);
        tapped_rows_ = __ballot_sync(all_lanes, (pushes_.mask | samples_.mask) != 0);
        looked_from_ = first;
    }

    // Each lane has a cache line of one coefficient to bring nearer, some rows ahead of the first warp.
    __device__ __forceinline__ Plane line_to_prefetch() const {
        constexpr int lines = warp_cells / warp_size + 1;
        unsigned rest = pass_.varying;
        for (int skipped = lane_ / lines; skipped > 0; --skipped) rest &= rest - 1;
        if (rest == 0) return {};
        const Plane& plane = pass_.planes.coefficients[__ffs(rest) - 1];
        const int x = lesser(lane_ % lines * warp_size, warp_cells - 1);
        return {plane.data + within(left_ + x, 0, lattice().pitch - 1), plane.pitch};
    }

    __device__ __forceinline__ bool meets_mirror(Axis axis) const {
        return uses_mirrors<Eq> && (axis == Z || side_pml != 0) && has_mirror(lattice(), axis);
    }
    __device__ __forceinline__ bool is_plain(int z) const {
        // A mirror is made as the newest rows reach it, ahead of either phase.
        const bool is_above_bottom = !uses_mirrors<Eq> || z + round + L::lead <= lattice().core.z1;
        return (slow_rows_ & (bit(gap + round) - 1)) == 0 && is_above_bottom;
    }

    template <int unrolled, bool may_map>
    __device__ __forceinline__ void plain_round(int z) {
#pragma unroll 1
        for (int first = 0; first < round; first += unrolled) {
#pragma unroll
            for (int i = 0; i < unrolled; ++i) take_turn<side_pml, may_map>(z + first + i, first + i, i);
            pass_rows(unrolled);
        }
    }

    __device__ __forceinline__ void slow_round(int z) {
        shelves_.template fetch<Phase::half, any_pml, pml_z>(half_, z);
        shelves_.template fetch<Phase::whole, any_pml, pml_z>(whole_, z - gap);
#pragma unroll 1
        for (int turn = 0; turn < round; ++turn) {
            take_turn<any_pml, true>(z + turn, turn, 0);
            pass_rows(1);
        }
    }

    __device__ __forceinline__ void pass_rows(int rows) {
        cut_rows_ >>= rows, slow_rows_ >>= rows, changed_rows_ >>= rows, tapped_rows_ >>= rows;
    }

    // `z` is the row of the half step, and `mark` the bit of that of the whole one in the masks of rows.
    template <unsigned pml, bool may_map>
    __device__ __forceinline__ void take_turn(int z, int turn, int mark) {
        __pipeline_wait_prior(foresight - 1);
        __barrier_sync(0);
        take_in<pml>(z, turn);
        const bool is_mapped = may_map && pass_.keeps_maps && owns(z - gap);
        if (is_mapped) fetch_maps(z - gap);
        if (is_first()) {
            request<pml>(z + foresight, turn + foresight);
            if (line_.data != nullptr && (changed_rows_ & bit(mark + gap + coefficients_ahead)) != 0)
                prefetch(line_.data + std::size_t{quad_cells} * (within(z + coefficients_ahead, 0, lattice().rows - 1) *
                                                                 pass_.quads_per_row));
        }
        update<Phase::half, pml>(half_, z, mark + gap);
        update<Phase::whole, pml>(whole_, z - gap, mark);
        if (is_mapped) keep_maps(z - gap);
        if ((tapped_rows_ & bit(mark)) != 0) exchange(z - gap);
        // Both at once, since a phase that waits for its own loads would also wait for any that the other had just
        // made.
        fetch_next<Phase::half, pml>(half_, z, mark + gap);
        fetch_next<Phase::whole, pml>(whole_, z - gap, mark);
        is_last() ? write_back(z) : hand_on(turn);
    }

    template <unsigned pml>
    __device__ __forceinline__ void request(int z, int turn) const {
#pragma unroll
        for (int f = 0; f < Eq::field_count; ++f) {
            if (is_carried<Eq>(f))
                __pipeline_memcpy_async(incoming(f, turn), pass_.fields_in[f] + quad_in<pml>(z + L::newest(f)),
                                        sizeof(Quad));
        }
        __pipeline_commit();
    }

    template <unsigned pml>
    __device__ __forceinline__ void take_in(int z, int turn) {
#pragma unroll
        for (int f = 0; f < Eq::field_count; ++f) {
#pragma unroll
            for (int age = L::lag; age > 0; --age) rows_[f][age] = rows_[f][age - 1];
            if (!is_carried<Eq>(f)) continue;
            rows_[f][0] = *incoming(f, turn);
            if constexpr (uses_mirrors<Eq> && pml == (pml_x | pml_z)) {
                if (Eq::is_read_along(f, X) && meets_mirror(X)) mirror_columns(f, incoming(f, turn) - lane_);
            }
            if constexpr (uses_mirrors<Eq> && (pml & pml_z) != 0) {
                if (is_behind_mirror(f, z + L::newest(f))) rows_[f][0] = {};
            }
        }
    }

    // Such rows start each step at zero. Stepped on, and only partly mirrored, they would grow until they overflowed.
    __device__ __forceinline__ bool is_behind_mirror(int field, int z) const {
        const int on_edge = Eq::stagger_of(field) == Stagger::face && Eq::is_read_along(field, Z) ? 1 : 0;
        return (z < lattice().model.z0 - on_edge && is_mirror(lattice(), Z, low_side)) ||
               (z >= lattice().model.z1 && is_mirror(lattice(), Z, high_side));
    }

    // The ghosts beside a mirror are then stepped as any other cells, which mirrors the half step too.
    __device__ __forceinline__ void mirror_columns(int field, const Quad* row) {
#pragma unroll
        for (int c = 0; c < quad_cells; ++c) {
            const Reflection image = image_at(lattice(), X, Eq::stagger_of(field), x_ + c);
            rows_[field][0].cell[c] =
                image.sign * reinterpret_cast<const float*>(row)[within(image.cell - left_, 0, warp_cells - 1)];
        }
    }

    // Makes the ghosts of the fields that a phase is about to read, as their newest rows reach a mirror.
    template <Phase phase>
    __device__ __forceinline__ void mirror_rows(int z) {
#pragma unroll
        for (int f = 0; f < Eq::field_count; ++f) {
            if (Eq::phase_of(f) == phase || !Eq::is_read_along(f, Z)) continue;
            const int newest = z + (phase == Phase::whole ? gap : 0) + L::newest(f);
#pragma unroll
            for (int depth = 0; depth < Eq::reach; ++depth) {
                const int age = 2 * depth + (Eq::stagger_of(f) == Stagger::face ? 2 : 1);
                if (age > L::kept(f)) continue;
                const Reflection top = reflection(lattice(), Z, low_side, Eq::stagger_of(f), depth),
                                 bottom = reflection(lattice(), Z, high_side, Eq::stagger_of(f), depth);
                if (newest == top.cell && is_mirror(lattice(), Z, low_side)) rows_[f][age] = rows_[f][0] * top.sign;
                if (newest == bottom.ghost && is_mirror(lattice(), Z, high_side))
                    rows_[f][0] = rows_[f][age] * bottom.sign;
            }
        }
    }

    __device__ __forceinline__ void hand_on(int turn) const {
#pragma unroll
        for (int f = 0; f < Eq::field_count; ++f) {
            if (is_carried<Eq>(f)) *outgoing(f, turn) = rows_[f][L::kept(f)];
        }
    }

    __device__ __forceinline__ void write_back(int z) const {
#pragma unroll
        for (int f = 0; f < Eq::field_count; ++f) {
            const bool is_half = Eq::phase_of(f) == Phase::half;
            const int row = is_half ? z : z - gap;
            if (is_carried<Eq>(f) && owns(row))
                store(pass_.fields_out[f][quad_in<0>(row)].cell, rows_[f][is_half ? 0 : L::kept(f)]);
        }
    }

    template <Phase phase, unsigned pml>
    __device__ __forceinline__ void update(Surroundings<Eq>& around, int z, int mark) {
        constexpr bool is_slow = (pml & pml_z) != 0;
        if constexpr (is_slow && uses_mirrors<Eq>) {
            if (meets_mirror(Z)) mirror_rows<phase>(z);
        }
        around.fetch_profiles(pass_.planes, Place<pml>(lattice(), is_slow ? anew(x_) : x_, z));
        if (is_slow && has_cut_links<Eq> && (cut_rows_ & bit(mark)) != 0) {
            if constexpr (is_slow && has_cut_links<Eq>) {
                around.fetch_coefficient(pass_.planes, Place<pml>(lattice(), anew(x_), z), Eq::cuts);
                each_cell<phase, pml, true>(around);
            }
        } else {
            each_cell<phase, pml, false>(around);
        }
        shelves_.template keep<phase, pml>(around, z, !is_last() | owns(z));
    }

    template <Phase phase, unsigned pml>
    __device__ __forceinline__ void fetch_next(Surroundings<Eq>& around, int z, int mark) {
        if ((changed_rows_ & bit(mark + 1)) != 0)
            around.fetch_varying(pass_.planes, quad_in<pml>(z + 1), pass_.varying);
        shelves_.template fetch<phase, pml>(around, z + 1);
    }

    template <Phase phase, unsigned pml, bool cut>
    __device__ __forceinline__ void each_cell(Surroundings<Eq>& around) {
#pragma unroll
        for (int c = 0; c < quad_cells; ++c) step_cell<Eq, phase>(StageSite<pml, cut>{{around, c}, *this, phase});
    }

    __device__ __forceinline__ TapWord of_row(const TapWord& looked, int z) const {
        return {__shfl_sync(all_lanes, looked.mask, z - looked_from_),
                __shfl_sync(all_lanes, looked.first, z - looked_from_)};
    }

    __device__ __forceinline__ void exchange(int z) {
        const TapWord pushes = of_row(pushes_, z), samples = of_row(samples_, z);
        const QuadTaps taps{pushes.has(lane_) ? pushes.number_of(lane_) : -1,
                            samples.has(lane_) && is_owned_ ? samples.number_of(lane_) : -1};
        taps.exchange<Eq>(pass_.batch, step_, [&](int field) -> Quad& { return rows_[field][L::kept(field)]; });
    }

    // The maps of a row are asked for before its turn's arithmetic, and used after it.
    __device__ __forceinline__ void fetch_maps(int z) {
#pragma unroll
        for (int i = 0; i < map_count<Eq>; ++i) maps_[i] = load_fresh(pass_.planes.map_plane(i) + place<0>(z).index);
    }

    __device__ __forceinline__ void keep_maps(int z) {
#pragma unroll
        for (int c = 0; c < quad_cells; ++c) {
            update_maps<Eq>(StageSite<0, false>{{whole_, c}, *this, Phase::whole}, pass_.planes.map_rule,
                            pass_.batch.time(step_));
        }
#pragma unroll
        for (int i = 0; i < map_count<Eq>; ++i) store(pass_.planes.map_plane(i) + place<0>(z).index, maps_[i]);
    }

    const Pass& pass_;
    Segment segment_;
    const BlockNotes& notes_;
    int step_, lane_, left_, x_;
    bool is_owned_;
    Quad *in_, *in_later_;  // this lane's part of the link before it; they differ only for the first warp
    Shelves<Eq, side_pml> shelves_{pass_, step_, x_};
    Plane line_ = line_to_prefetch();
    Quad rows_[Eq::field_count][L::lag + 1]{};  // by age
    Surroundings<Eq> half_, whole_;
    // Each has a bit for a row, from that of the whole step on.
    unsigned cut_rows_ = 0, slow_rows_ = 0, changed_rows_ = 0, tapped_rows_ = 0;
    int looked_from_ = 0;
    TapWord pushes_, samples_;  // of the row that this lane looked at
    Quad maps_[map_count<Eq>];
};

}  // namespace wt::cuda::march
