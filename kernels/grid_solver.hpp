// A solver for any 2D staggered equations on any processor. It owns the arrays; the schedule owns the hot loop.
//
// A Device has Buffer<T>, for_each(cells, function) and reduce<T>(cells, function).
// A Schedule has Device, state_copies, meet_medium(planes, cells) and run(planes, spare, batch).
#pragma once

#include <algorithm>
#include <memory>
#include <stdexcept>
#include <vector>

#include "kernels/coefficients.hpp"
#include "kernels/concepts.hpp"
#include "kernels/frontier.hpp"
#include "kernels/picture.hpp"
#include "kernels/taps.hpp"
#include "kernels/wrap.hpp"

namespace wt {

template <class Eq, class Device>
struct FilterOf {
    struct None {};
    using type = None;
};
template <class Eq, class Device>
requires has_filter<Eq, Device>
struct FilterOf<Eq, Device> {
    using type = typename Eq::template Filter<Device>;
};

template <GridEquations<MemorySite<0>, MediumSite> Eq, class Schedule>
class GridSolver final : public Solver {
    using Device = typename Schedule::Device;
    using Buffer = typename Device::template Buffer<float>;
    using Memory = typename Device::Memory;
    using Filter = typename FilterOf<Eq, Device>::type;

public:
    static SolverMaker maker() {
        constexpr int planes = Schedule::state_copies * Eq::field_count + int{Eq::coefficient_count} +
                               Eq::property_count + map_count<Eq> + (has_cut_cells<Eq> ? 1 : 0);
        return {[](const Lattice& lattice) -> std::unique_ptr<Solver> { return std::make_unique<GridSolver>(lattice); },
                [](const Lattice& lattice) {
                    return (sizeof(float) * planes + (has_cut_links<Eq> ? sizeof(Sketch) : 0)) *
                           static_cast<double>(lattice.whole().area());
                }};
    }

    explicit GridSolver(const Lattice& lattice)
        : canvas_(lattice), schedule_(lattice), pushes_(lattice), samples_(lattice) {
        planes_.lattice = lattice;
        planes_.window = takes_uplift<Eq> ? Rect{} : lattice.whole();
        planes_.state = allocate(states_[0], Eq::field_count);
        if (Schedule::state_copies > 1) spare_ = allocate(states_[1], Eq::field_count);
        set_receivers({}, 0);
    }

    MediumStats paint(const Painting& painting) override {
        coefficients_.invalidate(canvas_.paint(painting));
        return canvas_.stats();
    }

    void set_steps(Steps steps) override { steps_ = steps; }

    void set_receivers(std::span<const Tap> taps, int columns) override {
        samples_.set_receivers(on_lattice(taps), columns);
        columns_ = columns;
    }

    void set_map(MapRule rule) override {
        const bool same_kind = (rule.rate > 0) == (planes_.map_rule.rate > 0) && rule.hold == planes_.map_rule.hold;
        map_.resize(rule.on() ? map_count<Eq> * planes_.lattice.whole().area() : 0);
        planes_.map = map_.data();
        planes_.map_rule = rule;
        if (rule.on() && !same_kind) Device::for_each(planes_.lattice.model, StartMap<Eq>{planes_});
    }

    void advance(const Drive& drive, std::span<float> traces) override {
        const auto steps = static_cast<std::size_t>(drive.steps);
        if (traces.size() != steps * columns_) throw std::logic_error("the traces do not fit the receivers");
        meet_medium();
        if (drive.taps != sources_) {
            pushes_.set_sources(on_lattice(drive.taps));
            sources_ = drive.taps;
        }
        signals_.assign(drive.signals);
        traces_.reserve(traces.size());
        if (!drive.taps.empty()) step_everywhere();
        const int longest = longest_batch();
        for (int done = 0; done < drive.steps; done += longest)
            take_steps(drive, done, lesser(longest, drive.steps - done));
        moving_ = true;
        drive.meanwhile();
        traces_.copy_to(traces);
    }

    void clear() override {
        for (Buffer& state : states_) state.zero();
        map_.zero();
        moving_ = false;
        frontier_ = {};
        if (takes_uplift<Eq>) planes_.window = {};
    }

    Snapshot save(SavedValues room) const override {
        if (moving_) room.save<Memory>(saved_buffers());
        return {moving_ ? std::move(room) : SavedValues{}, coefficients_.painting(), coefficients_.steps(),
                planes_.map_rule};
    }
    std::size_t snapshot_bytes() const override { return moving_ ? SavedValues::bytes_of(saved_buffers()) : 0; }

    void restore(const Snapshot& snapshot) override {
        clear();
        set_map(snapshot.map_rule);
        if (snapshot.values.bytes() == 0) return;
        paint(snapshot.painting);
        meet_medium(snapshot.steps);
        snapshot.values.restore<Memory>(saved_buffers());
        step_everywhere();
        moving_ = true;
    }

    void write(int field, std::span<const float> values) override {
        if (values.size() != model().area()) throw std::logic_error("the values do not fit the model");
        meet_medium();
        staging_.assign(values);
        Device::for_each(model(),
                         CopyCell{{{staging_.data(), model().width()}}, over_model(planes_.state.field(field))});
        step_everywhere();
        moving_ = true;
    }

    void add_uplift([[maybe_unused]] const Uplift& uplift) override {
        if constexpr (takes_uplift<Eq>) {
            if (uplift.cells.empty()) return;
            meet_medium();
            staging_.assign(uplift.heights);
            const Lattice& lattice = planes_.lattice;
            // With the faces before it. On the seam of a world, the face before the first column is after the last.
            Rect cells{uplift.cells.x0 - 1, uplift.cells.z0 - 1, uplift.cells.x1, uplift.cells.z1};
            if (lattice.wraps() && cells.x0 < 0) cells = {0, cells.z0, lattice.model.width(), cells.z1};
            Device::for_each(cells, UpliftCell<Eq>{planes_, uplift.cells, staging_.data()});
            frontier_.include(cells.moved(lattice.model.x0, lattice.model.z0));
            moving_ = true;
        }
    }

    void draw(Observable observable, const Crop& crop, float* pixels) const override {
        if (crop.cells.cut_to(model()) != crop.cells) throw std::logic_error("the crop leaves the model");
        with_view(observable, [&]<class View>(const View& view) {
            Device::for_each({0, 0, crop.width(), crop.height()},
                             DrawPixel<View>{view, crop, pixels, observable.has_gaps});
        });
    }

    void read(Observable observable, const Crop& crop, std::span<float> pixels) const override {
        staging_.reserve(crop.pixels());
        draw(observable, crop, staging_.data());
        staging_.copy_to(pixels.first(crop.pixels()));
    }

    float largest(Observable observable) const override {
        return with_view(observable, [&]<class View>(const View& view) {
            return Device::template reduce<Largest>(model(), MeasureCell<View>{view}).magnitude;
        });
    }

    int bytes_per_step() const override {
        const int fields = with_form<Eq>(planes_.leanness, [&]<class Form>() {
            int carried = 0;
            for (int f = 0; f < Form::field_count; ++f) carried += is_carried<Form>(f) ? 1 : 0;
            return carried;
        });
        const auto varying =
            std::ranges::count_if(planes_.coefficients, [](const Plane& plane) { return plane.pitch > 0; });
        return static_cast<int>(sizeof(float) * (2 * fields + varying + (planes_.map_rule.on() ? map_count<Eq> : 0)));
    }

private:
    Rect model() const { return {0, 0, planes_.lattice.model.width(), planes_.lattice.model.height()}; }

    // Which of the copies of the state is the latest.
    int present() const { return planes_.state.fields == states_[0].data() ? 0 : 1; }

    std::array<const Buffer*, 2> saved_buffers() const { return {&states_[present()], &map_}; }

    void step_everywhere() { planes_.window = planes_.lattice.whole(); }

    // Its pushes and samples should take little memory, and it should be whole passes of any schedule.
    int longest_batch() const {
        constexpr int most_values = 1 << 24, whole_passes = 24;
        const int steps = most_values / (1 + greater(pushes_.values_per_step(), samples_.values_per_step()));
        return steps < whole_passes ? greater(steps, 1) : steps / whole_passes * whole_passes;
    }

    void take_steps(const Drive& drive, std::ptrdiff_t done, int steps) {
        const Batch batch{steps, pushes_.with_room_for(steps), samples_.with_room_for(steps), drive.first + done,
                          steps_.time};
        pushes_.find_pushes(signals_.data() + done * drive.columns, drive.columns, steps);
        takes_uplift<Eq> ? run_in_parts(batch) : run(batch);
        samples_.find_traces(traces_.data() + done * columns_, columns_, steps);
    }

    void run(const Batch& batch) {
        if constexpr (has_filter<Eq, Device>) {
            if (Filter::is_needed(canvas_.stats())) return run_with_filter(batch);
        }
        schedule_.run(planes_, spare_, batch);
    }

    void run_with_filter(const Batch& batch) {
        const int period = Filter::period(canvas_.stats(), steps_);
        for (int done = 0; done < batch.steps;) {
            const int due = period - static_cast<int>((batch.first + done) % period);
            const int steps = lesser(due, batch.steps - done);
            schedule_.run(planes_, spare_, batch.part(done, steps));
            if (steps == due) filter_.apply(planes_, canvas_.properties(), canvas_.painting(), canvas_.stats(), period);
            done += steps;
        }
    }

    void run_in_parts(const Batch& batch) {
        const Lattice& lattice = planes_.lattice;
        const int longest = lattice.wraps() ? steps_between_wraps(lattice) : Frontier<Eq, Device>::steps_between_checks;
        if (planes_.window != lattice.whole()) samples_.zero();  // for the receivers that the window leaves out
        for (int done = 0; done < batch.steps; done += longest) {
            const Batch part = batch.part(done, lesser(longest, batch.steps - done));
            frontier_.widen(planes_, part.steps);
            if (planes_.window.empty()) continue;
            if (lattice.wraps()) wrap_around<Device, Eq>(planes_);
            schedule_.run(planes_, spare_, part);
        }
    }

    void meet_medium() { meet_medium(steps_); }
    void meet_medium(Steps steps) {
        const int leanness = planes_.leanness;
        Rect changed = coefficients_.update(planes_, canvas_, steps, moving_);
        if (fit_fields()) changed = planes_.lattice.whole();
        if (changed.empty()) return;
        // A schedule may skip cells that have become empty, and the further fields of a tilted form would linger there.
        if (fields_ > Eq::field_count)
            Memory::zero(planes_.state.field(Eq::field_count), bytes_of(fields_ - Eq::field_count));
        schedule_.meet_medium(planes_, changed);
        // A lean form leaves the other fields alone, so they must be zero in both copies.
        if (planes_.leanness > leanness) states_[1 - present()].zero();
    }

    // Makes room for the further fields of a tilted form, or gives it back. Returns whether it did either.
    bool fit_fields() {
        const int count = greater(fields_in_use<Eq>(planes_.leanness), int{Eq::field_count});
        if (count == fields_) return false;
        std::array<Buffer, 2> fitted;
        const State old = planes_.state, next = allocate(fitted[0], count);
        // A tilted form is stepped in place.
        spare_ = Schedule::state_copies > 1 && count == Eq::field_count ? allocate(fitted[1], count) : State{};
        Memory::copy(next.fields, old.fields, bytes_of(Eq::field_count));
        Memory::copy(next.memories, old.memories, sizeof(float) * Eq::memory_count * old.memory_stride);
        states_ = std::move(fitted);
        planes_.state = next;
        fields_ = count;
        return true;
    }

    std::size_t bytes_of(int fields) const { return sizeof(float) * fields * planes_.state.field_stride; }

    State allocate(Buffer& buffer, int fields) const {
        // An odd number of cache lines between fields keeps them from competing for the same cache sets.
        const auto spaced = [](std::size_t cells) { return (cells / Lattice::alignment | 1U) * Lattice::alignment; };
        const std::size_t field = spaced(planes_.lattice.whole().area()), memory = spaced(planes_.lattice.pml_cells());
        buffer.resize(fields * field + Eq::memory_count * memory);
        return {buffer.data(), buffer.data() + fields * field, static_cast<std::ptrdiff_t>(field),
                static_cast<std::ptrdiff_t>(memory)};
    }

    std::vector<Tap> on_lattice(std::span<const Tap> taps) const {
        const Lattice& lattice = planes_.lattice;
        std::vector<Tap> moved(taps.begin(), taps.end());
        const Rect reach = lattice.active.grown(Eq::closure == Closure::medium ? 1 : 0);  // with the faces on the edges
        for (Tap& tap : moved) {
            tap.x += lattice.model.x0;
            tap.z += lattice.model.z0;
            if (!reach.contains(tap.x, tap.z)) throw std::logic_error("a tap lies outside the grid");
            if (tap.field >= tapped_count<Eq>) throw std::logic_error("that field cannot be tapped");
        }
        return moved;
    }

    Plane over_model(float* data) const {
        const Lattice& lattice = planes_.lattice;
        return {data == nullptr ? nullptr : data + lattice.index(lattice.model.x0, lattice.model.z0), lattice.pitch};
    }

    template <class Use>
    auto with_view(Observable observable, Use use) const {
        using enum Observable::Kind;
        if (observable.kind == mask) return use(MaskView<Eq>{canvas_.properties()});
        if constexpr (has_derived_views<Eq>) {
            if (observable.kind == derived && moving_)
                return use(DerivedView<Eq>{planes_, canvas_.properties(), observable.index});
        }
        ObservableView view;
        if (observable.kind == field) view = {over_model(planes_.state.field(observable.index))};
        if (observable.kind == map && planes_.map != nullptr) view = {over_model(planes_.map_plane(observable.index))};
        if (observable.kind == property) {
            const PropertyPlane& plane = canvas_.properties().planes[observable.index];
            view = {{plane.data, model().width()}, plane.uniform};
        }
        if constexpr (overstates_fields<Eq, MediumSite>) {
            const bool is_map = observable.kind == map;
            if (moving_ && is_map && observable.index == 0) return use(TrueSquareView<Eq>{view, canvas_.properties()});
            if (moving_ && (is_map || observable.kind == field))
                return use(TrueView<Eq>{view, canvas_.properties(), observable.index - (is_map ? 1 : 0)});
        }
        return use(view);
    }

    Planes planes_;
    State spare_;
    Steps steps_;
    bool moving_ = false;
    Canvas<Eq, Device> canvas_;
    CoefficientStore<Eq, Device> coefficients_;
    Schedule schedule_;
    Frontier<Eq, Device> frontier_;
    Filter filter_;
    std::vector<Tap> sources_;
    TapTable<Device, tapped_count<Eq>> pushes_, samples_;
    int columns_ = 0, fields_ = Eq::field_count;
    std::array<Buffer, 2> states_;
    Buffer map_, signals_, traces_;
    mutable Buffer staging_;
};

}  // namespace wt
