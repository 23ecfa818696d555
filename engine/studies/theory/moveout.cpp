// A source among plane layers: the times of the waves that come back.
#include <fmt/format.h>

#include "engine/studies/theory/observe.hpp"
#include "engine/studies/theory/strata.hpp"

namespace wt {
namespace {

// More curves than this would hide the gather.
constexpr std::size_t most_reflectors = 20;

// Travel times from one source.
struct Moveout {
    Strata strata;
    Point source;
    double zero, period;
    double ghost_depth = 0;  // within which a wave and its ghost from a free top are one, timed from that top

    Point level(Point place) const { return {place.x, place.z < ghost_depth ? 0 : place.z}; }
    Boundary boundary(std::size_t number) const { return strata.boundaries()[number].seen_from(source); }
    double offset(std::size_t number, Point place) const {
        return std::abs((level(place) - level(source)).dot(boundary(number).along));
    }
    std::optional<double> direct(Point place) const { return strata.direct(source, place); }
    std::optional<double> reflected(std::size_t number, Point place) const {
        return strata.reflected(number, level(source), level(place));
    }
    std::optional<double> head(std::size_t number, Point place) const {
        return strata.head(number, level(source), level(place));
    }
    // Between a free top and a level first boundary.
    std::optional<double> multiple(Point place) const {
        const Boundary first = boundary(0);
        if (ghost_depth == 0 || first.normal.z != 1 || first.height_of(place) < 0) return std::nullopt;
        return std::hypot(offset(0, place), 4 * first.origin.z - level(source).z - level(place).z) / first.near.vp;
    }

    // Whether a head wave comes well before the direct wave and every other one.
    bool leads(std::size_t number, Point place) const {
        const std::optional<double> own = head(number, place);
        const auto is_later = [&](std::optional<double> other) { return !other || *own + 2.5 * period < *other; };
        if (!own || !is_later(direct(place))) return false;
        for (std::size_t other = 0; other < strata.boundaries().size(); ++other) {
            if (other != number && !is_later(head(other, place))) return false;
        }
        return true;
    }
};

// Those of the nearest boundary have no number.
std::string numbered(const char* wave, std::size_t rank) {
    return rank == 0 ? wave : fmt::format("{} {}", wave, rank + 1);
}

// At the receiver that is nearest to an offset.
void add_picked(const std::string& wave, const Flight& flight, const Moveout& times, std::size_t number,
                const std::vector<Channel>& line, double offset, Prediction& prediction) {
    const Channel own =
        std::ranges::min(line, {}, [&](const Channel& c) { return std::abs(times.offset(number, c.at) - offset); });
    const std::optional<double> time = flight(own.at);
    if (!time) return;
    prediction.findings.push_back(
        {fmt::format("{} at {}", wave, format_quantity(times.offset(number, own.at), Unit::metre, 3)), Unit::second,
         *time, picked_time(own, times.zero, *time, times.period)});
}

// From two receivers on one side of the source at which it leads. Over a dip, its speed is the apparent one.
void add_head_wave(const Moveout& times, std::size_t number, std::size_t rank, const std::vector<Channel>& line,
                   Prediction& prediction) {
    std::vector<Channel> ahead;
    std::ranges::copy_if(line, std::back_inserter(ahead),
                         [&](const Channel& own) { return times.leads(number, own.at); });
    if (ahead.empty()) return;
    const auto offset = [&](const Channel& own) { return std::abs(own.at.x - times.source.x); };
    const Channel far = std::ranges::max(ahead, {}, offset);
    std::erase_if(ahead, [&](const Channel& own) {
        return own.at.z != far.at.z || (own.at.x < times.source.x) != (far.at.x < times.source.x);
    });
    const Channel near = std::ranges::min(ahead, {}, offset);
    const double x0 = offset(near), x1 = offset(far), t0 = *times.head(number, near.at),
                 t1 = *times.head(number, far.at);
    if (t1 - t0 < times.period) return;
    const auto add = [&](const std::string& quantity, Unit unit, const std::function<double(double, double)>& figure) {
        const auto from_times = [=](double a, double b) {
            return figure((x1 - x0) / (b - a), (a * x1 - b * x0) / (x1 - x0));
        };
        prediction.findings.push_back({quantity, unit, from_times(t0, t1),
                                       combined(picked_time(near, times.zero, t0, times.period),
                                                picked_time(far, times.zero, t1, times.period), from_times)});
    };
    add(numbered("Head wave", rank) + "'s speed", Unit::speed,
        [](double speed, double /*intercept*/) { return speed; });
    add(numbered("Intercept", rank), Unit::second, [](double /*speed*/, double intercept) { return intercept; });
    if (rank > 0 || times.boundary(number).along.z != 0) return;
    const double slow = times.boundary(number).near.vp;
    add("Critical distance", Unit::metre, [=](double speed, double intercept) {
        return intercept * slow * slow * speed / (speed * speed - slow * slow);
    });
    add("Crossover", Unit::metre, [=](double speed, double intercept) { return intercept / (1 / slow - 1 / speed); });
}

Prediction predict_moveout(const Simulation& simulation) {
    const Record* source = point_pulse(simulation);
    if (source == nullptr) return not_applicable(needs_point_pulse);
    const Point from = (*source)[key::place::at];
    const auto times = std::make_shared<Moveout>(Moveout{
        Strata(simulation.model(), from), from, peak_time(simulation, *source), 1 / (*source)[key::source::frequency]});
    if (const std::string why = times->strata.obstacle(); !why.empty()) return not_applicable(why);
    if (simulation.grid().lattice.edges[Z][low_side] == Edge::free)
        times->ghost_depth = times->strata.boundaries().front().near.vp * times->period / 4;

    Prediction prediction{
        fmt::format("Times count from the peak of the pulse, at {}.", format_quantity(times->zero, Unit::second, 3))};
    const auto add_arrival = [&](std::string label, const Flight& flight) {
        prediction.arrivals.push_back(arrival_after(times->zero, std::move(label), flight));
    };
    add_arrival("direct", [=](Point place) { return times->direct(place); });
    const std::vector<Channel> line = first_line(simulation);
    const std::vector<std::size_t> numbers = times->strata.by_distance();
    for (std::size_t rank = 0; rank < std::min(numbers.size(), most_reflectors); ++rank) {
        const std::size_t number = numbers[rank];
        const Flight echo = [=](Point place) { return times->reflected(number, place); };
        add_arrival(numbered("reflected", rank), echo);
        add_arrival(numbered("head", rank), [=](Point place) { return times->head(number, place); });
        if (line.empty()) continue;
        for (const double offset : {0.0, 2 * times->boundary(number).height_of(times->level(from))})
            add_picked(numbered("Echo", rank), echo, *times, number, line, offset, prediction);
        if (times->ghost_depth == 0) add_head_wave(*times, number, rank, line, prediction);
    }
    const Flight multiple = [=](Point place) { return times->multiple(place); };
    add_arrival("multiple", multiple);
    if (!line.empty()) add_picked("Multiple", multiple, *times, 0, line, 0, prediction);
    if (numbers.size() > most_reflectors)
        prediction.note += fmt::format(" Only the nearest {} boundaries are shown.", most_reflectors);
    return prediction;
}

}  // namespace

const Theory theory::moveout{"moveout", "Travel times",
                             "The direct, reflected and head waves of plane layers, on the traces.", predict_moveout};

}  // namespace wt
