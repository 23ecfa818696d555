// Where a mirror or a lens gathers a plane wave that comes along its axis.
#include "engine/model/parts.hpp"
#include "engine/physics/ripple/theories.hpp"
#include "engine/sim/simulation.hpp"
#include "engine/studies/theory/observe.hpp"

namespace wt {
namespace {

struct Optic {
    Point origin, onward;  // the vertex or the centre, and the way in which the wave leaves it
    double distance = 0;   // to the focus
    double aperture = 0;
    const char* note = "";
};

// The paraxial focus of a thick lens, from its centre.
double focus_of_lens(const Record& lens, const Model& model, bool comes_from_left) {
    namespace k = key::shape;
    const double radius = radius_of_part(lens), half = lens[k::length] / 2;
    const double index = background_speed(model.scene()) / model.physics().medium().slowest_given(model.scene(), lens);
    const double waist = lens.value_or(k::thickness, model.grid().size.x / 150) / 2;
    const double bulge =
        waist + (radius > 0 && std::isfinite(radius) ? radius - std::sqrt(radius * radius - half * half) : 0);
    // The power of a face, and how far it is from the centre.
    std::pair front{lens[k::plano] ? 0 : (index - 1) / radius, lens[k::plano] ? waist : bulge},
        back{(index - 1) / radius, bulge};
    if (!comes_from_left) std::swap(front, back);
    const double height = 1 - front.first * (front.second + back.second) / index;
    return back.second + height / (front.first + back.first * height);
}

std::optional<Optic> optic_of(const Record& shape, const Model& model, Point source) {
    namespace k = key::shape;
    const ShapeKind kind = shape[k::kind];
    if (kind != ShapeKind::parabola && kind != ShapeKind::arc && kind != ShapeKind::lens) return std::nullopt;
    const Point right = Point{1, 0}.turned(radians(shape[k::angle])), at = shape[k::at];
    if (kind == ShapeKind::parabola)
        return Optic{at, right * -1, shape[k::focus], shape[k::length],
                     "Every ray along the axis of a parabola meets at its focus."};
    if (kind == ShapeKind::arc)
        return Optic{at, right * -1, radius_of_part(shape) / 2, shape[k::length],
                     "Rays near the axis meet at half the radius, and the outer ones nearer."};
    const bool comes_from_left = (source - at).dot(right) < 0;
    return Optic{at, comes_from_left ? right : right * -1, focus_of_lens(shape, model, comes_from_left),
                 shape[k::length],
                 "By the lensmaker's equation, for rays near the axis. A lens of few wavelengths focuses nearer."};
}

Measure brightest_on_axis(const Simulation& simulation, const Optic& optic) {
    return [&simulation, optic](const Traces& /*traces*/) -> std::optional<double> {
        if (simulation.now().view()[key::view::show] == Show::wavefield) return std::nullopt;
        const double from = 0.4 * optic.distance,
                     to = std::min(1.6 * optic.distance, room_toward(simulation.grid(), optic.origin, optic.onward));
        if (to <= from) return std::nullopt;
        const Points axis =
            traced(201, [&](double share) { return optic.origin + optic.onward * std::lerp(from, to, share); });
        return peak_among(FieldPatch(simulation, {Observable::Kind::map}, axis).along(axis), from, to);
    };
}

Prediction predict_focus(const Simulation& simulation) {
    const Record* source = first_emitter(simulation);
    const Points ends = source != nullptr ? places_of(*source) : Points{{}};
    for (const Record& shape : simulation.model().scene().shapes()) {
        const std::optional<Optic> optic = optic_of(shape, simulation.model(), between(ends.front(), ends.back(), 0.5));
        if (!optic || !(optic->distance > 0) || std::isinf(optic->distance)) continue;
        Prediction prediction{optic->note};
        if (simulation.now().view()[key::view::show] == Show::wavefield)
            prediction.note += " Show intensity to measure it.";
        const Point focus = optic->origin + optic->onward * optic->distance;
        prediction.curves.push_back({traced(25, [&](double share) {
            return focus + Point{optic->aperture / 40, 0}.turned(radians(360 * share));
        })});
        prediction.findings.push_back({"Focus", Unit::metre, optic->distance, brightest_on_axis(simulation, *optic)});
        return prediction;
    }
    return not_applicable("It needs a mirror or a lens that gathers waves: add one from the Add menu.");
}

}  // namespace

const Theory theory::focus{"focus", "Focus", "Where a mirror or a lens gathers a plane wave.", predict_focus};

}  // namespace wt
