#include "engine/files/segy_geometry.hpp"

#include "engine/base/units.hpp"

namespace wt {
namespace {

using segy::CoordinateUnits;

bool is_angular(CoordinateUnits units) {
    return units >= CoordinateUnits::arc_seconds && units <= CoordinateUnits::degrees_minutes_seconds;
}

// Angles become degrees.
double coordinate_of(double stored, CoordinateUnits units) {
    if (units == CoordinateUnits::arc_seconds) return stored / 3600;
    if (units != CoordinateUnits::degrees_minutes_seconds) return stored;
    return std::trunc(stored / 1e4) + std::trunc(std::fmod(stored, 1e4) / 100) / 60 + std::fmod(stored, 100) / 3600;
}

// From the first of them, on a flat map.
Points in_metres(Points places) {
    constexpr double mean_degree = 111'195;
    const Point first = places.front();
    const double narrowing = std::cos(radians((first.z + places.back().z) / 2));
    for (Point& place : places)
        place = Point{std::remainder(place.x - first.x, 360) * narrowing, place.z - first.z} * mean_degree;
    return places;
}

// A cube's traces go back at the start of each line, and a line may have gaps. Rounding and a gentle bend pass.
bool is_evenly_along_a_line(const Points& places, Point step) {
    const double slack = std::max(2.0, 0.02 * static_cast<double>(places.size())) * step.length();
    double count = 0;
    return std::ranges::all_of(
        places, [&](Point place) { return (places.front() + step * count++ - place).length() <= slack; });
}

template <class T>
bool varies(const std::vector<T>& values) {
    return std::ranges::adjacent_find(values, std::not_equal_to()) != values.end();
}

}  // namespace

void TraceGeometry::add(const segy::Header& header) {
    namespace trace = segy::trace;
    if (offsets_.empty()) units_ = static_cast<CoordinateUnits>(header[trace::coordinate_units]);
    const double scalar = header[trace::coordinate_scalar], factor = scalar < 0 ? -1 / scalar : std::max(scalar, 1.0);
    const auto place = [&](segy::Field<std::int32_t> x, segy::Field<std::int32_t> y) {
        return Point{coordinate_of(factor * header[x], units_), coordinate_of(factor * header[y], units_)};
    };
    if (has_cdp_) cdps_.push_back(place(trace::cdp_x, trace::cdp_y));
    groups_.push_back(place(trace::group_x, trace::group_y));
    sources_.push_back(place(trace::source_x, trace::source_y));
    offsets_.push_back(header[trace::offset]);
}

Samples::Side TraceGeometry::side(const std::string& unit) const {
    Samples::Side side{static_cast<int>(offsets_.size()), 0, 0, unit};
    for (const Points* stored : {&cdps_, &groups_, &sources_}) {
        if (!varies(*stored)) continue;
        const Points places = is_angular(units_) ? in_metres(*stored) : *stored;
        const Point step = (places.back() - places.front()) * (1.0 / (side.count - 1));
        side.is_even = is_evenly_along_a_line(places, step);
        side.step = side.is_even ? rounded(step.length(), 12) : 0;
        // A sphere is the Earth's shape to no more digits than these.
        if (is_angular(units_)) side.step = rounded(side.step, 3), side.unit = "m";
        break;
    }
    return side;
}

// A model that was made by a program for gathers may have its x as the offset from a source at 0.
bool TraceGeometry::is_shot() const {
    return !varies(sources_) && sources_.front() != Point{} && varies(groups_) && varies(offsets_);
}

}  // namespace wt
