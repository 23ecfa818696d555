#include "app/tools/picking.hpp"

#include <fmt/format.h>

#include "app/ui/widget_report.hpp"
#include "engine/scene/processing_keys.hpp"

namespace wt {
namespace {

// The one under the pointer; or else their number.
int pick_at_pointer(const PlotFrame& frame, const Points& picks) {
    const auto distance = [&](Point pick) { return ImLengthSqr(frame.pixel(pick) - ImGui::GetMousePos()); };
    const auto nearest = std::ranges::min_element(picks, {}, distance);
    const bool is_near = nearest != picks.end() && distance(*nearest) < px(8) * px(8);
    return static_cast<int>((is_near ? nearest : picks.end()) - picks.begin());
}

Point pointer_in(const PlotFrame& frame) {
    return frame.value(ImClamp(ImGui::GetMousePos(), frame.area.Min + ImVec2(1, 1), frame.area.Max - ImVec2(1, 1)));
}

Point tidied(Point point) { return {rounded(point.x, 5), rounded(point.z, 5)}; }

bool is_being_dragged() { return ImGui::IsItemActive() && ImLengthSqr(ImGui::GetIO().MouseDelta) > 0; }

// Which point the last item has hold of.
int& held_point() { return *ImGui::GetStateStorage()->GetIntRef(ImGui::GetItemID()); }

}  // namespace

void make_holdable(const PlotFrame& frame, const char* name) {
    ImGui::SetCursorScreenPos(frame.area.Min);
    ImGui::PushID(static_cast<int>(frame.area.Min.x));
    ImGui::InvisibleButton(name, ImMax(frame.area.GetSize(), {1, 1}));
    ImGui::PopID();
}

std::optional<Points> edit_picks(const PlotFrame& frame, Points picks, const std::function<Point(Point)>& place) {
    make_holdable(frame, "picks");
    const int pointed = pick_at_pointer(frame, picks);
    const bool is_on_one = ImGui::IsItemHovered() && pointed < std::ssize(picks);
    if (is_on_one) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    if (is_on_one && ImGui::IsMouseClicked(ImGuiMouseButton_Right)) {
        picks.erase(picks.begin() + pointed);
        return picks;
    }
    int& held = held_point();
    if (ImGui::IsItemActivated()) held = pointed;
    const bool adds = ImGui::IsItemActivated() && !is_on_one;
    if (adds) picks.emplace_back();
    if (held >= std::ssize(picks) || !(adds || is_being_dragged())) return std::nullopt;
    picks[held] = tidied(place(pointer_in(frame)));
    return picks;
}

void draw_picks(const PlotFrame& frame, const Points& picks, float radius) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    for (const Point pick : picks) {
        list.AddCircleFilled(frame.pixel(pick), radius + px(2), colour::canvas);
        list.AddCircleFilled(frame.pixel(pick), radius, colour::text);
    }
}

void edit_slope(Document& document, const PlotFrame& frame) {
    const Record& settings = processing_of(document.scene());
    Points ends = settings.value_or(key::processing::slope, {});
    make_holdable(frame, "slope");
    if (ImGui::IsItemHovered() && pick_at_pointer(frame, ends) < std::ssize(ends))
        ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    int& held = held_point();
    if (ImGui::IsItemActivated()) {
        held = pick_at_pointer(frame, ends);
        if (held < std::ssize(ends)) return;
        held = 1;
        return document.set(settings, key::processing::slope, Points(2, tidied(pointer_in(frame))));
    }
    if (ends.empty()) return;
    if (ImGui::IsItemDeactivated() && ends[0] == ends[1]) document.set(settings, key::processing::slope, std::nullopt);
    if (!is_being_dragged()) return;
    ends[held] = tidied(pointer_in(frame));
    document.set(settings, key::processing::slope, ends);
}

void draw_slope(const Scene& scene, const PlotFrame& frame) {
    const Points ends = processing_of(scene).value_or(key::processing::slope, {});
    if (ends.empty() || ends[0] == ends[1]) return;
    const std::array line{frame.pixel(ends[0]), frame.pixel(ends[1])};
    draw_marked_line(line, colour::warning);
    for (const ImVec2 end : line) ImGui::GetWindowDrawList()->AddCircleFilled(end, px(4), colour::warning);
    const Point run = ends[1] - ends[0];
    const std::string words = run.z == 0 ? "level" : fmt::format("{} m/s", format_number(std::abs(run.x / run.z), 4));
    // Above the line, where the wave has not yet come.
    const bool falls = run.x * run.z > 0;
    ui::note_area(
        "slope",
        ui::draw_label(*ImGui::GetWindowDrawList(), (line[0] + line[1]) / 2 + ImVec2(px(falls ? 8 : -8), -px(8)),
                       {falls ? 0.0F : 1.0F, 1}, colour::warning, words, Font::strong),
        words);
}

}  // namespace wt
