#include "app/physics/elastic/planet/record_section.hpp"

#include <fmt/format.h>

#include "app/physics/elastic/planet/overlay.hpp"
#include "app/tools/time_overlay.hpp"
#include "app/ui/widgets.hpp"
#include "engine/physics/elastic/planet/timing.hpp"
#include "engine/scene/locating_keys.hpp"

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

// Timing every phase at every station would take longer than a frame, so each time is kept once it is settled.
class SectionTimes {
public:
    // Forgets those of another run, or of a time that it has been taken back from.
    void follow(const Simulation& simulation, const Traces& traces) {
        const auto earthquake = earthquake_of(simulation);
        const double now = traces.time_of(traces.end_row());
        if (earthquake_ != earthquake || run_ != simulation.run() || now < now_) timings_.clear();
        std::tie(earthquake_, run_, now_) = std::tuple(earthquake, simulation.run(), now);
    }

    struct Timing {
        Measure measure;
        bool is_settled = false;
        std::optional<double> time;
    };
    const Timing& of(const Traces& traces, const NamedPhase& phase, const Channel& station, double origin) {
        Timing& timing = timings_[{station.name, phase.name}];
        if (!timing.measure) timing.measure = timed_phase(earthquake_, phase, station, origin);
        if (!timing.is_settled && now_ >= timing.measure.settled)
            timing = {timing.measure, true, timing.measure(traces)};
        return timing;
    }

private:
    std::shared_ptr<const Earthquake> earthquake_;
    std::uint64_t run_ = 0;
    double now_ = 0;
    std::map<std::pair<std::string, std::string_view>, Timing> timings_;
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
        for (const SectionRow& row : rows_) draw_trace(row);
        if (earthquake_) draw_shadow();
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
                draw_name(band.Min + ImVec2(px(4), px(4)), {}, name_of(shadow), tint());
            }
        }
    }

    // Surface waves do not spread in a section, and would hide all else. The upward motion is there for the P waves,
    // so it fades as soon as the S wave comes.
    TimeSpan faint_at(const SectionRow& row) const {
        const double period = 1 / (session_.scales().frequency * shortening_of(session_.scene()));
        TimeSpan span = surface_waves_at(*planet_, row.distance, period);
        if (earthquake_ && wave_ == Wave::p) {
            // In its shadow, what creeps round the core comes at about the pace of the last S ray.
            const RayArrival creeping{radians(std::abs(row.distance)) * planet_->radius() /
                                      (1.25 * planet_->typical_speed)};
            span.from = std::min(span.from, earthquake_->arrival("S", row.distance).value_or(creeping).time - period);
        }
        return {origin_ + span.from, origin_ + span.to};
    }

    // Filled, and the brighter the stronger. A strong wave is squeezed into its own lane, and a surface wave is faint.
    void draw_trace(const SectionRow& row) {
        const std::vector<float> samples = traces_.column(row.channel + (wave_ == Wave::p ? 0 : 1));
        const double chord = 2 * std::sin(radians(std::max(std::abs(row.distance), 5.0)) / 2);
        const double limit = (wave_ == Wave::p ? 0.2 : 0.6) * session_.scales().field / std::sqrt(chord) /
                             key::view::trace_factor(session_.scene().view());
        const float middle = std::round(degrees_.pixel(row.distance)),
                    lane = std::min(degrees_.pixel(gap_) - degrees_.pixel(0), px(30));
        const auto index_at = [&](float x) {
            return static_cast<std::size_t>((time_.value(x) - time_.from) / traces_.traces().interval());
        };
        const TimeSpan faint = faint_at(row);
        list_.AddRectFilled({area_.Min.x, middle}, {area_.Max.x, middle + 1}, colour::raised);
        for (int column = 0; column < static_cast<int>(area_.GetWidth()); ++column) {
            const float x = area_.Min.x + static_cast<float>(column);
            const std::size_t first = index_at(x), end = std::min(index_at(x + 1) + 1, samples.size());
            if (first >= end) break;
            const auto [low, high] = std::ranges::minmax(std::span(samples).subspan(first, end - first));
            const auto level = [&](float value) { return static_cast<float>(std::tanh(value / limit)); };
            const float up = level(std::max(high, 0.0F)), down = level(std::min(low, 0.0F)),
                        strength = std::max(up, -down);
            if (strength < 0.03F) continue;
            const bool is_faint = faint.contains(time_.value(x));
            const float reach = (is_faint ? 0.4F : 0.9F) * lane;
            list_.AddRectFilled(
                {x, middle - reach * up}, {x + 1, middle + 1 - reach * down},
                colour::faded(colour::text, is_faint ? 45 : static_cast<unsigned>(40 + 215 * strength)));
        }
    }

    void draw_phases() {
        session_.locals.get<SectionTimes>().follow(simulation_, traces_.traces());
        std::vector<std::pair<std::vector<ImVec2>, const NamedPhase*>> named;
        for (const TracedPhase& traced : earthquake_->phases) {
            if (traced.phase.wave != wave_) continue;
            const std::vector<std::vector<ImVec2>>& lines = curves_of(traced);
            for (const auto& line : lines)
                list_.AddPolyline(line.data(), static_cast<int>(line.size()), colour::faded(tint(), 200), 0, px(1));
            for (const SectionRow& row : rows_) {
                if (const SectionTimes::Timing* timing = timing_at(traced, row); timing != nullptr && timing->time)
                    list_.AddCircleFilled({time_.pixel(origin_ + *timing->time), degrees_.pixel(row.distance)},
                                          px(2.5F), tint());
            }
            if (!lines.empty())
                named.emplace_back(std::ranges::max(lines, {}, [](const auto& line) { return line.size(); }),
                                   &traced.phase);
        }
        for (const auto& [line, phase] : named) name_curve(line, *phase);
    }

    std::vector<std::vector<ImVec2>> curves_of(const TracedPhase& traced) const {
        constexpr int pieces = 120;
        const double step = (degrees_.to - degrees_.from) / pieces;
        std::vector<std::vector<ImVec2>> lines(1);
        RayArrival last;
        for (int i = 0; i <= pieces; ++i) {
            const double distance = std::clamp(std::lerp(degrees_.from, degrees_.to, 1.0 * i / pieces), -180.0, 180.0);
            const std::optional<RayArrival> arrival = earthquake_->arrival(traced, distance);
            const bool shows = arrival && origin_ + arrival->time <= time_.to && origin_ + arrival->time >= time_.from;
            // Where one branch ends, the first arrival jumps to another.
            if (shows && std::abs(arrival->time - last.time) > 1.5 * step * std::max(arrival->slowness, last.slowness))
                lines.emplace_back();
            last = arrival.value_or(last);
            if (shows) lines.back().emplace_back(time_.pixel(origin_ + arrival->time), degrees_.pixel(distance));
            if (!shows && !lines.back().empty()) lines.emplace_back();
        }
        std::erase_if(lines, [](const auto& line) { return line.size() < 2; });
        return lines;
    }

    // Null where the phase does not come.
    const SectionTimes::Timing* timing_at(const TracedPhase& traced, const SectionRow& row) const {
        if (!earthquake_->distance_to(channel_of(row).at) || !earthquake_->arrival(traced, row.distance))
            return nullptr;
        return &session_.locals.get<SectionTimes>().of(traces_.traces(), traced.phase, channel_of(row), origin_);
    }

    // Before its curve, where the trace is still quiet. A reflection from the core is clear of the rest only early on.
    void name_curve(const std::vector<ImVec2>& line, const NamedPhase& phase) {
        const bool is_echo = phase.bottom == NamedPhase::Bottom::core_boundary;
        for (const double share : {is_echo ? 0.1 : 0.6, 0.8, 0.4, 0.25, 0.9, 0.1}) {
            const ImVec2 at = line[static_cast<std::size_t>(share * static_cast<double>(line.size() - 1))];
            if (draw_name(at + ImVec2(px(is_echo ? 4 : -6), 0), {is_echo ? 0.0F : 1.0F, 0.5F}, phase.name, tint()))
                return;
        }
    }

    // False if it would cover another.
    bool draw_name(ImVec2 at, ImVec2 anchor, std::string_view words, ImU32 ink) {
        const ImVec2 size = size_of_phase_name(words), corner = at - size * anchor;
        const ImRect plate{corner, corner + size};
        if (!area_.Contains(plate) ||
            std::ranges::any_of(names_, [&](const ImRect& other) { return other.Overlaps(plate); }))
            return false;
        draw_phase_name(list_, names_.emplace_back(plate), ink, words);
        return true;
    }

    // The times at the station that is nearest to the pointer.
    void explain_row() const {
        const double pointed = degrees_.value(ImGui::GetMousePos().y);
        const SectionRow row =
            std::ranges::min(rows_, {}, [&](const SectionRow& own) { return std::abs(own.distance - pointed); });
        std::multimap<double, std::string> lines;
        for (const TracedPhase& traced : earthquake_->phases) {
            const SectionTimes::Timing* timing = timing_at(traced, row);
            if (timing == nullptr) continue;
            const double predicted = earthquake_->arrival(traced, row.distance).value_or(RayArrival{}).time;
            const Scale scale = scale_for(std::min(predicted, 1.0), Unit::second);
            const std::string measured =
                timing->time ? "measured " + format_quantity(*timing->time, scale)
                             : std::string(timing->measure.excuse(simulation_.time(), session_.scene().duration()));
            lines.emplace(predicted, fmt::format("\n{}: predicted {}, {}", traced.phase.name,
                                                 format_quantity(predicted, scale), measured));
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
    const float top = area.Min.y + px(8), middle = area.GetCenter().x, gap = px(20);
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
        .has_content =
            [](const Session& session) {
                return planet_of(session.scene()) && has_traces(session) && !hides_source(session.scene());
            },
        .plot_traces = draw_planet_section,
        .hides_when_empty = true,
        .is_simple = true};
}

}  // namespace wt
