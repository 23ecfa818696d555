#include "engine/physics/elastic/planet/planet.hpp"

#include <functional>

namespace wt {
namespace {

using Levels = std::vector<PlanetLevel>;

PlanetLevel level_between(const PlanetLevel& upper, const PlanetLevel& lower, double radius) {
    const double share = (upper.radius - radius) / (upper.radius - lower.radius);
    return {radius, std::lerp(upper.vp, lower.vp, share), std::lerp(upper.vs, lower.vs, share),
            std::lerp(upper.density, lower.density, share)};
}

// The radii of the jumps that pass a test of what lies above and below, from the top down.
template <class Test>
std::vector<double> jumps_where(const Levels& levels, Test test) {
    std::vector<double> radii;
    for (std::size_t i = 1; i < levels.size(); ++i) {
        if (levels[i].radius == levels[i - 1].radius && test(levels[i - 1], levels[i]))
            radii.push_back(levels[i].radius);
    }
    return radii;
}

double first_or(const std::vector<double>& radii, double otherwise) {
    return radii.empty() ? otherwise : radii.front();
}

// One depth that is listed three times, or twice at either end, has a level that holds nowhere.
Levels without_idle_levels(const Levels& all) {
    Levels kept;
    for (std::size_t i = 0; i < all.size(); ++i) {
        const bool has_above = i > 0 && all[i - 1].radius > all[i].radius,
                   has_below = i + 1 < all.size() && all[i + 1].radius < all[i].radius;
        if (has_above || has_below) kept.push_back(all[i]);
    }
    return kept;
}

// Stations stand on rock, and a sea that is a fraction of a cell deep would only ring.
void drain_shallow_sea(Levels& levels) {
    constexpr double shallow = 0.002;
    const double radius = levels.front().radius;
    auto floor = std::ranges::find_if_not(levels, &PlanetLevel::is_liquid);
    if (floor == levels.begin() || floor == levels.end() || floor->radius < (1 - shallow) * radius) return;
    // So does a skin of mud on its floor.
    if (levels.end() - floor > 2 && floor[1].radius == floor[2].radius &&
        floor->radius - floor[1].radius < shallow * radius / 10)
        floor += 2;
    levels.erase(levels.begin(), floor);
    levels.front().radius = radius;
}

// Where rock gives way to a liquid, or else to something far heavier.
double core_among(const Levels& levels) {
    const double deep = 0.9 * levels.front().radius;
    const auto melts = [&](const PlanetLevel& upper, const PlanetLevel& lower) {
        return lower.radius < deep && !upper.is_liquid() && lower.is_liquid();
    };
    const auto weighs = [&](const PlanetLevel& upper, const PlanetLevel& lower) {
        return lower.radius < deep && lower.density > 1.3 * upper.density;
    };
    return first_or(jumps_where(levels, melts), first_or(jumps_where(levels, weighs), 0));
}

// At the Moho, P waves first run at over 7.3 km/s.
double mantle_among(const Levels& levels) {
    const double radius = levels.front().radius;
    const auto is_moho = [&](const PlanetLevel& upper, const PlanetLevel& lower) {
        return lower.radius > 0.9 * radius && upper.vp < 7300 && lower.vp >= 7300;
    };
    return first_or(jumps_where(levels, is_moho), radius);
}

double slower_wave(const PlanetLevel& level) { return level.is_liquid() ? level.vp : level.vs; }

// What is thinner than this is blended with its neighbours in any grid of the whole.
double slowest_in(const Planet& planet) {
    double slowest = INFINITY;
    for (const PlanetLevel& level : planet.levels)
        slowest = std::min(
            slowest, slower_wave(planet.mean(level.radius, std::max(level.radius - planet.radius() / 2000, 0.0))));
    return slowest;
}

// The first of the core's own levels.
Levels::iterator top_of_core(Planet& planet) {
    return std::prev(
        std::ranges::find_if(planet.levels, [&](const PlanetLevel& level) { return level.radius < planet.core; }));
}

// With the same bulk modulus and density.
void set_shear_speed(PlanetLevel& level, double vs) {
    level.vp = std::sqrt(level.vp * level.vp + 4.0 / 3 * (vs * vs - level.vs * level.vs));
    level.vs = vs;
}

// A boundary that a file names between two of its levels gets a pair of its own.
void split_at(Planet& planet, double radius) {
    if (radius == 0 || std::ranges::count(planet.levels, radius, &PlanetLevel::radius) > 1) return;
    const auto level = std::ranges::find(planet.levels, radius, &PlanetLevel::radius);
    planet.levels.insert(level, PlanetLevel(*level));
}

}  // namespace

PlanetLevel Planet::at(double from_centre) const {
    from_centre = std::clamp(from_centre, 0.0, radius());
    const auto lower = std::ranges::upper_bound(levels, from_centre, std::greater(), &PlanetLevel::radius);
    return lower == levels.end() ? levels.back() : level_between(lower[-1], *lower, from_centre);
}

PlanetLevel Planet::mean(double top, double bottom) const {
    constexpr int samples = 4;  // between two levels
    double p_time = 0, s_time = 0, mass = 0;
    for (std::size_t i = 1; i < levels.size(); ++i) {
        const double upper = std::min(top, levels[i - 1].radius),
                     step = (upper - std::max(bottom, levels[i].radius)) / samples;
        for (int k = 0; k < samples && step > 0; ++k) {
            const PlanetLevel level = level_between(levels[i - 1], levels[i], upper - (k + 0.5) * step);
            p_time += step / level.vp;
            s_time += level.is_liquid() ? INFINITY : step / level.vs;
            mass += step * level.density;
        }
    }
    const double span = top - bottom;
    return p_time > 0 ? PlanetLevel{top, span / p_time, span / s_time, mass / span} : at(top);
}

std::vector<PlanetLayer> Planet::layers() const {
    const auto sea = std::ranges::find_if(levels, &PlanetLevel::is_liquid),
               floor = std::find_if_not(sea, levels.end(), std::mem_fn(&PlanetLevel::is_liquid));
    const bool has_ocean = floor != levels.end() && floor->radius > core;
    const double sea_top = has_ocean ? sea->radius : radius(), rock = has_ocean ? floor->radius : radius(),
                 moho = std::min(mantle, rock);
    const std::vector<double> steps = jumps_where(levels, [&](const PlanetLevel& upper, const PlanetLevel& lower) {
        return lower.radius < moho && lower.radius > std::lerp(core, moho, 0.4) && lower.vp > 1.03 * upper.vp;
    });
    const double lower_mantle = steps.empty() ? core : steps.back();
    std::vector<PlanetLayer> all{{"Shell", radius(), sea_top},
                                 {"Ocean", sea_top, rock},
                                 {"Crust", rock, moho},
                                 {steps.empty() ? "Mantle" : "Upper mantle", moho, lower_mantle},
                                 {"Lower mantle", lower_mantle, core},
                                 {inner_core > 0 ? "Outer core" : "Core", core, inner_core},
                                 {"Inner core", inner_core, 0}};
    std::erase_if(all, [](const PlanetLayer& layer) { return layer.top <= layer.bottom; });
    return all;
}

double contrast_between(const PlanetLevel& a, const PlanetLevel& b) {
    const auto share = [](double x, double y) { return x == y ? 0 : std::abs(x - y) / std::max(x, y); };
    return std::max({share(a.vp, b.vp), share(a.vs, b.vs), share(a.density, b.density)});
}

Planet planet_from(const PlanetModel& model) {
    Planet planet{.levels = without_idle_levels(model.levels)};
    drain_shallow_sea(planet.levels);
    const auto is_level = [&](std::optional<double> radius, double above) {
        return radius && *radius < above && std::ranges::count(planet.levels, *radius, &PlanetLevel::radius) > 0;
    };
    planet.core = is_level(model.core, planet.radius()) ? *model.core : core_among(planet.levels);
    planet.mantle = std::max(planet.core, model.mantle.value_or(mantle_among(planet.levels)));
    const auto freezes = [&](const PlanetLevel& upper, const PlanetLevel& lower) {
        return lower.radius < planet.core && upper.is_liquid() && !lower.is_liquid();
    };
    planet.inner_core =
        is_level(model.inner_core, planet.core) ? *model.inner_core : first_or(jumps_where(planet.levels, freezes), 0);
    split_at(planet, planet.core);
    split_at(planet, planet.inner_core);
    planet.typical_speed = slower_wave(planet.mean(planet.radius(), planet.core));
    planet.slowest_speed = slowest_in(planet);
    return planet;
}

Planet stretched(Planet planet, double radius) {
    const auto stretch = [radius, old = planet.radius()](double& own) { own = radius * (own / old); };
    if (radius == planet.radius()) return planet;
    for (PlanetLevel& level : planet.levels) stretch(level.radius);
    for (double* boundary : {&planet.mantle, &planet.core, &planet.inner_core}) stretch(*boundary);
    return planet;
}

Planet with_core_radius(Planet planet, double radius) {
    if (radius == planet.core) return planet;
    const auto shrunk = [radius, old = planet.core](double own) { return radius * (own / old); };
    Levels core(top_of_core(planet), planet.levels.end());
    PlanetLevel base = radius < planet.core ? top_of_core(planet)[-1] : planet.at(radius * (1 + 1e-12));
    base.radius = radius;
    planet.levels.erase(top_of_core(planet), planet.levels.end());
    std::erase_if(planet.levels, [&](const PlanetLevel& level) { return level.radius <= radius; });
    planet.levels.push_back(base);
    for (PlanetLevel& level : core) level.radius = shrunk(level.radius);
    if (radius > 0) planet.levels.insert(planet.levels.end(), core.begin(), core.end());
    planet.inner_core = shrunk(planet.inner_core);
    planet.core = radius;
    planet.mantle = std::max(planet.mantle, radius);
    return planet;
}

Planet with_core_liquid(Planet planet, bool is_liquid) {
    if (planet.core == 0 || is_liquid == planet.has_liquid_core()) return planet;
    const PlanetLevel rock = top_of_core(planet)[-1];
    const double vs = is_liquid ? 0 : rock.is_liquid() ? rock.vp / 2 : rock.vs;
    std::for_each(top_of_core(planet), planet.levels.end(), [&](PlanetLevel& level) { set_shear_speed(level, vs); });
    planet.inner_core = 0;
    return planet;
}

std::shared_ptr<const Planet> planet_of(const Scene& scene) { return scene.contents.find<Planet>("planet"); }

void keep_planet(Scene& scene, const std::optional<Planet>& planet) {
    if (!planet) return scene.contents.forget("planet");
    // One that has not changed stays the same object, by which painted shapes and rays know that they still hold.
    if (const auto old = planet_of(scene); !old || *old != *planet) scene.contents.keep("planet", *planet);
}

}  // namespace wt
