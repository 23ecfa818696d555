#include "engine/physics/elastic/planet/places.hpp"

#include <fmt/format.h>

#include "engine/model/receiver_files.hpp"
#include "engine/physics/elastic/planet/planet.hpp"

namespace wt {
namespace {

// A whole ring has no second station where it closes.
void lay_out_ring(const Planet& planet, Record& receiver, const Grid& grid) {
    const Point ends = receiver[key::receiver::ring];
    const double arc = std::abs(ends.z - ends.x);
    if (arc == 0 || arc > 360)
        throw InputError(receiver.origin(key::receiver::ring), "a ring spans more than 0° and at most 360°");
    const int closes = arc == 360 ? 1 : 0;
    receiver.derive(key::receiver::count, std::max(std::round(arc / 5) + 1 - closes, 2.0));
    const int count = receiver[key::receiver::count];
    ReceiverList ring{.is_line = true};
    for (int i = 0; i < count; ++i)
        ring.places.push_back({.at = planet.place(0, std::lerp(ends.x, ends.z, i / (count - 1.0 + closes)))});
    if (!std::ranges::all_of(ring.places, [&](const Place& own) { return grid.contains(own.at); }))
        throw InputError(receiver.origin(key::receiver::ring), "this ring leaves the grid: " + grid.describe_extent());
    const auto old = listed_receivers(receiver);
    if (!old || !std::ranges::equal(old->places, ring.places, {}, &Place::at, &Place::at))
        receiver.hold(key::receiver::ring, std::make_shared<const ReceiverList>(std::move(ring)));
}

void place_by_degrees(const Planet& planet, Record& item) {
    namespace k = key::planet;
    if (item.gives(key::place::at))
        throw InputError(item.origin(key::place::at), "give at, or depth and degrees, but not both");
    // An edit of one keeps the other as it was.
    for (const Param<double>* own : {&k::depth, &k::degrees}) {
        if (!item.gives(*own)) item.set(*own, item.value_or(*own, 0.0), item.origin());
    }
    if (item[k::depth] < 0 || item[k::depth] > planet.radius())
        throw InputError(item.origin(k::depth),
                         fmt::format("a depth lies between 0 at the surface and {} at the centre",
                                     format_quantity(planet.radius(), Unit::metre)));
    item.derive(key::place::at, planet.place(item[k::depth], item[k::degrees]), item.origin(k::degrees));
}

// For the inspector, and for an edit of either.
void derive_degrees(const Planet& planet, Record& item) {
    const auto tidied = [](double value, double grain) { return std::round(value / grain) * grain + 0.0; };
    const Point at = item[key::place::at];
    item.derive(key::planet::depth, tidied(planet.depth_of(at), rounded(planet.radius() * 1e-6, 1)));
    item.derive(key::planet::degrees, tidied(planet.degrees_of(at), 1.0 / 1024));
}

}  // namespace

void place_on_planet(const Scene& scene, Record& item, const Grid& grid) {
    namespace k = key::planet;
    const auto planet = planet_of(scene);
    for (const ParamInfo* own : std::initializer_list<const ParamInfo*>{&k::depth, &k::degrees, &key::receiver::ring}) {
        if (!planet) refuse_without_planet(item, *own);
    }
    if (item.has(key::receiver::ring)) return lay_out_ring(*planet, item, grid);
    if (!planet || !item.uses(*item.section().find(key::place::at.key))) {
        item.derive(k::depth, std::nullopt);
        return item.derive(k::degrees, std::nullopt);
    }
    const bool has_degrees = item.gives(k::depth) || item.gives(k::degrees) || !item.has(key::place::at);
    has_degrees ? place_by_degrees(*planet, item) : derive_degrees(*planet, item);
}

}  // namespace wt
