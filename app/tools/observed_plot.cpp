#include "app/tools/observed_plot.hpp"

#include "app/ui/plot.hpp"
#include "engine/model/observed_record.hpp"

namespace wt {

double peak_to_match(const Session& session, std::span<const float> trace, double floor) {
    const bool is_over = session.simulation().time() + session.simulation().time_step() >= session.scene().duration();
    return std::max<double>(ui::largest_of(trace), is_over ? 0 : floor);
}

std::optional<ObservedTraces> observed_under(const Session& session, const MutedTraces& traces, std::size_t channel,
                                             double floor) {
    const Model& model = session.simulation().model();
    const std::vector<Channel>& channels = traces.traces().channels();
    const Record* receiver = model.scene().find("receiver", channels[channel].receiver);
    if (receiver == nullptr || !waveforms_of(*receiver)) return std::nullopt;
    const std::string station = station_in(channels[channel].name);
    std::size_t first = channel;
    while (first > 0 && station_in(channels[first - 1].name) == station) --first;
    std::vector<TraceToMatch> wanted;
    for (std::size_t i = first; i < channels.size() && station_in(channels[i].name) == station; ++i) {
        wanted.push_back({orientation_of(field_in(channels[i].name), geometry_at(model, channels[i].at)),
                          peak_to_match(session, traces.column(i), floor)});
    }
    std::optional<ObservedTraces> observed =
        observed_traces({model, channels, first_birth(session.simulation())}, channels[channel], wanted);
    if (!observed) return observed;
    observed->traces = {observed->traces[channel - first]};
    if (channel > first) observed->caption.clear();  // once for each station
    return observed;
}

void draw_observed_trace(const ObservedTraces& observed, std::size_t index, const ui::AxisMap& time,
                         const ui::AxisMap& up) {
    const std::vector<float>& trace = observed.traces[index];
    const auto sample_at = [&](double position) {
        return trace.begin() + std::lround(std::clamp(position, 0.0, static_cast<double>(trace.size())));
    };
    const auto pixel_of = [&](auto sample) { return time.pixel(observed.times[sample - trace.begin()]); };
    const auto is_gap = [](float value) { return !std::isfinite(value); };
    const auto end = sample_at(std::floor(observed.times.index_of(time.to)) + 1);
    for (auto from = sample_at(std::ceil(observed.times.index_of(time.from))); from < end;) {
        const auto to = std::find_if(from, end, is_gap);
        if (to > from) {
            ui::draw_curve(*ImGui::GetWindowDrawList(), {from, to}, pixel_of(from), pixel_of(to - 1), up,
                           colour::faded(colour::text, 150));
        }
        from = std::find_if_not(to, end, is_gap);
    }
}

void draw_observed_caption(const ObservedTraces& observed, ImVec2 top_right) {
    if (!observed.caption.empty())
        ui::draw_text(*ImGui::GetWindowDrawList(), top_right, {1, 0}, colour::dim, observed.caption, Font::small);
}

}  // namespace wt
