#include "app/tools/time_overlay.hpp"

#include <fmt/format.h>

#include "app/ui/plot.hpp"

namespace wt {
namespace {

void draw_rule(const ImRect& area, const ui::AxisMap& time, Axis along, double when, ImU32 tint) {
    if (when < time.from || when > time.to) return;
    const float at = std::round(time.pixel(when));
    const ImRect line =
        along == X ? ImRect(at, area.Min.y, at + px(1), area.Max.y) : ImRect(area.Min.x, at, area.Max.x, at + px(1));
    ImGui::GetWindowDrawList()->AddRectFilled(line.Min, line.Max, tint);
}

// 1 or 2 for a cursor at the pointer; else 0.
int cursor_at(const Record& view, const ui::AxisMap& time, float pointer) {
    if (!view.has(key::view::cursors)) return 0;
    const Point times = view[key::view::cursors];
    return std::abs(time.pixel(times.z) - pointer) < px(7)   ? 2
           : std::abs(time.pixel(times.x) - pointer) < px(7) ? 1
                                                             : 0;
}

}  // namespace

void scrub(Document& document, const ui::AxisMap& time, float pointer) {
    if (!ImGui::IsItemActivated() && !(ImGui::IsItemActive() && ImLengthSqr(ImGui::GetIO().MouseDelta) > 0)) return;
    const double wanted = std::clamp(time.value(pointer), time.from, time.to);
    document.control([=](Player& player) { player.seek(std::llround(wanted / player.simulation().time_step())); });
}

void drag_time(Document& document, const Traces& traces, const ImRect& area, const ui::AxisMap& time, Axis along) {
    if (&traces != &document.player().traces() || area.GetWidth() < 1 || area.GetHeight() < 1) return;
    const Record& view = document.scene().view();
    const float pointer = along == X ? ImGui::GetMousePos().x : ImGui::GetMousePos().y;
    ImGui::SetCursorScreenPos(area.Min);
    ImGui::PushID(static_cast<int>(area.Min.x));
    ImGui::InvisibleButton("time", area.GetSize());
    int& held = *ImGui::GetStateStorage()->GetIntRef(ImGui::GetID("cursor"));
    ImGui::PopID();
    if (ImGui::IsItemActivated() || !ImGui::IsItemActive()) held = cursor_at(view, time, pointer);
    if (held == 0 || !view.has(key::view::cursors)) return scrub(document, time, pointer);
    if (ImGui::IsItemHovered())
        ImGui::SetMouseCursor(along == X ? ImGuiMouseCursor_ResizeEW : ImGuiMouseCursor_ResizeNS);
    if (!ImGui::IsItemActive() || ImLengthSqr(ImGui::GetIO().MouseDelta) == 0) return;
    Point times = view[key::view::cursors];
    (held == 1 ? times.x : times.z) = rounded(std::clamp(time.value(pointer), time.from, time.to), 5);
    document.set(view, key::view::cursors, times);
}

void draw_times(const Document& document, const ImRect& area, const ui::AxisMap& time, Axis along) {
    if (document.player().timeline().is_rewound())
        draw_rule(area, time, along, document.simulation().time(), colour::text);
    if (!document.scene().view().has(key::view::cursors)) return;
    const Point times = document.scene().view()[key::view::cursors];
    for (const double when : {times.x, times.z}) draw_rule(area, time, along, when, colour::warning);
    const double apart = std::abs(times.z - times.x);
    std::string words = "Δt " + format_quantity(apart, Unit::second);
    if (apart > 0 && area.GetWidth() > px(360))
        words += fmt::format(" ({})", format_quantity(1 / apart, Unit::hertz, 3));
    const float middle = time.pixel(std::clamp((times.x + times.z) / 2, time.from, time.to));
    ui::draw_label(*ImGui::GetWindowDrawList(), along == X ? ImVec2(middle, area.Max.y) : ImVec2(area.Min.x, middle),
                   along == X ? ImVec2(0.5F, 1) : ImVec2(0, 0.5F), colour::warning, words, Font::small);
}

std::vector<Arrival> arrivals_of(const Simulation& simulation) {
    std::vector<Arrival> arrivals;
    for (Prediction& prediction : predictions_of(simulation))
        std::ranges::move(prediction.arrivals, std::back_inserter(arrivals));
    return arrivals;
}

void draw_arrivals(const std::vector<Arrival>& arrivals, const Channel& channel, const ImRect& lane,
                   const ui::AxisMap& time, bool labelled) {
    float end = 0, drop = 0;  // of the last label, which the next one keeps clear of
    for (const Arrival& arrival : arrivals) {
        const std::optional<double> when = arrival.time(channel);
        if (!when || *when < time.from || *when > time.to) continue;
        const float x = time.pixel(*when) + px(4);
        drop = x < end ? std::fmod(drop + px(15), 3 * px(15)) : 0;
        // From its own label down, so that it does not strike through those above.
        draw_rule({lane.Min + ImVec2(0, drop), lane.Max}, time, X, *when, colour::faded(colour::text, 130));
        if (!labelled) continue;
        ui::draw_text(*ImGui::GetWindowDrawList(), {x, lane.Min.y + drop}, {}, colour::text, arrival.label,
                      Font::small);
        end = x + ui::text_size(arrival.label, Font::small).x + px(4);
    }
}

void draw_frozen_samples(const Comparison& comparison, std::span<const float> samples, const ui::AxisMap& time,
                         const ui::AxisMap& up) {
    const Traces& traces = comparison.player().traces();
    const std::int64_t first = std::max(traces.first_row(), step_at(time.from, traces.interval())),
                       end = std::min(traces.first_row() + std::ssize(samples), step_at(time.to, traces.interval()));
    if (end <= first) return;
    ui::draw_curve(*ImGui::GetWindowDrawList(), samples.subspan(first - traces.first_row(), end - first),
                   time.pixel(traces.time_of(first)), time.pixel(traces.time_of(end - 1)), up, colour::faint);
}

std::vector<float> frozen_column(const Comparison& comparison, const std::string& name) {
    const Traces& traces = comparison.player().traces();
    const auto found = std::ranges::find(traces.channels(), name, &Channel::name);
    return found == traces.channels().end() ? std::vector<float>{} : traces.column(found - traces.channels().begin());
}

}  // namespace wt
