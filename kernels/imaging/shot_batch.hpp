// What a step of a pass does to a batch of shots, wherever their arrays are. A *slot* is a shot's place in the batch.
#pragma once

#include "kernels/imaging/propagator.hpp"
#include "kernels/imaging/scalar_wave.hpp"

namespace wt {

// A sparse matrix for each shot of the survey, all with the same number of rows.
struct SparseRows {
    struct Row {
        int target, first, end;
    };
    struct Entry {
        int from;
        float weight;
    };
    const Row* rows = nullptr;
    const Entry* entries = nullptr;
    int count = 0;

    WT_CELL Row row(int shot, int number) const { return rows[static_cast<std::ptrdiff_t>(shot) * count + number]; }
    WT_CELL float sum(Row row, const float* values) const {
        float total = 0;
        for (int i = row.first; i < row.end; ++i) total = mad(entries[i].weight, values[entries[i].from], total);
        return total;
    }
};

// A ghost cell beyond a free or rigid edge.
struct MirrorCell {
    int ghost, original;
    float sign;
};

struct ShotBatch {
    Lattice lattice;
    Pass pass;
    int first_shot, steps, stride, receivers;
    std::ptrdiff_t plane, snapshots_each;

    const float *stiffness, *wavelet, *weights;
    Absorption across, down;
    SparseRows driven, heard;
    const MirrorCell* mirrors;
    int mirror_count;

    // For each slot, but that `observed` is for each shot.
    float *fields, *snapshots, *sums, *traces, *observed;
    double* misfits;

    WT_CELL ScalarWave wave(int slot, int step) const {
        const std::ptrdiff_t now = step % 2 * plane, next = plane - now;
        const ScalarWave first{fields + now,
                               fields + next,
                               fields + 2 * (plane + now),
                               fields + 2 * (plane + next),
                               stiffness,
                               across,
                               down,
                               lattice.pitch,
                               plane};
        return first.of_slot(slot);
    }
    // The step of a forward pass that a step of this one stands for.
    WT_CELL int time(int step) const { return pass == Pass::correlate ? steps - 1 - step : step; }
    WT_CELL float* snapshot(int slot, int step) const {
        return snapshots + (slot * snapshots_each + time(step) / stride) * plane;
    }
    WT_CELL std::ptrdiff_t row_of(int shot, int step) const {
        return (static_cast<std::ptrdiff_t>(shot) * steps + time(step)) * receivers;
    }
};

// These are called with a slot and a place. The first three have a place in the lattice.
struct BeforeStep {
    ShotBatch batch;
    int step;

    WT_CELL void operator()(int slot, int x, int z) const {
        const ScalarWave wave = batch.wave(slot, step);
        const std::ptrdiff_t i = batch.lattice.index(x, z);
        batch.snapshot(slot, step)[i] = batch.pass == Pass::compare ? wave.past_part(x, z) : wave.now[i];
    }
};

struct AfterStep {
    ShotBatch batch;
    int step;

    WT_CELL void operator()(int slot, int x, int z) const {
        batch.snapshot(slot, step)[batch.lattice.index(x, z)] += batch.wave(slot, step).future_part(x, z);
    }
};

struct Correlate {
    ShotBatch batch;
    int step;

    WT_CELL void operator()(int slot, int x, int z) const {
        const std::ptrdiff_t i = batch.lattice.index(x, z);
        const float kept = batch.snapshot(slot, step)[i];
        float* sums = batch.sums + 2 * batch.plane * slot + i;
        sums[0] = mad(kept, batch.wave(slot, step).now[i], sums[0]);
        sums[batch.plane] = mad(kept, kept, sums[batch.plane]);
    }
};

// Drives the next field and listens to the present one, which can be done at once.
struct DriveAndListen {
    ShotBatch batch;
    int step;

    int count() const { return greater(batch.driven.count, listens() ? batch.receivers : 0); }
    WT_CELL bool listens() const { return batch.pass == Pass::observe || batch.pass == Pass::compare; }

    WT_CELL void operator()(int slot, int number, int /*z*/) const {
        const ScalarWave wave = batch.wave(slot, step);
        if (number < batch.driven.count) drive(wave, slot, batch.driven.row(batch.first_shot + slot, number));
        if (listens() && number < batch.receivers) listen(wave, slot, number);
    }

    WT_CELL void drive(const ScalarWave& wave, int slot, SparseRows::Row row) const {
        const float* signals =
            batch.pass == Pass::correlate ? batch.traces + batch.row_of(slot, step) : batch.wavelet + step;
        if (row.first < row.end) wave.next[row.target] += wave.stiffness[row.target] * batch.driven.sum(row, signals);
    }

    WT_CELL void listen(const ScalarWave& wave, int slot, int receiver) const {
        const int shot = batch.first_shot + slot;
        const float value = batch.heard.sum(batch.heard.row(shot, receiver), wave.now);
        float& observed = batch.observed[batch.row_of(shot, step) + receiver];
        if (batch.pass == Pass::observe) {
            observed = value;
            return;
        }
        const float residual = batch.weights[step] * (value - observed);
        batch.misfits[static_cast<std::ptrdiff_t>(slot) * batch.receivers + receiver] += 0.5 * residual * residual;
        batch.traces[batch.row_of(slot, step) + receiver] = batch.weights[step] * residual;
    }
};

struct MirrorEdges {
    ShotBatch batch;
    int step;

    WT_CELL void operator()(int slot, int number, int /*z*/) const {
        const MirrorCell cell = batch.mirrors[number];
        float* field = batch.wave(slot, step).next;
        field[cell.ghost] = cell.sign * field[cell.original];
    }
};

// `loops` stands for some of the slots. It has each(places, function), and sweep(batch, step) for the wave itself.
template <class Loops>
void take_step(const ShotBatch& batch, int step, const Loops& loops) {
    const Rect& cells = batch.lattice.active;
    const bool is_kept = batch.pass != Pass::observe && batch.time(step) % batch.stride == 0;
    if (is_kept && batch.pass == Pass::correlate) loops.each(cells, Correlate{batch, step});
    if (is_kept && batch.pass != Pass::correlate) loops.each(cells, BeforeStep{batch, step});
    loops.sweep(batch, step);
    const DriveAndListen taps{batch, step};
    loops.each({0, 0, taps.count(), 1}, taps);
    loops.each({0, 0, batch.mirror_count, 1}, MirrorEdges{batch, step});
    if (is_kept && batch.pass == Pass::compare) loops.each(cells, AfterStep{batch, step});
}

}  // namespace wt
