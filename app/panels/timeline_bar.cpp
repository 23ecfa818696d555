#include "app/panels/timeline_bar.hpp"

#include <fmt/format.h>

#include "app/tools/directing.hpp"
#include "app/tools/time_overlay.hpp"
#include "app/ui/widget_report.hpp"
#include "app/ui/widgets.hpp"
#include "engine/scene/pins.hpp"

namespace wt {
namespace {

struct Tick {
    std::int64_t step;
    const Action* action;  // or else
    const Event* event;
};

std::vector<Tick> ticks_of_run(const Player& player) {
    std::vector<Tick> cues;
    for (const Event& event : player.simulation().start().events)
        cues.push_back({step_at(event.time(), player.simulation().time_step()), nullptr, &event});
    for (const auto& action : player.timeline().actions()) cues.push_back({action->step, action.get(), nullptr});
    return cues;
}

std::string describe(const Edits& edits, const Scene& scene) {
    if (edits.empty()) return "";
    const Edit& edit = edits.front();
    const Set* set = std::get_if<Set>(&edit);
    const Address subject = subject_of(edit);
    const std::string first = std::holds_alternative<Add>(edit) ? "add a " + subject.section->name
                              : set != nullptr
                                  ? label_of_setting(scene, set->address)
                                  : (std::holds_alternative<Move>(edit) ? "move " : "remove ") + subject.path();
    return edits.size() > 1 ? first + ", and more" : first;
}

std::string describe(const Tick& tick, const Scene& scene) {
    if (tick.action != nullptr) return tick.action->scene ? "undo or redo" : describe(tick.action->edits, scene);
    return describe_event(*tick.event, scene);
}

// The user's edits stand above the track, and the scene's events below it. Returns the one at the pointer.
std::optional<Tick> draw_ticks(const Player& player, const ui::AxisMap& steps, float middle) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    std::optional<Tick> nearest;
    float least = px(4);
    ImVec2 last;
    for (const Tick& tick : ticks_of_run(player)) {
        const float x = std::round(steps.pixel(static_cast<double>(tick.step)));
        if (x > steps.last_pixel + 1) continue;
        if (const float distance = std::abs(x - ImGui::GetMousePos().x); distance < least) {
            least = distance;
            nearest = tick;
        }
        const float top = tick.action != nullptr ? middle - px(11) : middle + px(5);
        if (ImLengthSqr(std::exchange(last, {x, top}) - ImVec2(x, top)) > 0)
            list.AddRectFilled({x - px(1), top}, {x + px(1), top + px(6)},
                               tick.action != nullptr ? colour::warning : colour::dim);
    }
    return nearest;
}

// Before the bar itself, so that it takes the pointer first.
void draw_film_end(Workspace& workspace, const Param<double>& end, Range span, const ui::AxisMap& time,
                   const ImRect& track) {
    const bool is_in = &end == &key::film::from;
    const float x = std::round(time.pixel(is_in ? span.low : span.high)), side = is_in ? -px(7) : px(7),
                middle = track.GetCenter().y;
    const ImRect handle{std::min(x, x + side), middle - px(11), std::max(x, x + side), middle + px(11)};
    const ui::ScopedId id(end.key);
    ImGui::SetCursorScreenPos(handle.Min);
    ImGui::InvisibleButton("end", handle.GetSize());
    ui::note_area(is_in ? "in point" : "out point", handle);
    ui::tooltip(is_in ? "Where the film starts." : "Where the film ends.");
    const bool is_lit = ImGui::IsItemHovered() || ImGui::IsItemActive();
    if (is_lit) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
    ImGui::GetWindowDrawList()->AddRectFilled(handle.Min, handle.Max, is_lit ? colour::text : colour::knob, px(2));
    if (!ImGui::IsItemActive() || ImGui::GetIO().MouseDelta.x == 0) return;
    const double wanted = time.value(ImGui::GetMousePos().x - side / 2), least = time.to / 100;
    set_film_end(workspace, end,
                 is_in ? std::max(std::min(wanted, span.high - least), 0.0)
                       : std::max(std::min(wanted, time.to), span.low + least));
}

}  // namespace

std::string describe_event(const Event& event, const Scene& scene) {
    return event.edits.empty() ? "caption: " + event.timing.value_or(key::event::caption, {}).substr(0, 200)
                               : describe(event.edits, scene);
}

void draw_timeline(Workspace& workspace, const ImRect& track) {
    Document& document = workspace.document;
    const Cut* cut = workspace.director ? &workspace.director->clip(workspace).cut() : nullptr;
    const Player& player = document.player();
    const double time_step = player.simulation().time_step();
    const std::int64_t reached = player.timeline().end();
    const auto last = static_cast<double>(std::max(
        {step_at(std::max(player.end_time(), cut != nullptr ? cut->to() : 0), time_step), reached, player.aim()}));
    const ui::AxisMap steps{0, last, track.Min.x, track.Max.x}, time{0, last * time_step, track.Min.x, track.Max.x};

    for (const Param<double>* end : {&key::film::from, &key::film::to}) {
        if (cut != nullptr) draw_film_end(workspace, *end, {cut->from(), cut->to()}, time, track);
    }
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
    const std::optional<Tick> tick = draw_ticks(player, steps, middle);
    const float knob = steps.pixel(static_cast<double>(player.aim()));
    list.AddCircleFilled({knob, middle}, px(6), hovered || held ? colour::text : colour::accent);
    ui::draw_text(list, {track.Min.x - px(14), middle}, {1, 0.5F}, colour::dim, "Time", Font::small);

    if (!hovered && !held) return;
    const float x = std::clamp(ImGui::GetMousePos().x, track.Min.x, track.Max.x);
    const std::string words = tick && !held
                                  ? fmt::format("{}: {}", format_quantity(time_at(tick->step, time_step), Unit::second),
                                                describe(*tick, document.scene()))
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
    for (const Tick& tick : ticks_of_run(player)) {
        const std::int64_t own = direction * (tick.step - now);
        if (own > 0) distance = std::exchange(found, true) ? std::min(distance, own) : own;
    }
    player.seek(now + direction * distance);
}

}  // namespace wt
