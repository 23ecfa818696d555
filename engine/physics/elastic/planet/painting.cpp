#include "engine/physics/elastic/planet/painting.hpp"

#include "engine/model/shapes.hpp"
#include "engine/physics/elastic/medium.hpp"
#include "kernels/equations/elastic.hpp"

namespace wt {
namespace {

constexpr double lossy_down_to = 15.0 / 16;  // of the radius
constexpr double most_change = 0.015;        // within a band, and at a jump that is not worth a boundary
constexpr double strong_jump = 0.1;          // which cuts the cells that it crosses
constexpr double narrowest_blend = 1.5;      // cells; with one or less, a mark is hard

// The stretch between two jumps.
struct Shell {
    double top, bottom;
    double jump;  // at its top
};

// Jumps that lie within a fraction of a cell of each other are averaged, but never solid with liquid.
std::vector<Shell> shells_of(const Planet& planet, double cell) {
    std::vector<Shell> shells{{planet.radius(), 0, 1}};
    for (std::size_t i = 1; i < planet.levels.size(); ++i) {
        const PlanetLevel &upper = planet.levels[i - 1], &lower = planet.levels[i];
        const double jump = upper.radius == lower.radius ? contrast_between(upper, lower) : 0;
        const bool is_apart = shells.back().top - lower.radius > (jump > strong_jump ? 0.25 : 1) * cell;
        if (jump < 1 && (jump <= most_change || !is_apart)) continue;
        shells.back().bottom = lower.radius;
        shells.push_back({lower.radius, 0, jump});
    }
    return shells;
}

// The radii that part a shell into bands of nearly one material, from its top to its bottom.
std::vector<double> bands_of(const Planet& planet, const Shell& shell, double cell) {
    std::vector<double> radii{shell.top};
    const double step = std::max(2 * cell, planet.radius() / 2000);
    for (int i = 1; shell.top - (i + 1) * step > shell.bottom; ++i) {
        const double radius = shell.top - i * step;
        const bool ends_loss =
            radii.back() > lossy_down_to * planet.radius() && radius <= lossy_down_to * planet.radius();
        if (ends_loss || contrast_between(planet.at(radii.back()), planet.at(radius)) > most_change)
            radii.push_back(radius);
    }
    radii.push_back(shell.bottom);
    return radii;
}

Record shape_of_kind(const Scene& scene, const char* kind, double feather) {
    return Record(scene.schema().section("shape"))
        .set(key::shape::kind, std::string(kind))
        .set(key::shape::feather, feather);
}

// Frozen or hurried, a material may pass what a scene could give.
void set_speeds(Record& shape, const PlanetLevel& level, double factor) {
    factor = std::clamp(factor, key::elastic::vp.range.low * 1.001 / level.vp,
                        key::elastic::vp.range.high * 0.999 / level.vp);
    shape.set(key::elastic::vp, factor * level.vp).set(key::elastic::vs, factor * level.vs);
}

void append(std::vector<Mark>& marks, const Record& shape, const Scene& scene, const Grid& grid) {
    std::ranges::move(painted_marks(shape, scene, grid), std::back_inserter(marks));
}

// Within a disc, the viscosity is that of the background again.
Mark ending_loss(Mark disc) {
    disc.sets = bit(Elastic::shear_viscosity);
    disc.erases = true;
    return disc;
}

struct Arc {
    double from, to;  // degrees
};

// The parts of a circle round the planet's centre that some marks cover by at least a share.
std::vector<Arc> covered_arcs(const std::vector<Mark>& marks, const Planet& planet, double radius, const Grid& grid,
                              float least) {
    Rect bounds;
    for (const Mark& mark : marks) bounds = bounds.joined(mark.bounds);
    const int count = static_cast<int>(1600 * radius / planet.radius()) + 8;
    std::vector<Arc> arcs;
    for (int i = 0; i < count; ++i) {
        const double from = 360.0 * i / count - 180, to = 360.0 * (i + 1) / count - 180;
        const Spot spot = grid.in_cells(planet.place(planet.radius() - radius, (from + to) / 2));
        const int x = static_cast<int>(std::floor(spot.x)), z = static_cast<int>(std::floor(spot.z));
        const auto covers = [&](const Mark& mark) { return mark.coverage(x, z) >= least; };
        if (!bounds.contains(x, z) || std::ranges::none_of(marks, covers)) continue;
        if (arcs.empty() || arcs.back().to != from) {
            arcs.push_back({from, to});
        } else {
            arcs.back().to = to;
        }
    }
    return arcs;
}

Points sector_of(const Planet& planet, double top, double bottom, Arc arc) {
    const int pieces = static_cast<int>((arc.to - arc.from) / 2) + 1;
    Points corners;
    for (int i = 0; i <= pieces; ++i)
        corners.push_back(planet.place(planet.radius() - top, std::lerp(arc.from, arc.to, 1.0 * i / pieces)));
    for (int i = pieces; i >= 0; --i)
        corners.push_back(planet.place(planet.radius() - bottom, std::lerp(arc.from, arc.to, 1.0 * i / pieces)));
    return corners;
}

// A soft mark changes every piece of a cell that is cut, so it keeps clear of those.
std::vector<Shell> insides_of_shells(const Planet& planet, double cell) {
    std::vector<Shell> shells = shells_of(planet, cell);
    for (std::size_t i = 0; i < shells.size(); ++i) {
        if (shells[i].jump <= strong_jump) continue;
        shells[i].top -= narrowest_blend * cell;
        if (i > 0) shells[i - 1].bottom += narrowest_blend * cell;
    }
    std::erase_if(shells, [](const Shell& shell) { return shell.top <= shell.bottom; });
    return shells;
}

}  // namespace

// Discs within each other. Each blends over the step to the next, so that together they make a slope.
std::vector<Mark> marks_of_planet(const Record& shape, const Scene& scene, const Grid& grid) {
    const auto planet = planet_of(scene);
    const double q = shape[key::planet::q],
                 omega = radians(360) * shape[key::planet::q_frequency] * shortening_of(scene);
    std::vector<Mark> marks;
    bool was_lossy = false;
    for (const Shell& shell : shells_of(*planet, grid.spacing)) {
        const std::vector<double> radii = bands_of(*planet, shell, grid.spacing);
        for (std::size_t i = 0; i + 1 < radii.size(); ++i) {
            const double feather = i > 0 ? std::min(radii[i - 1] - radii[i], radii[i] - radii[i + 1])
                                   : shell.jump > strong_jump ? 0
                                                              : narrowest_blend * grid.spacing;
            const PlanetLevel level = planet->mean(radii[i], radii[i + 1]);
            Record disc = shape_of_kind(scene, "ellipse", feather);
            disc.set(key::shape::at, planet->centre).set(key::shape::size, Point{2, 2} * std::max(radii[i], 1e-9));
            set_speeds(disc.set(key::elastic::density, level.density), level, 1);
            const bool is_lossy = q > 0 && radii[i] + radii[i + 1] > 2 * lossy_down_to * planet->radius();
            if (is_lossy) disc.set(key::elastic::shear_viscosity, level.density * level.vs * level.vs / (omega * q));
            append(marks, disc, scene, grid);
            if (std::exchange(was_lossy, is_lossy) && !is_lossy) marks.push_back(ending_loss(marks.back()));
        }
    }
    return marks;
}

// A mark has one material, so the shape is cut into sectors that each lie at one depth.
std::vector<Mark> marks_of_anomaly(const Record& shape, const Scene& scene, const Grid& grid) {
    const auto planet = planet_of(scene);
    std::vector<Mark> own = painted_marks(shape, scene, grid), marks;
    const double cell = grid.spacing, thickest = std::max(2 * cell, planet->radius() / 128);
    const int steps = std::clamp(static_cast<int>(shape[key::shape::feather] / thickest), 1, 5);  // of a soft edge
    for (const Shell& shell : insides_of_shells(*planet, cell)) {
        const int count = static_cast<int>((shell.top - shell.bottom) / thickest) + 1;
        for (int i = 0; i < count; ++i) {
            const double top = std::lerp(shell.top, shell.bottom, 1.0 * i / count),
                         bottom = std::lerp(shell.top, shell.bottom, (i + 1.0) / count);
            // It reaches under the next, or the two would leave a seam.
            const double reach = std::max(bottom - narrowest_blend * cell, shell.bottom);
            for (int step = 1; step <= steps; ++step) {
                Record sector = shape_of_kind(scene, "polygon", narrowest_blend * cell);
                set_speeds(sector, planet->mean(top, bottom), 1 + shape[key::planet::anomaly] * step / steps);
                for (const Arc arc :
                     covered_arcs(own, *planet, (top + bottom) / 2, grid, static_cast<float>((step - 0.5) / steps)))
                    append(marks, sector.set(key::shape::points, sector_of(*planet, top, reach, arc)), scene, grid);
            }
        }
    }
    // Whatever else it gives is painted as in any shape.
    for (Mark& mark : own) mark.sets &= ~(bit(Elastic::vp) | bit(Elastic::vs));
    std::ranges::copy_if(own, std::back_inserter(marks), [](const Mark& mark) { return mark.sets != 0; });
    return marks;
}

std::vector<Swatch> planet_swatches() {
    return {
        {"Plume", "Hot rock, a tenth slower than the planet is at the same depth.", {{&key::planet::anomaly, -0.1}}},
        {"Slab", "Cold rock, a little faster than the planet is at the same depth.", {{&key::planet::anomaly, 0.06}}},
        {"Melt", "A liquid carries no S waves.", {{&key::elastic::vs, 0.0}}}};
}

}  // namespace wt
