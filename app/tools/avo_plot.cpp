#include "app/tools/avo_plot.hpp"

#include "app/tools/trace_plots.hpp"
#include "app/ui/plot.hpp"
#include "app/ui/widget_report.hpp"
#include "engine/scene/locating_keys.hpp"
#include "engine/studies/theory/avo.hpp"

namespace wt {
namespace {

struct AvoSeries {
    Avo::Mode mode;
    std::vector<Avo::Ray> rays;
    std::vector<float> curve;  // at even angles, from 0
};

// To the next ten degrees past the widest ray.
double widest_angle(const std::vector<AvoSeries>& all) {
    double widest = 30;
    for (const AvoSeries& series : all) {
        for (const Avo::Ray& ray : series.rays) widest = std::max(widest, degrees(ray.angle));
    }
    return std::min(10 * std::ceil(widest / 10), 89.0);
}

// It holds zero and the curves, which do not move while the run goes on.
ui::AxisMap coefficient_axis(const std::vector<AvoSeries>& all, const ImRect& area) {
    float low = 0, high = 0;
    for (const AvoSeries& series : all) {
        low = std::min(low, std::ranges::min(series.curve));
        high = std::max(high, std::ranges::max(series.curve));
    }
    const double margin = 0.1 * (high - low) + 0.005;
    return {low - margin, high + margin, area.Max.y, area.Min.y + px(16)};  // under the caption
}

}  // namespace

bool has_avo(const Session& session) {
    return is_chosen(session.scene(), theory::zoeppritz) && !hides_source(session.scene());
}

void draw_avo(Session& session, const Camera& /*camera*/, const ImRect& area) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const Avo avo(session.simulation());
    if (!avo.obstacle().empty())
        return ui::draw_text(list, area.GetCenter(), {0.5F, 0.5F}, colour::dim, avo.obstacle(), Font::small);

    std::vector<AvoSeries> all;
    for (const Avo::Mode mode : avo.modes()) all.push_back({mode, avo.rays(mode)});
    const ui::AxisMap across{0, widest_angle(all), area.Min.x, area.Max.x};
    constexpr int pieces = 180;
    for (AvoSeries& series : all) {
        for (int i = 0; i <= pieces; ++i)
            series.curve.push_back(static_cast<float>(avo.predicted(series.mode, radians(across.to * i / pieces))));
    }
    const ui::AxisMap up = coefficient_axis(all, area);
    list.AddLine({area.Min.x, up.pixel(0)}, {area.Max.x, up.pixel(0)}, colour::line);
    for (const AvoSeries& series : all) {
        const ImU32 tint = series.mode == Avo::Mode::pp ? colour::accent : colour::warning;
        ui::draw_curve(list, series.curve, area.Min.x, area.Max.x, up, tint);
        ui::draw_text(list, {area.Max.x + px(10), up.pixel(series.curve.back())}, {0, 0.5F}, tint,
                      Avo::name_of(series.mode), Font::small);
        for (const Avo::Ray& ray : series.rays) {
            const std::optional<double> value = avo.measured(ray, session.document.player().traces());
            if (value > up.from && value < up.to)
                list.AddCircleFilled({across.pixel(degrees(ray.angle)), up.pixel(*value)}, px(3), tint);
        }
    }
    ui::draw_text(
        list, area.Min + ImVec2(px(8), 0), {}, colour::dim,
        "Reflection coefficient against the angle of incidence. Lines are Zoeppritz's, and dots are measured.",
        Font::small);
    ui::draw_left_axis(list, up, area.Min.x, Unit::none);
    ui::draw_bottom_axis(list, across, area.Max.y, Unit::degree);
    ui::note_area("avo", area);
    draw_cursor(area, across, Unit::degree);
}

}  // namespace wt
