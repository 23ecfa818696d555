#include "app/physics/elastic/ascan_plot.hpp"

#include <fmt/format.h>

#include "app/physics/elastic/instruments.hpp"
#include "app/tools/time_overlay.hpp"
#include "app/ui/plot.hpp"
#include "app/ui/widget_report.hpp"
#include "app/ui/widgets.hpp"
#include "engine/physics/elastic/keys.hpp"

namespace wt {
namespace {

void draw_graticule(ImDrawList& list, const ui::AxisMap& time, const ui::AxisMap& height, const ImRect& area) {
    const double step = height.from < 0 || area.GetHeight() < px(110) ? 0.5 : 0.25;
    for (int i = static_cast<int>(height.from / step); i * step <= 1; ++i) {
        const float y = std::round(height.pixel(i * step));
        list.AddRectFilled({area.Min.x, y}, {area.Max.x, y + 1}, i == 0 ? colour::line : colour::panel);
        ui::draw_text(list, {area.Min.x - px(8), y}, {1, 0.5F}, colour::dim, fmt::format("{:.0f} %", 100 * i * step),
                      Font::small);
    }
    ui::draw_bottom_axis(list, time, area.Max.y, Unit::second);
}

// From a sample on.
void draw_trace(ImDrawList& list, const Ascan& trace, std::size_t first, const ui::AxisMap& time, const ui::AxisMap& up,
                ImU32 tint) {
    if (first >= trace.samples.size()) return;
    const auto pixel = [&](std::size_t index) { return time.pixel(trace.time_of(static_cast<double>(index))); };
    ui::draw_curve(list, std::span(trace.samples).subspan(first), pixel(first), pixel(trace.samples.size() - 1), up,
                   tint);
}

std::string describe(const Probe& probe, double time) {
    std::string words = fmt::format("{} after zero", format_quantity(time - probe.zero, Unit::second));
    const auto location = locate(probe, time);
    if (!location || (probe.is_pair && probe.kind != ProbeKind::tofd)) return words;
    const auto length = [](double metres) { return format_quantity(metres, Unit::metre); };
    if (std::abs(location->path - location->depth) > 1e-3 * std::abs(location->path))
        words += "     path " + length(location->path);
    return words + "     depth " + length(location->depth);
}

void mark_in_part(const Probe& probe, const Reading& reading, const Camera& camera) {
    if (!reading.location || (probe.is_pair && probe.kind != ProbeKind::tofd)) return;
    const ImVec2 at = camera.to_screen(reading.location->at);
    ImRect reach = camera.picture();
    reach.Expand(px(6));
    if (!reach.Contains(at)) return;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.PushClipRectFullScreen();
    list.AddCircle(at, px(8), colour::faded(colour::canvas, 170), 0, px(4));
    list.AddCircle(at, px(8), colour::warning, 0, 0.75F * px(2));
    list.PopClipRect();
}

void draw_gate(ImDrawList& list, float left, float right, float y, const ImRect& area) {
    list.AddRectFilled({left, area.Min.y}, {right, area.Max.y}, colour::faded(colour::warning, 10));
    list.AddRectFilled({left, y - px(1)}, {right, y + px(1)}, colour::warning);
    ui::note_area("gate", {left, y - px(1), right, y + px(1)});
    for (const float x : {left, right})
        list.AddRectFilled({x - px(1), y - px(6)}, {x + px(1), y + px(6)}, colour::warning);
}

}  // namespace

bool AscanPlot::follow(const Session& session, const Probe& probe) {
    const Traces& traces = session.document.player().traces();
    const Record& source = *session.scene().find("source", probe.name);
    const bool is_other = !sweep_.source || (*sweep_.source)[key::name] != probe.name ||
                          sweep_.generation != session.document.generation();
    if (is_other || sweep_.source != source) last_ = {};
    if (is_other || sweep_.run != session.simulation().run()) {
        if (!is_other && sweep_.source == source && sweep_.rf.samples.size() > last_.rf.samples.size() / 2)
            last_ = sweep_;
        sweep_ = {.run = session.simulation().run(), .source = source, .generation = session.document.generation()};
    }
    const auto channel = std::ranges::find(traces.channels(), probe.name + ".echo", &Channel::name);
    if (channel == traces.channels().end()) return false;
    Ascan rf{traces.time_of(traces.first_row()), traces.interval(), traces.column(channel - traces.channels().begin())};
    if (rf.samples != sweep_.rf.samples) {
        sweep_.envelope = rf.as(Echo::envelope);
        sweep_.rf = std::move(rf);
    }
    return sweep_.source == source;
}

void AscanPlot::drag_gate(Session& session, Gate gate, const ui::AxisMap& time, const ui::AxisMap& height,
                          const ImRect& area) {
    ImGui::SetCursorScreenPos(area.Min);
    ImGui::InvisibleButton("gate", area.GetSize());
    const ImVec2 pointer = ImGui::GetMousePos();
    const double at = std::clamp(time.value(pointer.x), time.from, time.to);
    const auto is_near = [&](double end) { return std::abs(time.pixel(end) - pointer.x) < px(8); };
    const Grip under = is_near(gate.to)                 ? Grip::to
                       : is_near(gate.from)             ? Grip::from
                       : at > gate.from && at < gate.to ? Grip::whole
                                                        : Grip::none;
    if (ImGui::IsItemHovered() && under != Grip::none)
        ImGui::SetMouseCursor(under == Grip::whole ? ImGuiMouseCursor_Hand : ImGuiMouseCursor_ResizeEW);
    if (ImGui::IsItemActivated()) std::tie(grip_, gripped_, grip_time_) = std::tuple(under, gate, at);
    if (!ImGui::IsItemActive() || !ImGui::IsMouseDragging(ImGuiMouseButton_Left, px(3))) return;

    const Record& record = session.scene().table("gate");
    gate = {grip_ == Grip::from ? gripped_.to : grip_ == Grip::to ? gripped_.from : grip_time_, at};
    Edits edits;
    if (grip_ == Grip::whole) {
        const double moved = std::max(at - grip_time_, -gripped_.from);
        gate = {gripped_.from + moved, gripped_.to + moved};
        const double rise = height.value(pointer.y) - height.value(pointer.y - ImGui::GetIO().MouseDelta.y);
        edits.emplace_back(
            set_value(record, key::gate::level, rounded(std::clamp(record[key::gate::level] + rise, 0.0, 1.0), 3)));
    }
    edits.emplace_back(set_value(record, key::gate::from, rounded(std::min(gate.from, gate.to), 4)));
    edits.emplace_back(set_value(record, key::gate::to, rounded(std::max(gate.from, gate.to), 4)));
    session.document.edit(edits);
}

void AscanPlot::draw(Session& session, const Camera& camera, const ImRect& whole) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const Probe& probe = *shown_probe(session, session.simulation());
    const bool is_unmoved = follow(session, probe);
    const Scene& scene = session.scene();
    const Echo form = scene.view()[key::view::echo];
    const double full = screen_height(probe, scene.view()), level = scene.table("gate")[key::gate::level];
    const ImRect area{whole.Min + ImVec2(0, std::min(px(22), whole.GetHeight() / 2)), whole.Max};
    const ui::AxisMap time{sweep_.rf.start, sweep_.rf.start + scene.duration(), area.Min.x, area.Max.x};
    const ui::AxisMap height{form == Echo::rf ? -1.0 : 0.0, 1, area.Max.y, area.Min.y};
    const ui::AxisMap up{height.from * full, full, area.Max.y, area.Min.y};
    const Gate gate = gate_for(scene, probe);
    draw_graticule(list, time, height, area);
    ui::draw_text(list, area.GetTR() + ImVec2(px(10), 0), {0, 0.5F}, colour::dim, ui::format_amplitude(full, "m/s", 2),
                  Font::small);
    // The gate has the plot, so time is dragged along its axis.
    drag_time(session.document, session.document.player().traces(), {area.GetBL(), area.Max + ImVec2(0, px(24))}, time);
    ui::tooltip("Drag along this axis to see the wave that made an echo.");
    drag_gate(session, gate, time, height, area);

    list.PushClipRect(area.Min - ImVec2(1, px(8)), area.Max + ImVec2(1, 1), true);
    draw_gate(list, time.pixel(gate.from), time.pixel(gate.to), std::round(height.pixel(level)), area);
    const float zero = std::round(time.pixel(probe.zero));
    list.AddRectFilled({zero, area.Min.y}, {zero + 1, area.Max.y}, colour::faint);
    const auto shown = [&](const Sweep& sweep) { return form == Echo::envelope ? sweep.envelope : sweep.rf.as(form); };
    draw_trace(list, shown(last_), sweep_.rf.samples.size(), time, up, colour::faded(colour::accent, 80));
    if (const Comparison* comparison = session.runs.comparison())
        draw_frozen_samples(
            *comparison, Ascan{.samples = frozen_column(*comparison, probe.name + ".echo")}.as(form).samples, time, up);
    draw_trace(list, shown(sweep_), 0, time, up, colour::accent);
    draw_arrivals(arrivals_of(session.simulation()), {.name = probe.name + ".echo", .at = probe.receiver.centre}, area,
                  time, true);
    draw_times(session.document, area, time);
    list.PopClipRect();
    const float baseline = area.Min.y - px(8);
    if (zero >= area.Min.x)
        ui::draw_text(list, {zero, baseline}, {0.1F, 1}, colour::faint,
                      "zero " + format_quantity(probe.zero, Unit::second), Font::small);

    // The last run's reading stands until this one has come as far.
    auto reading = read_gate(probe, last_.envelope, gate);
    const double reached = sweep_.rf.time_of(static_cast<double>(sweep_.rf.samples.size()));
    if (!reading || reached > std::min(reading->time + 2 * probe.period, time.to))
        reading = read_gate(probe, sweep_.envelope, gate);
    if (!is_unmoved || (reading && reading->amplitude < level * full)) reading.reset();
    std::string words = "No echo reaches the gate";
    if (reading) {
        words = fmt::format("{:.0f} %     {}", 100 * reading->amplitude / full, describe(probe, reading->time));
        list.AddCircleFilled({time.pixel(reading->time), up.pixel(std::min(reading->amplitude, full))}, px(3),
                             colour::warning);
        mark_in_part(probe, *reading, camera);
    }
    if (probes_of(session.simulation()).size() > 1) words = probe.name + ":   " + words;
    ui::draw_text(list, {area.Max.x, baseline}, {1, 1}, reading ? colour::warning : colour::faint, words);
    if (ImGui::IsItemHovered() && !ImGui::IsItemActive() && time.value(ImGui::GetMousePos().x) > probe.zero) {
        const float x = ImGui::GetMousePos().x;
        list.AddLine({x, area.Min.y}, {x, area.Max.y}, colour::faint);
        ui::draw_label(list, {x, area.Max.y}, {x > area.GetCenter().x ? 1.02F : -0.02F, 1}, colour::text,
                       describe(probe, time.value(x)), Font::small);
    }
}

}  // namespace wt
