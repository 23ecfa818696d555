#include "app/tools/phase_picking.hpp"

#include <fmt/format.h>

#include "app/tools/time_overlay.hpp"
#include "app/tools/trace_plots.hpp"
#include "app/ui/plot.hpp"
#include "app/ui/widgets.hpp"
#include "app/view/labels.hpp"
#include "app/view/search_overlay.hpp"
#include "engine/studies/locating/locating.hpp"
#include "engine/studies/theory/observe.hpp"

namespace wt {
namespace {

struct PickerState {
    std::size_t first_row = 0;
    std::vector<double> others;  // the station's picks but for the one that is being dragged
    float grip = 0;              // how far that one is from the pointer
};

struct PickerRow {
    const Channel& station;
    StationPicks picks;
    ImU32 tint;
    ImRect area;
    ui::AxisMap time;
};

using RowCurves = std::vector<std::vector<float>>;

// The root mean square of all the components, over so many samples to either side, as the height of a sine.
std::vector<float> shaking_of(const RowCurves& motion, std::size_t reach) {
    std::vector<double> sums(motion[0].size() + 1);
    for (std::size_t i = 0; i + 1 < sums.size(); ++i) {
        sums[i + 1] = sums[i];
        for (const std::vector<float>& samples : motion) sums[i + 1] += std::pow(samples[i], 2);
    }
    std::vector<float> shaking(motion[0].size());
    for (std::size_t i = 0; i < shaking.size(); ++i) {
        const std::size_t first = i - std::min(i, reach), end = std::min(i + reach + 1, shaking.size());
        shaking[i] = static_cast<float>(std::sqrt(2 * (sums[end] - sums[first]) / static_cast<double>(end - first)));
    }
    return shaking;
}

// To the station's own peak. Weak motion is enlarged, since P is often a tenth of S.
void scale_to_row(RowCurves& curves, const Session& session, const Traces& traces) {
    constexpr float knee = 0.2F;
    // Until the waves are there, that peak is only their foot.
    const double share_to_come = std::max(1 - traces.time_of(traces.end_row()) / traces.span(), 1e-5);
    auto largest = static_cast<float>(0.5 * share_to_come * session.scales().field);
    for (const std::vector<float>& samples : curves) largest = std::max(largest, ui::largest_of(samples));
    const auto gain = static_cast<float>(key::view::trace_factor(session.scene().view()));
    for (std::vector<float>& samples : curves) {
        for (float& sample : samples)
            sample = std::clamp(std::asinh(gain * sample / largest / knee) / std::asinh(1 / knee), -1.0F, 1.0F);
    }
}

// The strength of the shaking as a shadow, and over it the components, of which the strongest is brightest.
void draw_motion(const Session& session, const Traces& traces, const PickerRow& row) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ui::AxisMap up{-1, 1, row.area.Max.y - px(1), row.area.Min.y + px(1)};
    list.AddLine({row.area.Min.x, std::round(up.pixel(0))}, {row.area.Max.x, std::round(up.pixel(0))}, colour::raised);
    const double from = traces.time_of(traces.first_row()), to = traces.time_of(traces.end_row() - 1);
    RowCurves curves = samples_between(traces, row.station, from, to);
    if (curves.empty()) return;
    std::ranges::sort(curves, {}, [](const std::vector<float>& samples) { return ui::largest_of(samples); });
    const double period = 1 / (session.scales().frequency * shortening_of(session.scene()));
    curves.push_back(shaking_of(curves, static_cast<std::size_t>(period / 4 / traces.interval())));
    scale_to_row(curves, session, traces);
    const ui::AxisMap across{0, static_cast<double>(curves[0].size() - 1), row.time.pixel(from),
                             row.time.pixel(to - traces.interval())};
    for (int column = static_cast<int>(std::ceil(across.first_pixel)); column < static_cast<int>(across.last_pixel);
         ++column) {
        const auto x = static_cast<float>(column);
        const float height = curves.back()[static_cast<std::size_t>(across.value(x))];
        list.AddRectFilled({x, up.pixel(height)}, {x + 1, up.pixel(-height)}, colour::faded(row.tint, 50));
    }
    for (std::size_t i = 0; i + 1 < curves.size(); ++i)
        ui::draw_curve(list, curves[i], across.first_pixel, across.last_pixel, up,
                       i + 2 == curves.size() ? row.tint : colour::faded(row.tint, 90));
}

void draw_picks(const PickerRow& row) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const std::vector<double>& times = row.picks.times;
    const float top = row.area.Min.y + px(2), bottom = row.area.Max.y - px(2);
    if (times.size() > 1)
        list.AddRectFilled({row.time.pixel(times[0]), bottom - px(1)}, {row.time.pixel(times[1]), bottom}, colour::dim);
    for (std::size_t i = 0; i < times.size(); ++i) {
        const float x = std::round(row.time.pixel(times[i])), side = i == 0 ? -1 : 1;
        list.AddRectFilled({x - px(1), top}, {x + px(1), bottom}, colour::text);
        draw_haloed_text(list, {x + side * px(4), top}, {i == 0 ? 1.0F : 0.0F, 0}, colour::text, i == 0 ? "P" : "S");
    }
}

// Its name on the left; and on the right its lag, or what to do next.
void label_picker_row(const PickerRow& row) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const std::vector<double>& times = row.picks.times;
    const float middle = std::round(row.area.GetCenter().y),
                room = std::min(ui::text_size(row.picks.station, Font::small).x, px(58));
    list.PushClipRect({0, row.area.Min.y}, {row.area.Min.x - px(4), row.area.Max.y}, true);
    ui::draw_text(list, {row.area.Min.x - px(8) - room, middle}, {0, 0.5F}, row.tint, row.picks.station, Font::small);
    list.PopClipRect();
    const std::string words = times.size() > 1 ? format_quantity(times[1] - times[0], Unit::second, 3)
                              : times.empty()  ? "Click P"
                                               : "Now S";
    ui::draw_text(list, {row.area.Max.x + px(10), middle}, {0, 0.5F}, times.empty() ? colour::faint : colour::text,
                  words, Font::small);
    ui::note_area("seismogram " + row.picks.station, row.area, words);
}

// A pick under the pointer is taken hold of. Elsewhere a press adds one, or moves the nearer of two there.
void follow_pointer(Session& session, const PickerRow& row, PickerState& state) {
    const ui::ScopedId id(row.picks.station);
    ImGui::SetCursorScreenPos(row.area.Min);
    ImGui::InvisibleButton("picks", ImMax(row.area.GetSize(), {1, 1}));
    if (!ImGui::IsItemHovered() && !ImGui::IsItemActive()) return;
    const float pointer = ImGui::GetMousePos().x;
    const auto apart = [&](double time) { return std::abs(row.time.pixel(time) - pointer); };
    std::vector<double> rest = row.picks.times;
    std::ranges::sort(rest, std::greater(), apart);
    const bool is_on_pick = !rest.empty() && apart(rest.back()) < px(7);
    const float grip = is_on_pick ? row.time.pixel(rest.back()) - pointer : 0;
    const bool clears = ImGui::IsItemClicked(ImGuiMouseButton_Right) && !rest.empty();
    if (is_on_pick || clears || rest.size() > 1) rest.pop_back();
    if (is_on_pick) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
    if (clears) return session.document.edit({set_picks(session.scene(), {row.picks.station, rest})});
    if (ImGui::IsItemActivated()) state.others = rest, state.grip = grip;
    const bool moves =
        ImGui::IsItemActivated() ? !is_on_pick : ImGui::IsItemActive() && ImGui::GetIO().MouseDelta.x != 0;
    if (!moves) return;
    StationPicks picks{row.picks.station, state.others};
    picks.times.push_back(rounded(std::clamp(row.time.value(pointer + state.grip), row.time.from, row.time.to), 4));
    session.document.edit({set_picks(session.scene(), picks)});
}

// The wheel brings the rows that do not fit.
void scroll_rows(PickerState& state, std::size_t shown, std::size_t count, const ImRect& area) {
    const float wheel = ImGui::IsWindowHovered() && !ImGui::IsAnyItemActive() ? ImGui::GetIO().MouseWheel : 0;
    state.first_row =
        std::min(state.first_row + (wheel < 0 ? 1 : 0) - (wheel > 0 && state.first_row > 0 ? 1 : 0), count - shown);
    if (shown == count) return;
    const ui::AxisMap down{0, static_cast<double>(count), area.Min.y, area.Max.y};
    const ImRect track{area.Max.x + px(78), area.Min.y, area.Max.x + px(90), area.Max.y};
    ImGui::SetCursorScreenPos(track.Min);
    ImGui::InvisibleButton("rows", ImMax(track.GetSize(), {1, 1}));
    ui::tooltip("There are more stations. Drag this, or turn the wheel.");
    if (ImGui::IsItemActive())
        state.first_row =
            static_cast<std::size_t>(std::clamp(down.value(ImGui::GetMousePos().y) - static_cast<double>(shown - 1) / 2,
                                                0.0, static_cast<double>(count - shown)));
    ImGui::GetWindowDrawList()->AddRectFilled(
        {track.Min.x + px(3), down.pixel(static_cast<double>(state.first_row))},
        {track.Max.x - px(3), down.pixel(static_cast<double>(state.first_row + shown))}, colour::faint, px(3));
}

}  // namespace

bool can_locate(const Session& session) {
    const Simulation& simulation = session.simulation();
    if (!offers_locating(session.scene()) || sought_source(simulation) == nullptr) return false;
    if (is_locating(session.scene())) return !simulation.model().scene().receivers().empty();
    // Receivers along one straight line are a survey's, and could not tell its two sides apart.
    const std::vector<Channel> stations = locating_stations(simulation);
    return std::ranges::any_of(stations,
                               [&](const Channel& own) {
                                   const Point along = (stations.back().at - stations.front().at).unit(),
                                               offset = own.at - stations.front().at;
                                   return stations.size() >= least_stations &&
                                          (offset - along * offset.dot(along)).length() > simulation.grid().spacing;
                               }) ||
           lone_receivers(simulation).size() >= least_stations;
}

void draw_phase_picker(Session& session, const MutedTraces& traces, const Camera& /*camera*/, const ImRect& area) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    auto& state = session.scene_locals.get<PickerState>();
    const std::vector<Channel> stations = locating_stations(session.simulation());
    if (stations.empty()) return;
    const std::vector<StationPicks> picks = picks_of(session.scene());
    const std::vector<Arrival> arrivals = arrivals_of(session.simulation());
    const ImRect rows{area.Min + ImVec2(0, px(6)), area.Max};
    const auto shown = std::clamp<std::size_t>(static_cast<std::size_t>(area.GetHeight() / px(28)), 1, stations.size());
    const float height = rows.GetHeight() / static_cast<float>(shown);
    const ui::AxisMap time{traces.window().from, traces.window().to, area.Min.x, area.Max.x};
    scroll_rows(state, shown, stations.size(), rows);
    for (std::size_t i = 0; i < shown; ++i) {
        const Channel& station = stations[state.first_row + i];
        const auto own = std::ranges::find(picks, name_of(station), &StationPicks::station);
        const float top = rows.Min.y + height * static_cast<float>(i);
        const PickerRow row{station, own != picks.end() ? *own : StationPicks{name_of(station)},
                            station_colour(session.simulation(), name_of(station)),
                            ImRect(area.Min.x, top, area.Max.x, top + height), time};
        draw_arrivals(arrivals, station, row.area, time, i == 0);
        draw_motion(session, traces.traces(), row);
        draw_picks(row);
        label_picker_row(row);
        follow_pointer(session, row, state);
    }
    ui::draw_text(list, {area.Max.x + px(10), rows.Min.y}, {0, 1}, colour::faint, "S − P", Font::small);
    ui::draw_bottom_axis(list, time, area.Max.y, Unit::second);
    draw_times(session.document, rows, time);
    draw_cursor(rows, time, Unit::second);
}

std::vector<Handle> search_handles(const Simulation& simulation) {
    const std::optional<Point> cross = cross_on_map(simulation);
    if (!cross) return {};
    const Drag drag = [from = *cross, grid = simulation.grid(), search = locating_of(simulation.now())](Point moved) {
        const Point place = tidy(grid.nearest_inside(from + moved), grid);
        return Edits{set_value(search, key::locate::mark, pair_of_place(place, grid))};
    };
    return {{.at = *cross, .drag = drag, .turns = true}};
}

}  // namespace wt
