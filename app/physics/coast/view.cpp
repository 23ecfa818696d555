// What the colours of a flood stand for, and how its sources are marked.
#include "app/physics/coast/shore_renderer.hpp"
#include "app/physics/coast/source_marks.hpp"
#include "app/physics/coast/ui.hpp"
#include "engine/physics/coast/view_keys.hpp"
#include "engine/sim/map_rule.hpp"
#include "kernels/equations/coast.hpp"

namespace wt {
namespace {

// The nearest whose quarters, which label a colour bar, are round too.
double round_clip(double wanted) { return nearest_of({1, 2, 4, 6, 8, 10}, std::max(wanted, 1e-6)); }

class CoastView : public ViewFacet {
public:
    std::unique_ptr<OwnRenderer> make_renderer(gl::Presenter& presenter, bool is_live) const override {
        return std::make_unique<ShoreRenderer>(presenter, is_live);
    }

    std::optional<Relief> relief(const Model& model) const override { return relief_of(model); }

    std::optional<ShownField> shown_field(const Scene& scene) const override {
        const Display& display = scene.physics().display(scene.view());
        const bool is_speed = display.name == "speed";
        if (scene.view()[key::view::show] != Show::peak) return ShownField{display, is_speed ? "m/s" : "m"};
        if (is_speed) return ShownField{{"", "Fastest", {Observable::Kind::map, Coast::fastest}, false}, "m/s"};
        if (display.name == "depth")
            return ShownField{{"", "Deepest", {Observable::Kind::map, Coast::deepest}, false}, "m"};
        if (display.name == "height") return ShownField{{"", "Highest", {Observable::Kind::map, Coast::highest}}, "m"};
        return ShownField{{"", "Highest", root_of_map(Coast::crest), false}, "m"};
    }

    // A wave grows as it shoals. Its flood is somewhat deeper than it was high, and faster than a wave on that depth.
    std::optional<double> usual_clip(const Simulation& simulation, const Scales& scales) const override {
        const Show show = simulation.now().view()[key::view::show];
        const std::string field = simulation.now().view()[key::view::field];
        if (field == "speed") return round_clip(1.5 * std::sqrt(Coast::gravity * scales.field));
        if (is_lifelike(simulation.now())) return std::nullopt;
        if (field != "depth") return round_clip((show == Show::peak ? 3 : 2) * scales.field);
        const MediumStats& stats = simulation.stats();
        if (!has_sea(stats)) return round_clip(stats.high[Coast::head] - stats.low[Coast::elevation]);
        const double sea = has_land(stats) ? 0 : stats.high[Coast::tide] - stats.low[Coast::elevation];
        return round_clip(sea + 1.5 * scales.field);
    }

    bool is_lifelike(const Scene& scene) const override {
        const Record& view = scene.view();
        return view[key::view::natural] && view[key::view::show] == Show::wavefield && view[key::view::field] == "wave";
    }

    void draw_markers(const Simulation& simulation, const Camera& camera, ImDrawList& list) const override {
        for (const Record& source : simulation.now().sources()) {
            if (!is_off(source))
                mark_heading(simulation.model(), source, camera, list, colour::faded(colour::text, 200));
        }
    }

    std::optional<Point> source_place(const Record& source, const Grid& grid) const override {
        return place_on_edge(source, grid);
    }

    std::string small_print(const Scene& /*scene*/) const override { return "A teaching model, not a forecast."; }
};

}  // namespace

std::shared_ptr<const ViewFacet> coast_view() { return std::make_shared<CoastView>(); }

}  // namespace wt
