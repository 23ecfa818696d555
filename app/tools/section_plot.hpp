// What every plot of many traces is drawn with: a frame with two axes, pictures and wiggles in it, and a zoom in time.
#pragma once

#include "app/state/session.hpp"
#include "app/ui/axes.hpp"
#include "app/view/palette.hpp"
#include "engine/studies/processing/ensemble.hpp"

namespace wt {

struct PlotFrame {
    ImRect area;
    ui::AxisMap across, down;

    // With these values at its edges.
    static PlotFrame of(const ImRect& area, Range across, Range down) {
        return {area, {across.low, across.high, area.Min.x, area.Max.x}, {down.low, down.high, area.Min.y, area.Max.y}};
    }
    PlotFrame upside_down() const { return {area, across, {down.from, down.to, down.last_pixel, down.first_pixel}}; }

    ImVec2 pixel(Point point) const { return {across.pixel(point.x), down.pixel(point.z)}; }
    Point value(ImVec2 at) const { return {across.value(at.x), down.value(at.y)}; }
    // Nothing unless the pointer is over it.
    std::optional<Point> pointed_at() const;
};

// Drawing stays inside a frame for as long as this lives.
class Clipped {
public:
    explicit Clipped(const PlotFrame& frame) {
        ImGui::GetWindowDrawList()->PushClipRect(frame.area.Min, frame.area.Max, true);
    }
    Clipped(const Clipped&) = delete;
    Clipped& operator=(const Clipped&) = delete;
    ~Clipped() { ImGui::GetWindowDrawList()->PopClipRect(); }
};

// Less the room for the title of an axis.
inline ImRect above_title(const ImRect& area) {
    return {area.Min, {area.Max.x, std::max(area.Max.y - px(14), area.Min.y + 1)}};
}
// Side by side in shares of its width, with a gap before each but the first.
std::vector<ImRect> columns_of(const ImRect& area, std::initializer_list<float> shares,
                               std::initializer_list<float> gaps);

// The outline, and the axis under it with its title. `name` is what tests find it by.
void draw_frame(const PlotFrame& frame, std::string_view name, std::string_view title, std::optional<Unit> unit);
void draw_heading(const PlotFrame& frame, std::string_view words);
void draw_readout(const PlotFrame& frame, std::string_view words);
// In place of a plot.
void draw_notice(const ImRect& area, std::string_view words);
// A line that stands out against any picture.
void draw_marked_line(std::span<const ImVec2> points, ImU32 tint);

// The part of `whole` that view.times asks for. The wheel zooms it in `area`, and the right or middle button pans it.
Range zoomed_times(Document& document, const ImRect& area, Range whole);

// What brings a sample at each time to 1 at full strength.
using Gain = std::function<double(double time)>;
// By the scene's gains, for traces whose time zero is so far into a run of this span.
Gain gain_of(const Session& session, double zero, double span, bool makes_up_for_spreading = true);

// Each trace lies at its place, and those are in rising order. Nothing is drawn after the time `until`.
struct PlacedTraces {
    const Ensemble& traces;
    std::span<const double> places;
    double until = Range{}.high;

    // Those of their ends, with some room beyond.
    Range extent() const;
    std::size_t nearest(double place) const;
};
void draw_wiggles(const PlotFrame& frame, const PlacedTraces& placed, const Gain& gain);
void draw_image(Session& session, const PlotFrame& frame, const PlacedTraces& placed, const Gain& gain);

// `level` takes a value to the range from 0 to 1.
void draw_heatmap(Session& session, const PlotFrame& frame, const Heatmap& map, float (*level)(float));

}  // namespace wt
