#include "app/physics/elastic/ui.hpp"

#include "app/physics/elastic/capture/capture_run.hpp"
#include "app/physics/elastic/capture/tfm_plot.hpp"
#include "app/physics/elastic/detector/ascan_plot.hpp"
#include "app/physics/elastic/detector/desk.hpp"
#include "app/physics/elastic/detector/panel.hpp"
#include "app/physics/elastic/fault_ball.hpp"
#include "app/physics/elastic/instruments.hpp"
#include "app/physics/elastic/pieces/exercise_panel.hpp"
#include "app/physics/elastic/pieces/overlay.hpp"
#include "app/physics/elastic/pieces/panels.hpp"
#include "app/physics/elastic/planet/overlay.hpp"
#include "app/physics/elastic/planet/record_section.hpp"
#include "app/physics/elastic/probe_overlay.hpp"
#include "app/physics/elastic/scan_plot.hpp"
#include "app/physics/elastic/scan_run.hpp"
#include "app/physics/elastic/tomography/tomography_tab.hpp"
#include "engine/model/shapes.hpp"
#include "engine/physics/elastic/ascan.hpp"
#include "engine/physics/elastic/capture/keys.hpp"
#include "engine/physics/elastic/capture/report.hpp"
#include "engine/physics/elastic/flaws.hpp"
#include "engine/physics/elastic/keys.hpp"
#include "engine/physics/elastic/pieces/exercise.hpp"
#include "engine/physics/elastic/pieces/piece.hpp"
#include "engine/physics/elastic/pieces/weld_flaws.hpp"
#include "engine/physics/elastic/sources.hpp"

namespace wt {
namespace {

// A crack may be thinner than a pixel, and an inclusion or grain much like the part around it.
void draw_faint_flaws(const Model& model, const Camera& camera, ImDrawList& list) {
    for (const Record& flaw : model.scene().records("flaw")) {
        const FlawKind kind = plain_flaw(flaw)[key::flaw::kind];
        if (flaw[key::flaw::hidden] ||
            (kind != FlawKind::crack && kind != FlawKind::inclusion && kind != FlawKind::grain))
            continue;
        const Points outline = outlines_of(shape_of_flaw(flaw, model.scene(), model.grid()), model.grid()).front();
        for (std::size_t i = 1; i < outline.size(); ++i)
            list.AddLine(camera.to_screen(outline[i - 1]), camera.to_screen(outline[i]), colour::faint, px(1));
    }
}

void draw_beams(const Simulation& simulation, const Camera& camera, ImDrawList& list) {
    for (const Probe& probe : probes_of(simulation)) {
        const Detector detector(simulation.model(), probe);
        const Gate gate = detector.gate();
        draw_beam(detector.probe(), camera, list, gate.from, has_own_gate(simulation.now()) ? gate.to : 0);
    }
}

void draw_probes(const Simulation& simulation, const Camera& camera, ImDrawList& list) {
    const ImVec2 margin{px(64), px(16)};
    list.PushClipRect(camera.picture().Min - margin - ImVec2(0, camera.headroom()), camera.picture().Max + margin);
    for (const Probe& probe : probes_of(simulation)) draw_probe(probe, camera, list, colour::faint);
    list.PopClipRect();
}

class ElasticView : public ViewFacet {
    bool hides_items(const Scene& scene) const override { return has_hidden_flaw(scene); }
    bool is_veiled(const Scene& scene) const override {
        return scene.view()[key::view::veil] && has_hidden_flaw(scene);
    }
    bool has_instruments(const Simulation& simulation) const override { return !probes_of(simulation).empty(); }

    float headroom(const Simulation& simulation, double scale) const override {
        if (simulation.grid().lattice.edges[Z][low_side] != Edge::free || simulation.now().view()[key::view::surface])
            return 0;
        float room = 0;
        for (const Probe& probe : probes_of(simulation)) room = std::max(room, height_of(probe, scale));
        return room;
    }

    void draw_overlay(const Simulation& simulation, const Camera& camera, ImDrawList& list) const override {
        draw_planet(simulation, camera, list);
        draw_piece_lines(simulation.model(), camera, list);
    }

    void draw_markers(const Simulation& simulation, const Camera& camera, ImDrawList& list) const override {
        draw_faint_flaws(simulation.model(), camera, list);
        if (simulation.now().view()[key::view::beam]) draw_beams(simulation, camera, list);
        draw_probes(simulation, camera, list);
        draw_exercise_answer(simulation.now(), camera, list);
    }

    bool mark_source(const Scene& scene, const Record& source, const Camera& camera, ImDrawList& list) const override {
        const bool has_ball = is_double_couple(source) && !key::place::is_line(source);
        if (has_ball) draw_fault_ball(scene, source, camera.to_screen(source[key::place::at]), px(6), list);
        return has_ball || key::probe::is_probe(source);
    }
};

bool has_echoes(const Session& session) { return !probes_of(session.simulation()).empty(); }

bool can_scan(const Session& session) { return !std::ranges::all_of(probes_of(session.simulation()), &Probe::is_ring); }

template <class Plot>
void plot_echoes(Session& session, const Camera& camera, const ImRect& area) {
    session.locals.get<Plot>().draw(session, camera, area);
}

template <void (*draw)(Session&, float)>
void header_button(Session& session) {
    ImGui::SameLine(0, px(12));
    draw(session, px(150));
    ImGui::SameLine(0, px(2));
}

void draw_ascan_buttons(Session& session) {
    if (has_hidden_flaw(session.scene()) && !has_exercise(session.scene()))
        return header_button<draw_reveal_button>(session);
    if (session.scene().table("scan")[key::scan::kind] != ScanKind::none) header_button<draw_scan_button>(session);
}

void draw_scan_buttons(Session& session) {
    header_button<draw_scan_button>(session);
    draw_view_chooser(session);
}

DrawerOptions echo_options(const Scene& scene) { return {{&scene.view(), &key::view::echo, {}, 0.72F}}; }

// The scan of an array is always an envelope, and has a gain of its own.
DrawerOptions scan_options(const Scene& scene) {
    const Record& scan = scene.table("scan");
    return scan.uses(key::scan::gain) ? DrawerOptions{{&scan, &key::scan::gain}, {&scan, &key::scan::range}}
                                      : echo_options(scene);
}

std::unique_ptr<SideRun> scan_of(const Simulation& simulation) {
    if (is_tfm(simulation.now().table("scan"))) return std::make_unique<CaptureRun>(simulation, "");
    return std::make_unique<ScanRun>(simulation, "");
}

class ElasticPanels : public PanelFacet {
public:
    ElasticPanels() {
        sections = {
            {"Instruments", draw_instruments},
            {"Flaw detector", draw_detector_settings, [](const Scene& scene) { return !detector_of(scene).empty(); }}};
        source_leads = true;
        empty_drawer = "Place a probe or a receiver to record the wave.";
        std::ranges::find(tabs, "spectrum", &DrawerTab::key)->has_content = [](const Session& session) {
            return has_traces(session) || has_echoes(session);
        };
        // clang-format off
        tabs.insert(tabs.begin(), {
            {.key = "a-scan", .name = "A-scan", .help = "What the probe hears. Drag the gate, or drag out a new one.",
             .least_share = 0.36F, .has_content = has_echoes, .plot = draw_ascan,
             .draw_buttons = draw_ascan_buttons, .options = echo_options, .options_room = 380,
             .hides_when_empty = true, .leads = true, .draw_tools = draw_detector_keys},
            {.key = "scan", .name = "Scan", .help = "A B-scan, a sector scan, a linear scan or a total focusing image. Click a beam of an array to fire it.",
             .least_share = 0.46F, .has_content = can_scan, .plot = plot_echoes<ScanPlot>,
             .draw_buttons = draw_scan_buttons, .options = scan_options, .options_room = 380,
             .hides_when_empty = true, .side_run = scan_of},
            measured_capture_tab()});
        // clang-format on
        tabs.insert(std::ranges::find(tabs, "traces", &DrawerTab::key), tomography_tab());
        tabs.insert(std::ranges::find(tabs, "gather", &DrawerTab::key), planet_section_tab());
    }

    bool work_unseen(Session& session) const override { return DetectorDesk::work(session); }
    void draw_experiment(Workspace& workspace) const override {
        if (shape_of_piece(workspace.scene()) != nullptr) draw_bench(workspace);
        draw_exercise_panel(workspace);
    }
    void adapt_setting(const Record& item, ParamInfo& param) const override { adapt_piece_setting(item, param); }
    void draw_shape_settings(Workspace& workspace, const Record& shape) const override {
        draw_hole_depths(workspace, shape);
    }

    MoreOutput exported(const Session& session, const Destination& to) const override {
        const Capture* capture = capture_to_export(session.runs);
        return {tfm_files(session.simulation().start(), capture),
                [&, capture] { write_tfm(session.simulation(), capture, to); }};
    }

    void draw_before_setting(Workspace& workspace, const Record& source, const ParamInfo& param) const override {
        if (param.key == key::elastic::dip.key && !key::place::is_line(source))
            draw_fault_panel(workspace.document, source);
        if (param.key != key::source::wavelet.key) return;
        for (const Probe& probe : probes_of(workspace.simulation())) {
            if (probe.name == source[key::name])
                draw_probe_figures(probe, source[key::source::frequency] * shortening_of(workspace.scene()));
        }
    }
};

}  // namespace

PhysicsUi elastic_ui() {
    return {.view = std::make_shared<ElasticView>(),
            .handles = elastic_handles(),
            .tools = elastic_tools(),
            .panels = std::make_shared<ElasticPanels>()};
}

}  // namespace wt
