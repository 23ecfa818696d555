#include "app/panels/film_strip.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "app/panels/timeline_bar.hpp"
#include "app/panels/workspace_commands.hpp"
#include "app/tools/directing.hpp"
#include "app/ui/axes.hpp"
#include "app/ui/widgets.hpp"
#include "app/view/wave_view.hpp"

namespace wt {
namespace {

using Chip = FilmStrip::Chip;

constexpr std::array lane_names{"Captions", "Labels", "Camera", "Pace", "Events"};
constexpr int lane_count = lane_names.size(), event_lane = lane_count - 1;
constexpr double shortest_cue = 0.1;

float lane_height() { return px(19); }

Chip chip_of(const Record& cue, const Cut& cut) {
    const CueKind kind = cue[key::cue::kind];
    const std::string words = kind == CueKind::hold ? "Hold " + format_quantity(cue[key::cue::seconds], Unit::second, 2)
                              : kind == CueKind::slow ? "× " + format_number(cue[key::cue::pace], 2)
                                                      : cue[key::cue::text];
    return {static_cast<int>(std::min(kind, CueKind::hold)), cut.seconds_of(cue), "cue " + cue[key::name], words, &cue};
}

Range seconds_of_event(const Record& timing, const Cut& cut) {
    return {cut.second_at(timing[key::event::time]),
            cut.second_at(timing[key::event::time] + timing[key::event::over])};
}

// Of a crowd of events, those that would hide behind the one before are left out.
std::vector<Chip> chips_of(const Clip& clip, double seconds_a_pixel) {
    std::vector<Chip> chips;
    double last = -HUGE_VAL;
    for (const Event& event : clip.scene().events) {
        const Range seconds = seconds_of_event(event.timing, clip.cut());
        if (chips.size() > 200 && seconds.low < last + seconds_a_pixel) continue;
        last = seconds.low;
        chips.push_back({event_lane, seconds, fmt::format("event {}", chips.size() + 1),
                         describe_event(event, clip.scene()), nullptr, &event});
    }
    for (const Record& cue : clip.scene().cues()) chips.push_back(chip_of(cue, clip.cut()));
    // The short ones lie on top, where they can be taken hold of.
    std::ranges::stable_sort(chips, std::greater(),
                             [](const Chip& chip) { return chip.seconds.high - chip.seconds.low; });
    return chips;
}

// One that lies outside the film waits at its end.
ImRect area_of(const Chip& chip, const ui::AxisMap& axis, const ImRect& lanes) {
    const auto x = [&](double second) { return std::round(axis.pixel(std::clamp(second, axis.from, axis.to))); };
    const float top = lanes.Min.y + static_cast<float>(chip.lane) * lane_height(),
                lack = std::max(px(11) - (x(chip.seconds.high) - x(chip.seconds.low)), 0.0F) / 2;
    return {x(chip.seconds.low) - lack, top + px(1), x(chip.seconds.high) + lack, top + lane_height() - px(1)};
}

bool is_chosen(const Chip& chip, const Director& director) {
    return chip.cue != nullptr ? (*chip.cue)[key::name] == director.cue : *chip.event == director.event;
}

void draw_chip(const Chip& chip, const ImRect& area, bool is_lit) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    ui::note_area(chip.name, area, chip.words);
    if (chip.seconds.high == chip.seconds.low) {
        const ImVec2 middle = area.GetCenter(), across{px(6), 0}, down{0, px(6)};
        return list.AddQuadFilled(middle - down, middle + across, middle + down, middle - across,
                                  is_lit ? colour::accent : colour::knob);
    }
    list.AddRectFilled(area.Min, area.Max, is_lit ? colour::chosen : colour::hovered, px(4));
    const bool is_hold =
        chip.cue != nullptr && (*chip.cue)[key::cue::kind] == CueKind::hold;  // which may lie in slow motion
    list.AddRect(area.Min, area.Max, is_lit ? colour::accent : is_hold ? colour::warning : colour::faint, px(4));
    list.PushClipRect(area.Min, area.Max - ImVec2(px(4), 0), true);
    ui::draw_text(list, {area.Min.x + px(6), area.GetCenter().y}, {0, 0.5F}, colour::text,
                  chip.words.substr(0, chip.words.find('\n')), Font::small);
    list.PopClipRect();
}

void draw_lanes(const ImRect& lanes) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    for (int lane = 0; lane < lane_count; ++lane) {
        const float top = lanes.Min.y + static_cast<float>(lane) * lane_height();
        list.AddRectFilled({lanes.Min.x, top + px(1)}, {lanes.Max.x, top + lane_height() - px(1)}, colour::popup,
                           px(3));
        ui::draw_text(list, {lanes.Min.x - px(9), top + lane_height() / 2}, {1, 0.5F}, colour::dim, lane_names[lane],
                      Font::small);
    }
}

void go_to_pointer(Workspace& workspace, const ui::AxisMap& axis) {
    if (!ImGui::IsItemActivated() && ImGui::GetIO().MouseDelta.x == 0) return;
    workspace.director->go_to(
        {workspace.director->moment().run, std::clamp(axis.value(ImGui::GetMousePos().x), axis.from, axis.to)});
    workspace.document.control([](Player& player) { player.set_playing(false), player.cancel_seek(); });
}

void draw_ruler_of_film(Workspace& workspace, const ui::AxisMap& axis, const ImRect& ruler) {
    ImGui::SetCursorScreenPos(ruler.Min - ImVec2(px(8), 0));
    ImGui::InvisibleButton("ruler", ruler.GetSize() + ImVec2(px(16), 0));
    ui::note_area("film ruler", ruler, workspace.director->is_busy() ? "seeking" : "");
    if (ImGui::IsItemActive()) go_to_pointer(workspace, axis);
    ui::draw_bottom_axis(*ImGui::GetWindowDrawList(), axis, ruler.Min.y, Unit::second);
}

void draw_playhead(Workspace& workspace, const Clip& clip, const ui::AxisMap& axis, const ImRect& lanes) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const auto [run, second] = workspace.director->moment();
    const float x = std::round(axis.pixel(std::clamp(second, axis.from, axis.to)));
    list.AddRectFilled({x - px(1), lanes.Min.y}, {x + px(1), lanes.Max.y + px(6)}, colour::accent);
    const ImVec2 corner{lanes.Max.x + px(12), lanes.Min.y};
    ui::draw_text(list, corner, {}, colour::text,
                  fmt::format("{:.1f} s", run * axis.to + std::clamp(second, axis.from, axis.to)));
    ui::draw_text(list, corner + ImVec2(0, px(20)), {}, colour::dim, fmt::format("of {:.1f} s", clip.seconds()),
                  Font::small);
    if (clip.runs() == 1) return;
    ImGui::SetCursorScreenPos(corner + ImVec2(0, px(44)));
    if (ui::button(fmt::format("Run {}/{}", run + 1, clip.runs()), "The strip shows one run. Click for the next.",
                   false, true, px(78)))
        workspace.director->go_to({(run + 1) % clip.runs(), second});
}

void draw_film_buttons(Workspace& workspace) {
    for (const Command& command : film_commands(workspace)) {
        if (command.starts_group) ImGui::SetCursorPosX(ImGui::GetCursorPosX() + px(8));
        if (ui::button(command.name, command.help)) workspace.messages.attempt(command.act);
        ImGui::SameLine(0, px(4));
    }
}

}  // namespace

float FilmStrip::height() { return px(38) + lane_count * lane_height() + px(22); }

// What belongs to the run moves at the film's usual pace, or it could not be dragged across itself.
Record FilmStrip::Drag::moved_by(float pixels) const {
    const double by = pixels * seconds_a_pixel, time = original[key::cue::time];
    const bool is_event = original.section().name == "event";
    Record record = original;
    const auto later = [&](double value, double pace, double least) {
        return std::max(rounded(value + by * pace, 4), least);
    };
    if (resizes && is_event) return record.set(key::event::over, later(original[key::event::over], cut.pace(), 0));
    if (resizes && original.uses(key::cue::seconds))
        return record.set(key::cue::seconds,
                          std::max(std::round(100 * (original[key::cue::seconds] + by)) / 100, shortest_cue));
    if (resizes) {
        const double pace = cut.pace() * original[key::cue::pace];
        return record.set(key::cue::until, later(original[key::cue::until], pace, time + shortest_cue * pace));
    }
    if (!is_event && original.uses(key::cue::delay)) {
        cut.place(record, std::clamp(std::clamp(seconds.low, 0.0, cut.seconds()) + by, 0.0, cut.seconds()));
        return record;
    }
    const double moved = std::min(later(std::clamp(time, cut.from(), cut.to()), cut.pace(), cut.from()), cut.to());
    if (original.has(key::cue::until))
        record.set(key::cue::until, rounded(original[key::cue::until] + moved - time, 9));
    return record.set(key::cue::time, moved);
}

// A cue follows the pointer. An event moves when it is let go, since the run must then be played again.
void FilmStrip::work_lanes(Workspace& workspace, const Chip* pointed, bool is_at_end, double seconds_a_pixel) {
    Director& director = *workspace.director;
    if (ImGui::IsItemActivated()) {
        workspace.selection.clear();
        director.choose("");
        if (pointed == nullptr) return;
        pointed->cue != nullptr ? director.choose((*pointed->cue)[key::name]) : director.choose(*pointed->event);
        director.wants_typing = ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
        drag_.emplace(Drag{director.clip(workspace).cut(), pointed->seconds,
                           pointed->cue != nullptr ? *pointed->cue : pointed->event->timing, seconds_a_pixel,
                           is_at_end});
    }
    if (!drag_) return;
    const Record* cue = chosen_cue(workspace);
    if (ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left, px(3))) {
        workspace.messages.attempt(
            [&] { drag_->changed = drag_->moved_by(ImGui::GetMouseDragDelta(ImGuiMouseButton_Left, 0).x); });
        if (cue != nullptr && drag_->changed) replace_cue(workspace, *cue, *drag_->changed);
    }
    if (ImGui::IsItemActive()) return;
    if (cue != nullptr) show_cue(workspace, director.cue);
    if (drag_->changed && has_chosen_event(workspace))
        replace_chosen_event(workspace, {*drag_->changed, director.event->edits});
    drag_.reset();
}

void FilmStrip::draw(Workspace& workspace, const ImRect& area) {
    const Clip& clip = workspace.director->clip(workspace);
    const ImRect track = WaveView::between_margins(area);
    const ImRect lanes{track.Min.x, area.Min.y + px(38), track.Max.x, area.Min.y + px(38) + lane_count * lane_height()};
    if (lanes.GetWidth() < 1) return;
    const ui::AxisMap axis{0, clip.cut().seconds(), lanes.Min.x, lanes.Max.x};
    const double seconds_a_pixel = axis.to / lanes.GetWidth();
    draw_lanes(lanes);
    draw_ruler_of_film(workspace, axis, {lanes.GetBL(), track.Max});

    ImGui::SetCursorScreenPos(lanes.Min - ImVec2(px(8), 0));
    ImGui::InvisibleButton("lanes", lanes.GetSize() + ImVec2(px(16), 0));
    std::vector<Chip> chips = chips_of(clip, seconds_a_pixel);
    const Chip* pointed = nullptr;
    for (Chip& chip : chips) {
        const bool is_lit = is_chosen(chip, *workspace.director);
        if (is_lit && chip.event != nullptr && drag_ && drag_->changed)
            chip.seconds = seconds_of_event(*drag_->changed, clip.cut());
        draw_chip(chip, area_of(chip, axis, lanes), is_lit);
        if (ImGui::IsItemHovered() && area_of(chip, axis, lanes).Contains(ImGui::GetMousePos())) pointed = &chip;
    }
    const ImRect own = pointed != nullptr ? area_of(*pointed, axis, lanes) : ImRect();
    const bool is_at_end = own.GetWidth() > px(16) && ImGui::GetMousePos().x > own.Max.x - px(7);
    if (drag_ ? drag_->resizes : is_at_end) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
    if (pointed != nullptr) ui::tooltip(pointed->words.empty() ? "Drag it in time." : pointed->words);
    work_lanes(workspace, pointed, is_at_end, seconds_a_pixel);
    if (ImGui::IsItemActive() && !drag_) go_to_pointer(workspace, axis);
    draw_playhead(workspace, clip, axis, lanes);

    ImGui::SetCursorScreenPos(area.Min + ImVec2(px(10), px(7)));
    draw_film_buttons(workspace);
}

}  // namespace wt
