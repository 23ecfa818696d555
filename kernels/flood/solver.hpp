// The solver of floods, on either processor. A `Schedule` gives its Device, `step(Step)`, and `largest(cells,
// function)`.
//
// The engine's step is fixed, and this takes each in as many parts as the flow then needs.
#pragma once

#include <numeric>
#include <utility>

#include "kernels/flood/gates.hpp"
#include "kernels/flood/picture.hpp"
#include "kernels/flood/tracers.hpp"
#include "kernels/picture.hpp"

namespace wt::flood {

// Taps in the order of the sums that they are part of, which `sum_of(tap)` numbers.
struct SortedTaps {
    std::vector<int> starts;
    std::vector<Tap> taps;

    template <class SumOf>
    SortedTaps(std::span<const Tap> given, int sums, SumOf sum_of)
        : starts(static_cast<std::size_t>(sums) + 1), taps(given.size()) {
        for (const Tap& tap : given) ++starts[sum_of(tap)];
        std::partial_sum(starts.begin(), starts.end(), starts.begin());
        for (std::size_t i = given.size(); i-- > 0;) taps[--starts[sum_of(given[i])]] = given[i];
    }
};

// A launch costs a GPU more than any of these jobs, so they share one. The floats and the gauges are those of the step
// before, and depend on nothing that the gates write.
struct BetweenSteps {
    OpenGate open;
    DriftFloat drift;
    ReadGauge read;

    int jobs(int columns) const { return gates() + Coast::float_count + columns; }
    WT_CELL int gates() const { return border_count * open.gates; }
    WT_CELL void operator()(int job, int /*row*/) const {
        if (job < gates()) return open(job % open.gates, job / open.gates);
        job -= gates();
        job < Coast::float_count ? drift(job) : read(job - Coast::float_count);
    }
};

template <class Schedule>
class FloodSolver final : public Solver {
public:
    static SolverMaker maker() {
        return {
            [](const Lattice& lattice) -> std::unique_ptr<Solver> { return std::make_unique<FloodSolver>(lattice); },
            [](const Lattice& lattice) {
                return sizeof(float) * (plane_count + int{Coast::natural} + 1.0) *
                       static_cast<double>(lattice.whole().area());
            }};
    }

    explicit FloodSolver(const Lattice& lattice) : lattice_(lattice), canvas_(lattice) {
        for (Buffer<float>& plane : planes_) plane.resize(lattice.whole().area());
        floats_.resize(2 * std::size_t{Coast::float_count});
        slants_.resize(std::size_t{border_count} * OpenGate::count(basin()));
        saved_parts_.resize(1);
        clear();
    }

    MediumStats paint(const Painting& painting) override {
        is_repainted_ = !canvas_.paint(painting).empty() || is_repainted_;
        return canvas_.stats();
    }
    void set_steps(Steps steps) override { steps_ = steps; }
    void set_map(MapRule rule) override { map_rule_ = rule; }

    void set_receivers(std::span<const Tap> taps, int columns) override {
        const SortedTaps sorted(taps, columns, [](const Tap& tap) { return tap.column; });
        gauge_starts_.assign(sorted.starts);
        gauge_taps_.assign(sorted.taps);
        columns_ = columns;
    }

    void advance(const Drive& drive, std::span<float> traces) override {
        if (drive.steps > 0) stir();
        if (drive.steps > 0 && std::exchange(steps_met_, steps_) != steps_) parts_ = 0;
        take_in(drive);
        traces_.reserve(traces.size());
        for (int i = 0; i < drive.steps; ++i) take_step(drive, i);
        if (drive.steps > 0) {
            const BetweenSteps last = between_steps({}, drive.steps - 1);
            Device::for_each({0, 0, last.jobs(columns_), 1}, last);
        }
        drive.meanwhile();
        traces_.copy_to(traces);
    }

    void clear() override {
        for (Buffer<float>& plane : planes_) plane.zero();
        slants_.zero();
        Device::for_each({0, 0, Coast::float_count, 2},
                         ScatterFloat{floats_.data(), lattice_.model.width(), lattice_.model.height()});
        is_calm_ = true;
        parts_ = 0;
    }

    Snapshot save(SavedValues room) const override {
        if (is_calm_) return {{}, canvas_.painting(), steps_, map_rule_};
        saved_parts_.assign(std::array{static_cast<float>(parts_)});
        room.save<Memory>(saved_buffers());
        return {std::move(room), painting_met_, steps_met_, map_rule_};
    }
    std::size_t snapshot_bytes() const override { return is_calm_ ? 0 : SavedValues::bytes_of(saved_buffers()); }

    void restore(const Snapshot& snapshot) override {
        paint(snapshot.painting);
        steps_ = steps_met_ = snapshot.steps;
        map_rule_ = snapshot.map_rule;
        clear();
        if (snapshot.values.bytes() == 0) return;
        stir();
        snapshot.values.restore<Memory>(saved_buffers());
        float parts = 0;
        saved_parts_.copy_to({&parts, 1});
        parts_ = static_cast<int>(parts);
    }

    // The surface, which is kept off the ground, or a velocity on the face after each cell.
    void write(int field, std::span<const float> values) override {
        stir();
        traces_.assign(values);
        const Basin own = basin();
        Device::for_each(own.model(), WriteCell{own, field, traces_.data()});
        parts_ = 0;
    }

    void add_uplift(const Uplift& uplift) override {
        const Rect cells = uplift.cells.cut_to(basin().model().grown(1));
        if (cells.empty()) return;
        stir();
        std::array<Buffer<float>, 3> sent;
        sent[0].assign(uplift.heights);
        for (const Axis axis : {X, Z}) sent[1 + axis].assign(uplift.velocities[axis]);
        Device::for_each(
            cells, PourCell{basin(), uplift.cells, sent[0].data(), {sent[1].data(), sent[2].data()}, uplift.fills});
        Memory::finish();
        parts_ = 0;
    }

    void draw(Observable observable, const Crop& crop, float* pixels) const override {
        const Rect all =
            observable.kind == Observable::Kind::derived ? Rect{0, 0, Coast::float_count, 1} : basin().model();
        if (crop.cells.cut_to(all) != crop.cells) throw std::logic_error("the crop leaves the model");
        Device::for_each({0, 0, crop.width(), crop.height()},
                         DrawPixel<FloodView>{view(observable), crop, pixels, observable.has_gaps});
    }

    void read(Observable observable, const Crop& crop, std::span<float> pixels) const override {
        staging_.reserve(crop.pixels());
        draw(observable, crop, staging_.data());
        staging_.copy_to(pixels.first(crop.pixels()));
    }

    float largest(Observable observable) const override {
        return Device::template reduce<Largest>(basin().model(), MeasureCell<FloodView>{view(observable)}).magnitude;
    }

    // The water in and out, the ground and its drag, and three records.
    int bytes_per_step() const override { return sizeof(float) * (2 * 3 + 2 + 3); }

private:
    using Device = typename Schedule::Device;
    using Memory = typename Device::Memory;
    template <class T>
    using Buffer = typename Device::template Buffer<T>;

    // Those before the bed are saved.
    enum PlaneName : int {
        level,
        flow_x,
        flow_z,
        foam,
        highest,
        speed_squared,
        arrival,
        past_highest,
        past_deepest,
        bed,
        drag,
        next_level,
        next_flow_x,
        next_flow_z,
        next_foam,
        plane_count
    };
    static constexpr int most_parts = 32;

    // The steps from one survey of the flow to the next. Foam would jump from frame to frame if a small grid had more.
    int survey_interval() const { return lattice_.model.area() > 2'000'000 ? 8 : 4; }

    float* plane(PlaneName name) const {
        return planes_[name].data() + lattice_.index(lattice_.model.x0, lattice_.model.z0);
    }
    Basin basin() const {
        return {lattice_.model.width(),
                lattice_.model.height(),
                lattice_.pitch,
                lattice_.edges,
                {plane(level), {plane(flow_x), plane(flow_z)}},
                plane(bed),
                plane(drag),
                plane(highest),
                plane(speed_squared),
                plane(arrival),
                rows_.size() > 0 ? rows_.data() + lattice_.model.z0 : nullptr};
    }
    Past past() const { return {plane(past_highest), plane(past_deepest)}; }
    float tide_met() const { return painting_met_.background[Coast::tide].wash.value; }
    Ground ground() const { return {canvas_.properties(), tide_met(), is_calm_}; }
    FloodView view(Observable observable) const {
        const float wet = Coast::wet_depth(canvas_.properties().metric.spacing);
        return {basin(), past(), ground(), plane(foam), floats_.data(), wet, observable};
    }

    std::vector<const Buffer<float>*> saved_buffers() const {
        std::vector<const Buffer<float>*> buffers{&floats_, &slants_, &saved_parts_};
        for (int i = 0; i < bed; ++i) buffers.push_back(&planes_[i]);
        return buffers;
    }

    // Brings the water onto the ground as it is now painted.
    void stir() {
        const bool is_new = is_calm_ || (is_repainted_ && canvas_.painting() != painting_met_);
        is_repainted_ = false;
        if (!is_new) return;
        if (is_calm_) lay_out_rows();
        Device::for_each(lattice_.whole().moved(-lattice_.model.x0, -lattice_.model.z0),
                         MeetGround{basin(), past(), ground()});
        // A step never writes the walls.
        if (is_calm_)
            Memory::copy(planes_[next_level].data(), planes_[level].data(), planes_[level].size() * sizeof(float));
        painting_met_ = canvas_.painting();
        is_calm_ = false;
        parts_ = 0;
    }

    void lay_out_rows() {
        std::vector<Row> rows;
        for (int z = -lattice_.model.z0; z < lattice_.rows - lattice_.model.z0; ++z) {
            const MediumSite here{canvas_.properties(), 0, z};
            const float width = cos_of(here.latitude(0));
            rows.push_back({width, 1 / width, cos_of(here.latitude(-0.5F)), cos_of(here.latitude(0.5F))});
        }
        rows_.assign(rows);
    }

    void take_in(const Drive& drive) {
        if (drive.taps.empty()) return;
        const int gates = OpenGate::count(basin());
        const SortedTaps sorted(drive.taps, 2 * border_count * gates,
                                [&](const Tap& tap) { return tap.field * gates + tap.x + 1; });
        std::vector<Weight> weights;
        for (const Tap& tap : sorted.taps) weights.push_back({tap.column, tap.weight});
        gate_starts_.assign(sorted.starts);
        gate_weights_.assign(weights);
        signals_.assign(drive.signals);
    }

    Pace pace_for(int parts, double time) const {
        const Metric& metric = canvas_.properties().metric;
        const float dt = steps_.time / static_cast<float>(parts), per_x = dt / metric.spacing,
                    per_z = per_x / metric.aspect;
        const float narrowest = lesser(
            cos_of(metric.north), cos_of(metric.north - metric.per_row * static_cast<float>(lattice_.model.height())));
        return {dt,
                static_cast<float>(time),
                {per_x, per_z},
                Coast::dry_depth(metric.spacing),
                Coast::wet_depth(metric.spacing),
                2 * metric.spacing,
                1 / greater(per_x / narrowest, per_z),
                tide_met(),
                map_rule_.threshold};
    }

    void survey(bool renews_foam) {
        const Basin own = basin();
        // Foam lasts while a wave in deep water goes about a sixth of the way across.
        const float life = static_cast<float>(greater(own.nx, own.nz)) / 3;
        const auto interval = static_cast<float>(survey_interval());
        const SurveyCell cell{own, pace_for(1, 0), plane(foam), plane(next_foam), interval, life / (life + interval)};
        const float parts = std::ceil(schedule_.largest(own.model(), cell) / safe_courant);
        parts_ = parts < most_parts ? greater(static_cast<int>(parts), 1) : most_parts;
        if (renews_foam) std::swap(planes_[foam], planes_[next_foam]);
    }

    BetweenSteps between_steps(const OpenGate& open, int ended) const {
        float* row = traces_.data() + std::ptrdiff_t{greater(ended, 0)} * columns_;
        return {
            open, {basin(), pace_for(1, 0), floats_.data()}, {view({}), gauge_starts_.data(), gauge_taps_.data(), row}};
    }

    void take_step(const Drive& drive, int i) {
        const std::int64_t number = drive.first + i;
        if (parts_ == 0 || number % survey_interval() == 0) survey(number % survey_interval() == 0);
        const GateSignals signals = drive.taps.empty()
                                        ? GateSignals{}
                                        : GateSignals{gate_starts_.data(), gate_weights_.data(),
                                                      signals_.data() + std::ptrdiff_t{i} * drive.columns};
        for (int part = 1; part <= parts_; ++part) {
            const Pace pace = pace_for(parts_, (static_cast<double>(number) + 1.0 * part / parts_) * steps_.time);
            const BetweenSteps work =
                between_steps({basin(), pace, OpenGate::count(basin()), signals, slants_.data()}, i - 1);
            Device::for_each({0, 0, i > 0 && part == 1 ? work.jobs(columns_) : work.gates(), 1}, work);
            schedule_.step({basin(), {plane(next_level), {plane(next_flow_x), plane(next_flow_z)}}, pace});
            for (int own = level; own <= flow_z; ++own) std::swap(planes_[own], planes_[next_level + own]);
        }
    }

    Lattice lattice_;
    Canvas<Coast, Device> canvas_;
    Schedule schedule_;
    std::array<Buffer<float>, plane_count> planes_;
    Buffer<Row> rows_;
    Buffer<float> floats_, slants_;

    Painting painting_met_;
    Steps steps_, steps_met_;
    MapRule map_rule_;
    bool is_calm_ = true, is_repainted_ = false;
    int parts_ = 0;  // or 0, if the flow must be surveyed first

    int columns_ = 0;
    Buffer<int> gauge_starts_, gate_starts_;
    Buffer<Tap> gauge_taps_;
    Buffer<Weight> gate_weights_;
    Buffer<float> signals_, traces_;
    mutable Buffer<float> staging_, saved_parts_;
};

}  // namespace wt::flood
