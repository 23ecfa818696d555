#include "app/window/drawer.hpp"

#include <fmt/format.h>

#include "app/ui/widgets.hpp"
#include "app/view/wave_view.hpp"
#include "app/window/controls.hpp"

namespace wt {
namespace {

using ui::px;
namespace k = key::view;

float header_height() { return px(38); }

bool is_open(const Workspace& workspace) {
    return workspace.scene().view()[k::drawer] != Drawer::closed && !workspace.scene().receivers().empty();
}

// In a row of controls so wide, or else one under another.
void draw_options(Workspace& workspace, float width) {
    const Scene& scene = workspace.scene();
    const auto add = [&](const Record& record, const ParamInfo& param, std::string_view label = {}) {
        if (width > 0) ImGui::SameLine(0, px(14));
        control(workspace, record, param, {.label = label, .width = width});
    };
    add(scene.view(), k::trace_gain);
    if (scene.view()[k::drawer] != Drawer::traces) add(scene.view(), k::time_gain);
    if (!scene.records("survey").empty()) add(scene.survey(), key::survey::mute, "Mute");
}

}  // namespace

float DrawerPanel::height(const Workspace& workspace, const ImRect& space) const {
    if (!is_open(workspace)) return header_height();
    const ImRect plot = WaveView::plot_area(space);
    const Point size = workspace.simulation().grid().size;
    const float spare = (plot.GetHeight() - plot.GetWidth() * static_cast<float>(size.z / size.x)) / space.GetHeight();
    const Drawer shown = workspace.scene().view()[k::drawer];
    const float least = shown == Drawer::gather || shown == Drawer::wiggles ? 0.34F : 0.26F;
    return std::round(space.GetHeight() * (dragged_share_ > 0 ? dragged_share_ : std::clamp(spare, least, 0.5F)));
}

void DrawerPanel::draw(Workspace& workspace, const Camera& camera, const ImRect& area, const ImRect& space) {
    const ui::Pane pane(
        "drawer", area, {px(10), 0},
        ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
    ImGui::GetBackgroundDrawList()->AddRectFilled(area.Min, {area.Max.x, area.Min.y + header_height()},
                                                  ui::colour::panel);
    draw_header(workspace, area);
    if (!is_open(workspace)) return;

    ImGui::SetCursorScreenPos(area.Min);
    ImGui::InvisibleButton("edge", {area.GetWidth(), px(6)});
    if (ImGui::IsItemHovered() || ImGui::IsItemActive()) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeNS);
    if (ImGui::IsItemActive())
        dragged_share_ = std::clamp((space.Max.y - ImGui::GetMousePos().y) / space.GetHeight(), 0.18F, 0.75F);

    const int shots = workspace.scene().survey()[key::survey::shots];
    const int shot = pinned_shot_ >= 0 && pinned_shot_ < shots ? pinned_shot_ : workspace.simulation().shot();
    const MutedTraces traces(workspace.player(), shot);
    const ImRect plot{camera.area().Min.x, area.Min.y + header_height() + px(12), camera.area().Max.x,
                      area.Max.y - px(28)};
    if (plot.GetHeight() < 2) return;
    if (traces.traces().channels().empty()) {
        return ui::draw_text(*ImGui::GetWindowDrawList(), plot.GetCenter(), {0.5F, 0.5F}, ui::colour::dim,
                             "This shot has not been fired yet.");
    }
    switch (const Drawer shown = workspace.scene().view()[k::drawer]) {
        case Drawer::traces: return draw_traces(workspace, traces, plot);
        case Drawer::spectrum: return draw_spectra(workspace, traces, plot);
        default: return gather_.draw(workspace, traces, camera, plot, shown == Drawer::wiggles);
    }
}

void DrawerPanel::draw_header(Workspace& workspace, const ImRect& area) {
    constexpr std::array<std::pair<const char*, const char*>, 4> tabs{
        {{"Traces", "What each receiver has recorded."},
         {"Spectrum", "The frequencies in each trace."},
         {"Gather", "A line of receivers as an image, with time running down."},
         {"Wiggles", "The same gather, trace by trace."}}};
    const Scene& scene = workspace.scene();
    const Drawer shown = scene.view()[k::drawer];
    const ui::FlatButtons flat;
    ImGui::SetCursorPosY((header_height() - ImGui::GetFrameHeight()) / 2);
    for (std::size_t i = 0; i < tabs.size(); ++i) {
        const bool chosen = is_open(workspace) && static_cast<std::size_t>(shown) == i;
        const std::string help = fmt::format("{}{}", tabs[i].second, chosen ? " Click again to close the drawer." : "");
        if (ui::button(tabs[i].first, help, chosen, !scene.receivers().empty()))
            workspace.set(scene.view(), k::drawer, std::string(chosen ? "closed" : k::drawer.choices[i]));
        ImGui::SameLine(0, px(2));
    }
    if (scene.receivers().empty()) {
        ImGui::SameLine(0, px(14));
        return ui::text("Place a receiver to record the wave.", ui::colour::faint, ui::Font::small);
    }
    if (!is_open(workspace)) return ImGui::NewLine();

    if (scene.survey()[key::survey::shots] > 1) draw_shot_chooser(workspace);
    if (shown == Drawer::spectrum) return ImGui::NewLine();
    if (ImGui::GetContentRegionAvail().x >= px(570))
        return draw_options(workspace, px(area.GetWidth() > px(1200) ? 200 : 144));

    if (ui::button(fmt::format("Gain  {}", ui::icon::down), "How the traces are scaled.")) ImGui::OpenPopup("options");
    ImGui::SetNextWindowSize({px(340), 0});
    if (!ImGui::BeginPopup("options")) return;
    draw_options(workspace, 0);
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
