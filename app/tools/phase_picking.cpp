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

// Each component, scaled to the station's own peak. Weak motion is enlarged, since P is often a tenth of S.
std::vector<std::vector<float>> enlarged_motion(const Session& session, const Traces& traces, const Channel& station) {
    constexpr float knee = 0.15F;
    auto fields = samples_between(traces, station, traces.time_of(traces.first_row()), traces.time_of(traces.end_row() - 1));
    // Until the waves are there, that peak is only their foot.
    const double share_to_come = std::max(1 - traces.time_of(traces.end_row()) / traces.span(), 1e-5);
    auto largest = static_cast<float>(0.1 * share_to_come * session.scales().field);
    for (const std::vector<float>& samples : fields) largest = std::max(largest, ui::largest_of(samples));
    const auto gain = static_cast<float>(std::pow(10.0, session.scene().view()[key::view::trace_gain] / 20));
    for (std::vector<float>& samples : fields) {
        for (float& sample : samples) sample = std::asinh(gain * sample / largest / knee) / std::asinh(1 / knee);
    }
    return fields;
}

// The upright component is drawn over the others. It is the last that a receiver records, unless one is named so.
void draw_motion(const Session& session, const Traces& traces, const PickerRow& row) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ui::AxisMap up{-1, 1, row.area.Max.y - px(3), row.area.Min.y + px(3)};
    list.AddLine({row.area.Min.x, std::round(up.pixel(0))}, {row.area.Max.x, std::round(up.pixel(0))}, colour::raised);
    const std::vector<std::vector<float>> fields = enlarged_motion(session, traces, row.station);
    const std::span<const RecordedField> names = recorded_fields(session.scene());
    const std::size_t upright =
        std::min<std::size_t>(std::ranges::find(names, "up", &RecordedField::name) - names.begin(), names.size() - 1);
    for (std::size_t turn = 1; turn <= fields.size(); ++turn) {
        const std::vector<float>& samples = fields[(upright + turn) % fields.size()];
        ui::draw_curve(list, samples, row.time.pixel(traces.time_of(traces.first_row())),
                       row.time.pixel(traces.time_of(traces.first_row() + std::ssize(samples) - 1)), up,
                       turn == fields.size() ? row.tint : colour::faded(row.tint, 110));
    }
}

void draw_picks(const PickerRow& row) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const std::vector<double>& times = row.picks.times;
    const float top = row.area.Min.y + px(2), bottom = row.area.Max.y - px(2);
    if (times.size() > 1)
        list.AddRectFilled({row.time.pixel(times[0]), top}, {row.time.pixel(times[1]), bottom},
                           colour::faded(row.tint, 30));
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
    ui::draw_text(list, {row.area.Max.x + px(10), middle}, {0, 0.5F}, times.empty() ? colour::faint : colour::text, words,
                  Font::small);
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
    const bool moves = ImGui::IsItemActivated() ? !is_on_pick : ImGui::IsItemActive() && ImGui::GetIO().MouseDelta.x != 0;
    if (!moves) return;
    StationPicks picks{row.picks.station, state.others};
    picks.times.push_back(rounded(std::clamp(row.time.value(pointer + state.grip), row.time.from, row.time.to), 4));
    session.document.edit({set_picks(session.scene(), picks)});
}

// The wheel brings the rows that do not fit.
void scroll_rows(PickerState& state, std::size_t shown, std::size_t count, const ImRect& area) {
    const float wheel = ImGui::IsWindowHovered() && !ImGui::IsAnyItemActive() ? ImGui::GetIO().MouseWheel : 0;
    state.first_row = std::min(state.first_row + (wheel < 0 ? 1 : 0) - (wheel > 0 && state.first_row > 0 ? 1 : 0), count - shown);
    if (shown == count) return;
    const ui::AxisMap down{0, static_cast<double>(count), area.Min.y, area.Max.y};
    const ImRect track{area.Max.x + px(78), area.Min.y, area.Max.x + px(90), area.Max.y};
    ImGui::SetCursorScreenPos(track.Min);
    ImGui::InvisibleButton("rows", ImMax(track.GetSize(), {1, 1}));
    ui::tooltip("There are more stations. Drag this, or turn the wheel.");
    if (ImGui::IsItemActive())
        state.first_row = static_cast<std::size_t>(std::clamp(
            down.value(ImGui::GetMousePos().y) - static_cast<double>(shown - 1) / 2, 0.0, static_cast<double>(count - shown)));
    ImGui::GetWindowDrawList()->AddRectFilled(
        {track.Min.x + px(3), down.pixel(static_cast<double>(state.first_row))},
        {track.Max.x - px(3), down.pixel(static_cast<double>(state.first_row + shown))}, colour::faint, px(3));
}

}  // namespace

bool can_locate(const Session& session) {
    const Simulation& simulation = session.simulation();
    if (!offers_locating(session.scene()) || sought_source(simulation) == nullptr) return false;
    if (is_locating(session.scene())) return !simulation.model().scene().receivers().empty();
    return lone_receivers(simulation).size() >= least_stations;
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
