#include "app/panels/drawer.hpp"

#include <fmt/format.h>

#include "app/panels/controls.hpp"
#include "app/panels/panel_facet.hpp"
#include "app/ui/widget_report.hpp"
#include "app/ui/widgets.hpp"
#include "app/view/wave_view.hpp"

namespace wt {
namespace {

float header_height(const Workspace& workspace) { return workspace.ui.is_presenting ? 0 : px(38); }

// These three are null where there is no such tab, or it has nothing to show.
const DrawerTab* filled_tab(const Session& session, std::string_view key) {
    const std::vector<DrawerTab>& tabs = panel_facet(session.scene()).tabs;
    const auto found = std::ranges::find(tabs, key, &DrawerTab::key);
    return found != tabs.end() && found->has_content(session) ? &*found : nullptr;
}

const DrawerTab* leading_tab(const Session& session) {
    for (const DrawerTab& tab : panel_facet(session.scene()).tabs) {
        if (tab.leads && tab.has_content(session)) return &tab;
    }
    return nullptr;
}

const DrawerTab* shown_tab(const Session& session) {
    const Record& view = session.scene().view();
    const DrawerTab* leading = view.has(key::view::drawer) ? nullptr : leading_tab(session);
    return leading != nullptr ? leading : filled_tab(session, std::get<std::string>(*view.value(key::view::drawer)));
}

// In a row of controls so wide, or else one under another.
void draw_options(Workspace& workspace, const DrawerTab& tab, float width) {
    DrawerOptions options = tab.options(workspace.scene());
    if (std::ranges::none_of(options, [](const DrawerOption& own) { return own.param->unit == Unit::decibel; }))
        options.insert(options.begin(), {&workspace.scene().view(), &key::view::trace_gain});
    for (const auto& [record, param, label, share] : options) {
        if (width > 0) ImGui::SameLine(0, px(14));
        control(workspace, *record, *param, {.label = label, .width = share * width});
    }
}

void draw_tabs(Workspace& workspace, const DrawerTab* shown) {
    const ui::FlatButtons flat;
    for (const DrawerTab& tab : panel_facet(workspace.scene()).tabs) {
        const bool chosen = shown == &tab, enabled = tab.has_content(workspace);
        if (workspace.is_simple() && !tab.is_simple && !chosen) continue;
        if (!enabled && (tab.hides_when_empty || leading_tab(workspace) != nullptr)) continue;
        if (ui::button(tab.name, fmt::format("{}{}", tab.help, chosen ? " Click again to close the drawer." : ""),
                       chosen, enabled))
            workspace.document.set(workspace.scene().view(), key::view::drawer,
                                   std::string(chosen ? "closed" : tab.key));
        ImGui::SameLine(0, px(2));
    }
}

// In the margin that the colour bar has above.
void draw_tools(Workspace& workspace, const DrawerTab& tab, const ImRect& area) {
    ImGui::SetCursorScreenPos({WaveView::between_margins(area).Max.x + px(12), area.Min.y + px(12)});
    ImGui::BeginGroup();
    tab.draw_tools(workspace, px(78));
    ImGui::EndGroup();
}

void draw_progress(double progress, const ImRect& area) {
    const ImVec2 corner = area.Min;
    ui::note_area("scan progress", {corner, corner + ImVec2(area.GetWidth(), px(3))});
    ImGui::GetWindowDrawList()->AddRectFilled(
        corner, corner + ImVec2(area.GetWidth() * static_cast<float>(progress), px(3)), colour::accent);
}

}  // namespace

float DrawerPanel::height(const Workspace& workspace, const ImRect& space) const {
    const DrawerTab* shown = shown_tab(workspace);
    if (shown == nullptr) return header_height(workspace);
    if (shown->covers_waves()) return space.GetHeight();
    const Camera camera = WaveView::camera_for(workspace.simulation(), space);
    const Point size = workspace.simulation().grid().size;
    const ImRect& plot = camera.area();
    const float spare =
        camera.is_3d() ? 0
                       : (plot.GetHeight() - plot.GetWidth() * static_cast<float>(size.z / size.x)) / space.GetHeight();
    return std::round(space.GetHeight() *
                      (dragged_share_ > 0 ? dragged_share_ : std::clamp(spare, shown->least_share, 0.5F)));
}

void DrawerPanel::draw(Workspace& workspace, const Camera& camera, const ImRect& area, const ImRect& space) {
    const ui::Pane pane(
        "drawer", area, {px(10), 0},
        ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
    // The tabs are at the foot, where they stay whatever the height of the plot.
    const ImRect header{{area.Min.x, area.Max.y - header_height(workspace)}, area.Max};
    ImGui::GetBackgroundDrawList()->AddRectFilled(header.Min, header.Max, colour::panel);
    const DrawerTab* shown = shown_tab(workspace);
    if (!workspace.ui.is_presenting) draw_header(workspace, shown, header);
    if (workspace.runs.is_aside()) draw_progress(workspace.runs.side_progress(), header);
    if (shown == nullptr) return;

    if (!shown->covers_waves()) drag_edge(area, space);
    draw_plot(workspace, camera, *shown, {area.Min, header.GetTR()});
    if (shown->draw_tools != nullptr && !workspace.is_simple()) draw_tools(workspace, *shown, area);
}

void DrawerPanel::drag_edge(const ImRect& area, const ImRect& space) {
    ImGui::SetCursorScreenPos(area.Min);
    ImGui::InvisibleButton("edge", {area.GetWidth(), px(6)});
    if (ImGui::IsItemHovered() || ImGui::IsItemActive()) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeNS);
    ImGui::GetWindowDrawList()->AddRectFilled(area.Min, {area.Max.x, area.Min.y + px(1)}, colour::raised);
    if (ImGui::IsItemActive())
        dragged_share_ = std::clamp((space.Max.y - ImGui::GetMousePos().y) / space.GetHeight(), 0.18F, 0.75F);
}

const DrawerTab* filmed_tab(const Session& session) {
    if (!session.scene().film()[key::film::traces]) return nullptr;
    for (const DrawerTab* tab : {shown_tab(session), leading_tab(session), filled_tab(session, "traces")}) {
        if (tab != nullptr) return tab;
    }
    return nullptr;
}

void DrawerPanel::draw_plot(Session& session, const Camera& camera, const DrawerTab& tab, const ImRect& area) const {
    const ImRect plot = WaveView::between_margins({area.Min + ImVec2(0, px(12)), area.Max - ImVec2(0, px(28))});
    if (plot.GetHeight() < 2) return;
    if (tab.plot != nullptr) return tab.plot(session, camera, plot);

    const int shots = session.scene().survey()[key::survey::shots];
    const int shot = pinned_shot_ >= 0 && pinned_shot_ < shots ? pinned_shot_ : session.simulation().shot();
    const MutedTraces traces(session.document.player(), shot);
    if (traces.traces().channels().empty()) {
        return ui::draw_text(*ImGui::GetWindowDrawList(), plot.GetCenter(), {0.5F, 0.5F}, colour::dim,
                             shot == session.simulation().shot() ? "" : "This shot has not been fired yet.");
    }
    tab.plot_traces(session, traces, camera, plot);
}

void DrawerPanel::draw_header(Workspace& workspace, const DrawerTab* shown, const ImRect& area) {
    const PanelFacet& facet = panel_facet(workspace.scene());
    ImGui::SetCursorScreenPos({ImGui::GetCursorScreenPos().x, area.GetCenter().y - ImGui::GetFrameHeight() / 2});
    draw_tabs(workspace, shown);
    if (shown != nullptr && shown->key == "profile") return ImGui::NewLine();
    if (shown == nullptr && filled_tab(workspace, "spectrum") == nullptr) {
        ImGui::SameLine(0, px(14));
        return ui::text(facet.empty_drawer, colour::faint, Font::small);
    }
    if (workspace.is_simple()) return ImGui::NewLine();
    facet.draw_drawer_note(workspace.simulation());
    if (shown == nullptr) return ImGui::NewLine();

    if (shown->draw_buttons != nullptr) shown->draw_buttons(workspace);
    if (shown->plot_traces != nullptr && workspace.scene().survey()[key::survey::shots] > 1)
        draw_shot_chooser(workspace);
    if (shown->options == nullptr) return ImGui::NewLine();
    if (ImGui::GetContentRegionAvail().x >= px(shown->options_room))
        return draw_options(workspace, *shown, px(area.GetWidth() > px(1200) ? 200 : 144));

    if (ui::button(fmt::format("Gain  {}", icon::down), "How the traces are scaled.")) ImGui::OpenPopup("options");
    ImGui::SetNextWindowSize({px(340), 0});
    if (!ImGui::BeginPopup("options")) return;
    draw_options(workspace, *shown, 0);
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
