#include "engine/physics/quake/mechanism.hpp"

#include <fmt/format.h>

#include "engine/physics/quake/awp_input.hpp"
#include "engine/physics/quake/keys.hpp"
#include "engine/scene/locating_keys.hpp"
#include "kernels/volume/ground.hpp"

namespace wt {
namespace {

void check_fault(const Record& source, const Grid& grid) {
    const Rupture rupture(source, grid);
    const std::string name = source[key::name];
    const double rise = rupture.down.z / 2, slack = 1e-6 * grid.spacing;
    if (rupture.centre.z - rise < -slack) {
        throw InputError(
            source.origin(key::place::at),
            fmt::format(
                "the top of fault \"{}\" is {} above the ground; put its centre at least {} deep, or make it narrower",
                name, format_quantity(rise - rupture.centre.z, Unit::metre),
                format_quantity(std::ceil(rise / grid.spacing * 100 - 1e-6) * grid.spacing / 100, Unit::metre, 6)));
    }
    for (const Point corner : rupture.corners()) {
        if ((grid.nearest_inside(corner) - corner).length() <= slack) continue;
        throw InputError(source.origin(key::place::at),
                         fmt::format("a corner of fault \"{}\" is off the grid at {}: {}", name, grid.format(corner),
                                     grid.describe_extent()));
    }
}

}  // namespace

Mechanism::Mechanism(const Record& source) : is_explosion(source[key::quake::kind] == QuakeKind::explosion) {
    const double strike = radians(source[key::quake::strike]), dip = radians(source[key::quake::dip]),
                 rake = radians(source[key::quake::rake]);
    const Point right = Point::xyz(std::cos(strike), -std::sin(strike), 0), below = Point::xyz(0, 0, 1);
    along = Point::xyz(std::sin(strike), std::cos(strike), 0);
    down = right * std::cos(dip) + below * std::sin(dip);
    normal = right * std::sin(dip) - below * std::cos(dip);
    slip = along * std::cos(rake) - down * std::sin(rake);
}

double moment_of(const Record& source) {
    if (source[key::quake::kind] == QuakeKind::awp) return moments_of(source).signal.integral(INFINITY);
    const double magnitude =
        source.value_or(key::quake::magnitude, source[key::quake::kind] == QuakeKind::fault ? 6.0 : 5.0);
    return source.value_or(key::quake::moment, moment_of_magnitude(magnitude));
}

Rupture::Rupture(const Record& source, const Grid& grid) : centre(source[key::place::at]) {
    const Mechanism mechanism(source);
    const double length = source.value_or(key::quake::length, rounded(std::min(grid.size.x, grid.size.y) / 3, 2));
    const double room = std::max(2 * std::min(centre.z, grid.size.z - centre.z), grid.spacing);
    along = mechanism.along * length;
    down = mechanism.down * source.value_or(key::quake::width, std::min(length / 2, room));
    hypocentre = at(source[key::quake::start_along], source[key::quake::start_down]);
}

double rupture_speed_of(const Model& model, const Record& source) {
    return source.value_or(key::quake::rupture_speed,
                           0.8 * model.material(hypocentre_of(source, model.grid()))[Ground::vs]);
}

Point hypocentre_of(const Record& source, const Grid& grid) {
    return source[key::quake::kind] == QuakeKind::fault ? Rupture(source, grid).hypocentre : source[key::place::at];
}

Point cut_of(const Model& model) {
    const Scene& scene = model.scene();
    const Grid& grid = model.grid();
    Point cut =
        scene.sources().empty() || hides_source(scene) ? grid.centre() : scene.sources().front()[key::place::at];
    cut.z = rounded(std::clamp(1.6 * cut.z, 0.5 * grid.size.z, 0.9 * grid.size.z), 3);
    return grid.nearest_inside(scene.view().value_or(key::view::cut, cut));
}

void check_source(const Record& source, const Grid& grid) {
    if (source[key::quake::direction] == Point{})
        throw InputError(source.origin(key::quake::direction), "direction cannot be [0, 0, 0]");
    if (source.has(key::quake::moment) && source.has(key::quake::magnitude)) {
        throw InputError(source.origin(key::quake::moment),
                         fmt::format("give a moment or a magnitude, not both; this moment is magnitude {}",
                                     format_number(magnitude_of(source[key::quake::moment]), 3)));
    }
    if (source[key::quake::kind] == QuakeKind::fault) check_fault(source, grid);
}

}  // namespace wt
