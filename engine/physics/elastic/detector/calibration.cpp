#include "engine/physics/elastic/detector/calibration.hpp"

#include <fmt/format.h>

#include "engine/physics/elastic/surface.hpp"
#include "engine/scene/edit.hpp"

namespace wt {
namespace {

std::string as_length(double metres) { return format_quantity(metres, Unit::metre); }

// How far it is at an angle to the first thing that is in plain sight.
double clear_path(const Model& model, const Probe& probe, double angle, double reach) {
    const Region part = [&](Point place) {
        const Material material = model.material(place, Role::flaw);
        return model.grid().edge_beyond(place) != Edge::free && !model.is_masked(material) &&
               std::abs(speed_of(material, probe.beam.wave) / probe.speed - 1) < 0.05;
    };
    const double cell = model.grid().spacing;
    const Point along = probe.sender.normal.turned(-angle);
    const auto hit = crossing(part, probe.sender.centre + along * (4 * cell), along, reach, cell);
    return hit ? (*hit - probe.sender.centre).length() : INFINITY;
}

// The ray to the nearest point of a round thing, which runs on through its centre.
std::optional<double> angle_to_hole(const Model& model, const Probe& probe, double path) {
    constexpr int rays = 161;
    const auto angle_of = [&](double ray) { return probe.sender.angle + radians(16) * (ray / (rays - 1) - 0.5); };
    const double slack = probe.speed * probe.period;
    std::vector<double> paths(rays);
    for (int ray = 0; ray < rays; ++ray) paths[ray] = clear_path(model, probe, angle_of(ray), path + 4 * slack);
    std::optional<double> angle;
    double miss = slack;
    for (auto ray = paths.begin() + 1; ray + 1 != paths.end(); ++ray) {
        // A wall comes nearer to one side, and a quadrant is as near all round.
        const auto is_further = [&](double other) { return other > *ray + slack / 4; };
        if (*ray > std::min(ray[-1], ray[1]) || std::abs(*ray - path) >= miss ||
            std::none_of(paths.begin(), ray, is_further) || std::none_of(ray, paths.end(), is_further))
            continue;
        miss = std::abs(*ray - path);
        angle = angle_of(static_cast<double>(ray - paths.begin()));
    }
    return angle;
}

}  // namespace

Edits zero_from(const Model& model, const Probe& probe, const Indication& echo) {
    const Record& settings = detector_of(model.scene());
    const Probe assumed = as_calibrated(model, probe);
    const double known = settings[key::detector::first_path];
    const double zero = echo.time - (time_at(assumed, known) - time_at(assumed, 0));
    const Set first_time = set_value(settings, key::detector::first_time, rounded(echo.time, 6));
    if (zero >= 0) return {first_time, set_value(settings, key::detector::zero, rounded(zero, 5))};
    // A velocity that is far too low leaves no time for a probe zero, until a second echo has corrected it.
    if (time_at(probe, known) - time_at(probe, 0) < echo.time) return {first_time};
    throw InputError(
        fmt::format("this echo comes too soon to have gone {}; gate another, or give its own path as "
                    "the first echo",
                    as_length(known)));
}

Edits velocity_from(const Model& model, const Probe& probe, const Indication& echo) {
    const Record& settings = detector_of(model.scene());
    if (!settings.has(key::detector::first_time)) throw InputError("set the zero on the first echo before this one");
    const double first = settings[key::detector::first_path], second = settings[key::detector::second_path];
    const double between_echoes = echo.time - settings[key::detector::first_time];
    if (std::abs(between_echoes) < probe.period)
        throw InputError("this is still the first echo; move the gate to the second");
    const double velocity = trips_of(probe) * (second - first) / between_echoes;
    const double zero = echo.time - trips_of(probe) * second / velocity;
    if (const Range legal = key::detector::velocity.range; velocity < legal.low || velocity > legal.high || zero < 0)
        throw InputError(fmt::format("these two echoes cannot be from {} and {}", as_length(first), as_length(second)));
    return {set_value(settings, key::detector::velocity, rounded(velocity, 5)),
            set_value(settings, key::detector::zero, rounded(zero, 5))};
}

Edits angle_from(const Model& model, const Probe& probe, const Indication& echo) {
    const auto angle = angle_to_hole(model, probe, path_at(probe, echo.time));
    if (!angle)
        throw InputError("the angle is measured on a hole; gate the echo of one, and peak it, on the first leg");
    return {set_value(detector_of(model.scene()), key::detector::angle,
                      std::min(std::round(10 * degrees(std::abs(*angle))) / 10, 89.0))};
}

Edits gain_from(const Scene& scene, const Indication& echo) {
    const double gain = scene.view()[key::view::trace_gain] + in_decibels(0.8 / echo.height);
    const Range legal = key::view::trace_gain.range;
    return {
        set_value(scene.view(), key::view::trace_gain, std::clamp(std::round(10 * gain) / 10, legal.low, legal.high))};
}

Edits reference_from(const Model& model, const Probe& probe, const Indication& echo) {
    return {set_value(detector_of(model.scene()), key::detector::reference,
                      std::round(100 * in_decibels(echo.amplitude / probe.full_height)) / 100)};
}

Edits dac_point_from(const Model& model, const Probe& probe, const Indication& echo) {
    const Detector detector(model, probe);
    const double path = path_at(detector.probe(), echo.time);
    if (path <= 0) throw InputError("this echo comes before the probe zero; calibrate first");
    return {set_value(detector_of(model.scene()), key::detector::dac, detector.dac().with({path, echo.level}))};
}

Edits with_screen(const Model& model, const Probe& probe, const ParamInfo& param, const std::optional<Value>& value) {
    Record settings = detector_of(model.scene());
    Edits edits{set_value(settings, param, value)};
    settings.set_or_unset(param, value);
    if (!settings.has(key::detector::range)) return edits;
    const double edge = settings.value_or(key::detector::delay, 0.0) + settings[key::detector::range];
    const double needed = time_at(probe, std::max(edge, 0.0)) + probe.ringing;
    if (needed > model.scene().duration())
        edits.emplace_back(set_value(model.scene().top(), key::top::duration, rounded(1.05 * needed, 2)));
    return edits;
}

}  // namespace wt
