#include "app/panels/processing_panel.hpp"

#include "app/panels/controls.hpp"
#include "app/tools/gather_plot.hpp"
#include "app/tools/survey_desk.hpp"
#include "app/tools/survey_plots.hpp"
#include "app/ui/widgets.hpp"
#include "engine/studies/processing/filters.hpp"

namespace wt {
namespace {

void draw_clear_button(Workspace& workspace, const ParamInfo& param, float width) {
    const Record& settings = processing_of(workspace.scene());
    if (settings.has(param) && ui::button("Clear", "Takes away all the picks.", false, true, width))
        workspace.document.set(settings, param, std::nullopt);
}

void draw_record_button(Workspace& workspace, float width) {
    if (SurveyDesk::is_recording(workspace)) {
        if (ui::button("Cancel", "Keeps the shots so far (Escape).", true, true, width))
            workspace.runs.cancel_side_run();
    } else if (ui::button("Record", "Fires every shot again, as fast as this machine can.", false, true, width)) {
        SurveyDesk::of(workspace).record(workspace);
    }
}

}  // namespace

void draw_processing(Workspace& workspace) {
    namespace k = key::processing;
    const Scene& scene = workspace.scene();
    const Record& settings = processing_of(scene);
    const Scales& scales = workspace.scales();
    const Pulse pulse = pulse_of(workspace.simulation().model().scene());
    // A step that is off shows the value that its tick would give it.
    const auto step = [&](const ParamInfo& param, double usual) {
        const std::optional<Value> offered = std::clamp(rounded(usual, 2), param.range.low, param.range.high);
        control(workspace, settings, param, {.derived_default = offered, .optional = true});
    };
    step(k::agc, scales.duration / 5);
    step(k::low_cut, scales.frequency / 2);
    step(k::high_cut, 1.5 * scales.frequency);
    step(k::top_mute, scales.speed);
    if (settings.has(k::top_mute))
        control(workspace, settings, k::top_time, {.derived_default = rounded(pulse.lead, 3)});
    control(workspace, settings, k::taper, {.derived_default = rounded(usual_taper(pulse), 3)});
    step(k::nmo, scales.speed);
    control(workspace, settings, k::stretch);
    if (scene.survey()[key::survey::shots] == 1) return;
    control(workspace, settings, k::bin,
            {.derived_default = midpoint_bins(workspace.simulation().model().scene()).interval});
    control(workspace, settings, k::supergather);
}

void draw_filter_button(Workspace& workspace, float width) {
    if (!workspace.ui.is_presenting &&
        ui::button("Filters", "Opens AGC, the band-pass, the mutes and NMO in the inspector.", false, true, width))
        workspace.ui.wanted_heading = processing_heading;
}

void draw_gather_tools(Workspace& workspace, float width) {
    const Record& settings = processing_of(workspace.scene());
    if (!has_processing(workspace.scene())) return;
    GatherTool& chosen = workspace.scene_locals.get<GatherTool>();
    const auto tool = [&](GatherTool own, const char* name, std::string_view help) {
        if (ui::button(name, help, chosen == own, !settings.has(key::processing::nmo), width))
            chosen = chosen == own ? GatherTool::seek : own;
    };
    tool(GatherTool::slope, "Slope", "Drag along an arrival to read its apparent speed. A click takes the ruler away.");
    tool(GatherTool::pick, "Pick",
         "Click to mark the nearest peak or trough, or with Shift the very time. A right click takes a pick away.");
    draw_filter_button(workspace, width);
    draw_clear_button(workspace, key::processing::picks, width);
}

void draw_survey_tools(Workspace& workspace, float width) {
    namespace k = key::processing;
    const Record& settings = processing_of(workspace.scene());
    draw_record_button(workspace, width);
    constexpr std::array<std::string_view, 3> sorts{"Shot", "CMP", "Offset"};

    if (const auto index = ui::choice(sorts[static_cast<std::size_t>(settings[k::sort])], sorts, width))
        workspace.document.set(settings, k::sort, std::string(k::sort.choices[*index]));
    ui::tooltip("Sorts the traces by shot, by common midpoint or by offset. Click in the chart to choose the gather.");
    SurveyDesk& desk = SurveyDesk::of(workspace);
    const bool can_pick = !desk.shots().empty() && desk.sorted(workspace).semblance;
    if (ui::button("Auto",
                   "Picks the peaks of the semblance. To pick by hand, click on it; a right click takes a pick away.",
                   false, can_pick, width))
        set_picked_speeds(workspace.document, desk.sorted(workspace).semblance->peaks());
    draw_filter_button(workspace, width);
    draw_clear_button(workspace, k::speeds, width);
}

void draw_stack_tools(Workspace& workspace, float width) {
    const Record& settings = processing_of(workspace.scene());
    const bool is_deep = settings[key::processing::depth];
    draw_record_button(workspace, width);
    if (ui::button("Depth", key::processing::depth.help, is_deep, true, width))
        workspace.document.set(settings, key::processing::depth, !is_deep);
    draw_filter_button(workspace, width);
}

}  // namespace wt
