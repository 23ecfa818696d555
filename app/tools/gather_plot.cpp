#include "app/tools/gather_plot.hpp"

#include <fmt/format.h>

#include "app/tools/live_gather.hpp"
#include "app/tools/picking.hpp"
#include "app/tools/time_overlay.hpp"
#include "app/view/wave_view.hpp"
#include "engine/base/spectrum.hpp"
#include "engine/scene/processing_keys.hpp"
#include "engine/studies/processing/filters.hpp"
#include "engine/studies/processing/velocities.hpp"

namespace wt {
namespace {

using Along = LiveGather::Along;

// The largest swing of a trace near a time, to a fraction of a sample.
double nearest_peak(const Ensemble& traces, std::size_t index, double time, double reach) {
    std::vector<float> sizes(traces.times.count);
    std::ranges::transform(traces.trace(index), sizes.begin(), [](float value) { return std::abs(value); });
    const auto sample = [&](double when) {
        return sizes.begin() +
               std::clamp<std::int64_t>(std::llround(traces.times.index_of(when)), 1, std::ssize(sizes) - 2);
    };
    const auto first = sample(time - reach), last = sample(time + reach), peak = std::max_element(first, last + 1);
    if (peak == first || peak == last) return time;
    return traces.times.at(refined_peak(sizes, peak - sizes.begin()));
}

class GatherPlot {
public:
    GatherPlot(Session& session, const Player& player, LiveGather gather)
        : session_(session), player_(player), gather_(std::move(gather)), settings_(processing_of(session.scene())) {
        if (gather_.along != Along::offset || !settings_.has(key::processing::nmo)) return;
        nmo_ = settings_[key::processing::nmo];
        gather_.traces = Moveout(Velocities(nmo_), gather_.traces.times, settings_[key::processing::stretch])
                             .corrected(gather_.traces);
    }

    // With no camera, it fills the area.
    void lay_out(const Camera* camera, ImRect area, Range times) {
        const Grid& grid = player_.simulation().grid();
        if (!gather_.title().empty()) area = above_title(area);
        frame_ = PlotFrame::of(area, placed(gather_.traces).extent(), times);
        const bool lies_under = (gather_.along == Along::offset || gather_.along == Along::across) &&
                                camera != nullptr && camera->is_flat() && !camera->is_turned();
        if (lies_under) {
            const ui::AxisMap ends{gather_.places.front(), gather_.places.back(),
                                   camera->to_screen(gather_.channels.front()->at).x,
                                   camera->to_screen(gather_.channels.back()->at).x};
            area = {camera->picture().Min.x, area.Min.y, camera->picture().Max.x, area.Max.y};
            frame_ = PlotFrame::of(area, {ends.value(area.Min.x), ends.value(area.Max.x)}, times);
        }
        const bool shares_axis = lies_under && gather_.along == Along::across;
        if (shares_axis) draw_axis_across(grid, *camera, *ImGui::GetWindowDrawList(), area.Max.y);
        draw_frame(frame_, is_live() ? "gather" : "frozen gather", gather_.title(),
                   shares_axis ? std::nullopt : std::optional(gather_.is_line() ? grid.unit() : Unit::none));
    }

    void draw_time_axis() const {
        ui::draw_left_axis(*ImGui::GetWindowDrawList(), frame_.down, frame_.area.Min.x, Unit::second);
    }

    void draw(int shot, bool wiggles, std::string heading) const {
        const Clipped clipped(frame_);
        const Traces& recorded = player_.traces(shot);
        Ensemble balanced = gather_.traces;
        apply_agc(balanced, session_.scene());
        // The latest stretch of a run that goes on has no spreading to make up for.
        const Gain gain = gain_of(session_, gather_.pulse.zero, recorded.span(), recorded.first_row() == 0);
        wiggles ? draw_wiggles(frame_, placed(balanced), gain) : draw_image(session_, frame_, placed(balanced), gain);
        const float present = frame_.down.pixel(gather_.present);
        ImGui::GetWindowDrawList()->AddLine({frame_.area.Min.x, present}, {frame_.area.Max.x, present},
                                            colour::faded(colour::text, 90));
        draw_moveouts();
        use_pointer(recorded);
        if (session_.scene().physics().traits().fields.size() > 1) heading += fmt::format("{}  ", gather_.field->label);
        if (nmo_ > 0) heading += fmt::format("NMO at {} m/s  ", format_number(nmo_));
        if (!heading.empty()) draw_heading(frame_, heading.substr(0, heading.size() - 2));
        draw_reading();
    }

private:
    bool is_live() const { return &player_ == &session_.document.player(); }
    PlacedTraces placed(const Ensemble& traces) const { return {traces, gather_.places, gather_.present}; }

    // Where a time of the run is drawn on a trace.
    std::optional<double> shown_time(std::size_t trace, std::optional<double> when) const {
        if (!when) return std::nullopt;
        const double time = *when - gather_.pulse.zero, delay = nmo_ > 0 ? std::abs(gather_.places[trace]) / nmo_ : 0;
        if (delay == 0) return time;
        const double vertical = std::sqrt(std::max(time * time - delay * delay, 0.0));
        return time < vertical * (1 + settings_[key::processing::stretch]) && time > 0 ? std::optional(vertical)
                                                                                       : std::nullopt;
    }

    void draw_moveouts() const {
        ImDrawList& list = *ImGui::GetWindowDrawList();
        const std::vector<Arrival> arrivals = arrivals_of(player_.simulation());
        for (std::size_t number = 0; number < arrivals.size(); ++number) {
            std::vector<ImVec2> points;
            for (std::size_t i = 0; i < gather_.channels.size(); i += gather_.channels.size() / 120 + 1) {
                const std::optional<double> when = shown_time(i, arrivals[number].time(*gather_.channels[i]));
                if (when && *when >= frame_.down.from && *when <= frame_.down.to)
                    points.push_back(frame_.pixel({gather_.places[i], *when}));
            }
            // As dots, through which the wave can be seen.
            for (const ImVec2 point : points) list.AddCircleFilled(point, 0.75F * px(2), colour::text, 6);
            if (points.empty()) continue;
            const std::size_t tagged = points.size() * std::array<std::size_t, 4>{5, 2, 17, 5}[number % 4] / 20;
            ui::draw_label(list, points[tagged] + ImVec2(0, px(number % 2 == 0 ? -8 : 8)),
                           {number % 2 == 0 ? 0.0F : 0.5F, number % 2 == 0 ? 1.0F : 0.0F}, colour::text,
                           arrivals[number].label, Font::small);
        }
    }

    // On a trace and, unless Shift is held, on its nearest peak or trough.
    Point snapped(Point pointer) const {
        const std::size_t trace = placed(gather_.traces).nearest(pointer.x);
        const double reach = ImGui::GetIO().KeyShift
                                 ? 0
                                 : std::max(frame_.down.value(px(5)) - frame_.down.value(0), gather_.pulse.period / 4);
        return {gather_.places[trace], nearest_peak(gather_.traces, trace, pointer.z, reach)};
    }

    void use_pointer(const Traces& recorded) const {
        Document& document = session_.document;
        const ui::AxisMap& time = frame_.down;
        const ui::AxisMap run_time{time.from + gather_.pulse.zero, time.to + gather_.pulse.zero, time.first_pixel,
                                   time.last_pixel};
        // Marks are of times as they were recorded.
        const bool takes_marks = has_processing(session_.scene()) && gather_.is_line() && nmo_ == 0;
        const GatherTool tool = takes_marks ? session_.scene_locals.get<GatherTool>() : GatherTool::seek;
        const Points picks = settings_.value_or(key::processing::picks, {});
        if (tool == GatherTool::seek) drag_time(document, recorded, frame_.area, run_time, Z);
        if (tool == GatherTool::slope) edit_slope(document, frame_);
        if (tool == GatherTool::pick) {
            if (const auto edited = edit_picks(frame_, picks, [&](Point pointer) { return snapped(pointer); }))
                document.set(settings_, key::processing::picks, value_of_picks(*edited));
        }
        draw_times(document, frame_.area, run_time, Z);
        if (!takes_marks) return;
        draw_picks(frame_, picks, px(3));
        draw_slope(session_.scene(), frame_);
    }

    void draw_reading() const {
        const std::optional<Point> pointer = frame_.pointed_at();
        const PlacedTraces traces = placed(gather_.traces);
        if (!pointer || pointer->x < traces.extent().low || pointer->x > traces.extent().high) return;
        const std::size_t trace = traces.nearest(pointer->x);
        const Channel& channel = *gather_.channels[trace];
        const std::string place = gather_.along == Along::offset
                                      ? "offset " + format_quantity(gather_.places[trace], Unit::metre)
                                      : player_.simulation().grid().format(channel.at);
        draw_readout(
            frame_,
            fmt::format("{} at {}     {}     {}", channel.name, place, format_quantity(pointer->z, Unit::second),
                        ui::format_amplitude(gather_.traces.at(trace, pointer->z), gather_.field->unit)));
    }

    Session& session_;
    const Player& player_;
    LiveGather gather_;
    const Record& settings_;
    double nmo_ = 0;  // the speed that it is corrected with, if it is
    PlotFrame frame_;
};

}  // namespace

void draw_gather(Session& session, const MutedTraces& traces, const Camera& camera, const ImRect& area, bool wiggles) {
    std::optional<LiveGather> own = live_gather(session, session.document.player(), traces.shot());
    if (!own) return;
    const Range times = zoomed_times(session.document, own->title().empty() ? area : above_title(area), own->times);
    GatherPlot live(session, session.document.player(), std::move(*own));

    const Comparison* comparison = session.runs.comparison();
    const int shot =
        comparison != nullptr ? std::min(traces.shot(), comparison->scene().survey()[key::survey::shots] - 1) : 0;
    std::optional<LiveGather> other =
        comparison != nullptr ? live_gather(session, comparison->player(), shot) : std::nullopt;
    if (!other) {
        live.lay_out(&camera, area, times);
        live.draw_time_axis();
        return live.draw(traces.shot(), wiggles, "");
    }
    const std::vector<ImRect> halves = columns_of(area, {0.5F, 0.5F}, {px(28)});
    GatherPlot frozen(session, comparison->player(), std::move(*other));
    frozen.lay_out(nullptr, halves[0], times);
    frozen.draw_time_axis();
    frozen.draw(shot, wiggles, "A  ");
    live.lay_out(nullptr, halves[1], times);
    live.draw(traces.shot(), wiggles, "B  ");
}

}  // namespace wt
