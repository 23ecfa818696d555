// Rays through a planet whose speeds depend on depth alone.
#pragma once

#include "engine/physics/elastic/keys.hpp"
#include "engine/physics/elastic/planet/planet.hpp"

namespace wt {

// A way from a source above the core to the surface.
struct NamedPhase {
    // How deep it goes.
    enum class Bottom : int { mantle, core_boundary, core, inner_core };

    std::string_view name;
    Wave wave = Wave::p;  // in the mantle
    Bottom bottom = Bottom::mantle;
    Wave in_core = Wave::p;
    int dives = 1;                   // with a bounce off the surface between two
    std::optional<Wave> first_rise;  // of a depth phase, which goes up to the surface before it dives

    bool is_direct() const { return bottom == Bottom::mantle && dives == 1 && !first_rise; }
};

struct RayPoint {
    float radius = 0, degrees = 0, time = 0;  // the last two count from the source
    Wave wave = Wave::p;                      // on the way to this point
};

struct Ray {
    double take_off = 0;  // degrees from straight down
    double slowness = 0;  // seconds for each degree
    std::vector<RayPoint> path;
    std::size_t named_from = 0;  // the point up to which it is still the direct wave, or an earlier phase

    double degrees() const { return path.back().degrees; }
    double time() const { return path.back().time; }
    bool is_named_at(double when) const { return when >= path[named_from].time; }
    // Nothing before it leaves or after it has arrived.
    std::optional<RayPoint> at(double when) const;
};

// Neighbouring rays of one phase, whose ends lie close together.
using Branch = std::vector<Ray>;

// All of a phase; nothing if the planet has no such way from that depth.
std::vector<Branch> trace_phase(const Planet& planet, double depth, const NamedPhase& phase);

struct RayArrival {
    double time = 0, take_off = 0, slowness = 0;
};
// The first that comes so many degrees from the source, where rays past 180 have not yet wrapped round.
std::optional<RayArrival> first_arrival(const std::vector<Branch>& branches, double distance);

}  // namespace wt
