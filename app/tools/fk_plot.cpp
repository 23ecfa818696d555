#include "app/tools/fk_plot.hpp"

#include <fmt/format.h>

#include "app/tools/live_gather.hpp"
#include "engine/base/spectrum.hpp"
#include "engine/studies/processing/filters.hpp"
#include "engine/studies/processing/plane_waves.hpp"

namespace wt {
namespace {

// Those of a map, with its rows running up.
PlotFrame draw_upright(Session& session, const ImRect& area, const Heatmap& map, float (*level)(float)) {
    const PlotFrame frame =
        PlotFrame::of(area, {map.across.start, map.across.last()}, {map.down.start, map.down.last()}).upside_down();
    const Clipped clipped(frame);
    draw_heatmap(session, frame, map, level);
    return frame;
}

// The traces beside the source would drown the rest without their gain, and an abrupt end would ring.
void condition(const Session& session, const Traces& recorded, LiveGather& gather) {
    apply_agc(gather.traces, session.scene());
    const Gain gain = gain_of(session, gather.pulse.zero, recorded.span(), recorded.first_row() == 0);
    for (std::size_t sample = 0; sample < gather.traces.times.count; ++sample) {
        const double time = gather.traces.times[sample];
        const auto own = static_cast<float>(gain(time) * fade_in(8 * (gather.present - time) / recorded.span()));
        for (std::size_t i = 0; i < gather.traces.size(); ++i) gather.traces.trace(i)[sample] *= own;
    }
}

void draw_fk_spectrum(Session& session, const LiveGather& gather, const ImRect& area, double highest) {
    const double limit = std::min(0.5 / gather.spacing(), 1.1 * highest / session.simulation().stats().slowest);
    Heatmap map = fk_spectrum(gather.traces, gather.spacing(), Sampling::over({-limit, limit}, 257), highest);
    const double length = limit < 1 ? 1000 : 1;
    map.across = Sampling::over({-limit * length, limit * length}, map.across.count);
    // Over 40 dB.
    const PlotFrame frame =
        draw_upright(session, area, map, [](float share) { return 1 + std::log10(std::max(share, 0.01F)) / 2; });
    const std::string_view unit = length == 1 ? "m" : "km";
    draw_frame(frame, "f-k spectrum", fmt::format("Wavenumber, in cycles per {}", unit), Unit::none);
    ui::draw_left_axis(*ImGui::GetWindowDrawList(), frame.down, area.Min.x, Unit::hertz);
    draw_heading(frame, "f-k spectrum");
    const std::optional<Point> pointer = frame.pointed_at();
    if (!pointer || pointer->x == 0) return;
    const Clipped clipped(frame);
    draw_marked_line(std::array{frame.pixel({}), frame.pixel(*pointer)}, colour::warning);
    draw_readout(frame, fmt::format("{}     {} per {}     {} m/s", format_quantity(pointer->z, Unit::hertz, 3),
                                    format_number(pointer->x, 3), unit,
                                    format_number(std::abs(pointer->z / pointer->x) * length, 3)));
}

// Of the side of the source that has more receivers.
void draw_dispersion(Session& session, const LiveGather& gather, const ImRect& area, double highest) {
    const bool goes_left =
        gather.along == LiveGather::Along::offset && gather.places.front() + gather.places.back() < 0;
    Ensemble side{gather.traces.times};
    for (std::size_t i = 0; i < gather.places.size(); ++i) {
        if (gather.along != LiveGather::Along::offset || (gather.places[i] < 0) == goes_left)
            side.add(gather.traces.headers[i], gather.traces.trace(i));
    }
    const MediumStats& stats = session.simulation().stats();
    const Range speeds{0.6 * stats.slowest, std::clamp(1.2 * stats.fastest, 1.6 * stats.slowest, 2.5 * stats.slowest)};
    const Heatmap map =
        dispersion_image(side, goes_left ? -gather.spacing() : gather.spacing(), Sampling::over(speeds, 192), highest);
    const PlotFrame frame = draw_upright(session, area, map, [](float share) { return share * share; });
    draw_frame(frame, "dispersion", "Frequency", Unit::hertz);
    ui::draw_left_axis(*ImGui::GetWindowDrawList(), frame.down, area.Min.x, Unit::speed);
    draw_heading(frame, "Phase speed");
    if (const std::optional<Point> pointer = frame.pointed_at()) {
        draw_readout(frame, fmt::format("{}     {} m/s     wavelength {}", format_quantity(pointer->x, Unit::hertz, 3),
                                        format_number(pointer->z, 3),
                                        format_quantity(pointer->z / std::max(pointer->x, map.across.interval),
                                                        Unit::metre, 3)));
    }
}

}  // namespace

void draw_plane_waves(Session& session, const MutedTraces& traces, const Camera& /*camera*/, const ImRect& area) {
    std::optional<LiveGather> gather = live_gather(session, session.document.player(), traces.shot());

    if (!gather || !gather->is_line() || gather->highest == 0)
        return draw_notice(area, "This needs a source and a line of receivers.");
    condition(session, traces.traces(), *gather);
    const double highest = 1.2 * gather->highest;
    const std::vector<ImRect> halves = columns_of(above_title(area), {0.5F, 0.5F}, {px(84)});
    draw_fk_spectrum(session, *gather, halves[0], highest);
    draw_dispersion(session, *gather, halves[1], highest);
}

}  // namespace wt
