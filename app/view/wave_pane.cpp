#include "app/view/wave_pane.hpp"

namespace wt {
namespace {

// Nothing without a frozen copy.
std::optional<ComparisonLayout> layout_of(const Workspace& workspace) {
    if (workspace.runs.comparison() == nullptr || workspace.runs.is_aside()) return std::nullopt;
    const bool is_barred = workspace.ui.layout == ComparisonLayout::difference &&
                           !workspace.runs.comparison()->obstacle_to_difference(workspace.simulation()).empty();
    return is_barred ? ComparisonLayout::beside : workspace.ui.layout;
}

// Whichever way leaves the larger picture.
std::array<ImRect, 2> halves_of(const Simulation& simulation, const ImRect& area) {
    const ImVec2 middle = ImFloor(area.GetCenter());
    const std::array across{ImRect(area.Min, {middle.x, area.Max.y}), ImRect({middle.x, area.Min.y}, area.Max)},
        down{ImRect(area.Min, {area.Max.x, middle.y}), ImRect({area.Min.x, middle.y}, area.Max)};
    const auto scale = [&](const ImRect& half) { return WaveView::camera_for(simulation, half).pixels_per_metre(); };
    return scale(across[0]) >= scale(down[0]) ? across : down;
}

void draw_letter(const ImRect& picture, std::string_view letter, bool on_right = false) {
    ui::draw_label(*ImGui::GetWindowDrawList(),
                   on_right ? picture.GetTR() + ImVec2(-px(6), px(6)) : picture.Min + ImVec2(px(6), px(6)),
                   {on_right ? 1.0F : 0.0F, 0}, colour::text, letter, Font::strong);
}

}  // namespace

Camera WavePane::camera_for(const Workspace& workspace, const ImRect& area) {
    const Simulation& live = workspace.simulation();
    return WaveView::camera_for(live,
                                layout_of(workspace) == ComparisonLayout::beside ? halves_of(live, area)[1] : area);
}

void WavePane::draw(const Workspace& workspace, const ImRect& area, double elapsed) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const std::optional<ComparisonLayout> layout = layout_of(workspace);
    if (!layout) return live_.draw(workspace.runs.shown(), workspace.scales(), area, list, elapsed);
    if (!frozen_) frozen_.emplace(presenter_, true);
    const Simulation &live = workspace.simulation(), &frozen = workspace.runs.comparison()->simulation();
    if (layout == ComparisonLayout::wipe) return draw_wipe(workspace, area, elapsed);
    if (layout == ComparisonLayout::difference) {
        presenter_.subtract(&frozen.solver());
        live_.draw(live, workspace.scales(), area, list, elapsed);
        presenter_.subtract(nullptr);
        return draw_letter(camera_for(workspace, area).picture(), "B - A");
    }
    const auto [first, second] = halves_of(live, area);
    frozen_->draw(frozen, workspace.scales(), first, list, elapsed);
    live_.draw(live, workspace.scales(), second, list, elapsed);
    draw_letter(WaveView::camera_for(frozen, first).picture(), "A");
    draw_letter(camera_for(workspace, area).picture(), "B");
}

void WavePane::draw_wipe(const Workspace& workspace, const ImRect& area, double elapsed) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImRect picture = camera_for(workspace, area).picture();
    const float x = std::round(ImLerp(picture.Min.x, picture.Max.x, wipe_));
    const auto draw_part = [&](WaveView& view, const Simulation& simulation, const ImRect& part) {
        list.PushClipRect(part.Min, part.Max, true);
        glEnable(GL_SCISSOR_TEST);
        const glm::ivec4 pixels = pixels_of(part);
        glScissor(pixels.x, pixels.y, pixels.z, pixels.w);
        view.draw(simulation, workspace.scales(), area, list, elapsed);
        glDisable(GL_SCISSOR_TEST);
        list.PopClipRect();
    };
    draw_part(*frozen_, workspace.runs.comparison()->simulation(), {area.Min, {x, area.Max.y}});
    draw_part(live_, workspace.simulation(), {{x, area.Min.y}, area.Max});
    list.AddRectFilled({x - px(1), picture.Min.y}, {x + px(1), picture.Max.y}, colour::text);
    list.AddCircleFilled({x, picture.GetCenter().y}, px(8), colour::text);
    draw_letter({picture.Min, {x, picture.Max.y}}, "A", true);
    draw_letter({{x, picture.Min.y}, picture.Max}, "B");
}

void WavePane::drag_wipe(const Workspace& workspace, const ImRect& area) {
    if (layout_of(workspace) != ComparisonLayout::wipe) return;
    const ImRect picture = camera_for(workspace, area).picture();
    ImGui::SetCursorScreenPos({ImLerp(picture.Min.x, picture.Max.x, wipe_) - px(8), picture.Min.y});
    ImGui::InvisibleButton("wipe", {px(16), picture.GetHeight()});
    if (ImGui::IsItemHovered() || ImGui::IsItemActive()) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
    if (ImGui::IsItemActive()) wipe_ = ImSaturate((ImGui::GetMousePos().x - picture.Min.x) / picture.GetWidth());
}

}  // namespace wt
