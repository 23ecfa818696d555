// A source over a plane boundary: Snell's rays.
#include <fmt/format.h>

#include "engine/model/wavelet.hpp"
#include "engine/studies/theory/observe.hpp"
#include "engine/studies/theory/strata.hpp"

namespace wt {
namespace {

// The nearest at which the speed changes.
std::optional<Boundary> refracting(const Strata& strata, Point source) {
    for (const std::size_t number : strata.by_distance()) {
        const Boundary own = strata.boundaries()[number].seen_from(source);
        if (own.near.vp != own.far.vp && own.far.vp > 0) return own;
    }
    return std::nullopt;
}

// The wave vector of a steady wave around a place, up to its sign. Its length is from how alike the field is a little
// way ahead and behind, which a wave running back does not spoil.
std::optional<Point> wave_vector(const Simulation& simulation, Point centre, double wavelength) {
    const FieldPatch field(simulation, {}, {centre}, 2 * wavelength);
    const double cell = simulation.grid().spacing, step = wavelength / 4;
    Points places;
    for (int row = -8; row <= 8; ++row) {
        for (int column = -8; column <= 8; ++column)
            places.push_back(centre + Point{1.0 * column, 1.0 * row} * (wavelength / 8));
    }
    double cosine = 0, sine = 0, square = 0, likeness = 0;
    for (const Point at : places) {
        const double dx = field(at + Point{cell, 0}) - field(at - Point{cell, 0}),
                     dz = field(at + Point{0, cell}) - field(at - Point{0, cell});
        cosine += dx * dx - dz * dz;
        sine += 2 * dx * dz;
    }
    const Point direction = Point{1, 0}.turned(std::atan2(sine, cosine) / 2);
    for (const Point at : places) {
        square += 2 * std::pow(field(at), 2);
        likeness += field(at) * (field(at + direction * step) + field(at - direction * step));
    }
    if (!(std::abs(likeness) < square)) return std::nullopt;
    return direction * (std::acos(likeness / square) / step);
}

void add_ray(const Grid& grid, const Boundary& boundary, Point from, double angle, bool labelled,
             Prediction& prediction) {
    const Point hit = boundary.hit(from, boundary.ray(angle));
    const auto label = [&](double own) {
        return labelled ? format_quantity(degrees(std::abs(own)), Unit::degree, 3) : "";
    };
    const double sine = std::sin(angle) * boundary.far.vp / boundary.near.vp, reach = grid.size.length();
    prediction.curves.push_back({{hit, from}, label(angle)});
    if (std::abs(sine) <= 1)
        prediction.curves.push_back({{hit, hit + boundary.ray(std::asin(sine)) * reach}, label(std::asin(sine))});
    if (labelled || std::abs(sine) > 1)
        prediction.curves.push_back(
            {{hit, hit + boundary.ray(radians(180) - angle) * reach}, labelled ? "reflected" : ""});
}

void measure_beam(const Simulation& simulation, const Boundary& boundary, Point from, double angle, double frequency,
                  Prediction& prediction) {
    const double sine = std::sin(angle) * boundary.far.vp / boundary.near.vp;
    const Point hit = boundary.hit(from, boundary.ray(angle)),
                out = boundary.ray(std::asin(std::clamp(sine, -1.0, 1.0)));
    const double near = boundary.near.vp / frequency, far = boundary.far.vp / frequency;
    const double onward = std::min(5 * far, room_toward(simulation.grid(), hit, out) / 2);
    const bool is_there =
        std::abs(sine) < 1 && simulation.time() * frequency > (hit - from).length() / near + onward / far + 5;
    const auto seen = [&](Point place, double wavelength, const std::function<double(Point)>& figure) -> Measure {
        return [=, &simulation](const Traces& /*traces*/) {
            const std::optional<Point> vector = is_there ? wave_vector(simulation, place, wavelength) : std::nullopt;
            return vector ? std::optional(figure(*vector)) : std::nullopt;
        };
    };
    if (std::abs(sine) < 1) {
        prediction.findings.push_back(
            {"Refracted", Unit::degree, degrees(std::asin(std::abs(sine))), seen(hit + out * onward, far, [=](Point k) {
                 return degrees(std::acos(std::abs(k.unit().dot(boundary.normal))));
             })});
    }
    prediction.findings.push_back(
        {"Critical angle", Unit::degree, degrees(boundary.critical()),
         combined(seen(between(from, hit, 0.4), near, &Point::length), seen(hit + out * onward, far, &Point::length),
                  [](double a, double b) { return degrees(std::asin(std::min(a, b) / std::max(a, b))); })});
}

Prediction predict_rays(const Simulation& simulation) {
    const Record* source = first_emitter(simulation);
    if (source == nullptr) return not_applicable("It needs a source with a wavelet.");
    const Points ends = places_of(*source);
    const Point from = between(ends.front(), ends.back(), 0.5);
    const Strata strata(simulation.model(), from);
    if (const std::string why = strata.obstacle(); !why.empty()) return not_applicable(why);
    const std::optional<Boundary> boundary = refracting(strata, from);
    if (!boundary) return not_applicable("It needs a layer whose speed differs from that at the source.");

    Prediction prediction;
    if (ends.size() == 1) {
        for (int angle = -75; angle <= 75; angle += 15)
            add_ray(simulation.grid(), *boundary, from, radians(angle), false, prediction);
        const Point hit = boundary->hit(from, boundary->ray(boundary->critical()));
        if (boundary->far.vp > boundary->near.vp)
            prediction.curves.push_back(
                {{hit, from}, "critical, " + format_quantity(degrees(boundary->critical()), Unit::degree, 3)});
        prediction.note = "A ray every 15°. Angles are measured for a line source of sines.";
        return prediction;
    }
    const Point across = (ends[1] - ends[0]).turned(radians(90));
    const double angle = std::atan(across.dot(boundary->along) / across.dot(boundary->normal));
    if (!(std::abs(angle) < radians(88))) return not_applicable("The beam runs along the layer, and never meets it.");
    add_ray(simulation.grid(), *boundary, from, angle, true, prediction);
    prediction.note = std::abs(std::sin(angle)) * boundary->far.vp < boundary->near.vp
                          ? "Measured from the direction of the crests, and the ratio of their spacings."
                          : "The beam is past the critical angle, so all of it is reflected.";
    if (Wavelet(*source).is_continuous())
        measure_beam(simulation, *boundary, from, angle, (*source)[key::source::frequency], prediction);
    return prediction;
}

}  // namespace

const Theory theory::snell{"snell", "Snell's rays", "Refraction, reflection and the critical angle at a plane layer.",
                           predict_rays};

}  // namespace wt
