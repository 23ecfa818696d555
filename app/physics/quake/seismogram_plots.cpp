#include "app/physics/quake/seismogram_plots.hpp"

#include <fmt/format.h>

#include "app/physics/quake/observed_seismogram.hpp"
#include "app/tools/observed_plot.hpp"
#include "app/tools/time_overlay.hpp"
#include "app/ui/plot.hpp"
#include "engine/physics/quake/seismogram.hpp"
#include "engine/scene/locating_keys.hpp"

namespace wt {
namespace {

constexpr std::size_t most_rows = 5, most_in_section = 48;

struct Shown {
    Station station;
    ImU32 colour;
    Seismogram motion;
    std::optional<ObservedTraces> observed;

    float largest() const {
        return std::max({ui::largest_of(motion[0]), ui::largest_of(motion[1]), ui::largest_of(motion[2])});
    }
};

// Single stations have the colours of their markers.
std::vector<Shown> all_stations(const Session& session, const Traces& traces) {
    std::vector<Shown> all;
    std::size_t singles = 0;
    for (const Station& station : stations_of(session.simulation().model(), traces.channels()))
        all.push_back({station, station.in_line ? colour::dim : colour::series(singles++)});
    return all;
}

// At most so many, evenly spread, with their motion.
std::vector<Shown> loaded(const std::vector<Shown>& stations, std::size_t most, const Record& view,
                          const Traces& traces) {
    std::vector<Shown> shown;
    const std::size_t count = std::min(stations.size(), most);
    for (std::size_t i = 0; i < count; ++i) {
        Shown& own = shown.emplace_back(stations[count > 1 ? i * (stations.size() - 1) / (count - 1) : 0]);
        own.motion = seismogram_of(traces, own.station, view[key::view::components], view[key::view::quantity]);
    }
    return shown;
}

void keep_if_any(std::vector<Shown>& stations, const std::function<bool(const Station&)>& test) {
    if (std::ranges::any_of(stations, test, &Shown::station))
        std::erase_if(stations, [&](const Shown& own) { return !test(own.station); });
}

const char* name_of(const Record& view, int component) {
    constexpr std::array names{"Z up", "N north", "E east", "Z up", "R radial", "T transverse"};
    return names[component + (view[key::view::components] == Components::zrt ? 3 : 0)];
}

ImRect column_of(const ImRect& area, int component) {
    const float gap = px(28), width = (area.GetWidth() + gap) / 3;
    const float left = area.Min.x + width * static_cast<float>(component);
    return {left, area.Min.y + px(8), left + width - gap, area.Max.y};
}

ui::AxisMap time_across(const MutedTraces& traces, const ImRect& area) {
    return {traces.window().from, traces.window().to, area.Min.x, area.Max.x};
}

void draw_trace(const std::vector<float>& samples, const MutedTraces& traces, const ui::AxisMap& time,
                const ui::AxisMap& up, ImU32 colour) {
    const double interval = traces.traces().interval();
    const std::size_t count = std::min(samples.size(), static_cast<std::size_t>((time.to - time.from) / interval) + 1);
    ui::draw_curve(*ImGui::GetWindowDrawList(), std::span(samples).first(count), time.first_pixel,
                   time.pixel(time.from + static_cast<double>(count - 1) * interval), up, colour);
}

void finish_column(Session& session, const MutedTraces& traces, const ImRect& column, std::string_view title) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ui::AxisMap time = time_across(traces, column);
    drag_time(session.document, traces.traces(), column, time);
    draw_times(session.document, column, time);
    ui::draw_text(list, column.Min, {0, 1}, colour::dim, title, Font::small);
    ui::draw_bottom_axis(list, time, column.Max.y, Unit::second);
    draw_cursor(column, time, Unit::second);
}

// Below this a trace is only rounding and what the absorbers return.
double floor_of(const Session& session) {
    const bool moved = session.scene().view()[key::view::quantity] == Quantity::displacement;
    return 0.05 * session.scales().field / (moved ? session.scales().angular_frequency() : 1);
}

std::string title_of(const Station& station, const Scene& scene) {
    if (hides_source(scene)) return station.name;
    return fmt::format("{}, {} at {:.0f}°", station.name, format_quantity(station.distance(), Unit::metre, 3),
                       station.azimuth());
}

// What lies under a station's trace: the predicted arrivals, and its frozen copy's trace.
void draw_behind(const Session& session, const std::vector<Arrival>& arrivals, const Station& station, int component,
                 const ui::AxisMap& time, const ui::AxisMap& up, bool labelled) {
    const Channel& channel = session.document.player().traces().channels()[station.first_channel];
    draw_arrivals(arrivals, channel, {time.first_pixel, up.last_pixel, time.last_pixel, up.first_pixel}, time,
                  labelled);
    const Comparison* comparison = session.runs.comparison();
    if (comparison == nullptr) return;
    const Record& view = session.scene().view();
    const Traces& traces = comparison->player().traces();
    for (const Station& own : stations_of(comparison->simulation().model(), traces.channels())) {
        if (own.name == station.name)
            draw_frozen_samples(
                *comparison,
                seismogram_of(traces, own, view[key::view::components], view[key::view::quantity])[component], time,
                up);
    }
}

// Its name in the margin on the left, and its peak on the right.
void label_row(const ImRect& row, std::string_view name, ImU32 tint, const std::string& peak) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const float middle = std::round(row.GetCenter().y), room = std::min(ui::text_size(name, Font::small).x, px(58));
    list.PushClipRect({0, row.Min.y}, {row.Min.x - px(4), row.Max.y}, true);
    ui::draw_text(list, {row.Min.x - px(8) - room, middle}, {0, 0.5F}, tint, name, Font::small);
    list.PopClipRect();
    ui::draw_text(list, {row.Max.x + px(10), middle}, {0, 0.5F}, colour::dim, peak, Font::small);
}

}  // namespace

// A single station fills the width, one component under another. Several get a row each.
void draw_seismograms(Session& session, const MutedTraces& traces, const Camera& /*camera*/, const ImRect& area) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const Record& view = session.scene().view();
    std::vector<Shown> stations = all_stations(session, traces.traces());
    keep_if_any(stations,
                [&](const Station& station) { return session.selection.contains("receiver", station.receiver); });
    keep_if_any(stations, [](const Station& station) { return !station.in_line; });
    stations = loaded(stations, most_rows, view, traces.traces());

    double largest = floor_of(session);
    for (Shown& own : stations) {
        own.observed = observed_seismogram(session, traces.traces(), own.station, own.motion, floor_of(session));
        largest = std::max<double>({largest, own.largest(), own.observed ? own.observed->peak() : 0});
    }
    const double limit = largest / key::view::trace_factor(view);
    const std::string_view unit = view[key::view::quantity] == Quantity::displacement ? "m" : "m/s";
    const std::vector<Arrival> arrivals = arrivals_of(session.simulation());
    const ImRect whole{area.Min + ImVec2(0, px(8)), area.Max};
    const auto draw_row = [&](const Shown& own, int component, const ImRect& column, std::size_t row,
                              std::size_t rows) {
        const float height = column.GetHeight() / static_cast<float>(rows),
                    top = column.Min.y + height * static_cast<float>(row);
        const ui::AxisMap time = time_across(traces, column), up{-limit, limit, top + height - px(2), top + px(2)};
        list.AddLine({column.Min.x, std::round(up.pixel(0))}, {column.Max.x, std::round(up.pixel(0))}, colour::raised);
        draw_behind(session, arrivals, own.station, component, time, up, row == 0);
        if (own.observed) draw_observed_trace(*own.observed, component, time, up);
        draw_trace(own.motion[component], traces, time, up, own.colour);
        // A single station has room for it beside its title.
        if (own.observed && component == 0)
            draw_observed_caption(*own.observed, {area.Max.x, stations.size() == 1 ? top - px(16) : top});
        return ImRect(area.Min.x, top, area.Max.x, top + height);
    };
    const Shown& first = stations.front();
    for (int component = 0; component < 3 && stations.size() == 1; ++component) {
        label_row(draw_row(first, component, whole, component, 3), {name_of(view, component), 1}, first.colour,
                  ui::format_amplitude(ui::largest_of(first.motion[component]), unit, 2));
    }
    if (stations.size() == 1) finish_column(session, traces, whole, title_of(first.station, session.scene()));
    for (int component = 0; component < 3 && stations.size() > 1; ++component) {
        for (std::size_t i = 0; i < stations.size(); ++i) {
            const ImRect row = draw_row(stations[i], component, column_of(area, component), i, stations.size());
            if (component == 0)
                label_row(row, stations[i].station.name, stations[i].colour,
                          ui::format_amplitude(stations[i].largest(), unit, 2));
        }
        finish_column(session, traces, column_of(area, component), name_of(view, component));
    }
    ui::draw_text(list, {area.Max.x + px(10), area.Min.y + px(8)}, {0, 1}, colour::faint, "Peak", Font::small);
}

// Each station is scaled to its own peak, so that far ones can be read.
void draw_record_section(Session& session, const MutedTraces& traces, const Camera& /*camera*/, const ImRect& area) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const Record& view = session.scene().view();
    std::vector<Shown> stations = all_stations(session, traces.traces());
    keep_if_any(stations, [&](const Station& station) {
        return station.in_line && session.selection.contains("receiver", station.receiver);
    });
    std::ranges::sort(stations, {}, [](const Shown& own) { return own.station.distance(); });
    stations = loaded(stations,
                      std::clamp<std::size_t>(static_cast<std::size_t>(area.GetHeight() / px(9)), 2, most_in_section),
                      view, traces.traces());

    const std::vector<Arrival> arrivals = arrivals_of(session.simulation());
    const double nearest = stations.front().station.distance(), furthest = stations.back().station.distance();
    const double gap = std::max(furthest - nearest, session.scales().width / 10) / static_cast<double>(stations.size());
    for (int component = 0; component < 3; ++component) {
        const ImRect column = column_of(area, component);
        const ui::AxisMap time = time_across(traces, column),
                          distance{nearest - 1.3 * gap, furthest + 1.3 * gap, column.Max.y, column.Min.y};
        const float swing = std::min(distance.pixel(0) - distance.pixel(1.3 * gap), px(36));
        for (const Shown& own : stations) {
            const double limit = std::max<double>(own.largest(), floor_of(session)) / key::view::trace_factor(view);
            const float middle = distance.pixel(own.station.distance());
            draw_behind(session, arrivals, own.station, component, time,
                        {-limit, limit, middle + swing, middle - swing}, &own == &stations.back());
            draw_trace(own.motion[component], traces, time, {-limit, limit, middle + swing, middle - swing},
                       own.colour);
        }
        if (component == 0) ui::draw_left_axis(list, distance, column.Min.x, Unit::metre);
        finish_column(session, traces, column, name_of(view, component));
    }
    ui::draw_text(list, {area.Max.x + px(10), area.GetCenter().y}, {0, 0.5F}, colour::faint, "Each to its\nown peak",
                  Font::small);
}

}  // namespace wt
