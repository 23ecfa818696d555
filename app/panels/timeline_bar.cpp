#include "app/panels/timeline_bar.hpp"

#include <fmt/format.h>

#include "app/tools/time_overlay.hpp"
#include "app/ui/widget_report.hpp"
#include "app/ui/widgets.hpp"

namespace wt {
namespace {

struct Cue {
    std::int64_t step;
    const Action* action;  // or else
    const Event* event;
};

std::vector<Cue> cues_of(const Player& player) {
    std::vector<Cue> cues;
    for (const Event& event : player.simulation().start().events)
        cues.push_back({step_at(event.time(), player.simulation().time_step()), nullptr, &event});
    for (const auto& action : player.timeline().actions()) cues.push_back({action->step, action.get(), nullptr});
    return cues;
}

std::string describe(const Edits& edits) {
    if (edits.empty()) return "";
    const Edit& edit = edits.front();
    const Set* set = std::get_if<Set>(&edit);
    const Address subject = subject_of(edit);
    const std::string first = std::holds_alternative<Add>(edit) ? "add a " + subject.section->name
                              : set != nullptr
                                  ? "set " + set->address.path()
                                  : (std::holds_alternative<Move>(edit) ? "move " : "remove ") + subject.path();
    return edits.size() > 1 ? first + ", and more" : first;
}

std::string describe(const Cue& cue) {
    if (cue.action != nullptr) return cue.action->scene ? "undo or redo" : describe(cue.action->edits);
    return cue.event->edits.empty() ? "caption" : describe(cue.event->edits);
}

// The user's edits stand above the track, and the scene's events below it. Returns the one at the pointer.
std::optional<Cue> draw_cues(const Player& player, const ui::AxisMap& steps, float middle) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    std::optional<Cue> nearest;
    float least = px(4);
    ImVec2 last;
    for (const Cue& cue : cues_of(player)) {
        const float x = std::round(steps.pixel(static_cast<double>(cue.step)));
        if (x > steps.last_pixel + 1) continue;
        if (const float distance = std::abs(x - ImGui::GetMousePos().x); distance < least) {
            least = distance;
            nearest = cue;
        }
        const float top = cue.action != nullptr ? middle - px(11) : middle + px(5);
        if (ImLengthSqr(std::exchange(last, {x, top}) - ImVec2(x, top)) > 0)
            list.AddRectFilled({x - px(1), top}, {x + px(1), top + px(6)},
                               cue.action != nullptr ? colour::warning : colour::dim);
    }
    return nearest;
}

}  // namespace

void draw_timeline(Document& document, const ImRect& track) {
    const Player& player = document.player();
    const double time_step = player.simulation().time_step();
    const std::int64_t reached = player.timeline().end();
    const auto last = static_cast<double>(std::max({step_at(player.end_time(), time_step), reached, player.aim()}));
    const ui::AxisMap steps{0, last, track.Min.x, track.Max.x}, time{0, last * time_step, track.Min.x, track.Max.x};

    ImGui::SetCursorScreenPos(track.Min - ImVec2(px(8), 0));
    ImGui::InvisibleButton("timeline", track.GetSize() + ImVec2(px(16), 0));
    ui::note_area("timeline", track, player.is_seeking() ? "seeking" : "");
    const bool hovered = ImGui::IsItemHovered(), held = ImGui::IsItemActive();
    scrub(document, time, ImGui::GetMousePos().x);

    ImDrawList& list = *ImGui::GetWindowDrawList();
    const float middle = std::round(track.GetCenter().y), half = px(2);
    const auto fill_to = [&](std::int64_t step, ImU32 tint) {
        list.AddRectFilled({track.Min.x, middle - half}, {steps.pixel(static_cast<double>(step)), middle + half}, tint,
                           half);
    };
    fill_to(static_cast<std::int64_t>(last), colour::raised);
    fill_to(reached, colour::faint);
    fill_to(player.simulation().step(), colour::accent);
    const std::optional<Cue> cue = draw_cues(player, steps, middle);
    const float knob = steps.pixel(static_cast<double>(player.aim()));
    list.AddCircleFilled({knob, middle}, px(6), hovered || held ? colour::text : colour::accent);
    ui::draw_text(list, {track.Min.x - px(14), middle}, {1, 0.5F}, colour::dim, "Time", Font::small);

    if (!hovered && !held) return;
    const float x = std::clamp(ImGui::GetMousePos().x, track.Min.x, track.Max.x);
    const std::string words =
        cue && !held
            ? fmt::format("{}: {}", format_quantity(time_at(cue->step, time_step), Unit::second), describe(*cue))
            : format_quantity(time.value(x), Unit::second);
    ui::draw_label(*ImGui::GetForegroundDrawList(), {x, track.Min.y - px(2)}, {(x - track.Min.x) / track.GetWidth(), 1},
                   colour::text, words, Font::small);
}

void move_in_time(Player& player, Stride stride, int direction) {
    const Simulation& simulation = player.simulation();
    const std::int64_t now = player.aim(),
                       short_while = step_at(simulation.now().duration() / 200, simulation.time_step());
    if (stride != Stride::cue)
        return player.seek(now + direction * (stride == Stride::step ? 1 : std::max<std::int64_t>(short_while, 1)));
    std::int64_t distance = direction < 0 ? now : std::max<std::int64_t>(player.timeline().end() - now, 0);
    bool found = false;
    for (const Cue& cue : cues_of(player)) {
        const std::int64_t own = direction * (cue.step - now);
        if (own > 0) distance = std::exchange(found, true) ? std::min(distance, own) : own;
    }
    player.seek(now + direction * distance);
}

}  // namespace wt
