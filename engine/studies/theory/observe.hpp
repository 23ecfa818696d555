// Reading times, heights and directions off a run, as one would by eye.
#pragma once

#include "engine/sim/simulation.hpp"
#include "engine/sim/traces.hpp"
#include "engine/studies/theory/theory.hpp"

namespace wt {

// A table has no more rows about receivers or flaws than this, since each takes a pass over the traces to measure.
constexpr std::size_t most_findings = 50;

// For each receiver that stands alone, and for each of the first line, one channel of every field.
std::vector<Channel> lone_receivers(const Simulation& simulation);
std::vector<Channel> tabled_receivers(const Simulation& simulation);  // the first of those
std::vector<Channel> first_line(const Simulation& simulation);
std::vector<Channel> all_receivers(const Simulation& simulation);
std::string name_of(const Channel& channel);

// The first that emits a wavelet and is no probe, in its place for this shot; or null.
const Record* first_emitter(const Simulation& simulation);
// The same, unless it is a line or a steady tone.
const Record* point_pulse(const Simulation& simulation);
constexpr const char* needs_point_pulse = "It needs a pulse from a point.";
// When its first pulse peaks.
double peak_time(const Simulation& simulation, const Record& source);
// 0 if the physics has no such property.
double property_at(const Model& model, Point place, std::string_view key);
double speed_at(const Model& model, Point place);
// How far it is from a place to the edge of a flat model.
double room_toward(const Grid& grid, Point from, Point direction);

// In place of the `field` of a receiver: all that it records.
constexpr int every_field = std::numeric_limits<int>::max();

// Of a receiver's field or fields, from one time to another. None unless all that is held.
std::vector<std::vector<float>> samples_between(const Traces& traces, const Channel& receiver, double from, double to);

// How long a wave takes to reach a place; nothing if it does not.
using Flight = std::function<std::optional<double>(Point)>;
Arrival arrival_after(double zero, std::string label, Flight flight);

struct Pick {
    double time = 0, height = 0;
};
// The peak of the envelope within `reach` of a time, over those fields together.
std::optional<Pick> pick(const Traces& traces, const Channel& receiver, double time, double reach);
// Its time after `zero`.
Measure picked_time(const Channel& receiver, double zero, double expected, double reach);
// `first` put through a function, once it is there.
Measure converted(Measure first, std::function<double(double)> function);
Measure combined(Measure first, Measure second, std::function<double(double, double)> function);

// Where samples that run evenly from one value to another are highest; nothing if that is at an end.
std::optional<double> peak_among(std::span<const float> samples, double from, double to);

// An observable of the wavefield around some places. In three dimensions it is that on the surface.
class FieldPatch {
public:
    FieldPatch(const Simulation& simulation, Observable observable, const Points& around, double margin = 0);

    // Bilinear.
    double operator()(Point place) const;
    std::vector<float> along(const Points& places) const;

private:
    Spot spot_of(Point place) const;

    Grid grid_;
    Rect cells_;
    int block_ = 1, width_ = 1, height_ = 1;
    std::vector<float> values_;
};

// `place(share)` for so many shares from 0 to 1.
Points traced(int count, const std::function<Point(double)>& place);
// In three dimensions, round the place on the surface that is above another.
Points circle_on_surface(Point centre, double radius);

}  // namespace wt
