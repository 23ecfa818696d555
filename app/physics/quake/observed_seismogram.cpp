#include "app/physics/quake/observed_seismogram.hpp"

#include "app/tools/observed_plot.hpp"
#include "engine/model/receiver_files.hpp"
#include "engine/studies/processing/filters.hpp"

namespace wt {
namespace {

// With straight lines between its rows.
ObservedTraces table_as_vertical(const std::vector<Sample>& rows, double duration, bool as_displacement) {
    constexpr std::size_t samples = 4000;
    ObservedTraces observed{
        Sampling::over({0, duration}, samples), {std::vector<float>(samples, NAN), {}, {}}, "Observed Z"};
    for (std::size_t i = 0; i < samples; ++i) {
        const double time = observed.times[i];
        const auto after = std::ranges::upper_bound(rows, time, {}, &Sample::time);
        if (after == rows.begin() || after == rows.end()) continue;
        const Sample before = after[-1];
        observed.traces[0][i] =
            narrowed(std::lerp(before.value, after->value, (time - before.time) / (after->time - before.time)));
    }
    if (as_displacement) integrate(observed.traces[0], observed.times.interval);
    return observed;
}

}  // namespace

std::optional<ObservedTraces> observed_seismogram(const Session& session, const Traces& traces, const Station& station,
                                                  const Seismogram& motion, double floor) {
    const Record* receiver = session.scene().find("receiver", station.receiver);
    if (receiver == nullptr || !receiver->has(key::receiver::observed)) return std::nullopt;
    const Record& view = session.scene().view();
    const bool as_displacement = view[key::view::quantity] == Quantity::displacement;
    if (const auto rows = observations_of(*receiver))
        return table_as_vertical(*rows, session.scene().duration(), as_displacement);
    const double turn = view[key::view::components] == Components::zrt ? station.azimuth() : 0;
    const std::array<TraceToMatch, 3> wanted{{{{{}, 0, 0}, peak_to_match(session, motion[0], floor)},
                                              {{{}, turn, 90}, peak_to_match(session, motion[1], floor)},
                                              {{{}, turn + 90, 90}, peak_to_match(session, motion[2], floor)}}};
    return observed_traces({session.simulation().model(), traces.channels(), first_birth(session.simulation())},
                           traces.channels()[station.first_channel], wanted, as_displacement);
}

}  // namespace wt
