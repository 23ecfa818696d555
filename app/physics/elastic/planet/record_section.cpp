#include "app/physics/elastic/planet/record_section.hpp"

#include <fmt/format.h>

#include "app/physics/elastic/planet/overlay.hpp"
#include "app/tools/time_overlay.hpp"
#include "app/tools/trace_plots.hpp"
#include "app/ui/plot.hpp"
#include "app/ui/widgets.hpp"

namespace wt {
namespace {

struct SectionRow {
    std::size_t channel;  // of the upward motion, with that along the ground after it
    double distance;      // degrees, clockwise
};

// As many as have room, of the selected receivers or else of all.
std::vector<SectionRow> rows_for(const Session& session, const Traces& traces, const Planet& planet, float height) {
    const Record* source = first_emitter(session.simulation());
    const Point focus = source != nullptr ? places_of(*source).front() : planet.place(0, 0);
    std::vector<SectionRow> all, selected, rows;
    for (std::size_t i = 0; i < traces.channels().size(); ++i) {
        const Channel& channel = traces.channels()[i];
        if (channel.field != station_up) continue;
        const double distance = planet.degrees_between(focus, channel.at);
        all.push_back({i, distance < -179.999 ? 180 : distance});
        if (channel.in_line && session.selection.contains("receiver", channel.receiver)) selected.push_back(all.back());
    }
    if (!selected.empty()) all = selected;
    std::ranges::sort(all, {}, &SectionRow::distance);
    const std::size_t stride =
        static_cast<std::size_t>(static_cast<float>(all.size()) * px(5) / std::max(height, 1.0F)) + 1;
    for (std::size_t i = 0; i < all.size(); i += stride) rows.push_back(all[i]);
    return rows;
}

// Picking every phase at every station would take longer than a frame, so each pick is kept once it can be made.
class SectionPicks {
public:
    std::optional<Pick> of(const Simulation& simulation, const Traces& traces, const TracedPhase& traced,
                           const Channel& station, double expected) {
        const auto earthquake = earthquake_of(simulation);
        const double origin = origin_time(simulation), now = traces.time_of(traces.end_row());
        if (std::tie(earthquake_, run_) != std::tuple(earthquake, simulation.run()) || now < time_) picks_.clear();
        std::tie(earthquake_, run_, time_) = std::tuple(earthquake, simulation.run(), now);
        if (origin + expected + 1.25 * earthquake->period > now) return std::nullopt;
        const auto [entry, is_new] = picks_.try_emplace({station.name, traced.phase.name});
        if (is_new) entry->second = pick_phase(traces, *earthquake, traced.phase, station, origin, expected);
        return entry->second;
    }

private:
    std::shared_ptr<const Earthquake> earthquake_;
    std::uint64_t run_ = 0;
    double time_ = 0;
    std::map<std::pair<std::string, std::string_view>, std::optional<Pick>> picks_;
};

// One component of every station. They share a scale, or the shadows would not show.
class SectionColumn {
public:
    SectionColumn(Session& session, const MutedTraces& traces, const std::vector<SectionRow>& rows, Wave wave,
                  const ImRect& area)
        : session_(session),
          simulation_(session.simulation()),
          traces_(traces),
          rows_(rows),
          wave_(wave),
          area_(area),
          planet_(planet_of(session.scene())),
          earthquake_(is_chosen(session.scene(), theory::planet_phases) ? earthquake_of(simulation_) : nullptr),
          origin_(point_pulse(simulation_) != nullptr ? origin_time(simulation_) : 0),
          gap_(std::max(rows.back().distance - rows.front().distance, 20.0) /
               static_cast<double>(std::max<std::size_t>(rows.size(), 4))),
          time_{traces.window().from, traces.window().to, area.Min.x, area.Max.x},
          degrees_{rows.front().distance - 1.5 * gap_, rows.back().distance + 1.5 * gap_, area.Min.y, area.Max.y} {}

    void draw(bool has_axis) {
        list_.PushClipRect(area_.Min, area_.Max, true);
        if (earthquake_) draw_shadow();
        for (const SectionRow& row : rows_) draw_trace(row);
        if (earthquake_) draw_phases();
        list_.PopClipRect();
        drag_time(session_.document, traces_.traces(), area_, time_);
        if (earthquake_ && ImGui::IsItemHovered()) explain_row();
        draw_times(session_.document, area_, time_);
        ui::draw_text(list_, area_.Min, {0, 1}, colour::dim, wave_ == Wave::p ? "Up" : "Along", Font::small);
        ui::draw_bottom_axis(list_, time_, area_.Max.y, Unit::second);
        if (has_axis) ui::draw_left_axis(list_, degrees_, area_.Min.x, Unit::degree);
    }

private:
    const Channel& channel_of(const SectionRow& row) const { return traces_.traces().channels()[row.channel]; }
    ImU32 tint() const { return colour_of(wave_, simulation_.model()); }

    void draw_shadow() {
        for (const Shadow& shadow : earthquake_->shadows) {
            for (const double side : {1, -1}) {
                const float a = degrees_.pixel(side * shadow.from), b = degrees_.pixel(side * shadow.to);
                const ImRect band{area_.Min.x, std::min(a, b), area_.Max.x, std::max(a, b)};
                if (shadow.wave != wave_ || !band.Overlaps(area_)) continue;
                list_.AddRectFilled(band.Min, band.Max, colour::faded(tint(), 22));
                draw_name(band.Min + ImVec2(px(4), px(2)), {}, name_of(shadow), tint());
            }
        }
    }

    // Surface waves do not spread in a section, and would hide all else. They are drawn faintly, within their own lane.
    void draw_trace(const SectionRow& row) {
        const std::vector<float> samples = traces_.column(row.channel + (wave_ == Wave::p ? 0 : 1));
        const double interval = traces_.traces().interval(), arc = radians(std::abs(row.distance)) * planet_->radius();
        const double chord = 2 * std::sin(radians(std::max(std::abs(row.distance), 5.0)) / 2);
        const double limit = (wave_ == Wave::p ? 0.35 : 0.7) * session_.scales().field / std::sqrt(chord) /
                             std::pow(10.0, session_.scene().view()[key::view::trace_gain] / 20);
        const auto index_at = [&](double when) {
            const double last = std::min(static_cast<double>(samples.size()), (time_.to - time_.from) / interval + 1);
            return static_cast<std::size_t>(std::clamp((when - time_.from) / interval, 0.0, last));
        };
        const auto draw_part = [&](double from, double to, float swing, ImU32 ink) {
            const std::size_t first = index_at(from), end = index_at(to);
            if (end < first + 2) return;
            const float middle = degrees_.pixel(row.distance),
                        reach = swing * (degrees_.pixel(gap_) - degrees_.pixel(0));
            const auto x_of = [&](std::size_t index) {
                return time_.pixel(time_.from + static_cast<double>(index) * interval);
            };
            ui::draw_curve(list_, std::span(samples).subspan(first, end - first), x_of(first), x_of(end - 1),
                           {-limit * swing, limit * swing, middle + reach, middle - reach}, ink);
        };
        const double shallow = planet_->mean(planet_->radius(), 0.95 * planet_->radius()).vs,
                     period = 1 / (session_.scales().frequency * shortening_of(session_.scene()));
        const double from = shallow > 0 ? origin_ + arc / shallow : time_.to,
                     to = shallow > 0 ? origin_ + arc / (0.7 * shallow) + 2 * period : time_.to;
        const ImU32 ink = colour::faded(colour::text, 200);
        draw_part(time_.from, from + interval, 1.5F, ink);
        draw_part(from, to + interval, 0.5F, colour::faint);
        draw_part(to, time_.to + interval, 1.5F, ink);
    }

    void draw_phases() {
        for (const TracedPhase& traced : earthquake_->phases) {
            if (traced.phase.wave != wave_) continue;
            const std::vector<std::vector<ImVec2>>& lines = curves_of(traced);
            for (const auto& line : lines)
                list_.AddPolyline(line.data(), static_cast<int>(line.size()), colour::faded(tint(), 200), 0, px(1));
            for (const SectionRow& row : rows_) {
                if (const std::optional<Pick> found = pick_at(traced, row))
                    list_.AddCircleFilled({time_.pixel(origin_ + found->time), degrees_.pixel(row.distance)}, px(2),
                                          tint());
            }
            if (!lines.empty()) name_curve(lines.back(), traced.phase);
        }
    }

    std::vector<std::vector<ImVec2>> curves_of(const TracedPhase& traced) const {
        constexpr int pieces = 120;
        std::vector<std::vector<ImVec2>> lines(1);
        for (int i = 0; i <= pieces; ++i) {
            const double distance = std::clamp(std::lerp(degrees_.from, degrees_.to, 1.0 * i / pieces), -180.0, 180.0);
            const std::optional<RayArrival> arrival = earthquake_->arrival(traced, distance);
            const bool shows = arrival && origin_ + arrival->time <= time_.to && origin_ + arrival->time >= time_.from;
            if (shows) lines.back().emplace_back(time_.pixel(origin_ + arrival->time), degrees_.pixel(distance));
            if (!shows && !lines.back().empty()) lines.emplace_back();
        }
        std::erase_if(lines, [](const auto& line) { return line.size() < 2; });
        return lines;
    }

    std::optional<Pick> pick_at(const TracedPhase& traced, const SectionRow& row) const {
        const auto arrival =
            earthquake_->distance_to(channel_of(row).at) ? earthquake_->arrival(traced, row.distance) : std::nullopt;
        if (!arrival) return std::nullopt;
        return session_.locals.get<SectionPicks>().of(simulation_, traces_.traces(), traced, channel_of(row),
                                                      arrival->time);
    }

    // Before its curve, where the trace is still quiet. A reflection from the core is clear of the rest only early on.
    void name_curve(const std::vector<ImVec2>& line, const NamedPhase& phase) {
        const bool is_echo = phase.bottom == NamedPhase::Bottom::core_boundary;
        for (const double share : {is_echo ? 0.1 : 0.6, 0.8, 0.4, 0.25, 0.95}) {
            const ImVec2 at = line[static_cast<std::size_t>(share * static_cast<double>(line.size() - 1))];
            if (draw_name(at + ImVec2(px(is_echo ? 4 : -6), 0), {is_echo ? 0.0F : 1.0F, 0.5F}, phase.name, tint()))
                return;
        }
    }

    // False if it would cover another.
    bool draw_name(ImVec2 at, ImVec2 anchor, std::string_view words, ImU32 ink) {
        const ImVec2 size = ui::label_size(words, Font::small), corner = at - size * anchor;
        const ImRect plate{corner, corner + size};
        if (!area_.Contains(plate) ||
            std::ranges::any_of(names_, [&](const ImRect& other) { return other.Overlaps(plate); }))
            return false;
        names_.push_back(ui::draw_label(list_, corner, {}, ink, words, Font::small));
        return true;
    }

    // The times at the station that is nearest to the pointer.
    void explain_row() const {
        const double pointed = degrees_.value(ImGui::GetMousePos().y);
        const SectionRow row =
            std::ranges::min(rows_, {}, [&](const SectionRow& own) { return std::abs(own.distance - pointed); });
        std::multimap<double, std::string> lines;
        for (const TracedPhase& traced : earthquake_->phases) {
            const std::optional<RayArrival> arrival = earthquake_->arrival(traced, row.distance);
            if (!arrival || origin_ + arrival->time > time_.to) continue;
            const std::optional<Pick> found = pick_at(traced, row);
            lines.emplace(
                arrival->time,
                fmt::format("\n{}: predicted {}{}", traced.phase.name, format_quantity(arrival->time, Unit::second),
                            found ? ", measured " + format_quantity(found->time, Unit::second) : ""));
        }
        std::string words =
            fmt::format("{}, {:.1f}° from the source", name_of(channel_of(row)), std::abs(row.distance));
        for (const auto& [time, line] : lines) words += line;
        ui::tooltip(words);
    }

    Session& session_;
    const Simulation& simulation_;
    const MutedTraces& traces_;
    const std::vector<SectionRow>& rows_;
    Wave wave_;  // that this component shows best
    ImRect area_;
    std::shared_ptr<const Planet> planet_;
    std::shared_ptr<const Earthquake> earthquake_;  // null unless its phases are to be shown
    double origin_, gap_;                           // the latter between stations, in degrees
    ui::AxisMap time_, degrees_;
    ImDrawList& list_ = *ImGui::GetWindowDrawList();
    std::vector<ImRect> names_;
};

void draw_planet_section(Session& session, const MutedTraces& traces, const Camera& /*camera*/, const ImRect& area) {
    const std::vector<SectionRow> rows =
        rows_for(session, traces.traces(), *planet_of(session.scene()), area.GetHeight());
    if (rows.empty()) return;
    const float top = area.Min.y + px(8), middle = area.GetCenter().x, gap = px(14);
    SectionColumn(session, traces, rows, Wave::p, {area.Min.x, top, middle - gap, area.Max.y}).draw(true);
    SectionColumn(session, traces, rows, Wave::shear, {middle + gap, top, area.Max.x, area.Max.y}).draw(false);
}

}  // namespace

DrawerTab planet_section_tab() {
    return {
        .key = "section",
        .name = "Section",
        .help = "Each station by its degrees from the source. Lines are the times of rays, and dots those measured.",
        .least_share = 0.36F,
        .has_content = [](const Session& session) { return planet_of(session.scene()) && has_traces(session); },
        .plot_traces = draw_planet_section,
        .hides_when_empty = true,
        .is_simple = true};
}

}  // namespace wt
