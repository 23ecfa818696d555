#include "app/tools/trace_plots.hpp"

#include <fmt/format.h>

#include <utility>

#include "app/state/facets.hpp"
#include "app/tools/observed_plot.hpp"
#include "app/tools/time_overlay.hpp"
#include "app/ui/plot.hpp"
#include "engine/base/spectrum.hpp"
#include "engine/model/receiver_files.hpp"

namespace wt {
namespace {

constexpr std::size_t most_lanes = 8;

// The single receivers, newest last; or else a few from along the lines.
std::vector<std::size_t> channels_for_lanes(const Session& session, const std::vector<Channel>& channels) {
    const Physics& physics = session.scene().physics();
    const auto& facet = facet_of<TraceFacet>(session.scene());
    std::vector<std::size_t> singles, selected, first_fields;
    for (std::size_t i = 0; i < channels.size(); ++i) {
        const bool is_single = !channels[i].in_line && facet.has_lane(session.simulation(), channels[i]);
        if (is_single) singles.push_back(i);
        if (is_single && session.selection.contains("receiver", channels[i].receiver)) selected.push_back(i);
        if (channels[i].field == physics.traits().fields.front().index) first_fields.push_back(i);
    }
    if (!singles.empty()) return facet.are_far_apart && !selected.empty() ? selected : singles;
    const std::size_t spread = std::min<std::size_t>(first_fields.size(), 4);
    for (std::size_t i = 0; i < spread; ++i) {
        // A receiver need not record every field.
        const std::size_t own = (2 * i + 1) * first_fields.size() / (2 * spread),
                          end = own + 1 < first_fields.size() ? first_fields[own + 1] : channels.size();
        for (std::size_t channel = first_fields[own]; channel < end; ++channel) singles.push_back(channel);
    }
    return singles;
}

// A receiver's fields share the colour of its marker.
std::vector<Lane> lanes_of(const Session& session, const MutedTraces& muted) {
    const std::vector<Channel>& channels = muted.traces().channels();
    const std::span<const RecordedField> fields = recorded_fields(session.scene());
    const std::vector<std::size_t> chosen = channels_for_lanes(session, channels);
    std::vector<Lane> lanes;
    for (std::size_t i = chosen.size() - std::min(chosen.size(), most_lanes); i < chosen.size(); ++i) {
        const Channel& channel = channels[chosen[i]];
        const auto before = std::count_if(channels.data(), &channel + 1, [&](const Channel& other) {
            return !other.in_line && (other.field == fields.front().index || other.field == Channel::echo);
        });
        const auto places_in_line = std::count_if(chosen.data(), &chosen[i] + 1, [&](std::size_t other) {
            return channels[other].field == fields.front().index;
        });
        const std::string own = channel.name.substr(0, channel.name.rfind('.'));
        Lane lane{fields.size() > 1 ? channel.name : own,
                  colour::series(channel.in_line ? places_in_line - 1 : before - 1), muted.column(chosen[i]), &channel,
                  muted.traces().since(chosen[i])};
        lane.unit = wording_of(session.scene()).unit;
        const Record* receiver =
            channel.field == fields.front().index ? session.scene().find("receiver", channel.receiver) : nullptr;
        if (receiver != nullptr && observations_of(*receiver)) lane.observed = {observations_of(*receiver)};
        lane.seismogram = observed_under(session, muted, chosen[i], 0.05 * session.scales().field);
        facet_of<TraceFacet>(session.scene()).finish_lane(session.simulation(), muted, chosen[i], lane);
        lanes.push_back(std::move(lane));
    }
    return lanes;
}

// The record as a thin line and the crest as a ring, in one quiet colour.
void draw_observed(const Observation& seen, const ui::AxisMap& time, const ui::AxisMap& up) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const auto point = [&](Sample sample) {
        return ImVec2(time.pixel(sample.time), up.pixel(std::clamp(sample.value, up.from, up.to)));
    };
    std::vector<ImVec2> points;
    for (const Sample sample : seen.samples()) {
        const bool is_apart = points.empty() || ImLengthSqr(point(sample) - points.back()) > 1;
        if (sample.time >= time.from && sample.time <= time.to && is_apart && points.size() < 8000)
            points.push_back(point(sample));
    }
    list.AddPolyline(points.data(), static_cast<int>(points.size()), colour::faded(colour::text, 170), 0, px(1));
    std::string words = "Observed";
    if (seen.crest_time) {
        const Sample crest{*seen.crest_time, seen.crest_height};
        if (crest.time >= time.from && crest.time <= time.to)
            list.AddCircle(point(crest), px(4), colour::text, 0, 0.75F * px(2));
        words += fmt::format(" crest: {} at {}", ui::format_amplitude(crest.value, "m"),
                             format_quantity(crest.time, Unit::second, 3));
    }
    if (seen.credit) words += " (" + *seen.credit + ")";
    ui::draw_text(list, {time.last_pixel, up.last_pixel}, {1, 0}, colour::dim, words, Font::small);
}

// A receiver that is shown alone beside an observation gets only the time around that.
double end_of_interest(const std::vector<Lane>& lanes) {
    const Observation seen = lanes.size() == 1 ? lanes.front().observed.value_or(Observation{}) : Observation{};
    double end = 2.5 * seen.crest_time.value_or(0);
    if (end == 0 && seen.record) end = seen.record->back().time;
    return end > 0 ? end : std::numeric_limits<double>::infinity();
}

// One scale for all of a unit, so that they can be compared.
double shared_scale(const std::vector<Lane>& lanes, std::string_view unit, double least) {
    for (const Lane& lane : lanes) {
        if (lane.unit != unit || lane.samples.empty()) continue;
        const auto [low, high] = std::ranges::minmax(lane.samples);
        least = std::max({least, high - lane.datum, lane.datum - low, lane.seismogram ? lane.seismogram->peak() : 0});
    }
    return least;
}

// A lane shares the largest scale, unless that would flatten it.
double own_scale(const Lane& lane, double largest) {
    double own = std::max<double>(std::min(1e-3, largest), ui::largest_of(lane.samples));
    if (!lane.observed) return own > largest / 4 ? largest : own;
    own = std::max(own, std::abs(lane.observed->crest_height));
    for (const Sample sample : lane.observed->samples()) own = std::max(own, std::abs(sample.value));
    return 1.15 * own;
}

// From the top right, in as many columns as the height of the plot asks for.
void draw_legend(const std::vector<Lane>& lanes, const std::vector<std::string>& labels, const ImRect& area) {
    const float pitch = px(18);
    const auto rows = static_cast<std::size_t>(std::max(1.0F, area.GetHeight() / pitch));
    float right = area.Max.x + px(70), width = 0;
    for (std::size_t i = 0; i < lanes.size(); ++i) {
        if (i > 0 && i % rows == 0) right -= std::exchange(width, 0) + px(16);
        ui::draw_text(*ImGui::GetWindowDrawList(), {right, area.Min.y + pitch * static_cast<float>(i % rows)}, {1, 0},
                      lanes[i].colour, labels[i], Font::small);
        width = std::max(width, ui::text_size(labels[i], Font::small).x);
    }
}

}  // namespace

void draw_cursor(const ImRect& area, const ui::AxisMap& axis, Unit unit) {
    if (!ImGui::IsWindowHovered() || !area.Contains(ImGui::GetMousePos())) return;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const float x = ImGui::GetMousePos().x;
    list.AddLine({x, area.Min.y}, {x, area.Max.y}, colour::faint);
    ui::draw_label(list, {x + px(4), area.Max.y}, {0, 1}, colour::text, format_quantity(axis.value(x), unit),
                   Font::small);
}

void draw_traces(Session& session, const MutedTraces& traces, const Camera& /*camera*/, const ImRect& area) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const std::vector<Lane> lanes = lanes_of(session, traces);
    const ui::AxisMap time{
        traces.window().from,
        traces.window().from > 0 ? traces.window().to : std::min(traces.window().to, end_of_interest(lanes)),
        area.Min.x, area.Max.x};
    const double gain = key::view::trace_factor(session.scene().view());

    const float height = area.GetHeight() / static_cast<float>(lanes.size());
    const auto rows = static_cast<std::size_t>(
        std::min<double>((time.to - time.from) / traces.traces().interval() + 1,
                         static_cast<double>(traces.traces().end_row() - traces.traces().first_row())));
    const float end = time.pixel(time.from + static_cast<double>(rows - 1) * traces.traces().interval());
    const std::vector<Arrival> arrivals = arrivals_of(session.simulation());
    const bool are_far_apart = facet_of<TraceFacet>(session.scene()).are_far_apart;
    float top = area.Min.y;
    for (const Lane& lane : lanes) {
        const float middle = std::round(top + height / 2);
        list.AddLine({area.Min.x, middle}, {area.Max.x, middle}, colour::raised);
        const double largest = shared_scale(lanes, lane.unit, 0.05 * session.scales().field);
        const double limit = (are_far_apart || lane.observed ? own_scale(lane, largest) : largest) / gain;
        const ui::AxisMap up{lane.datum - limit, lane.datum + limit, top + height - px(2), top + px(2)};
        draw_arrivals(arrivals, *lane.channel, {area.Min.x, top, area.Max.x, top + height}, time, true);
        if (const Comparison* comparison = session.runs.comparison())
            draw_frozen_samples(*comparison, frozen_column(*comparison, lane.channel->name), time, up);
        if (lane.observed) draw_observed(*lane.observed, time, up);
        if (lane.seismogram) draw_observed_trace(*lane.seismogram, 0, time, up);
        const auto first = std::min(
            static_cast<std::size_t>(std::max<std::int64_t>(lane.since - traces.traces().first_row(), 0)), rows);
        const float start = time.pixel(time.from + static_cast<double>(first) * traces.traces().interval());
        ui::draw_curve(list, std::span(lane.samples).subspan(first, rows - first), start, end, up, lane.colour);
        if (start > area.Min.x + px(170) && ImGui::IsWindowHovered())
            ui::draw_text(list, {start - px(8), middle - px(2)}, {1, 1}, colour::faint, "Restart (R) to record this",
                          Font::small);
        // A name too long for the margin goes above the trace.
        const bool fits = ui::text_size(lane.name, Font::small).x < px(56);
        ui::draw_text(list, {area.Min.x - px(fits ? 8 : 58), fits ? middle : top},
                      fits ? ImVec2(1, 0.5F) : ImVec2(0, 0.3F), lane.colour, lane.name, Font::small);
        ui::draw_text(list, {area.Max.x + px(10), middle}, {0, 0.5F}, colour::dim,
                      "±" + ui::format_amplitude(limit, lane.unit, 2), Font::small);
        if (lane.seismogram) draw_observed_caption(*lane.seismogram, {area.Max.x, top - px(4)});
        top += height;
    }
    ui::draw_bottom_axis(list, time, area.Max.y, Unit::second);
    drag_time(session.document, traces.traces(), area, time);
    draw_times(session.document, area, time);
    draw_cursor(area, time, Unit::second);
}

void draw_spectra(Session& session, const MutedTraces& traces, const Camera& /*camera*/, const ImRect& area) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const Simulation& simulation = session.simulation();
    const double interval = traces.traces().interval();
    double highest = 2.5 * session.scales().frequency;
    for (const Record& source : session.scene().sources()) {
        highest = std::max(highest, 1.3 * simulation.physics()
                                              .acquisition()
                                              .bandwidth(simulation.model(), source, simulation.stats().slowest)
                                              .highest);
    }
    const ui::AxisMap frequency{0, std::min(highest, 0.5 / interval), area.Min.x, area.Max.x};

    const std::vector<Lane> lanes = lanes_of(session, traces);
    std::vector<Spectrum> spectra;
    double largest = 1e-4 * session.scales().field;
    for (const Lane& lane : lanes) {
        spectra.push_back(spectrum_of(lane.samples, interval));
        largest = std::max<double>(largest, ui::largest_of(spectra.back().amplitudes));
    }
    const ui::AxisMap amplitude{0, largest, area.Max.y, area.Min.y};
    list.AddLine(area.GetBL(), area.Max, colour::line);
    std::vector<std::string> labels;
    for (std::size_t i = 0; i < lanes.size(); ++i) {
        const Spectrum& spectrum = spectra[i];
        const std::size_t count =
            std::min(spectrum.amplitudes.size(), static_cast<std::size_t>(frequency.to / spectrum.resolution) + 1);
        const auto bins = std::span(spectrum.amplitudes).first(count);
        ui::draw_curve(list, bins, area.Min.x, frequency.pixel(static_cast<double>(count - 1) * spectrum.resolution),
                       amplitude, lanes[i].colour);
        const auto peak = ui::largest_of(bins) > 0.01 * largest ? peak_frequency(spectrum) : std::nullopt;
        labels.push_back(lanes[i].name + (peak ? "  peaks at " + format_quantity(*peak, Unit::hertz, 3) : ""));
    }
    draw_legend(lanes, labels, area);
    const std::string_view unit = wording_of(session.scene()).unit;
    ui::draw_text(list, area.Min - ImVec2(px(8), 0), {1, 0}, colour::dim, ui::format_amplitude(amplitude.to, unit, 2),
                  Font::small);
    ui::draw_bottom_axis(list, frequency, area.Max.y, Unit::hertz);
    draw_cursor(area, frequency, Unit::hertz);
}

}  // namespace wt
