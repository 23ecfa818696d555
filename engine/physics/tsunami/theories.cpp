// The speed of long waves, and how they rise as the sea shallows.
#include <fmt/format.h>

#include "engine/base/sphere.hpp"
#include "engine/physics/tsunami/gauges.hpp"
#include "engine/physics/tsunami/keys.hpp"
#include "engine/physics/tsunami/theories.hpp"
#include "engine/studies/theory/observe.hpp"

namespace wt {
namespace {

constexpr double gravity = 9.81;

// So many metres along the great circle that leaves `from` on a bearing, in radians.
Point sailed(Point from, double bearing, double metres) {
    const double arc = metres / earth_radius, start = radians(from.z);
    const double sine = std::sin(start) * std::cos(arc) + std::cos(start) * std::sin(arc) * std::cos(bearing);
    return {from.x + degrees(std::atan2(std::sin(bearing) * std::sin(arc) * std::cos(start),
                                        std::cos(arc) - std::sin(start) * sine)),
            degrees(std::asin(sine))};
}

const Record* first_hump(const Simulation& simulation) {
    const auto sources = simulation.model().scene().sources();
    return !sources.empty() && sources[0][key::fault::kind] == UpliftKind::hump ? sources.data() : nullptr;
}

Prediction predict_speed(const Simulation& simulation) {
    const int elevation = simulation.physics().properties().front().index;
    const double depth = -simulation.stats().low[elevation];
    if (simulation.stats().high[elevation] != -depth)
        return not_applicable("The depth varies, so the front is no circle. Show the arrival to see how it bends.");
    const Record* hump = first_hump(simulation);
    if (hump == nullptr || key::place::is_line(*hump))
        return not_applicable("It needs a round hump as the first source.");

    const Point from = (*hump)[key::place::at];
    const double speed = std::sqrt(gravity * depth), born = simulation.birth(*hump);
    const double radius = std::get<double>(hump->has(key::fault::radius)
                                               ? *hump->value(key::fault::radius)
                                               : simulation.physics()
                                                     .setup()
                                                     .derived_default(simulation.model(), *hump, key::fault::radius)
                                                     .value_or(4 * simulation.grid().cell_metres()));
    Prediction prediction{"√(g D), in every direction. A map stretches the circle toward the poles."};
    prediction.curves.push_back(
        {traced(181,
                [&](double share) { return sailed(from, radians(360 * share), speed * (simulation.time() - born)); }),
         "√(g D) t"});
    prediction.arrivals.push_back(
        {"√(g D)", [=](const Channel& own) { return born + distance_between(from, own.at) / speed; }});
    for (const Channel& gauge : tabled_receivers(simulation)) {
        const std::optional<WaterNode> node = snap_to_water(simulation.model(), gauge);
        const double distance = node ? distance_between(from, node->at) : 0;
        if (distance == 0) continue;
        prediction.findings.push_back({"Speed to " + name_of(gauge), Unit::speed, speed,
                                       converted(picked_time(gauge, born, distance / speed, 2.5 * radius / speed),
                                                 [=](double time) { return distance / time; })});
    }
    return prediction;
}

// The highest so far, once the sea has fallen from it.
Measure crest_at(const Channel& gauge) {
    return [=](const Traces& traces) -> std::optional<double> {
        const auto fields =
            samples_between(traces, gauge, traces.time_of(traces.first_row()), traces.time_of(traces.end_row() - 1));
        if (fields.empty()) return std::nullopt;
        const float highest = std::ranges::max(fields[0]);
        return highest > 1e-3F && fields[0].back() < highest / 2 ? std::optional<double>(highest) : std::nullopt;
    };
}

Prediction predict_rise(const Simulation& simulation) {
    const std::vector<Channel> gauges = lone_receivers(simulation);
    const Record* hump = first_hump(simulation);
    if (hump == nullptr || !key::place::is_line(*hump))
        return not_applicable("It holds for a straight wave, which a hump along a line makes.");
    const auto deep = gauges.size() < 2 ? std::nullopt : snap_to_water(simulation.model(), gauges[0]),
               shallow = gauges.size() < 2 ? std::nullopt : snap_to_water(simulation.model(), gauges[1]);
    if (!deep || !shallow) return not_applicable("It needs two gauges in the sea.");
    Prediction prediction{"The height goes as the depth to the power of −1/4, up a gentle slope."};
    prediction.findings.push_back({fmt::format("{} over {}", name_of(gauges[1]), name_of(gauges[0])), Unit::none,
                                   std::pow(deep->depth / shallow->depth, 0.25),
                                   combined(crest_at(gauges[1]), crest_at(gauges[0]), std::divides())});
    return prediction;
}

}  // namespace

const Theory theory::long_waves{"long-waves", "Long-wave speed", "The front over a flat sea floor.", predict_speed};
const Theory theory::green{"green", "Green's law", "How much a wave rises between two gauges.", predict_rise};

}  // namespace wt
