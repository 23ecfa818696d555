#include "app/physics/elastic/detector/ascan_plot.hpp"

#include <fmt/format.h>

#include "app/physics/elastic/detector/desk.hpp"
#include "app/physics/elastic/detector/dynamic_plot.hpp"
#include "app/physics/elastic/detector/gate_bar.hpp"
#include "app/physics/elastic/detector/readout.hpp"
#include "app/physics/elastic/instruments.hpp"
#include "app/tools/time_overlay.hpp"
#include "app/ui/plot.hpp"
#include "app/ui/widgets.hpp"

namespace wt {
namespace {

class AscanScreen {
public:
    AscanScreen(Session& session, const ImRect& area)
        : session_(session),
          desk_(DetectorDesk::of(session)),
          probe_(*shown_probe(session, session.simulation())),
          detector_(session.simulation().model(), probe_),
          form_(session.scene().view()[key::view::echo]),
          frame_(PlotFrame::of(area, times(), {form_ == Echo::rf ? -1.0 : 0.0, 1}).upside_down()),
          up_{frame_.down.from * detector_.full_height(), detector_.full_height(), area.Max.y, area.Min.y} {}

    // The readings end at `right`.
    void draw(const Camera& camera, float right) {
        const ImRect& area = frame_.area;
        draw_graticule();
        // The gate has the plot, so time is dragged along its axis.
        drag_time(session_.document, session_.document.player().traces(), {area.GetBL(), area.Max + ImVec2(0, px(24))},
                  frame_.across);
        ui::tooltip(fmt::format("Drag along this axis to see the wave that made an echo. Full height is {}.",
                                ui::format_amplitude(detector_.full_height(), "m/s", 2)));
        session_.locals.get<GateBar>().drag(session_.document, detector_, frame_);
        const bool is_pointed_at = ImGui::IsItemHovered() && !ImGui::IsItemActive();

        list_.PushClipRect(area.Min - ImVec2(1, px(8)), area.Max + ImVec2(1, 1), true);
        GateBar::draw(session_.scene(), detector_, frame_);
        draw_marks();
        draw_traces();
        list_.PopClipRect();
        draw_zero(area.Min - ImVec2(0, px(9)), draw_reading(camera, {right, area.Min.y - px(8)}));
        if (desk_.is_firing()) draw_firing();
        if (is_pointed_at) draw_pointer();
    }

private:
    // A run that goes on past its duration scrolls.
    Range times() const {
        const double start = desk_.live() != nullptr && !detector_of(session_.scene()).has(key::detector::range)
                                 ? desk_.live()->rf.start
                                 : 0;
        return {start + detector_.screen().from, start + detector_.screen().to};
    }

    void draw_graticule() const {
        const ImRect& area = frame_.area;
        ui::note_area("a-scan", area);
        const double step = form_ == Echo::rf || area.GetHeight() < px(110) ? 0.5 : 0.2;
        for (int i = static_cast<int>(frame_.down.from / step); i * step <= 1; ++i) {
            const float y = std::round(frame_.down.pixel(i * step));
            list_.AddRectFilled({area.Min.x, y}, {area.Max.x, y + 1}, i == 0 ? colour::line : colour::panel);
            ui::draw_text(list_, {area.Min.x - px(8), y}, {1, 0.5F}, colour::dim,
                          fmt::format("{:.0f} %", 100 * i * step), Font::small);
        }
        if (detector_.time_base() == TimeBase::time)
            return ui::draw_bottom_axis(list_, frame_.across, area.Max.y, Unit::second);
        const auto path = [&](double time) { return path_at(detector_.probe(), time); };
        // A hair wider, so that rounding loses neither the first tick nor the last.
        const double from = path(frame_.across.from), to = path(frame_.across.to), hair = 1e-9 * (to - from);
        ui::draw_bottom_axis(list_, {from - hair, to + hair, area.Min.x, area.Max.x}, area.Max.y, Unit::metre);
    }

    void draw_marks() const {
        const ImRect& area = frame_.area;
        const float zero = std::round(frame_.across.pixel(detector_.probe().zero));
        list_.AddRectFilled({zero, area.Min.y}, {zero + 1, area.Max.y}, colour::faint);
        if (const float end = frame_.across.pixel(session_.scene().duration());
            end < area.Max.x - px(4) && detector_of(session_.scene()).has(key::detector::range)) {
            list_.AddRectFilled({end, area.Min.y}, area.Max, colour::faded(colour::panel, 160));
            if (area.Max.x - end > px(110))
                ui::draw_text(list_, {end + px(6), area.Min.y + px(3)}, {}, colour::faint, "the run has ended",
                              Font::small);
        }
        if (const auto height = detector_.reference()) {
            const float y = std::round(up_.pixel(*height));
            list_.AddRectFilled({area.Min.x, y}, {area.Max.x, y + 1}, colour::faded(colour::text, 70));
            ui::draw_text(list_, {area.Max.x, y}, {1, 1}, colour::faint, "reference", Font::small);
        }
        if (!detector_.dac().empty()) draw_dac();
    }

    // With the curves at a half and a fifth of it, by which echoes are graded.
    void draw_dac() const {
        const std::vector<Dac::Entry>& points = detector_.dac().points();
        const ImU32 tint = colour::series(2);
        const auto pixel = [&](double path, double share) {
            const double time = time_at(detector_.probe(), path);
            return ImVec2(frame_.across.pixel(time), up_.pixel(std::min(share * detector_.dac_at(time), 9 * up_.to)));
        };
        float named = -INFINITY;  // the height of the last label
        for (const double share : {1.0, 0.5, 0.2}) {
            constexpr int pieces = 96;
            for (int i = 0; i <= pieces; ++i)
                list_.PathLineTo(pixel(std::lerp(points.front().path, points.back().path, 1.0 * i / pieces), share));
            list_.PathStroke(colour::faded(tint, share == 1 ? 255 : 90), 0, share == 1 ? 1.5F * px(1) : px(1));
            // At the near end they stand furthest from each other, and from a low gate.
            const ImVec2 start = pixel(points.front().path, share);
            if (start.y < named + px(12)) continue;
            named = start.y;
            ui::draw_text(list_, start - ImVec2(px(7), 0), {1, 0.5F}, colour::faded(tint, share == 1 ? 255 : 150),
                          share == 1 ? "DAC" : fmt::format("{:.0f} dB", in_decibels(share)), Font::small);
        }
        for (const Dac::Entry& point : points) list_.AddCircleFilled(pixel(point.path, 1), px(3), tint);
    }

    // From a time on.
    void draw_trace(const Ascan& heard, double from, ImU32 tint) const {
        const Ascan trace = detector_.corrected(heard);
        const auto index_of = [&](double time) {
            return static_cast<std::size_t>(
                std::clamp((time - trace.start) / trace.interval, 0.0, static_cast<double>(trace.samples.size())));
        };
        const std::size_t first = index_of(std::max(from, frame_.across.from)),
                          end = index_of(frame_.across.to + 2 * trace.interval);
        if (first >= end) return;
        const auto pixel = [&](std::size_t index) {
            return frame_.across.pixel(trace.time_of(static_cast<double>(index)));
        };
        ui::draw_curve(list_, std::span(trace.samples).subspan(first, end - first), pixel(first), pixel(end - 1), up_,
                       tint);
    }

    void draw_traces() const {
        const auto shown = [&](const Scan::Shot& shot) {
            return form_ == Echo::envelope ? shot.envelope : shot.rf.as(form_);
        };
        const Scan::Shot *live = desk_.live(), *whole = desk_.whole();
        if (const HandScan* scan = desk_.hand_scan()) draw_trace(scan->held(), 0, colour::faded(colour::text, 110));
        const double reached = live != nullptr ? live->rf.time_of(static_cast<double>(live->rf.samples.size())) : 0;
        if (whole != nullptr)
            draw_trace(shown(*whole), reached, colour::faded(colour::accent, live != nullptr ? 190 : 255));
        const std::string channel = probe_.name + ".echo";
        if (const Comparison* comparison = session_.runs.comparison()) {
            const Traces& frozen = comparison->player().traces();
            const Ascan rf{frozen.time_of(frozen.first_row()), frozen.interval(), frozen_column(*comparison, channel)};
            draw_frozen_samples(*comparison, detector_.corrected(rf.as(form_)).samples, frame_.across, up_);
        }
        if (live != nullptr) draw_trace(shown(*live), 0, colour::accent);
        draw_arrivals(arrivals_of(session_.simulation()), {.name = channel, .at = probe_.receiver.centre}, frame_.area,
                      frame_.across, true);
        draw_times(session_.document, frame_.area, frame_.across);
    }

    void draw_firing() const {
        const HandScan& scan = *desk_.hand_scan();
        const std::int64_t percent = 100 * scan.step() / std::max<std::int64_t>(scan.last_step(), 1);
        const ImRect plate = ui::draw_label(list_, frame_.area.GetTR() + ImVec2(0, px(3)), {1, 0}, colour::dim,
                                            fmt::format("firing {:2} %", percent), Font::small);
        ui::note_area("firing", plate, fmt::format("shot {}, {} %", scan.runs(), percent));
    }

    // If the readings leave room.
    void draw_zero(ImVec2 corner, float right) const {
        const Scale scale = scale_for(session_.scene().duration(), Unit::second);
        const std::string words =
            fmt::format("{}zero {}", probes_of(session_.simulation()).size() > 1 ? probe_.name + "   " : "",
                        format_quantity(time_at(detector_.probe(), 0), scale));
        if (corner.x + ui::text_size(words, Font::small).x < right)
            ui::draw_text(list_, corner, {0, 1}, colour::faint, words, Font::small);
    }

    // Returns where it starts.
    float draw_reading(const Camera& camera, ImVec2 corner) const {
        const Model& model = session_.simulation().model();
        const Scan::Shot* shot = desk_.read_shot(model);
        // The probe may have moved on since.
        const Detector then(model, shot != nullptr ? shot->probe : probe_);
        const auto echo = shot != nullptr ? then.read(shot->envelope) : std::nullopt;
        if (!echo || !then.trips_gate(*echo)) {
            constexpr std::string_view words = "No echo reaches the gate";
            ui::draw_text(list_, corner, {1, 1}, colour::faint, words);
            return corner.x - ui::text_size(words).x;
        }
        if (const ImVec2 top = frame_.pixel({echo->time, std::min(echo->height, 1.0)});
            top.x >= frame_.area.Min.x && top.x <= frame_.area.Max.x)
            list_.AddCircleFilled(top, px(3), colour::warning);
        mark_in_part(then, *echo, camera);
        return draw_readings(then, *echo, corner, frame_.area.Min.x - px(15),
                             desk_.is_current(*shot) ? colour::warning : colour::dim);
    }

    void draw_pointer() const {
        const ImRect& area = frame_.area;
        const float x = ImGui::GetMousePos().x;
        if (frame_.across.value(x) <= detector_.probe().zero) return;
        list_.AddLine({x, area.Min.y}, {x, area.Max.y}, colour::faint);
        ui::draw_label(list_, {x, area.Min.y}, {x > area.GetCenter().x ? 1.02F : -0.02F, 0}, colour::text,
                       describe_time(detector_, frame_.across.value(x)), Font::small);
    }

    Session& session_;
    DetectorDesk& desk_;
    const Probe& probe_;
    Detector detector_;
    Echo form_;
    PlotFrame frame_;  // of time, and shares of the screen's height
    ui::AxisMap up_;   // of amplitudes
    ImDrawList& list_ = *ImGui::GetWindowDrawList();
};

}  // namespace

void draw_ascan(Session& session, const Camera& camera, const ImRect& whole) {
    const ImRect area{whole.Min + ImVec2(0, std::min(px(22), whole.GetHeight() / 2)), whole.Max};
    const HandScan* scan = DetectorDesk::of(session).hand_scan();
    const bool holds = detector_of(session.scene())[key::detector::hold];
    if (holds && !can_scan_by_hand(session.scene()))
        ui::draw_label(*ImGui::GetWindowDrawList(), {area.GetCenter().x, area.Min.y + px(4)}, {0.5F, 0},
                       colour::warning, "Peak hold needs one probe, and no other source or event", Font::small);
    if (scan == nullptr || !holds) return AscanScreen(session, area).draw(camera, area.Max.x);
    const std::vector<ImRect> columns = columns_of(area, {0.72F, 0.28F}, {px(28)});
    const Probe& probe = *shown_probe(session, session.simulation());
    draw_echo_dynamic(scan->dynamic(), probe, (*session.scene().find("source", probe.name))[key::place::at],
                      columns[1]);
    if (scan->dynamic().sizing) mark_in_part(*scan->dynamic().sizing, camera);
    AscanScreen(session, columns[0]).draw(camera, area.Max.x);
}

}  // namespace wt
