#include "app/tools/survey_plots.hpp"

#include <fmt/format.h>

#include "app/tools/picking.hpp"
#include "app/tools/survey_desk.hpp"
#include "app/ui/widget_report.hpp"

namespace wt {
namespace {

// Says so if there is nothing to draw yet.
bool has_shots(const Session& session, const SurveyDesk& desk, const ImRect& area) {
    if (desk.shots().empty())
        draw_notice(area, SurveyDesk::is_recording(session) ? "Recording the first shot"
                                                            : "This survey has not been recorded.");
    return !desk.shots().empty();
}

void warn_if_stale(const Session& session, const SurveyDesk& desk, const ImRect& area) {
    const int shots = session.scene().survey()[key::survey::shots];
    const bool is_partial = !session.runs.shows_side_run() && std::ssize(desk.shots()) < shots;
    if (!desk.is_stale(session) && !is_partial) return;
    ui::draw_label(*ImGui::GetWindowDrawList(), area.GetCenter(), {0.5F, 0.5F}, colour::warning,
                   desk.is_stale(session)
                       ? "The scene has changed since this was recorded"
                       : fmt::format("Only {} of {} shots are recorded", desk.shots().size(), shots));
}

Gain gain_of(const Session& session, const SurveyLine& line) {
    return gain_of(session, line.pulse().zero, line.model().scene().duration());
}

// A key has time first, and the semblance has it down.
Points transposed(Points points) {
    for (Point& point : points) std::swap(point.x, point.z);
    return points;
}

class SurveyPlot {
public:
    SurveyPlot(Session& session, SurveyDesk& desk)
        : session_(session),
          desk_(desk),
          settings_(processing_of(session.scene())),
          sort_(settings_[key::processing::sort]),
          sorted_(desk.sorted(session)),
          velocities_(desk.velocities_at(session, sorted_.trace.midpoint())) {}

    void draw(const ImRect& area) {
        const std::vector<ImRect> panels =
            sorted_.semblance ? columns_of(area, {0.19F, 0.27F, 0.27F, 0.27F}, {px(62), px(22), px(22)})
                              : columns_of(area, {0.18F, 0.82F}, {px(62)});
        times_ = zoomed_times(session_.document, {panels[1].Min, area.Max}, {0, desk_.line().times().last()});
        draw_chart(panels[0]);
        const PlotFrame recorded = draw_traces(panels[1], sorted_.gather, "sorted gather", heading());
        ui::draw_left_axis(*ImGui::GetWindowDrawList(), recorded.down, recorded.area.Min.x, Unit::second);
        if (!sorted_.semblance) return;
        const std::optional<Point> tried = draw_semblance(panels[2]);
        const Moveout moveout(velocities_, sorted_.gather.times, settings_[key::processing::stretch]);
        draw_traces(panels[3], moveout.corrected(sorted_.gather), "corrected gather", "NMO " + source_of_speeds());
        if (tried) draw_hyperbola(recorded, *tried);
    }

private:
    std::string heading() const {
        if (sort_ == Sort::shot) return fmt::format("Shot {}", sorted_.trace.shot + 1);
        if (sort_ == Sort::offset) return "Offset " + format_quantity(sorted_.trace.offset(), Unit::metre);
        return fmt::format("Midpoint {}, fold {}", format_quantity(sorted_.trace.midpoint(), Unit::metre),
                           sorted_.gather.size());
    }

    std::string source_of_speeds() const {
        if (settings_.has(key::processing::nmo))
            return fmt::format("at {} m/s", format_number(settings_[key::processing::nmo]));
        return settings_.has(key::processing::speeds) ? "by the picks" : "by the model";
    }

    // Every trace is a dot, and a gather is a line of them.
    void draw_chart(const ImRect& area) const {
        constexpr std::size_t most_shots = 60, most_receivers = 100;
        const auto place = [](const TraceHeader& header) { return Point{header.midpoint(), header.offset()}; };
        const Sampling& bins = desk_.bins();
        const Range offsets = desk_.line().offsets();
        const double wide = 0.04 * (bins.last() - bins.start) + bins.interval,
                     high = 0.08 * (offsets.high - offsets.low) + bins.interval;
        const PlotFrame frame =
            PlotFrame::of(area, {bins.start - wide, bins.last() + wide}, {offsets.low - high, offsets.high + 2 * high})
                .upside_down();
        ImDrawList& list = *ImGui::GetWindowDrawList();
        draw_frame(frame, "stacking chart", "Midpoint", Unit::metre);
        ui::draw_left_axis(list, frame.down, area.Min.x, Unit::metre);
        const Clipped clipped(frame);
        for (std::size_t shot = 0; shot < desk_.shots().size(); shot += desk_.shots().size() / most_shots + 1) {
            const std::vector<TraceHeader>& headers = desk_.shots()[shot].headers;
            for (std::size_t i = 0; i < headers.size(); i += headers.size() / most_receivers + 1) {
                const ImVec2 dot = frame.pixel(place(headers[i]));
                list.AddRectFilled(dot - ImVec2(0.7F, 0.7F) * px(1), dot + ImVec2(0.7F, 0.7F) * px(1), colour::faint);
            }
        }
        for (const TraceHeader& header : sorted_.gather.headers)
            list.AddCircleFilled(frame.pixel(place(header)), 1.2F * px(2), colour::warning, 8);
        draw_heading(frame, "Offset");

        make_holdable(frame, "chart");
        const std::optional<Point> pointer = frame.pointed_at();
        if (!pointer || !ImGui::IsItemActive()) return;
        const Point wanted{rounded(pointer->x, 4), rounded(pointer->z, 4)};
        session_.document.edit({set_value(settings_, key::processing::midpoint, wanted.x),
                                set_value(settings_, key::processing::offset, wanted.z)});
    }

    PlotFrame draw_traces(const ImRect& area, const Ensemble& traces, std::string_view name,
                          const std::string& words) const {
        const PlacedTraces placed{traces, sorted_.places};
        const PlotFrame frame = PlotFrame::of(area, placed.extent(), times_);
        draw_frame(frame, name, sort_ == Sort::offset ? "Midpoint" : "Offset", Unit::metre);
        const Clipped clipped(frame);
        const Gain gain = gain_of(session_, desk_.line());
        const bool has_room = area.GetWidth() > px(5) * static_cast<float>(traces.size() + 1) && traces.size() <= 48;
        has_room ? draw_wiggles(frame, placed, gain) : draw_image(session_, frame, placed, gain);
        draw_heading(frame, words);
        ui::note_text(words, area, false);
        if (const std::optional<Point> pointer = frame.pointed_at()) {
            draw_readout(frame, fmt::format("{}     {}",
                                            format_quantity(sorted_.places[placed.nearest(pointer->x)], Unit::metre),
                                            format_quantity(pointer->z, Unit::second, 3)));
        }
        return frame;
    }

    // Returns the speed and the time under the pointer.
    std::optional<Point> draw_semblance(const ImRect& area) const {
        const Heatmap& map = sorted_.semblance->map();
        const PlotFrame frame = PlotFrame::of(area, {map.across.start, map.across.last()}, times_);
        draw_frame(frame, "semblance", "RMS speed", Unit::speed);
        const Clipped clipped(frame);
        draw_heatmap(session_, frame, map, [](float semblance) { return semblance; });
        draw_speeds(frame);
        const Points picks = transposed(settings_.value_or(key::processing::speeds, {}));
        if (const auto edited = edit_picks(frame, picks, [](Point pointer) { return pointer; }))
            set_picked_speeds(session_.document, transposed(*edited));
        draw_picks(frame, picks, px(4));
        draw_heading(frame, "Semblance");
        const std::optional<Point> pointer = frame.pointed_at();
        if (pointer)
            draw_readout(frame, fmt::format("{} m/s     {}", format_number(pointer->x, 4),
                                            format_quantity(pointer->z, Unit::second, 3)));
        return pointer;
    }

    // The RMS speeds in use and, between picks, the interval speeds that they imply.
    void draw_speeds(const PlotFrame& frame) const {
        std::vector<ImVec2> curve;
        const Sampling times = Sampling::over(times_, 200);
        for (std::size_t i = 0; i < times.count; ++i)
            curve.push_back(frame.pixel({velocities_.rms_speed(times[i]), times[i]}));
        draw_marked_line(curve, colour::text);
        if (settings_.has(key::processing::nmo) || !settings_.has(key::processing::speeds)) return;
        double above = 0;
        for (const Velocities::Pick& pick : velocities_.picks()) {
            const double middle = (std::exchange(above, pick.time) + pick.time) / 2;
            const bool is_real = pick.interval_speed > 0;
            ui::draw_text(*ImGui::GetWindowDrawList(), {frame.area.Max.x - px(6), frame.down.pixel(middle)}, {1, 0.5F},
                          is_real ? colour::text : colour::error,
                          is_real ? format_number(pick.interval_speed, 3) : "no such layer", Font::small);
        }
    }

    void draw_hyperbola(const PlotFrame& frame, Point tried) const {
        const Clipped clipped(frame);
        const Sampling offsets = Sampling::over({frame.across.from, frame.across.to}, 48);
        std::vector<ImVec2> curve;
        for (std::size_t i = 0; i < offsets.count; ++i)
            curve.push_back(frame.pixel({offsets[i], reflection_time(tried.z, offsets[i], tried.x)}));
        draw_marked_line(curve, colour::warning);
    }

    Session& session_;
    SurveyDesk& desk_;
    const Record& settings_;
    Sort sort_;
    const SurveyDesk::Sorted& sorted_;
    Velocities velocities_;
    Range times_;
};

void draw_section(Session& session, SurveyDesk& desk, const Camera& camera, ImRect area) {
    const auto& [section, places, folds] = desk.stacked(session);
    const PlacedTraces placed{section, places};
    const bool is_deep = processing_of(session.scene())[key::processing::depth];
    Range across = placed.extent();
    if (camera.is_flat() && !camera.is_turned()) {
        area = {camera.picture().Min.x, area.Min.y, camera.picture().Max.x, area.Max.y};
        across = {camera.axis(X).value(area.Min.x), camera.axis(X).value(area.Max.x)};
    }
    const Range whole{0, section.times.last()};
    const PlotFrame frame = PlotFrame::of(area, across, is_deep ? whole : zoomed_times(session.document, area, whole));
    const Unit unit = is_deep ? Unit::metre : Unit::second;
    draw_frame(frame, "stack", "Midpoint", Unit::metre);
    ui::draw_left_axis(*ImGui::GetWindowDrawList(), frame.down, area.Min.x, unit);

    const Clipped clipped(frame);
    const Gain gain = gain_of(session, desk.line());
    const Velocities typical = desk.velocities_at(session, places[places.size() / 2]);
    draw_image(session, frame, placed, [&](double down) { return gain(is_deep ? typical.time_at(down) : down); });
    if (const std::optional<Point> pointer = frame.pointed_at()) {
        const std::size_t bin = placed.nearest(pointer->x);
        draw_readout(frame,
                     fmt::format("CMP {} at {}, fold {}     {}", bin + 1, format_quantity(places[bin], Unit::metre),
                                 folds[bin], format_quantity(pointer->z, unit)));
    }
}

}  // namespace

void set_picked_speeds(Document& document, Points speeds) {
    const Record& settings = processing_of(document.scene());
    document.edit({set_value(settings, key::processing::speeds, value_of_picks(std::move(speeds))),
                   set_value(settings, key::processing::nmo, std::nullopt)});
}

void draw_survey(Session& session, const Camera& /*camera*/, const ImRect& area) {
    SurveyDesk& desk = SurveyDesk::of(session);
    if (!has_shots(session, desk, area)) return;
    SurveyPlot(session, desk).draw(above_title(area));
    warn_if_stale(session, desk, area);
}

void draw_stack(Session& session, const Camera& camera, const ImRect& area) {
    SurveyDesk& desk = SurveyDesk::of(session);
    if (!has_shots(session, desk, area)) return;
    try {
        draw_section(session, desk, camera, above_title(area));
    } catch (const InputError& error) {
        draw_notice(area, error.what());
    }
    warn_if_stale(session, desk, area);
}

}  // namespace wt
