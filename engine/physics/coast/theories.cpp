// How high a solitary wave runs up a plane beach, and how a reservoir empties onto a dry plain.
#include "engine/physics/coast/theories.hpp"

#include <fmt/format.h>

#include "engine/physics/coast/keys.hpp"
#include "engine/physics/coast/sources.hpp"
#include "engine/physics/coast/terrain.hpp"
#include "engine/studies/theory/observe.hpp"
#include "kernels/equations/coast.hpp"

namespace wt {
namespace {

const Record* first_surge(const Simulation& simulation, SurgeKind kind) {
    const auto sources = simulation.model().scene().sources();
    return !sources.empty() && sources[0][key::surge::kind] == kind && !simulation.grid().is_geographic()
               ? sources.data()
               : nullptr;
}

// Along the middle of a flume, once the water has fallen back from it.
Measure run_up_in(const Simulation& simulation, double tide) {
    return [&simulation, tide](const Traces& /*traces*/) -> std::optional<double> {
        const Grid& grid = simulation.grid();
        const Crop row{{0, grid.nz() / 2, grid.nx(), grid.nz() / 2 + 1}};
        const auto along = [&](Observable::Kind kind, int index) {
            std::vector<float> values(row.pixels());
            simulation.solver().read({kind, index}, row, values);
            return values;
        };
        const std::vector<float> deepest = along(Observable::Kind::map, Coast::deepest);
        const auto limit = std::ranges::find(deepest, 0.0F) - deepest.begin() - 1;
        if (limit < 0 || along(Observable::Kind::field, Coast::depth)[limit] > 0) return std::nullopt;
        const double height = along(Observable::Kind::map, Coast::highest)[limit] - tide;
        return height > 0 ? std::optional(height) : std::nullopt;
    };
}

Prediction predict_run_up(const Simulation& simulation) {
    const Scene& scene = simulation.model().scene();
    const Record *wave = first_surge(simulation, SurgeKind::solitary), &medium = scene.medium();
    if (wave == nullptr || wave->has(key::surge::length) || (*wave)[key::surge::amplitude] <= 0 ||
        heading_of_surge(simulation.model(), *wave) != Point{1, 0})
        return not_applicable("It needs a true solitary wave, going to the right, as the first source.");
    const double slope = medium[key::ground::slope], tide = medium[key::ground::tide];
    if (slope == 0 || !scene.shapes().empty() || medium[key::ground::bumps] > 0)
        return not_applicable("It needs a plane beach, with nothing on it.");

    const double depth = tide - medium[key::ground::elevation], height = (*wave)[key::surge::amplitude];
    const double breaking = 0.818 * std::pow(slope, 10.0 / 9) * depth;
    if (height > breaking)
        return not_applicable(
            fmt::format("A wave of more than {} breaks on this beach, and runs up less than the law says.",
                        format_quantity(breaking, Unit::metre, 2)));
    const double run_up = 2.831 * std::pow(height / depth, 1.25) * depth / std::sqrt(slope);
    const double x = shore_of(scene, simulation.grid()) + (tide + run_up) / slope;
    return {.note =
                "Synolakis's law, for a wave that does not break and a beach without friction: R / d = 2.831 √cot β (H "
                "/ d)^1.25.",
            .curves = {{{{x, 0}, {x, simulation.grid().size.z}}, "run-up law"}},
            .findings = {{"Run-up", Unit::metre, run_up, run_up_in(simulation, tide)}}};
}

Prediction predict_ritter(const Simulation& simulation) {
    const Model& model = simulation.model();
    const Record* dam = first_surge(simulation, SurgeKind::dam);
    if (dam == nullptr) return not_applicable("It needs a dam as the first source.");
    const Point from = (*dam)[key::place::from], to = (*dam)[key::place::to], middle = between(from, to, 0.5);
    const MediumStats& stats = simulation.stats();
    if (stats.low[Coast::elevation] != stats.high[Coast::elevation] || stats.high[Coast::bumps] > 0 ||
        stats.high[Coast::structure] > 0 || still_depth_in(model.material(middle)) > 0)
        return not_applicable("It needs ground that is level and dry.");

    const double depth = (*dam)[key::surge::level] - stats.low[Coast::elevation];
    const double speed = std::sqrt(Coast::gravity * depth), born = simulation.birth(*dam),
                 time = simulation.time() - born;
    const Point heading = heading_of_surge(model, *dam);
    Prediction prediction{
        "Without friction the tip runs at 2 √(g h), and the fall goes back at √(g h). The tip is too thin for any grid "
        "to keep up with."};
    for (const auto& [pace, label] : {std::pair{2.0, "2 √(g h) t"}, {-1.0, "√(g h) t"}})
        prediction.curves.push_back(
            {{from + heading * (pace * speed * time), to + heading * (pace * speed * time)}, label});
    // A fan that is narrower than this is not yet resolved.
    const bool is_resolved = speed * time > 10 * model.grid().spacing;
    const auto add = [&](std::string quantity, Unit unit, double predicted, Point place, int field) {
        prediction.findings.push_back(
            {std::move(quantity), unit, predicted, [=, &simulation](const Traces& /*traces*/) {
                 if (!is_resolved || !simulation.grid().contains(place)) return std::optional<double>();
                 return std::optional(FieldPatch(simulation, {Observable::Kind::field, field}, {place})(place));
             }});
    };
    add("Depth at the dam", Unit::metre, 4 * depth / 9, middle, Coast::depth);
    add("Speed at the dam", Unit::speed, 2 * speed / 3, middle, Coast::speed);
    add("Depth half way to the tip", Unit::metre, depth / 9, middle + heading * (speed * time), Coast::depth);
    return prediction;
}

}  // namespace

const Theory theory::run_up{"run-up", "Run-up law", "How high a solitary wave climbs a plane beach.", predict_run_up};
const Theory theory::ritter{"ritter", "Ritter's dam break", "How a reservoir empties onto a dry plain.",
                            predict_ritter};

}  // namespace wt
