#include "app/physics/ripple/screen_plot.hpp"

#include <fmt/format.h>

#include "app/tools/live_gather.hpp"
#include "app/tools/trace_plots.hpp"
#include "app/ui/plot.hpp"
#include "app/ui/widget_report.hpp"
#include "app/view/palette.hpp"
#include "engine/studies/theory/observe.hpp"

namespace wt {
namespace {

// Over the last four periods of a steady source, or else over all that has been recorded.
std::vector<float> mean_squares(const Simulation& simulation, const Traces& traces,
                                const std::vector<std::size_t>& channels) {
    const Record* source = first_emitter(simulation);
    const bool is_steady = source != nullptr && (*source)[key::source::wavelet] == WaveletKind::sine;
    const std::int64_t end = std::min(traces.end_row(), step_at(simulation.time(), traces.interval()));
    const std::int64_t first = std::max(
        traces.first_row(), is_steady ? end - step_at(4 / (*source)[key::source::frequency], traces.interval()) : 0);
    std::vector<float> means(channels.size());
    // A crowd of rows is thinned.
    const std::int64_t stride = 1 + (end - first) * std::ssize(channels) / 1'000'000,
                       count = (end - first + stride - 1) / stride;
    for (std::int64_t row = first; row < end; row += stride) {
        const std::span<const float> values = traces.row_at(row);
        for (std::size_t i = 0; i < channels.size(); ++i)
            means[i] += values[channels[i]] * values[channels[i]] / static_cast<float>(count);
    }
    return means;
}

void draw_band(const std::vector<float>& means, double limit, const Palette& palette, const ImRect& band) {
    const ui::AxisMap across{0, static_cast<double>(means.size() - 1), band.Min.x, band.Max.x};
    const auto shade = [&](std::size_t i) { return palette.at(static_cast<float>(means[i] / limit)); };
    for (std::size_t i = 1, stride = means.size() / 1000 + 1; i < means.size(); i += stride) {
        const std::size_t next = std::min(i - 1 + stride, means.size() - 1);
        ImGui::GetWindowDrawList()->AddRectFilledMultiColor({across.pixel(static_cast<double>(i - 1)), band.Min.y},
                                                            {across.pixel(static_cast<double>(next)), band.Max.y},
                                                            shade(i - 1), shade(next), shade(next), shade(i - 1));
    }
}

}  // namespace

void draw_screen(Session& session, const MutedTraces& traces, const Camera& /*camera*/, const ImRect& area) {
    const std::vector<Channel>& all = traces.traces().channels();
    const std::vector<std::size_t> channels = channels_of_line(session, all);
    if (channels.size() < 2) return;
    const std::vector<float> means = mean_squares(session.simulation(), traces.traces(), channels);
    // The first stirrings are not blown up to look like a pattern.
    const double limit = std::max<double>(ui::largest_of(means), std::pow(0.03 * session.scales().field, 2));
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImRect band{area.Min, {area.Max.x, std::round(area.Min.y + 0.36F * area.GetHeight())}};
    draw_band(means, limit, palette_of(session.simulation().model(), false), band);
    ui::note_area("screen", band);
    list.AddLine(area.GetBL(), area.Max, colour::line);
    ui::draw_curve(list, means, area.Min.x, area.Max.x, {0, limit, area.Max.y, band.Max.y + px(6)}, colour::accent);

    const double zero = wording_of(session.scene()).zero_decibels;
    const std::string top =
        zero > 0 ? fmt::format("{:.0f} dB", 10 * std::log10(limit / (zero * zero))) : format_number(limit, 2);
    ui::draw_text(list, {area.Min.x - px(8), band.Max.y + px(4)}, {1, 0}, colour::dim, top, Font::small);
    ui::draw_text(list, {area.Max.x + px(10), band.Max.y + px(4)}, {}, colour::dim, "Intensity", Font::small);
    const double half = (all[channels.back()].at - all[channels.front()].at).length() / 2;
    if (half == 0) return;
    const ui::AxisMap along{-half, half, area.Min.x, area.Max.x};
    ui::draw_bottom_axis(list, along, area.Max.y, Unit::metre);
    draw_cursor(area, along, Unit::metre);
}

}  // namespace wt
