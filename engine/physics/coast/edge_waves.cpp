#include "engine/physics/coast/edge_waves.hpp"

#include <fmt/format.h>

#include "engine/files/series.hpp"
#include "engine/model/channels.hpp"
#include "engine/model/complete.hpp"
#include "engine/physics/coast/keys.hpp"
#include "engine/physics/coast/terrain.hpp"
#include "engine/scene/attachments.hpp"
#include "kernels/flood/gates.hpp"

namespace wt {
namespace {

using Levels = std::vector<Sample>;

int border_of(const Record& source) {
    const auto& choices = key::surge::edge.choices;
    return static_cast<int>(std::ranges::find(choices, source[key::surge::edge]) - choices.begin());
}

const Levels& levels_of(const Record& incident) { return *incident.content<Levels>(key::surge::file); }

Levels read_levels(const Input& file) {
    Levels levels = read_series(file, Unit::metre, true);
    if (levels.back().time == levels.front().time) file.fail("is too short: all its rows have the same time");
    for (const Sample& sample : levels) {
        if (std::abs(sample.value) <= key::ground::elevation.range.high) continue;
        file.fail(fmt::format("has a height of {} at {}; leave out rows that stand for no value",
                              format_quantity(sample.value, Unit::metre), format_quantity(sample.time, Unit::second)));
    }
    return levels;
}

// Above the datum, at a time of the record's own.
double level_at(const Levels& levels, double datum, double time) {
    const auto next = std::ranges::upper_bound(levels, time, {}, &Sample::time);
    if (next == levels.begin() || next == levels.end()) return 0;
    return std::lerp(next[-1].value, next->value, (time - next[-1].time) / (next->time - next[-1].time)) - datum;
}

// Without the calm before and after its waves. An edge that followed that would send every echo back.
TimeSpan stirred_part_of(const Record& incident) {
    const Levels& levels = levels_of(incident);
    const auto is_stirred = [datum = incident[key::surge::datum], calm = peak_of_record(incident) / 1000](
                                const Sample& sample) { return std::abs(sample.value - datum) > calm; };
    const auto first = std::ranges::find_if(levels, is_stirred);
    return first == levels.end()
               ? TimeSpan{}
               : TimeSpan{first->time, std::find_if(levels.rbegin(), levels.rend(), is_stirred)->time};
}

// `signal(time)` for the middle of each step, on every gate of a border.
template <class Signal>
void send(const Grid& grid, int field, const Interval& steps, DriveBuilder& drive, Signal signal) {
    const int column = drive.add_signal();
    for (int i = 0; i < steps.count; ++i) drive.signal(i, column) = static_cast<float>(signal(steps.time(i + 0.5)));
    for (int gate = -1; gate <= length_of_border(grid, field % flood::border_count); ++gate)
        drive.taps().push_back({.x = gate, .field = field, .weight = 1, .column = column});
}

class SwellEmitter final : public Emitter {
public:
    SwellEmitter(Record source, double now) : source_(std::move(source)), born_(now), tuned_(now) {}

    std::unique_ptr<Emitter> clone() const override { return std::make_unique<SwellEmitter>(*this); }
    void change(const Record& source, double now) override {
        cycles_ = cycles_at(now);
        tuned_ = now;
        source_ = source;
    }
    void stop(double now) override { stopped_ = now; }
    bool finished() const override { return is_finished_; }

    // It comes up and dies down over half a period, or it would be a bore.
    void emit(const Model& model, const Interval& steps, DriveBuilder& drive) override {
        const double amplitude = source_[key::surge::amplitude], period = source_[key::surge::period];
        const auto eased = [&](double time) {
            return std::pow(std::sin(radians(std::clamp(180 * time / period, 0.0, 90.0))), 2);
        };
        send(model.grid(), border_of(source_), steps, drive, [&](double time) {
            return amplitude * eased(time - born_) * (1 - eased(time - stopped_)) *
                   std::sin(radians(360 * cycles_at(time)));
        });
        is_finished_ = steps.time(steps.count) > stopped_ + period;
    }

private:
    double cycles_at(double time) const { return cycles_ + (time - tuned_) / source_[key::surge::period]; }

    Record source_;
    double born_, tuned_, stopped_ = INFINITY;
    double cycles_ = 0;  // by the time that it was last tuned, so that a new period makes no jump
    bool is_finished_ = false;
};

class RecordEmitter final : public Emitter {
public:
    RecordEmitter(const Record& source, double now) : source_(source), stirred_(stirred_part_of(source)), born_(now) {}

    std::unique_ptr<Emitter> clone() const override { return std::make_unique<RecordEmitter>(*this); }
    void change(const Record& source, double /*now*/) override { *this = RecordEmitter(source, born_); }
    void stop(double /*now*/) override { is_stopped_ = true; }
    bool finished() const override { return is_stopped_; }

    void emit(const Model& model, const Interval& steps, DriveBuilder& drive) override {
        if (is_stopped_) return;
        const Levels& levels = levels_of(source_);
        const double zero = born_ + source_[key::surge::delay], datum = source_[key::surge::datum];
        send(model.grid(), border_of(source_), steps, drive,
             [&](double time) { return level_at(levels, datum, time - zero); });
        if (source_[key::surge::record] == RecordKind::surface)
            send(model.grid(), flood::held + border_of(source_), steps, drive,
                 [&](double time) { return stirred_.contains(time - zero); });
    }

private:
    Record source_;
    TimeSpan stirred_;
    double born_;
    bool is_stopped_ = false;
};

std::string doubt_about_record(const Model& model, const Record& source, double depth) {
    const Levels& levels = levels_of(source);
    const double delay = source[key::surge::delay], start = levels.front().time + delay, peak = peak_of_record(source);
    std::string timing = doubt_about_times(model, {levels.front().time, levels.back().time}, delay);
    if (start >= model.scene().duration() || end_of_record(source) <= 0) return timing;
    if (peak > depth)
        return fmt::format(
            "has a record that reaches {} in a sea of {}; if it is not in metres, put its unit in the heading",
            format_quantity(peak, Unit::metre), format_quantity(depth, Unit::metre));
    if (const double first = levels.front().value - source[key::surge::datum]; std::abs(first) > peak / 4 && start >= 0)
        return fmt::format(
            "has a record that starts {} from the still sea, which makes a bore; if that is its resting "
            "level, give it datum = {}",
            format_quantity(first, Unit::metre), format_number(levels.front().value));
    return timing;
}

}  // namespace

int length_of_border(const Grid& grid, int border) { return flood::axis_across(border) == X ? grid.nz() : grid.nx(); }

double deepest_on_border(const Model& model, int border) {
    double deepest = 0;
    for (int i = 0; i < length_of_border(model.grid(), border); ++i)
        deepest = std::max(
            deepest, still_depth_in(model.material_at_edge(flood::axis_across(border), flood::side_of(border), i)));
    return deepest;
}

std::string doubt_about_times(const Model& model, Range times, double delay) {
    const double start = times.low + delay, end = times.high + delay, duration = model.scene().duration();
    const auto seconds = [](double time) { return format_quantity(time, Unit::second); };
    if (start >= duration || end <= 0)
        return fmt::format("has a record from {} to {}, which misses the run; give it delay = {}", seconds(start),
                           seconds(end), format_number(-times.low, 7));
    if (end >= duration * (1 - 1e-6)) return "";
    return fmt::format(
        "has a record that is too short for the run: it ends at {} of {}, and no wave comes in after that",
        seconds(end), seconds(duration));
}

void complete_edge_wave(Scene& scene, Record& source) {
    const int border = border_of(source);
    if (edges_of(scene)[flood::axis_across(border)][flood::side_of(border)] != Edge::open)
        throw InputError(
            source.origin(key::surge::edge),
            fmt::format(R"(a wave cannot come in by a rigid edge; set edges.{} = "open")", source[key::surge::edge]));
    require(source, *source.section().find(key::surge::file.key));
    if (const auto levels = attach(scene, source, key::surge::file, read_levels)) source.hold(key::surge::file, levels);
}

std::unique_ptr<Emitter> make_edge_emitter(const Record& source, double now) {
    if (source[key::surge::kind] == SurgeKind::swell) return std::make_unique<SwellEmitter>(source, now);
    return std::make_unique<RecordEmitter>(source, now);
}

double period_of_swell(const Scene& scene, const Grid& grid, const Record& swell) {
    const double across = flood::axis_across(border_of(swell)) == X ? grid.size.x : grid.size.z;
    return swell.value_or(key::surge::period, rounded(across * grid.metres() / 3 / background_speed(scene), 2));
}

double peak_of_record(const Record& incident) {
    const auto [low, high] = std::ranges::minmax(levels_of(incident), {}, &Sample::value);
    return std::max(high.value - incident[key::surge::datum], incident[key::surge::datum] - low.value);
}

double end_of_record(const Record& incident) { return levels_of(incident).back().time + incident[key::surge::delay]; }

std::string doubt_about_edge_wave(const Model& model, const Record& source) {
    const double depth = deepest_on_border(model, border_of(source));
    if (depth == 0)
        return fmt::format("is at the {} edge, which is all land; give it an edge in the sea",
                           source[key::surge::edge]);
    return source[key::surge::kind] == SurgeKind::incident ? doubt_about_record(model, source, depth) : "";
}

}  // namespace wt
