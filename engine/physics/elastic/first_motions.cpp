#include "engine/physics/elastic/first_motions.hpp"

#include "engine/model/wavelet.hpp"
#include "engine/physics/elastic/planet/phases.hpp"
#include "engine/physics/elastic/surface.hpp"

namespace wt {
namespace {

constexpr std::size_t most_marked = 24;
constexpr double least_swing = 0.12;  // of a pulse's height
constexpr double least_clear = 0.2;   // of the median station's

struct Way {
    Point take_off, away;  // the latter in the axes of the station
    double flight;
};

std::optional<Way> way_to(const Simulation& simulation, Point focus, const Channel& station) {
    if (!planet_of(simulation.now())) {
        const Point path = station.at - focus;
        return Way{path.unit(), path.unit(), path.length() / speed_at(simulation.model(), focus)};
    }
    const auto earthquake = earthquake_of(simulation);
    const auto distance = earthquake && earthquake->focus == focus ? earthquake->distance_to(station.at) : std::nullopt;
    const auto arrival = distance ? earthquake->arrival("P", *distance) : std::nullopt;
    if (!arrival) return std::nullopt;
    return Way{Planet::upward(earthquake->planet->degrees_of(focus) + 180 - arrival->take_off), {1, 0}, arrival->time};
}

// The height of the whole, with the sign of its first swing.
double signed_height(const std::vector<double>& samples) {
    const double height = std::abs(std::ranges::max(samples, {}, [](double own) { return std::abs(own); }));
    const auto first = std::ranges::find_if(samples, [&](double own) { return std::abs(own) >= least_swing * height; });
    return first != samples.end() ? std::copysign(height, *first) : 0;
}

// A Ricker pulse begins with a swing against its peak.
double sign_of_first_swing(const Wavelet& wavelet) {
    std::vector<double> samples(200);
    for (std::size_t i = 0; i < samples.size(); ++i)
        samples[i] = wavelet.value(wavelet.lead() * (static_cast<double>(i) / 100 - 1));
    return std::copysign(1.0, signed_height(samples));
}

}  // namespace

bool is_too_shallow(const Simulation& simulation, const Record& source) {
    return simulation.derived("shallowness of " + source[key::name], [&] {
        const Point at = source[key::place::at];
        const auto planet = planet_of(simulation.now());
        const std::optional<Point> surface =
            planet ? planet->place(0, planet->degrees_of(at)) : nearest_surface(simulation.model(), at);
        return surface &&
               4 * (*surface - at).length() * source[key::source::frequency] < speed_at(simulation.model(), at);
    });
}

std::vector<FirstMotion> section_first_motions(const Simulation& simulation, const Traces& traces,
                                               const Record& source) {
    const Wavelet wavelet(source);
    if (wavelet.is_continuous() || key::place::is_line(source) || is_too_shallow(simulation, source)) return {};
    const std::vector<Channel> stations = all_receivers(simulation);
    const double zero = peak_time(simulation, source), sign = sign_of_first_swing(wavelet);
    std::vector<FirstMotion> motions;
    std::vector<double> strengths;
    for (std::size_t i = 0; i < stations.size(); i += (stations.size() - 1) / most_marked + 1) {
        const std::optional<Way> way = way_to(simulation, source[key::place::at], stations[i]);
        if (!way) continue;
        // Up to the middle of the pulse, before any later wave has a say.
        const auto fields =
            samples_between(traces, stations[i], zero + way->flight - wavelet.lead(), zero + way->flight);
        if (fields.size() != 2) continue;
        std::vector<double> outward(fields[0].size());
        std::ranges::transform(fields[0], fields[1], outward.begin(), [&](float a, float b) {
            return way->away.dot({a, b});
        });
        const double height = sign * signed_height(outward);
        motions.push_back(
            {stations[i], way->take_off, height > 0 ? FirstMotion::Sense::push : FirstMotion::Sense::pull});
        strengths.push_back(std::abs(height) * std::sqrt(way->flight));
    }
    std::vector<double> sorted = strengths;
    std::ranges::sort(sorted);
    for (std::size_t i = 0; i < motions.size(); ++i) {
        if (strengths[i] <= least_clear * sorted[sorted.size() / 2]) motions[i].sense = FirstMotion::Sense::unclear;
    }
    return motions;
}

}  // namespace wt
