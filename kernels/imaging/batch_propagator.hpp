// A Propagator on some processor. `Schedule` has its Device, and advance(batch, shots, first_step, steps).
#pragma once

#include "kernels/imaging/tables.hpp"

namespace wt {

// The totals with the sums of each slot in turn, so that the order is that of the shots whatever the batch.
struct AddSlots {
    const float *totals, *sums;
    float* result;
    int slots;
    std::ptrdiff_t pitch, size;

    WT_CELL void operator()(int x, int z) const {
        const std::ptrdiff_t i = z * pitch + x;
        float total = totals[i];
        for (int slot = 0; slot < slots; ++slot) total += sums[slot * size + i];
        result[i] = total;
    }
};

template <class Schedule>
class BatchPropagator final : public Propagator {
    using Device = typename Schedule::Device;
    template <class T>
    using Buffer = typename Device::template Buffer<T>;

public:
    BatchPropagator(const PropagatorSize& size, std::span<const ShotTaps> shots)
        : size_(size),
          all_shots_(shots.size()),
          sources_(driving_table(size.lattice, shots, &ShotTaps::source)),
          playing_(driving_table(size.lattice, shots, &ShotTaps::receivers)),
          listening_(listening_table(size.lattice, shots)) {
        const std::vector<MirrorCell> mirrors = mirror_cells(size.lattice);
        mirrors_.assign(mirrors);
        mirror_count_ = static_cast<int>(mirrors.size());
        for (const Axis axis : {X, Z}) absorption_[axis].assign(absorption_table(size.lattice, axis));
        const std::size_t slots = size.at_once, planes = slots * size.cells();
        fields_.resize(ScalarWave::planes * planes);
        snapshots_.resize(size.snapshots() * planes);
        sums_.resize(2 * planes);
        totals_.resize(2 * size.cells());
        scratch_.resize(2 * size.cells());
        traces_.resize(slots * size.samples());
        misfits_.resize(slots * size.receivers);
    }

    void set_speeds(std::span<const float> speeds) override {
        std::vector<float> stiffness(size_.cells());
        for_each_active_cell(size_.lattice, [&](std::ptrdiff_t cell, std::size_t nearest) {
            stiffness[cell] = speeds[nearest] * speeds[nearest];
        });
        stiffness_.assign(stiffness);
    }
    void set_wavelet(std::span<const float> wavelet) override { wavelet_.assign(wavelet); }
    void set_weights(std::span<const float> weights) override { weights_.assign(weights); }
    void set_traces(std::span<const float> traces) override { traces_.assign(traces); }

    void begin(Pass pass, int first_shot, int shots) override {
        if (pass_ == Pass::correlate) add_slots(totals_);
        if (pass == Pass::observe) observed_.resize(all_shots_ * size_.samples());
        if (pass == Pass::compare) misfits_.zero();
        if (pass == Pass::correlate) sums_.zero();
        fields_.zero();
        pass_ = pass, first_shot_ = first_shot, shots_ = shots, step_ = 0;
    }

    void advance(int steps) override {
        Schedule::advance(batch(), shots_, step_, steps);
        step_ += steps;
    }
    int step() const override { return step_; }

    std::vector<double> misfits() const override {
        std::vector<double> each(misfits_.size()), sums(shots_);
        misfits_.copy_to(each);
        for (std::size_t i = 0; i < sums.size() * size_.receivers; ++i) sums[i / size_.receivers] += each[i];
        return sums;
    }

    Correlation correlation() override {
        add_slots(scratch_);
        return {plane_at(scratch_.data()), plane_at(scratch_.data() + size_.cells())};
    }
    void clear_correlation() override {
        totals_.zero();
        sums_.zero();
    }

    std::vector<float> field() const override { return plane_at(batch().wave(0, step_).now); }
    std::vector<float> snapshot() const override {
        return plane_at(batch().snapshot(0, lesser(step_, size_.steps - 1)));
    }

private:
    class Sparse {
    public:
        explicit Sparse(const SparseTable& table) : count_(table.count) {
            rows_.assign(table.rows);
            entries_.assign(table.entries);
        }
        SparseRows view() const { return {rows_.data(), entries_.data(), count_}; }

    private:
        Buffer<SparseRows::Row> rows_;
        Buffer<SparseRows::Entry> entries_;
        int count_;
    };

    Absorption absorption(Axis axis) const {
        const float* first = absorption_[axis].data() + 1;
        const std::ptrdiff_t length = size_.lattice.whole().end(axis) + 1;
        return {first, first + length, first + 2 * length, first + 3 * length};
    }

    ShotBatch batch() const {
        return {.lattice = size_.lattice,
                .pass = pass_,
                .first_shot = first_shot_,
                .steps = size_.steps,
                .stride = size_.stride,
                .receivers = size_.receivers,
                .plane = static_cast<std::ptrdiff_t>(size_.cells()),
                .snapshots_each = size_.snapshots(),
                .stiffness = stiffness_.data(),
                .wavelet = wavelet_.data(),
                .weights = weights_.data(),
                .across = absorption(X),
                .down = absorption(Z),
                .driven = (pass_ == Pass::correlate ? playing_ : sources_).view(),
                .heard = listening_.view(),
                .mirrors = mirrors_.data(),
                .mirror_count = mirror_count_,
                .fields = fields_.data(),
                .snapshots = snapshots_.data(),
                .sums = sums_.data(),
                .traces = traces_.data(),
                .observed = observed_.data(),
                .misfits = misfits_.data()};
    }

    void add_slots(Buffer<float>& result) {
        const Lattice& lattice = size_.lattice;
        Device::for_each_alike(
            {0, 0, lattice.pitch, 2 * lattice.rows},
            AddSlots{totals_.data(), sums_.data(), result.data(), pass_ == Pass::correlate ? shots_ : 0, lattice.pitch,
                     static_cast<std::ptrdiff_t>(totals_.size())});
    }

    std::vector<float> plane_at(const float* data) const {
        std::vector<float> values(size_.cells());
        Device::Memory::copy(values.data(), data, values.size() * sizeof(float));
        return values;
    }

    PropagatorSize size_;
    std::size_t all_shots_;
    Sparse sources_, playing_, listening_;
    Buffer<MirrorCell> mirrors_;
    int mirror_count_ = 0;
    std::array<Buffer<float>, 2> absorption_;
    Buffer<float> stiffness_, wavelet_, weights_, fields_, snapshots_, sums_, totals_, scratch_, traces_, observed_;
    Buffer<double> misfits_;
    Pass pass_ = Pass::observe;
    int first_shot_ = 0, shots_ = 0, step_ = 0;
};

}  // namespace wt
