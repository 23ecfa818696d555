// A planet as its scene has it: its model, stretched to its radius and with the core that its keys ask for.
#pragma once

#include <memory>

#include "engine/files/planet_model.hpp"
#include "engine/physics/elastic/planet/keys.hpp"
#include "engine/scene/scene.hpp"

namespace wt {

// The `field` of the two channels of a station on a planet. "Along" is clockwise.
constexpr int station_up = 0, station_along = 1;

struct PlanetLayer {
    std::string_view name;
    double top = 0, bottom = 0;  // radii
};

struct Planet {
    Point centre;
    std::vector<PlanetLevel> levels;  // from the surface to the centre
    // The radii at which these begin. A planet without a core or an inner core has 0 for it.
    double mantle = 0, core = 0, inner_core = 0;
    // Of the S wave in the mantle, and of the slowest wave anywhere. They are those of its model, so that the defaults
    // which follow from them hold still while the core is changed.
    double typical_speed = 1, slowest_speed = 1;

    double radius() const { return levels.front().radius; }
    // At a jump, what lies under it.
    PlanetLevel at(double from_centre) const;
    // Between two radii, with the speeds that take a wave straight down in the same time.
    PlanetLevel mean(double top, double bottom) const;
    bool has_liquid_core() const { return core > 0 && at(core).is_liquid(); }
    std::vector<PlanetLayer> layers() const;

    // Degrees count clockwise from the top.
    Point place(double depth, double angle) const { return centre + upward(angle) * (radius() - depth); }
    double depth_of(Point place) const { return radius() - (place - centre).length(); }
    double degrees_of(Point place) const { return degrees(std::atan2(place.x - centre.x, centre.z - place.z)); }
    // Clockwise from one place to another, between -180 and 180.
    double degrees_between(Point from, Point to) const {
        return std::remainder(degrees_of(to) - degrees_of(from), 360);
    }
    static Point upward(double angle) { return Point{0, -1}.turned(radians(angle)); }

    bool operator==(const Planet&) const = default;
};

// The largest share by which a speed or the density differs between two levels; 1 between solid and liquid.
double contrast_between(const PlanetLevel& a, const PlanetLevel& b);

// A model as it stands, but for a shallow sea, which gives way to the rock under it.
Planet planet_from(const PlanetModel& model);
Planet stretched(Planet planet, double radius);
Planet with_core_radius(Planet planet, double radius);
Planet with_core_liquid(Planet planet, bool is_liquid);

// Null unless the scene has one that is not switched off. complete() makes it.
std::shared_ptr<const Planet> planet_of(const Scene& scene);
void keep_planet(Scene& scene, const std::optional<Planet>& planet);

}  // namespace wt
