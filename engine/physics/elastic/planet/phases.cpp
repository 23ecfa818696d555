#include "engine/physics/elastic/planet/phases.hpp"

#include <fmt/format.h>

#include "engine/base/parallel.hpp"
#include "engine/physics/elastic/planet/delays.hpp"
#include "engine/physics/elastic/planet/timing.hpp"

namespace wt {
namespace {

using Bottom = NamedPhase::Bottom;

constexpr double least_shadow = 3;  // degrees

// The depth phases of a shallow source are part of its P wave, and get no names of their own.
bool is_deep(const Planet& planet, Point focus, double period) {
    const double depth = planet.depth_of(focus);
    return depth > 0 && 2 * depth / planet.mean(planet.radius(), planet.radius() - depth).vp > 1.5 * period;
}

std::vector<TracedPhase> traced_phases(const std::shared_ptr<const Planet>& planet, double depth,
                                       bool with_depth_phases) {
    std::vector<TracedPhase> traced;
    for (const NamedPhase& phase : phases_in(*planet)) {
        if (with_depth_phases || !phase.first_rise) traced.push_back({phase});
    }
    for_each_in_parallel(traced.size(), [&](std::size_t i) {
        traced[i].sides.fill(std::make_shared<const std::vector<Branch>>(trace_phase(*planet, depth, traced[i].phase)));
    });
    std::erase_if(traced, [](const TracedPhase& own) { return own.clockwise().empty(); });
    return traced;
}

Earthquake earthquake_in(const Model& model, const Record& source) {
    const Point focus = source[key::place::at];
    const Wavelet wavelet(source);
    Earthquake earthquake{planet_of(model.scene()), focus, 1 / wavelet.frequency(), flank_lead(wavelet),
                          0.005 * model.physics().acquisition().expected_amplitude(model, source)};
    const double depth = earthquake.planet->depth_of(focus);
    const bool deep = is_deep(*earthquake.planet, focus, earthquake.period);
    // Painting, and moving the source round the planet, leave these as they are.
    earthquake.phases =
        model.scene().contents.derived("rays", std::tuple(earthquake.planet, static_cast<float>(depth), deep),
                                       [&] { return traced_phases(earthquake.planet, depth, deep); });
    if (source[key::source::kind] == "explosion") {
        std::erase_if(earthquake.phases, [](const TracedPhase& own) {
            return own.phase.first_rise.value_or(own.phase.wave) == Wave::shear;
        });
    }
    earthquake.shadows = shadows_of(earthquake.phases);
    earthquake.is_painted = delay_rays(earthquake, model);
    return earthquake;
}

// In degrees.
Range reach_of(const TracedPhase& traced) {
    Range reach{INFINITY, 0};
    for (const Branch& branch : traced.clockwise()) {
        for (const Ray& ray : branch) reach = {std::min(reach.low, ray.degrees()), std::max(reach.high, ray.degrees())};
    }
    return reach;
}

std::string describe_shadows(const Earthquake& earthquake) {
    std::string words;
    for (const Shadow& shadow : earthquake.shadows)
        words += fmt::format("No {} ray comes between {:.1f}° and {:.1f}°. ", shadow.wave == Wave::p ? "direct P" : "S",
                             shadow.from, shadow.to);
    return words;
}

Prediction without_earthquake(const Simulation& simulation) {
    return not_applicable(planet_of(simulation.now())
                              ? "It needs a pulse from a point between the surface and the core."
                              : "It needs a planet.");
}

// In the order in which they come.
void add_findings(const std::shared_ptr<const Earthquake>& earthquake, const Channel& station, double origin,
                  double duration, std::vector<Finding>& findings) {
    const std::optional<double> distance = earthquake->distance_to(station.at);
    const auto first = std::ssize(findings);
    for (const TracedPhase& traced : earthquake->phases) {
        const auto arrival = distance ? earthquake->arrival(traced, *distance) : std::nullopt;
        if (arrival && origin + arrival->time < duration)
            findings.push_back({fmt::format("{} at {}", traced.phase.name, name_of(station)), Unit::second,
                                arrival->time, timed_phase(earthquake, traced.phase, station, origin)});
    }
    std::ranges::sort(findings.begin() + first, findings.end(), {}, &Finding::predicted);
}

Prediction predict_planet_phases(const Simulation& simulation) {
    const auto earthquake = earthquake_of(simulation);
    if (!earthquake) return without_earthquake(simulation);
    const double origin = origin_time(simulation);
    Prediction prediction{fmt::format("{}Times count from the peak of the source, at {}.{}",
                                      describe_shadows(*earthquake), format_quantity(origin, Unit::second, 3),
                                      earthquake->is_painted ? " Paint delays the rays, but does not bend them." : "")};
    for (const TracedPhase& traced : earthquake->phases) {
        prediction.arrivals.push_back(
            arrival_after(origin, std::string(traced.phase.name), [earthquake, &traced](Point at) {
                const std::optional<double> distance = earthquake->distance_to(at);
                const auto arrival = distance ? earthquake->arrival(traced, *distance) : std::nullopt;
                return arrival ? std::optional(arrival->time) : std::nullopt;
            }));
    }
    for (const Channel& station : tabled_receivers(simulation))
        add_findings(earthquake, station, origin, simulation.now().duration(), prediction.findings);
    return prediction;
}

Prediction predict_planet_rays(const Simulation& simulation) {
    if (!earthquake_of(simulation)) return without_earthquake(simulation);
    return {"P rays run to the left and S rays to the right, as far as their waves have come."};
}

}  // namespace

Point Earthquake::place_of(const RayPoint& point, int side) const {
    return planet->place(planet->radius() - point.radius,
                         planet->degrees_of(focus) + (side == 0 ? 1.0 : -1.0) * point.degrees);
}

std::optional<RayArrival> Earthquake::arrival(const TracedPhase& traced, double distance) const {
    const int side = distance >= 0 ? 0 : 1;
    std::optional<RayArrival> near = first_arrival(*traced.sides[side], std::abs(distance)),
                              far = first_arrival(*traced.sides[1 - side], 360 - std::abs(distance));
    if (std::optional<RayArrival>& anticlockwise = side == 0 ? far : near) anticlockwise->take_off *= -1;
    return !near || (far && far->time < near->time) ? far : near;
}

std::optional<RayArrival> Earthquake::arrival(std::string_view phase, double distance) const {
    const auto traced = std::ranges::find(phases, phase, [](const TracedPhase& own) { return own.phase.name; });
    return traced != phases.end() ? arrival(*traced, distance) : std::nullopt;
}

std::optional<double> Earthquake::distance_to(Point station) const {
    if (std::abs(planet->depth_of(station)) > 0.002 * planet->radius()) return std::nullopt;
    return planet->degrees_between(focus, station);
}

std::vector<NamedPhase> phases_in(const Planet& planet) {
    using enum Wave;
    const NamedPhase through = planet.has_liquid_core() ? NamedPhase{"SKS", shear, Bottom::core}
                                                        : NamedPhase{"SJS", shear, Bottom::core, shear};
    return {{"P", p},
            {"S", shear},
            {.name = "PP", .wave = p, .dives = 2},
            {.name = "SS", .wave = shear, .dives = 2},
            {"PcP", p, Bottom::core_boundary},
            {"ScS", shear, Bottom::core_boundary},
            {"PKP", p, Bottom::core},
            {"PKIKP", p, Bottom::inner_core},
            through,
            {.name = "pP", .wave = p, .first_rise = p},
            {.name = "sP", .wave = p, .first_rise = shear},
            {.name = "sS", .wave = shear, .first_rise = shear}};
}

std::vector<Shadow> shadows_of(const std::vector<TracedPhase>& phases) {
    std::vector<Shadow> shadows;
    for (const Wave wave : {Wave::p, Wave::shear}) {
        // The core's shadow begins beyond the last ray that misses it.
        double from = 0, to = 180;
        for (const TracedPhase& traced : phases) {
            const NamedPhase& phase = traced.phase;
            const bool is_through = phase.bottom == Bottom::core && phase.in_core == wave;
            if (phase.wave == wave && phase.is_direct()) from = reach_of(traced).high;
            if (phase.wave == wave && is_through)
                to = std::min({to, reach_of(traced).low, 360 - reach_of(traced).high});
        }
        if (from > 0 && to - from >= least_shadow) shadows.push_back({wave, from, to});
    }
    return shadows;
}

std::shared_ptr<const Earthquake> earthquake_of(const Simulation& simulation) {
    return simulation.derived("earthquake", [&]() -> std::shared_ptr<const Earthquake> {
        const auto planet = planet_of(simulation.now());
        const Record* source = point_pulse(simulation);
        if (!planet || source == nullptr) return nullptr;
        const Point focus = (*source)[key::place::at];
        if (planet->depth_of(focus) < -simulation.grid().spacing || (focus - planet->centre).length() <= planet->core)
            return nullptr;
        return std::make_shared<const Earthquake>(earthquake_in(simulation.model(), *source));
    });
}

double origin_time(const Simulation& simulation) { return peak_time(simulation, *point_pulse(simulation)); }

const Theory theory::planet_phases{
    "phases", "Phases of a planet",
    "P, S and the other phases on their fronts and on the seismograms, and the shadow zones.", predict_planet_phases};
const Theory theory::planet_rays{"rays", "Rays in a planet",
                                 "The paths of the direct waves, and of those through the core.", predict_planet_rays};

}  // namespace wt
