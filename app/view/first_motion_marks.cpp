#include "app/view/first_motion_marks.hpp"

#include <fmt/format.h>

#include "app/ui/widgets.hpp"
#include "app/view/search_overlay.hpp"
#include "engine/studies/theory/observe.hpp"

namespace wt {
namespace {

void draw_sense(FirstMotion::Sense sense, ImVec2 at, ImU32 tint, ImDrawList& list) {
    constexpr ImU32 ink = IM_COL32(16, 18, 24, 255);
    if (sense == FirstMotion::Sense::unclear) {
        for (const auto& [own, width] : {std::pair(ink, px(4)), {tint, px(2)}}) {
            for (const ImVec2 arm : {ImVec2(px(3), px(3)), ImVec2(px(3), -px(3))})
                list.AddLine(at - arm, at + arm, own, width);
        }
        return;
    }
    list.AddCircleFilled(at, px(6), ink);
    list.AddCircleFilled(at, px(5), tint);
    if (sense == FirstMotion::Sense::pull) list.AddCircleFilled(at, px(3), IM_COL32_WHITE);
}

}  // namespace

void mark_first_motions(const Simulation& simulation, const std::vector<FirstMotion>& motions,
                        const std::function<ImVec2(Point)>& place, std::string help) {
    constexpr std::array words{"up", "down", "unclear"};
    help += ": as a dot if its first motion was up, a ring if down, and a cross if too weak to tell.";
    for (std::size_t i = 0; i < motions.size(); ++i) {
        const std::string name = name_of(motions[i].station), word = words[static_cast<std::size_t>(motions[i].sense)];
        draw_sense(motions[i].sense, place(motions[i].take_off), station_colour(simulation, name),
                   *ImGui::GetWindowDrawList());
        ui::note_area("first motion " + name, {ImGui::GetItemRectMin(), ImGui::GetItemRectMax()}, word);
        if (i < 12) help += fmt::format("{}{}: {}", i == 0 ? "\n\n" : ", ", name, word);
    }
    ui::tooltip(help);
}

}  // namespace wt
