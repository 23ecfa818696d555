#include "app/physics/tsunami/ui.hpp"

#include <fmt/format.h>

#include "app/physics/tsunami/box_run.hpp"
#include "app/physics/tsunami/coast_box.hpp"
#include "app/physics/tsunami/faults.hpp"
#include "app/tools/placing.hpp"
#include "app/ui/widgets.hpp"
#include "engine/model/sea_floor.hpp"
#include "engine/physics/tsunami/gauges.hpp"
#include "engine/physics/tsunami/keys.hpp"
#include "engine/sim/map_rule.hpp"

namespace wt {
namespace {

double contour_interval(const Scene& scene) {
    const Record& view = scene.view();
    if (!view.value_or(key::view::contours, view[key::view::show] != Show::wavefield)) return 0;
    const double duration = scene.duration();
    return duration >= 3 * 3600 ? 3600
           : duration >= 600    ? 60 * std::min(ui::round_step(duration / 60 / 12), 15.0)
                                : ui::round_step(duration / 12);
}

class TsunamiView : public ViewFacet {
public:
    TsunamiView() {
        peak_label = "Highest";
        relief_property = key::sea::elevation.key;
        // The uplift, and the highest crest, stand well above the wave as it crosses the sea.
        start_range = 8;
        peak_range = 3;
        fits_zoom = true;
    }

    MapStyle map_style(const Scene& scene) const override {
        return {scene.view()[key::view::globe], scene.view()[key::view::graticule], contour_interval(scene),
                scene.medium().has(key::sea::elevation) ? nullptr : built_in_world};
    }

    void draw_markers(const Simulation& simulation, const Camera& camera, ImDrawList& list) const override {
        draw_coast_box(simulation.now(), camera, list);
    }

    bool mark_source(const Scene& scene, const Record& source, const Camera& camera, ImDrawList& list) const override {
        draw_faults(scene, source, camera, list, colour::faded(colour::text, 150));
        return key::fault::is_single(source);
    }

    std::string small_print(const Scene& scene) const override {
        const double interval = contour_interval(scene);
        return (interval > 0 ? fmt::format("Contours every {}.  ", format_quantity(interval, Unit::second)) : "") +
               "A teaching model, not a forecast.";
    }
};

class TsunamiTools : public ToolFacet {
public:
    TsunamiTools() {
        grabs_items = grabs_handles = true;
        tools.insert(std::ranges::find(tools, tool::brush, &Tool::name), coast_tool());
    }

    // Only a hump can lie along a line.
    Record new_source(const Session& session, Point from, std::optional<Point> to) const override {
        Record source = placed_source(session.simulation().model(), source_to_copy(session, to.has_value()), from, to);
        return to ? source.set(key::fault::kind, std::string("hump")) : source;
    }

    // An uplift is nothing without its file, which a fault can hold as well.
    void change_kind(Workspace& workspace, const Record& source, const std::string& kind) const override {
        const bool needs_file = kind == "uplift" && !source.has(key::fault::file);
        if (needs_file) workspace.ui.wanted_file = address_of(source, key::fault::file);
        ToolFacet::change_kind(workspace, source, needs_file ? "fault" : kind);
    }
};

// Green's law only scales the height before it, so it covers the whole run however late it was asked for.
void redo_from_height(const Simulation& simulation, const MutedTraces& muted, std::size_t channel, Lane& lane) {
    const Channel& gauge = muted.traces().channels()[channel];
    const auto node = simulation.now().find("receiver", gauge.receiver) != nullptr
                          ? snap_to_water(simulation.model(), gauge)
                          : std::nullopt;
    lane.name = gauge.name.substr(0, gauge.name.rfind('.')) + " at 1 m of depth, by Green's law";
    lane.samples = muted.column(channel - 1);
    lane.since = muted.traces().since(channel - 1);
    for (float& sample : lane.samples) sample *= node ? static_cast<float>(std::pow(node->depth, 0.25)) : 0;
}

class GaugeTraces : public TraceFacet {
public:
    GaugeTraces() { are_far_apart = true; }

    void finish_lane(const Simulation& simulation, const MutedTraces& traces, std::size_t channel,
                     Lane& lane) const override {
        if (lane.channel->field == Channel::coast) return redo_from_height(simulation, traces, channel, lane);
        const Record* gauge = simulation.now().find("receiver", lane.channel->receiver);
        if (gauge == nullptr || (!lane.observed && !gauge->has(key::gauge::crest_time))) return;
        Observation& seen = lane.observed ? *lane.observed : lane.observed.emplace();
        if (gauge->has(key::gauge::crest_time)) seen.crest_time = (*gauge)[key::gauge::crest_time];
        seen.crest_height = gauge->value_or(key::gauge::crest_height, 0.0);
        if (gauge->has(key::gauge::credit)) seen.credit = (*gauge)[key::gauge::credit];
    }
};

void toggle_globe(Document& document) {
    const Record& view = document.scene().view();
    document.set(view, key::view::globe, !view[key::view::globe]);
}

class TsunamiPanels : public PanelFacet {
public:
    TsunamiPanels() { source_leads = true; }

    void describe_item(const Model& model, const Record& gauge) const override {
        if (is_shape(gauge) || !gauge.has(key::place::at)) return;
        const auto node = snap_to_water(model, gauge[key::place::at], reach_of_gauge(gauge, model.grid()));
        if (!node) return;
        ui::paragraph(fmt::format(
            "Moved {} to the node at {}, where the sea is {} deep. It reads the height there, not the run-up on shore.",
            format_quantity(std::round(node->moved), Unit::metre, 3), model.grid().format(node->at),
            format_quantity(node->depth, Unit::metre)));
    }

    void draw_experiment(Workspace& workspace) const override { offer_flooding(workspace); }

    void record_region(Workspace& workspace, const Points& region,
                       const std::function<void(const std::filesystem::path&)>& then) const override {
        record_box(workspace, region, then);
    }

    Commands commands(Workspace& workspace) const override {
        return {{.menu = Menu::view,
                 .name = "Globe",
                 .keys = {{'3'}},
                 .act = [&] { toggle_globe(workspace.document); },
                 .is_on = workspace.scene().view()[key::view::globe],
                 .is_simple = true}};
    }

    std::string readings(Point /*place*/, const std::function<float(Observable)>& read) const override {
        const float arrival = read({Observable::Kind::map, 1});
        return arrival > 0 ? fmt::format("    Highest {}    Arrived {}", ui::format_amplitude(read(root_of_map()), "m"),
                                         format_quantity(arrival, Unit::second, 3))
                           : "";
    }
};

}  // namespace

PhysicsUi tsunami_ui() {
    return {std::make_shared<TsunamiView>(), fault_handles(), std::make_shared<TsunamiTools>(),
            std::make_shared<GaugeTraces>(), std::make_shared<TsunamiPanels>()};
}

}  // namespace wt
