// The 3D solver, on any processor. Under MPI each process has a slab, and all must make the same calls.
//
// A Sweep has Device, alignment and run(half, whole, between), which takes a step with a volume for each phase. It
// calls between() once the half step is done, and before the whole one reads beyond the slab.
#pragma once

#include <memory>
#include <stdexcept>
#include <utility>
#include <vector>

#include "kernels/volume/picture.hpp"
#include "kernels/volume/rock.hpp"
#include "kernels/volume/taps.hpp"

namespace wt {

struct WriteVoxel {
    Volume volume;
    int field = 0;
    const float* values = nullptr;

    WT_CELL void operator()(int x, int row) const {
        const Slab& slab = volume.slab;
        const Cell cell = slab.cell_of(x, row / slab.model[Z], row % slab.model[Z]);
        if (cell[Y] >= -Slab::halo && cell[Y] < slab.size[Y] + Slab::halo)
            volume.field(field)[slab.index(cell)] = values[static_cast<std::ptrdiff_t>(row) * slab.model[X] + x];
    }
};

template <class Sweep>
class VolumeSolver final : public Solver {
    using Device = typename Sweep::Device;
    using Buffer = typename Device::template Buffer<float>;
    using Memory = typename Device::Memory;

public:
    static SolverMaker maker() {
        return {
            [](const Lattice& lattice) -> std::unique_ptr<Solver> { return std::make_unique<VolumeSolver>(lattice); },
            [](const Lattice& lattice) {
                // The last part is the thickest, and has an absorber at its end.
                const Slab slab(lattice, Sweep::alignment, mpi::size() - 1, mpi::size());
                constexpr int planes = int{Quake::field_count} + Quake::relaxation_count + Quake::medium_count;
                return sizeof(float) * (planes * static_cast<double>(slab.cells()) +
                                        static_cast<double>(pml_floats(slab) + map_floats(slab)));
            }};
    }

    explicit VolumeSolver(const Lattice& lattice)
        : volume_{.slab = Slab(lattice, Sweep::alignment, mpi::rank(), mpi::size())}, rock_(volume_.slab) {
        // An odd number of cache lines between fields keeps them from competing for the same cache sets.
        volume_.field_stride = static_cast<std::ptrdiff_t>(((slab().cells() + 31) / 32 | 1U) * 32);
        waves_.resize(Quake::field_count * volume_.field_stride + pml_floats(slab()));
        maps_.resize(map_floats(slab()));
        volume_.fields = waves_.data();
        float* memory = volume_.field(Quake::field_count);
        for (const Axis axis : {X, Z, Y}) {
            volume_.memories[axis] = memory;
            memory += Quake::memory_count * slab().pml_cells(axis);
        }
    }

    MediumStats paint(const Painting& painting) override { return rock_.paint(painting); }
    void set_steps(Steps steps) override { steps_ = steps; }
    void set_map(MapRule /*rule*/) override {}  // the maps of the surface cost too little to turn off
    void add_uplift(const Uplift& /*uplift*/) override {}

    void set_receivers(std::span<const Tap> taps, int columns) override {
        receivers_.fill(terms_of(taps, volume_), &Term::column);
        columns_ = columns;
    }

    void advance(const Drive& drive, std::span<float> traces) override {
        if (traces.size() != static_cast<std::size_t>(drive.steps) * columns_)
            throw std::logic_error("the traces do not fit the receivers");
        // Stress lags by half of the last step, so a change of step is bridged by the mean of the two.
        float stress_step = moving_ ? (rock_.steps().time + steps_.time) / 2 : steps_.time;
        meet_medium(steps_);
        set_sources(drive.taps);
        signals_.assign(drive.signals);
        traces_.reserve(traces.size());
        traces_.zero();
        const Rect surface{0, slab().first_of_model(), slab().model[X],
                           slab().first_of_model() + slab().sections_of_model()};
        for (std::ptrdiff_t step = 0; step < drive.steps; ++step) {
            const float* signals = signals_.data() + step * drive.columns;
            take_step(std::exchange(stress_step, steps_.time), signals);
            receivers_.for_each(Listen{volume_.fields, traces_.data() + step * columns_});
            Device::for_each(surface, FollowSurface{view_of({}), steps_.time});
        }
        moving_ = true;
        drive.meanwhile();
        traces_.copy_to(traces);
        mpi::sum(traces);
    }

    void clear() override {
        for (Buffer* buffer : {&waves_, &relaxations_, &maps_}) buffer->zero();
        moving_ = false;
    }

    Snapshot save(SavedValues room) const override {
        if (moving_) room.save<Memory>(saved_buffers());
        return {moving_ ? std::move(room) : SavedValues{}, rock_.painting(), rock_.steps()};
    }
    std::size_t snapshot_bytes() const override { return moving_ ? SavedValues::bytes_of(saved_buffers()) : 0; }

    void restore(const Snapshot& snapshot) override {
        if (snapshot.values.bytes() == 0) return clear();
        paint(snapshot.painting);
        meet_medium(snapshot.steps);
        snapshot.values.restore<Memory>(saved_buffers());
        moving_ = true;
    }

    void write(int field, std::span<const float> values) override {
        const Rect rows{0, 0, slab().model[X], slab().model[Z] * slab().model[Y]};
        if (values.size() != rows.area()) throw std::logic_error("the values do not fit the model");
        meet_medium(steps_);
        Buffer staging;
        staging.assign(values);
        Device::for_each(rows, WriteVoxel{volume_, field, staging.data()});
        moving_ = true;
    }

    void draw(Observable observable, const Crop& crop, float* pixels) const override {
        if (crop.cells.cut_to({0, Crop::surface, slab().model[X], slab().model[Z]}) != crop.cells || crop.y0 < 0 ||
            crop.y1 > slab().model[Y])
            throw std::logic_error("the crop leaves the model");
        Device::for_each({0, 0, crop.width(), crop.height() * crop.breadth()},
                         DrawVoxel{view_of(observable), crop, pixels});
    }

    void read(Observable observable, const Crop& crop, std::span<float> pixels) const override {
        staging_.reserve(crop.pixels());
        draw(observable, crop, staging_.data());
        staging_.copy_to(pixels.first(crop.pixels()));
        mpi::sum(pixels.first(crop.pixels()));
    }

    int bytes_per_step() const override {
        const int fields = Quake::field_count + (rock_.is_lossy() ? Quake::relaxation_count : 0);
        const int medium = rock_.is_lossy() ? Quake::medium_count : Quake::lossless_medium_count;
        return static_cast<int>(sizeof(float)) * (2 * fields + (volume_.medium_section > 0 ? medium : 0));
    }

    float largest(Observable observable) const override {
        const Rect rows{0, 0, slab().model[X], slab().model[Z] * slab().sections_of_model()};
        const MeasureCell<StackedSections> measure{{view_of(observable)}};
        return mpi::merged(rows.empty() ? Largest{} : Device::template reduce<Largest>(rows, measure)).magnitude;
    }

private:
    static std::size_t pml_floats(const Slab& slab) {
        return Quake::memory_count *
               static_cast<std::size_t>(slab.pml_cells(X) + slab.pml_cells(Z) + slab.pml_cells(Y));
    }
    static std::size_t map_floats(const Slab& slab) {
        return static_cast<std::size_t>(SurfaceMap::count) * slab.model[X] * slab.sections_of_model();
    }

    const Slab& slab() const { return volume_.slab; }
    std::array<const Buffer*, 3> saved_buffers() const { return {&waves_, &relaxations_, &maps_}; }
    VolumeView view_of(Observable observable) const {
        return {volume_, rock_.ground(), maps_.data(), steps_.space, observable};
    }

    void meet_medium(Steps steps) {
        relaxations_.resize(rock_.is_lossy() ? Quake::relaxation_count * volume_.field_stride : 0);
        volume_.relaxations = relaxations_.data();
        rock_.update(volume_, steps);
    }

    void set_sources(const std::vector<Tap>& taps) {
        if (taps == source_taps_) return;
        for (const Phase phase : {Phase::half, Phase::whole}) {
            std::vector<Tap> own = taps;
            std::erase_if(own, [&](const Tap& tap) { return Quake::phase_of(tap.field) != phase; });
            sources_[static_cast<int>(phase)].fill(terms_of(own, volume_), &Term::offset);
        }
        source_taps_ = taps;
    }

    // Stress is driven before its phase and velocity after its own, so that nothing comes between the two.
    void take_step(float stress_step, const float* signals) {
        const auto with_step = [&](float time_step) {
            Volume volume = volume_;
            volume.courant = static_cast<float>(closure::near_weight) * time_step / steps_.space;
            return volume;
        };
        sources_[static_cast<int>(Phase::half)].for_each(Inject{volume_.fields, signals});
        Sweep::run(with_step(stress_step), with_step(steps_.time), [&] { exchange_halos(Phase::half); });
        sources_[static_cast<int>(Phase::whole)].for_each(Inject{volume_.fields, signals});
        exchange_halos(Phase::whole);
    }

    // Through the host, so that any MPI will do. Each side of each field is one run of memory.
    void exchange_halos(Phase phase) {
        if (mpi::size() == 1) return;
        const auto fields = Quake::read_northward(phase);
        const auto run = static_cast<std::size_t>(Slab::halo * slab().section());
        const auto each_run = [&](int south, int north, const auto& copy) {
            for (const Side side : {low_side, high_side}) {
                for (std::size_t i = 0; i < fields.size() && mpi::has_neighbour(side); ++i) {
                    copy(volume_.field(fields[i]) + (side == low_side ? south : north) * slab().section(),
                         (side * fields.size() + i) * run);
                }
            }
        };
        outgoing_.resize(2 * fields.size() * run);
        incoming_.resize(outgoing_.size());
        each_run(Slab::halo, slab().size[Y],
                 [&](const float* own, std::size_t at) { Memory::copy(&outgoing_[at], own, run * sizeof(float)); });
        mpi::swap_with_neighbours(outgoing_, incoming_);
        each_run(0, slab().size[Y] + Slab::halo,
                 [&](float* halo, std::size_t at) { Memory::copy(halo, &incoming_[at], run * sizeof(float)); });
    }

    Volume volume_;
    Rock<Device> rock_;
    Steps steps_{1, 1};
    bool moving_ = false;
    std::vector<Tap> source_taps_;
    std::array<GroupedTerms<Device>, 2> sources_;  // by phase
    GroupedTerms<Device> receivers_;
    int columns_ = 0;
    Buffer waves_, relaxations_, maps_, signals_, traces_;
    mutable Buffer staging_;
    std::vector<float> outgoing_, incoming_;
};

}  // namespace wt
