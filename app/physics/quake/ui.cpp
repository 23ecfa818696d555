#include "app/physics/quake/ui.hpp"

#include "app/physics/quake/block_overlay.hpp"
#include "app/physics/quake/panel.hpp"
#include "app/physics/quake/seismogram_plots.hpp"
#include "app/ui/widgets.hpp"
#include "engine/physics/quake/keys.hpp"
#include "engine/physics/quake/mechanism.hpp"
#include "engine/sim/map_rule.hpp"

namespace wt {
namespace {

class QuakeView : public ViewFacet {
public:
    QuakeView() {
        fronts_display = "p-and-s";
        peak_range = 3;
        highlight_radius = 14;  // clear of a focal sphere
    }

    // The peak is only known on the surface.
    BlockLook look(const Scene& scene) const override {
        const Look chosen = scene.view()[key::view::look];
        if (scene.view()[key::view::show] == Show::peak || chosen == Look::surface) return BlockLook::surface;
        return chosen == Look::block || hides_source(scene) ? BlockLook::block : BlockLook::fronts;
    }
    Point cut(const Model& model) const override { return cut_of(model); }

    void draw_markers(const Simulation& simulation, const Camera& camera, ImDrawList& list) const override {
        draw_quakes(simulation, camera, list);
    }
    bool mark_source(const Scene& /*scene*/, const Record& /*source*/, const Camera& /*camera*/,
                     ImDrawList& /*list*/) const override {
        return true;
    }
    std::optional<Point> source_place(const Record& source, const Grid& grid) const override {
        return hypocentre_of(source, grid);
    }
};

// Distances and radial axes would give a hidden source away.
bool has_record_section(const Session& session) { return has_traces(session) && !hides_source(session.scene()); }

DrawerOptions seismogram_options(const Scene& scene) {
    if (hides_source(scene)) return {{&scene.view(), &key::view::quantity, "Show", 0.9F}};
    return {{&scene.view(), &key::view::components, "Axes", 0.5F}, {&scene.view(), &key::view::quantity, "Show", 0.9F}};
}

class QuakePanels : public PanelFacet {
public:
    QuakePanels() {
        source_leads = true;

        std::erase_if(tabs, [](const DrawerTab& tab) { return tab.key == "gather" || tab.key == "wiggles"; });
        const auto traces = std::ranges::find(tabs, "traces", &DrawerTab::key);
        traces->plot_traces = draw_seismograms;
        traces->options = seismogram_options;
        tabs.insert(traces + 1, {.key = "section",
                                 .name = "Section",
                                 .help = "Every station, by its distance from the first source.",
                                 .least_share = 0.34F,
                                 .has_content = has_record_section,
                                 .plot_traces = draw_record_section,
                                 .options = seismogram_options});
    }

    void draw_show(Workspace& workspace) const override { draw_look_buttons(workspace.document); }

    void draw_before_setting(Workspace& workspace, const Record& source, const ParamInfo& param) const override {
        if (param.key == key::quake::strike.key) draw_mechanism(workspace.document, source);
    }

    Commands commands(Workspace& workspace) const override {
        return {{.menu = Menu::view,
                 .name = "Next look",
                 .keys = {{'3'}},
                 .act = [&] { show_next_look(workspace.document); },
                 .is_simple = true}};
    }

    void draw_drawer_note(const Simulation& simulation) const override {
        ImGui::SameLine(0, px(12));
        ui::text("Good to " + format_quantity(simulation.highest_carried(), Unit::hertz, 2), colour::dim);
        ui::tooltip(
            "The highest frequency that the grid carries: five cells to a wavelength of the slowest S wave. Detail "
            "raises it.");
        ImGui::SameLine(0, px(8));
    }

    std::string readings(Point place, const std::function<float(Observable)>& read) const override {
        return place.z == 0 ? "    Peak " + ui::format_amplitude(read(root_of_map()), "m/s") : "";
    }
};

}  // namespace

PhysicsUi quake_ui() {
    return {.view = std::make_shared<QuakeView>(),
            .handles = quake_handles(),
            .tools = quake_tools(),
            .panels = std::make_shared<QuakePanels>()};
}

}  // namespace wt
