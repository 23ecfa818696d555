#include "app/panels/drawer.hpp"

#include <fmt/format.h>

#include "app/panels/controls.hpp"
#include "app/physics/elastic/instruments.hpp"
#include "app/physics/quake/seismogram_plots.hpp"
#include "app/tools/measuring.hpp"
#include "app/ui/widgets.hpp"
#include "app/view/wave_view.hpp"
#include "engine/physics/elastic/flaws.hpp"

namespace wt {
namespace {

using ui::px;

struct Tab {
    Drawer drawer;
    const char *name, *help;
    float least_share;  // of the height
};

constexpr auto tabs = std::to_array<Tab>({
    {Drawer::a_scan, "A-scan", "What the probe hears. Drag the gate, or drag out a new one.", 0.32F},
    {Drawer::scan, "Scan", "A B-scan or a sector scan.", 0.46F},
    {Drawer::traces, "Traces", "What each receiver has recorded.", 0.26F},
    {Drawer::section, "Section", "Every station, by its distance from the first source.", 0.34F},
    {Drawer::spectrum, "Spectrum", "The frequencies in each trace.", 0.26F},
    {Drawer::gather, "Gather", "A line of receivers as an image, with time running down.", 0.34F},
    {Drawer::wiggles, "Wiggles", "The same gather, trace by trace.", 0.34F},
    {Drawer::profile, "Profile", "The field along the line that you have drawn.", 0.26F},
});

float header_height(const Workspace& workspace) { return workspace.is_presenting ? 0 : px(38); }

bool is_for_probes(Drawer drawer) { return drawer == Drawer::a_scan || drawer == Drawer::scan; }

bool has_content(const Workspace& workspace, Drawer drawer) {
    const auto& offered = workspace.scene().view().section().find(key::view::drawer.key)->choices;
    if (std::ranges::count(offered, key::view::drawer.choices[static_cast<std::size_t>(drawer)]) == 0) return false;
    if (drawer == Drawer::profile) return workspace.scene().view().has(key::view::profile);
    // A run that has been rewound to before its receivers still has their traces.
    const std::vector<Channel>& recorded = workspace.player().traces().channels();
    const bool probes = !workspace.simulation().probes().empty(),
               receivers =
                   !workspace.scene().receivers().empty() || (!recorded.empty() && recorded[0].field != Channel::echo);
    return is_for_probes(drawer) ? probes : receivers || (probes && drawer == Drawer::spectrum);
}

Drawer shown_drawer(const Workspace& workspace) {
    const Record& view = workspace.scene().view();
    const Drawer wanted = !view.has(key::view::drawer) && has_content(workspace, Drawer::a_scan)
                              ? Drawer::a_scan
                              : view[key::view::drawer];
    return has_content(workspace, wanted) ? wanted : Drawer::closed;
}

// In a row of controls so wide, or else one under another.
void draw_options(Workspace& workspace, Drawer shown, float width) {
    const Scene& scene = workspace.scene();
    const auto add = [&](const Record& record, const ParamInfo& param, std::string_view label = {}, float share = 1) {
        if (width > 0) ImGui::SameLine(0, px(14));
        control(workspace, record, param, {.label = label, .width = share * width});
    };
    add(scene.view(), key::view::trace_gain);
    if (workspace.simulation().grid().is_3d()) {
        add(scene.view(), key::view::components, "Axes", 0.5F);
        return add(scene.view(), key::view::quantity, "Show", 0.9F);
    }
    if (shown == Drawer::scan && scene.table("scan")[key::scan::kind] == ScanKind::sector)
        return;  // always an envelope
    if (is_for_probes(shown)) return add(scene.view(), key::view::echo, {}, 0.72F);
    if (shown != Drawer::traces) add(scene.view(), key::view::time_gain);
    if (!scene.records("survey").empty()) add(scene.survey(), key::survey::mute, "Mute");
}

void draw_tabs(Workspace& workspace, Drawer shown) {
    const ui::FlatButtons flat;
    for (const Tab& tab : tabs) {
        const bool chosen = shown == tab.drawer, enabled = has_content(workspace, tab.drawer);
        // Beside the tabs for probes there is no room for ones that have nothing to show.
        const bool is_flat = tab.drawer == Drawer::gather || tab.drawer == Drawer::wiggles;
        if (workspace.simulation().grid().is_3d() ? is_flat : tab.drawer == Drawer::section) continue;
        if (!enabled &&
            (tab.drawer == Drawer::profile || is_for_probes(tab.drawer) || has_content(workspace, Drawer::a_scan)))
            continue;
        if (ui::button(tab.name, fmt::format("{}{}", tab.help, chosen ? " Click again to close the drawer." : ""),
                       chosen, enabled)) {
            workspace.set(
                workspace.scene().view(), key::view::drawer,
                std::string(key::view::drawer.choices[static_cast<std::size_t>(chosen ? Drawer::closed : tab.drawer)]));
        }
        ImGui::SameLine(0, px(2));
    }
}

void draw_progress(const Scan& scan, const ImRect& area) {
    const ImVec2 corner{area.Min.x, area.Min.y + px(35)};
    ImGui::GetWindowDrawList()->AddRectFilled(
        corner, corner + ImVec2(area.GetWidth() * static_cast<float>(scan.progress()), px(3)), ui::colour::accent);
}

}  // namespace

float DrawerPanel::height(const Workspace& workspace, const ImRect& space) const {
    const Drawer shown = shown_drawer(workspace);
    if (shown == Drawer::closed) return header_height(workspace);
    const Camera camera = WaveView::camera_for(workspace.simulation(), space);
    const Point size = workspace.simulation().grid().size;
    const ImRect& plot = camera.area();
    const float spare =
        camera.is_3d() ? 0
                       : (plot.GetHeight() - plot.GetWidth() * static_cast<float>(size.z / size.x)) / space.GetHeight();
    const float least = std::ranges::find(tabs, shown, &Tab::drawer)->least_share;
    return std::round(space.GetHeight() * (dragged_share_ > 0 ? dragged_share_ : std::clamp(spare, least, 0.5F)));
}

void DrawerPanel::draw(Workspace& workspace, const Camera& camera, const ImRect& area, const ImRect& space) {
    const ui::Pane pane(
        "drawer", area, {px(10), 0},
        ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
    ImGui::GetBackgroundDrawList()->AddRectFilled(area.Min, {area.Max.x, area.Min.y + header_height(workspace)},
                                                  ui::colour::panel);
    const Drawer shown = shown_drawer(workspace);
    if (!workspace.is_presenting) draw_header(workspace, shown, area);
    if (workspace.is_scanning()) draw_progress(*workspace.scan(), area);
    if (shown == Drawer::closed) return;

    ImGui::SetCursorScreenPos(area.Min);
    ImGui::InvisibleButton("edge", {area.GetWidth(), px(6)});
    if (ImGui::IsItemHovered() || ImGui::IsItemActive()) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeNS);
    if (ImGui::IsItemActive())
        dragged_share_ = std::clamp((space.Max.y - ImGui::GetMousePos().y) / space.GetHeight(), 0.18F, 0.75F);

    draw_plot(workspace, camera, shown, {area.Min + ImVec2(0, header_height(workspace)), area.Max});
}

void DrawerPanel::draw_bare(Workspace& workspace, const Camera& camera, const ImRect& area) {
    const ui::Pane pane("drawer", area, {}, ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoScrollbar);
    Drawer shown = shown_drawer(workspace);
    if (shown == Drawer::closed || shown == Drawer::scan)
        shown = has_content(workspace, Drawer::a_scan) ? Drawer::a_scan : Drawer::traces;
    if (has_content(workspace, shown)) draw_plot(workspace, camera, shown, area);
}

void DrawerPanel::draw_plot(Workspace& workspace, const Camera& camera, Drawer shown, const ImRect& area) {
    const ImRect plot = WaveView::between_margins({area.Min + ImVec2(0, px(12)), area.Max - ImVec2(0, px(28))});
    if (plot.GetHeight() < 2) return;
    if (shown == Drawer::profile) return draw_profile(workspace, plot);
    if (shown == Drawer::a_scan) return ascan_.draw(workspace, camera, plot);
    if (shown == Drawer::scan) return scan_.draw(workspace, camera, plot);

    const int shots = workspace.scene().survey()[key::survey::shots];
    const int shot = pinned_shot_ >= 0 && pinned_shot_ < shots ? pinned_shot_ : workspace.simulation().shot();
    const MutedTraces traces(workspace.player(), shot);
    if (traces.traces().channels().empty()) {
        return ui::draw_text(*ImGui::GetWindowDrawList(), plot.GetCenter(), {0.5F, 0.5F}, ui::colour::dim,
                             shot == workspace.simulation().shot() ? "" : "This shot has not been fired yet.");
    }
    switch (shown) {
        case Drawer::traces: return (camera.is_3d() ? draw_seismograms : draw_traces)(workspace, traces, plot);
        case Drawer::section: return draw_record_section(workspace, traces, plot);
        case Drawer::spectrum: return draw_spectra(workspace, traces, plot);
        default: return gather_.draw(workspace, traces, camera, plot, shown == Drawer::wiggles);
    }
}

void DrawerPanel::draw_header(Workspace& workspace, Drawer shown, const ImRect& area) {
    const Scene& scene = workspace.scene();
    ImGui::SetCursorPosY((header_height(workspace) - ImGui::GetFrameHeight()) / 2);
    draw_tabs(workspace, shown);
    if (shown == Drawer::profile) return ImGui::NewLine();
    if (!has_content(workspace, Drawer::spectrum)) {
        ImGui::SameLine(0, px(14));
        return ui::text(scene.physics().has_probes() ? "Place a probe or a receiver to record the wave."
                                                     : "Place a receiver to record the wave.",
                        ui::colour::faint, ui::Font::small);
    }
    if (workspace.simulation().grid().is_3d()) {
        ImGui::SameLine(0, px(12));
        ui::text("Good to " + format_quantity(workspace.simulation().highest_carried(), Unit::hertz, 2),
                 ui::colour::dim);
        ui::tooltip(
            "The highest frequency that the grid carries: five cells to a wavelength of the slowest S wave. Detail "
            "raises it.");
        ImGui::SameLine(0, px(8));
    }
    if (shown == Drawer::closed) return ImGui::NewLine();

    const bool hides = shown == Drawer::a_scan && has_hidden_flaw(scene);
    const bool scans =
        shown == Drawer::scan || (shown == Drawer::a_scan && scene.table("scan")[key::scan::kind] != ScanKind::none);
    if (hides || scans) {
        ImGui::SameLine(0, px(12));
        hides ? draw_reveal_button(workspace, px(150)) : draw_scan_button(workspace, px(150));
        ImGui::SameLine(0, px(2));
    }
    if (!is_for_probes(shown) && scene.survey()[key::survey::shots] > 1) draw_shot_chooser(workspace);
    if (shown == Drawer::spectrum) return ImGui::NewLine();
    if (ImGui::GetContentRegionAvail().x >= px(is_for_probes(shown) ? 380 : 570))
        return draw_options(workspace, shown, px(area.GetWidth() > px(1200) ? 200 : 144));

    if (ui::button(fmt::format("Gain  {}", ui::icon::down), "How the traces are scaled.")) ImGui::OpenPopup("options");
    ImGui::SetNextWindowSize({px(340), 0});
    if (!ImGui::BeginPopup("options")) return;
    draw_options(workspace, shown, 0);
    ImGui::EndPopup();
}

void DrawerPanel::draw_shot_chooser(const Workspace& workspace) {
    std::vector<std::string> names{"Live"};
    for (int shot = 1; shot <= workspace.scene().survey()[key::survey::shots]; ++shot)
        names.push_back(fmt::format("Shot {}", shot));
    if (pinned_shot_ + 1 >= std::ssize(names)) pinned_shot_ = -1;
    const std::vector<std::string_view> options(names.begin(), names.end());
    ImGui::SameLine(0, px(12));
    if (const auto index = ui::choice(options[pinned_shot_ + 1], options, px(88)))
        pinned_shot_ = static_cast<int>(*index) - 1;
    ui::tooltip("The shot whose traces are shown.");
    ImGui::SameLine(0, px(2));
}

}  // namespace wt
