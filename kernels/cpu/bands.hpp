// The CPU schedule: several steps in each pass over memory, in place.
//
// Each phase trails the one before it by the stencil's reach, so a thread sweeps down its band once while a few
// dozen rows stay in cache. A band cannot finish the rows beside its neighbours, so it narrows with each phase;
// the wedges left between bands are filled afterwards. A wide band is swept in strips, which lean left with each phase
// for the same reason, so that its rows are short enough to stay in cache. No cell is computed twice.
//
// Threads take the pieces in order and wait only for the two beside their own, so one that the system has put aside
// does not hold up the others at a barrier.
#pragma once

#include <omp.h>

#include <algorithm>
#include <atomic>
#include <bit>

#include "kernels/cpu/denormals.hpp"
#include "kernels/cpu/device.hpp"
#include "kernels/cpu/stretches.hpp"
#include "kernels/mirror.hpp"

namespace wt::cpu {

template <class Eq>
class Bands {
public:
    using Device = cpu::Device;
    static constexpr int state_copies = 1;

    explicit Bands(const Lattice& lattice) : stretches_(lattice) {}

    void meet_medium(const Planes& planes, const Rect& cells) { stretches_.update(planes, cells); }

    void run(const Planes& planes, State& /*spare*/, const Batch& batch) {
        if constexpr (has_tilted_form<Eq>) {
            if (planes.leanness == tilted_leanness) return run_as<typename Eq::Tilted>(planes, batch);
        }
        run_as<Eq>(planes, batch);
    }

private:
    template <class Form>
    void run_as(const Planes& planes, const Batch& batch) {
        plan(planes, int{phases_of<Form>.size()});
        mirror_all<Device, Eq>(planes);
        const int pieces = 2 * bands_ - 1, passes = (batch.steps + depth_ - 1) / depth_;
        std::vector<Progress> done(pieces);  // bands and wedges, from the top down
        std::atomic<int> tickets = 0;
#pragma omp parallel if (bands_ > 1)
        {
            [[maybe_unused]] const FlushDenormals flush;
            for (int ticket = 0; (ticket = tickets++) < pieces * passes;) {
                const int number = ticket / pieces, turn = ticket % pieces, step = number * depth_;
                const bool is_wedge = turn >= bands_;
                const int piece = is_wedge ? 2 * (turn - bands_) + 1 : 2 * turn;
                for (const int other : {piece - 1, piece, piece + 1}) {
                    if (other >= 0 && other < pieces)
                        done[other].wait_for(is_wedge && other != piece ? number + 1 : number);
                }
                sweep<Form>({planes, batch, step, std::min(depth_, batch.steps - step)}, piece);
                done[piece].advance();
            }
        }
    }

    // A wide stencil trails so many rows that a deep pass would leave the cache.
    static constexpr int deepest = Eq::reach == 1 ? 12 : 16 / Eq::reach, narrowest_strip = Eq::reach == 1 ? 4096 : 2048;
    static constexpr int rows_at_once = 8;  // of one phase, which find each other's neighbours in a nearer cache

    class alignas(64) Progress {
    public:
        void advance() { ++passes_, passes_.notify_all(); }
        // It soon sleeps, which frees its core for the thread that it waits for.
        void wait_for(int passes) const {
            for (int seen = 0; (seen = passes_) < passes;) passes_.wait(seen);
        }

    private:
        std::atomic<int> passes_ = 0;
    };

    struct Pass {
        const Planes& planes;
        const Batch& batch;
        int first_step, steps;
    };

    // A row or a column that moves by `slope` with each phase.
    struct Boundary {
        int start, slope;
        int at(int stage) const { return start + stage * slope; }
    };

    // The rows above and below the active cells hold nothing but the faces on and beside the edges.
    void plan(const Planes& planes, int phases) {
        const int rows_per_step = 2 * phases * Eq::reach;  // that a band loses, at both ends together
        const Rect& window = planes.window;
        top_ = std::max(planes.lattice.active.z0 - 1, window.z0);
        bottom_ = std::min(planes.lattice.active.z1 + (Eq::closure == Closure::medium ? 1 : 0), window.z1);
        const int height = bottom_ - top_;
        const bool threaded = planes.lattice.active.cut_to(window).area() > Device::cells_worth_threads;
        const int threads = threaded ? omp_get_max_threads() : 1;
        depth_ = std::clamp(height / (std::max(2 * threads, 16) * rows_per_step), 1, 2 * deepest / phases);
        lean_ = depth_ * phases / 2;
        strips_ = std::max(1, window.width() / narrowest_strip);
        // Spare bands let the other threads take over from one that the system has slowed.
        bands_ = threads == 1 ? 1 : std::clamp(height / (depth_ * rows_per_step), 1, std::max(2 * threads, 8));
    }

    // The row above a piece: bands narrow with each phase, and the wedges between them widen from nothing.
    Boundary top_of(int piece) const {
        if (piece == 0 || piece == 2 * bands_ - 1) return {piece == 0 ? top_ : bottom_, 0};
        return {top_ + (bottom_ - top_) * ((piece + 1) / 2) / bands_, piece % 2 == 0 ? Eq::reach : -Eq::reach};
    }

    template <class Form>
    void sweep(const Pass& pass, int piece) const {
        const Boundary top = top_of(piece), bottom = top_of(piece + 1);
        const int stages = int{phases_of<Form>.size()} * pass.steps;
        const int end = bottom.at(stages - 1) + (stages - 1) * Eq::reach;
        for (int strip = 0; strip < strips_; ++strip) {
            const Boundary left = side_of(strip, pass.planes.window), right = side_of(strip + 1, pass.planes.window);
            for (int front = top.start; front < end; front += rows_at_once) {
                for (int stage = 0; stage < stages; ++stage) {
                    const int first = front - stage * Eq::reach,
                              last = std::min(first + rows_at_once, bottom.at(stage));
                    for (int z = std::max(first, top.at(stage)); z < last; ++z)
                        update<Form>(pass, stage, {left.at(stage), right.at(stage), z, stretches_.of_row(z)});
                }
            }
        }
    }

    // The column at which a strip starts. It starts to the right of its place, and leans back through it.
    Boundary side_of(int strip, const Rect& window) const {
        constexpr int vector = Lattice::alignment;
        if (strip == 0 || strip == strips_) return {strip == 0 ? window.x0 : window.x1, 0};
        return {window.x0 + (window.width() / vector * strip / strips_ + lean_) * vector, -vector};
    }

    template <class Form>
    void update(const Pass& pass, int stage, const Run& run) const {
        constexpr int phases = phases_of<Form>.size();
        const Phase phase = phases_of<Form>[stage % phases];
        const int step = pass.first_step + stage / phases;
        if (uses_mirrors<Eq> && phase != Phase::half && run.z == top_) return;
        update_row_(pass.planes, phase, run, pass.batch.time(step));
        if (phase == Phase::whole) exchange(pass, step, run);
        if constexpr (uses_mirrors<Eq>) {
            for (int field = 0; field < Form::field_count; ++field) {
                if (Form::phase_of(field) == phase) reflect<Form>(pass.planes, field, run);
            }
        }
    }

    static void exchange(const Pass& pass, int step, const Run& run) {
        each_tapped(pass.planes, pass.batch.pushes, step, run, [](float& cell, float gain) { cell += gain; });
        each_tapped(pass.planes, pass.batch.samples, step, run, [](float cell, float& sample) { sample = cell; });
    }

    // Calls `use(cell, value)`.
    template <class Use>
    static void each_tapped(const Planes& planes, const TappedQuads& quads, int step, const Run& run, Use use) {
        constexpr int fields = tapped_count<Eq>;
        for (int left = run.x0; left < run.x1 && quads.has_any(run.z); left += TapWord::cells) {
            for (auto [mask, number] = quads.word_at(left, run.z); mask != 0; mask &= mask - 1, ++number) {
                const int x = left + std::countr_zero(mask) * quad_cells;
                for (int f = 0; f < fields && x < run.x1; ++f) {
                    float *cells = &MemorySite<0>{planes, x, run.z}[f],
                          *values = quads.cells_of<fields>(step, number, f);
                    for (int c = 0; c < quad_cells; ++c) use(cells[c], values[c]);
                }
            }
        }
    }

    template <class Form>
    static void reflect(const Planes& planes, int number, const Run& run) {
        const Lattice& lattice = planes.lattice;
        const int z = run.z;
        for (const Side side : {low_side, high_side}) {
            const bool is_at_edge = side == low_side ? run.x0 == 0 : run.x1 == lattice.pitch;
            for (int depth = 0; is_at_edge && depth < Eq::reach; ++depth)
                mirror<Form>(planes, X, side, number, z, depth);
        }
        // After both ends of the row, whose ghosts go with it.
        for (const Side side : {low_side, high_side}) {
            if (lattice.edges[Z][side] == Edge::absorbing || !Form::is_read_along(number, Z)) continue;
            for (int depth = 0; depth < Eq::reach; ++depth) {
                const Reflection image = reflection(lattice, Z, side, Form::stagger_of(number), depth);
                if (image.cell != z) continue;
                const Plane field{planes.state.field(number), lattice.pitch};
                std::transform(field.row(z) + run.x0, field.row(z) + run.x1, field.row(image.ghost) + run.x0,
                               [&](float value) { return image.sign * value; });
            }
        }
    }

    int top_ = 0, bottom_ = 0;
    int depth_ = 1, bands_ = 1, strips_ = 1;
    int lean_ = 1;  // vectors, by which a strip starts to the right of its place
    RowFunction<Eq> update_row_ = row_function<Eq>();
    Stretches<Eq> stretches_;
};

}  // namespace wt::cpu
