// The named phases of an earthquake in a planet: where their fronts are, when they arrive, and where they do not.
#pragma once

#include "engine/physics/elastic/planet/rays.hpp"
#include "engine/studies/theory/observe.hpp"

namespace wt {

namespace theory {
extern const Theory planet_phases, planet_rays;
}  // namespace theory

// Degrees from the source, on either side of it.
struct Shadow {
    Wave wave = Wave::p;
    double from = 0, to = 0;
};

struct TracedPhase {
    NamedPhase phase;
    // Clockwise and anticlockwise. They differ only by what is painted on the planet.
    std::array<std::shared_ptr<const std::vector<Branch>>, 2> sides;

    const std::vector<Branch>& clockwise() const { return *sides[0]; }
};

// Of the first source that is a pulse from a point.
struct Earthquake {
    std::shared_ptr<const Planet> planet;
    Point focus;
    double period = 1, flank_lead = 0;  // of its pulse; see timing.hpp
    double least_height = 0;            // below which a trace holds only the grid's own murmur
    std::vector<TracedPhase> phases;
    std::vector<Shadow> shadows;
    bool is_painted = false;

    // Degrees count clockwise from the focus.
    Point place_of(const RayPoint& point, int side = 0) const;
    // The time counts from the peak of the source, and a take-off that is anticlockwise is negative.
    std::optional<RayArrival> arrival(const TracedPhase& traced, double distance) const;
    std::optional<RayArrival> arrival(std::string_view phase, double distance) const;
    // Nothing unless it is on the surface, which is where the rays are timed.
    std::optional<double> distance_to(Point station) const;
};

// Those that go by the core or through it are named for what it is.
std::vector<NamedPhase> phases_in(const Planet& planet);
// Where no direct ray comes, and none that has only crossed the outer core.
std::vector<Shadow> shadows_of(const std::vector<TracedPhase>& phases);

// Null without a planet, or without such a source above its core.
std::shared_ptr<const Earthquake> earthquake_of(const Simulation& simulation);
// When that source peaks.
double origin_time(const Simulation& simulation);

}  // namespace wt
