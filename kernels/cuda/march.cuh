// The GPU schedule for large grids: a pipeline of steps that marches down a strip, with a warp for each (stage.cuh).
//
// The fields cross memory once in a pass, and the loop holds one step's code however long the pass is. Each step spoils
// a ring of cells, which the halo allows for. Coefficients are read only in the rows where they change.
#pragma once

#include <utility>

#include "kernels/cuda/schedule.cuh"
#include "kernels/cuda/stage.cuh"

namespace wt::cuda::march {

// As measured on an H100.
template <class Eq>
struct Shape {
    static constexpr int held = Lags<Eq>::lag * Eq::field_count;  // rows on their way through each step
    static constexpr bool fits_registers = held <= 50;
    static constexpr int steps = held <= 9 ? 8 : held <= 32 ? 4 : 3;
    // These leave each thread 128, 168 or 255 registers.
    static constexpr int warps_at_once = held <= 9 ? 16 : Eq::coefficient_count <= 5 ? 12 : 8;
};

// As many as let two blocks share a multiprocessor, but two at least.
template <class Eq>
int steps_within(std::size_t bytes) {
    int steps = Shape<Eq>::steps;
    while (steps > 2 && 2 * (shared_bytes<Eq>(steps) + sizeof(BlockNotes) + reserved_shared_bytes) > bytes) --steps;
    return steps;
}

template <class Eq>
__global__ __launch_bounds__(Shape<Eq>::warps_at_once* warp_size, 1) void run_pass(const WT_GRID_CONSTANT Pass pass) {
    extern __shared__ Row links[];
    const Segment segment = pass.segments[blockIdx.x];
    __shared__ BlockNotes notes;
    follow_last_launch();
    notes.read(pass, segment);
    __syncthreads();
    pass.strips.meets_side(pass.planes.lattice, segment.strip) ? Stage<Eq, pml_x>(pass, segment, notes, links).run()
                                                               : Stage<Eq, 0>(pass, segment, notes, links).run();
}

template <class Eq>
struct NoteRow {
    Planes planes;
    Strips strips;
    std::uint8_t* notes;

    __device__ void operator()(int strip, int z) const {
        const int left = greater(strips.left_of(strip), 0),
                  right = lesser(strips.left_of(strip) + strips.width, planes.lattice.pitch);
        unsigned note = 0;
        for (int x = left; x < right; x += quad_cells) {
            for (int i = 0; i < Eq::coefficient_count && (note & has_changed) == 0; ++i) {
                const Plane& plane = planes.coefficients[i];
                if (load(plane.row(z) + x) != load(plane.row(greater(z - 1, 0)) + x)) note |= has_changed;
            }
            if constexpr (has_cut_links<Eq>)
                note |= load(planes.coefficients[Eq::cuts].row(z) + x) != Quad{} ? has_cuts : 0;
        }
        notes[strip * planes.lattice.rows + z] = note;
    }
};

// The segments of one form of the equations.
template <class Eq>
class March final : public Passes {
public:
    March(const Lattice& lattice, std::size_t shared_memory)
        : steps_(steps_within<Eq>(shared_memory)),
          strips_{warp_cells, ceil_div(Lags<Eq>::spoiled * steps_, quad_cells) * quad_cells,
                  (Lags<Eq>::lag + 1) * steps_} {
        const int resident = make_room(run_pass<Eq>, steps_ * warp_size, shared_bytes<Eq>(steps_));
        const Segments segments = segments_of(lattice, strips_, resident);
        rings_.resize(static_cast<std::size_t>(segments.in_pml) * (steps_ - 1) * ring_floats<Eq>);
        segments_.assign(segments.all);
        blocks_ = static_cast<int>(segments.all.size());
        notes_.resize(static_cast<std::size_t>(strips_.across(lattice)) * lattice.rows);
    }

    void meet_medium(const Planes& planes, const Rect& cells) override {
        const int rows = lesser(cells.z1 + 1, planes.lattice.rows);
        Device::for_each({0, cells.z0, strips_.across(planes.lattice), rows},
                         NoteRow<Eq>{planes, strips_, notes_.data()});
    }

    void run(Planes& planes, State& spare, const Batch& batch) const override {
        unsigned varying = 0;
        for (int i = 0; i < Eq::coefficient_count; ++i)
            varying |= planes.coefficients[i].pitch != 0 && !is_cuts<Eq>(i) ? bit(i) : 0;
        for (int step = 0; step < batch.steps; step += steps_) {
            const int steps = lesser(steps_, batch.steps - step);
            Pass pass{planes,        spare,   batch.part(step, steps), strips_, segments_.data(), notes_.data(),
                      rings_.data(), varying, planes.map_rule.on()};
            for (int f = 0; f < Eq::field_count; ++f) {
                pass.fields_in[f] = reinterpret_cast<const Quad*>(planes.state.field(f));
                pass.fields_out[f] = reinterpret_cast<Quad*>(spare.field(f));
            }
            pass.quads_per_row = planes.lattice.pitch / quad_cells;
            launch_early(run_pass<Eq>, blocks_, dim3(warp_size, steps), shared_bytes<Eq>(steps), pass);
            std::swap(planes.state, spare);
        }
    }

private:
    int steps_, blocks_ = 0;
    Strips strips_;
    Device::Buffer<Segment> segments_;
    Device::Buffer<std::uint8_t> notes_;
    Device::Buffer<float> rings_;
};

}  // namespace wt::cuda::march
