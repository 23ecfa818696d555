#include "app/physics/coast/ui.hpp"

#include <fmt/format.h>

#include "app/panels/controls.hpp"
#include "app/physics/coast/flood_readings.hpp"
#include "app/physics/coast/landscape.hpp"
#include "app/ui/widgets.hpp"
#include "engine/physics/coast/keys.hpp"
#include "engine/physics/coast/terrain.hpp"
#include "engine/physics/coast/view_keys.hpp"
#include "engine/scene/pins.hpp"
#include "kernels/equations/coast.hpp"

namespace wt {
namespace {

// The first, and then the choices of `view.field`.
constexpr auto water_looks = std::to_array<ui::Option>({
    {"Natural", "The water as it looks, with foam where it breaks and mud where it floods."},
    {"Wave", "The surface, above the still sea."},
    {"Depth", "The depth of the flow over land."},
    {"Speed", "The speed of the current."},
});
constexpr auto moments = std::to_array<ui::Option>({
    {"Now", "At this moment."},
    {"Peak", "The most so far."},
    {"Arrival", "When the wave came."},
});

void draw_looks(Document& document) {
    const Record& view = document.scene().view();
    const ParamInfo &field = *view.section().find(key::view::field.key),
                    &show = *view.section().find(key::view::show.key);
    const auto place_in = [&](const ParamInfo& param) {
        return static_cast<std::size_t>(std::ranges::find(param.choices, std::get<std::string>(*view.value(param))) -
                                        param.choices.begin());
    };
    const bool is_arrival = view[key::view::show] == Show::arrival;
    const std::size_t chosen = view_facet(document.scene()).is_lifelike(document.scene()) ? 0 : 1 + place_in(field);
    if (const auto look = ui::button_grid(water_looks, is_arrival ? water_looks.size() : chosen, water_looks.size())) {
        const auto unless_usual = [](bool is_usual, Value value) {
            return is_usual ? std::nullopt : std::optional(std::move(value));
        };
        Edits edits{
            set_value(view, key::view::natural, unless_usual(*look != 1, false)),
            set_value(view, field, unless_usual(*look < 2, std::string(field.choices[*look < 2 ? 0 : *look - 1])))};
        if (*look == 0 || is_arrival) edits.emplace_back(set_value(view, show, std::nullopt));
        document.edit(edits);
    }
    if (const auto moment = ui::button_grid(moments, place_in(show), moments.size()))
        document.set(view, show, std::string(show.choices[*moment]));
}

void draw_flood_figures(const Workspace& workspace) {
    const Inundation live = flood_so_far(workspace.simulation(), true);
    const Comparison* comparison = workspace.runs.comparison();
    const auto frozen =
        comparison != nullptr ? std::optional(flood_so_far(comparison->simulation(), true)) : std::nullopt;
    const auto row = [&](std::string_view label, std::string_view help, std::string (*words)(const Inundation&)) {
        ui::readout(label, frozen ? fmt::format("A {}    B {}", words(*frozen), words(live)) : words(live), help);
    };
    row("Flooded", "The land that has been under water so far.", describe_area);
    if (!has_sea(workspace.simulation().stats()))
        return row("Deepest", "The deepest that the water has been on that land.",
                   [](const Inundation& flood) { return format_quantity(flood.deepest, Unit::metre, 3); });
    row("Run-up", "The highest that the edge of the flood has stood above the still sea.", describe_run_up);
}

class FloodTraces : public TraceFacet {
    // On land the height is only the depth again.
    bool has_lane(const Simulation& simulation, const Channel& channel) const override {
        const Record* gauge = simulation.now().find("receiver", channel.receiver);
        return channel.field != Coast::surface || gauge == nullptr || !(*gauge)[key::flood::flow] ||
               gauge->has(key::receiver::observed) || still_depth_in(simulation.model().material(channel.at)) > 0;
    }

    void finish_lane(const Simulation& simulation, const MutedTraces& traces, std::size_t /*channel*/,
                     Lane& lane) const override {
        if (lane.channel->field == Coast::speed) lane.unit = "m/s";
        const Material material = simulation.model().material(lane.channel->at);
        if (lane.channel->field == Coast::surface)
            lane.datum = std::max<double>(material[Coast::tide], ground_in(material));
        if (lane.channel->field == Coast::depth) lane.datum = std::max(still_depth_in(material), 0.0);
        if (lane.datum != 0) lane.name += " about " + format_quantity(lane.datum, Unit::metre, 3);
        // The rows from before it was recorded hold 0, which is not where it rests.
        const std::int64_t unrecorded = std::max<std::int64_t>(lane.since - traces.traces().first_row(), 0);
        std::fill_n(lane.samples.begin(), std::min(unrecorded, std::ssize(lane.samples)),
                    static_cast<float>(lane.datum));
    }
};

class CoastPanels : public PanelFacet {
public:
    CoastPanels() {
        source_leads = reads_alone = true;
        empty_drawer = "Place a gauge, in the sea or on land, to record the water.";
    }

    void draw_show(Workspace& workspace) const override {
        draw_looks(workspace.document);
        const Scene& scene = workspace.scene();
        const std::vector<Pin> pins = pins_of(scene);
        if (std::ranges::count(pins, address_of(scene.medium(), key::ground::tide), &Pin::address) == 0)
            control(workspace, scene.medium(), *scene.medium().section().find(key::ground::tide.key));
    }

    void draw_experiment(Workspace& workspace) const override { draw_flood_figures(workspace); }

    void draw_shape_settings(Workspace& workspace, const Record& shape) const override {
        if (shape.has(key::ground::houses))
            control(workspace, shape, *shape.section().find(key::ground::houses.key), {.label = "Spacing"});
    }

    Commands commands(Workspace& workspace) const override {
        const auto toggle = [&] {
            const Record& view = workspace.scene().view();
            workspace.document.set(view, key::view::floats, !view[key::view::floats]);
        };
        return {{.menu = Menu::view,
                 .name = "Floats",
                 .keys = {{'I'}},
                 .act = toggle,
                 .help = std::string(key::view::floats.help),
                 .is_on = workspace.scene().view()[key::view::floats],
                 .is_simple = true}};
    }

    std::string readings(Point /*place*/, const std::function<float(Observable)>& read) const override {
        using enum Observable::Kind;
        const auto figure = [&](std::string_view label, Observable observable, std::string_view unit) {
            return fmt::format("    {} {}", label, ui::format_amplitude(read(observable), unit));
        };
        std::string words = figure("Ground", {field, Coast::ground}, "m");
        words += read({mask}) > 0
                     ? "    Dry"
                     : figure("Depth", {field, Coast::depth}, "m") + figure("Speed", {field, Coast::speed}, "m/s") +
                           figure("Wave", {field, Coast::wave}, "m");
        const float arrival = read({map, Coast::arrival});
        if (arrival <= 0) return words;
        return words + figure("Deepest", {map, Coast::deepest}, "m") + "    Arrived " +
               format_quantity(arrival, Unit::second, 3);
    }
};

}  // namespace

PhysicsUi coast_ui() {
    return {.view = coast_view(),
            .handles = coast_handles(),
            .tools = coast_tools(),
            .traces = std::make_shared<FloodTraces>(),
            .panels = std::make_shared<CoastPanels>()};
}

}  // namespace wt
