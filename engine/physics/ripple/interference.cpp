// Where the waves of two slits, or two sources, add up.
#include <fmt/format.h>

#include <numeric>

#include "engine/model/wavelet.hpp"
#include "engine/physics/ripple/theories.hpp"
#include "engine/studies/theory/observe.hpp"

namespace wt {
namespace {

struct Pair {
    Point middle, along, ahead;  // unit vectors: toward the second, and away from the barrier
    double apart = 0, frequency = 0, wavelength = 0;
    double lead = 0;  // of the first, as a length
    bool both_ways = false;

    double path_difference(int order) const { return order * wavelength + lead; }
    double path_difference(Point place) const {
        return (place - middle + along * (apart / 2)).length() - (place - middle - along * (apart / 2)).length();
    }
    Point toward(double angle) const { return ahead * std::cos(angle) + along * std::sin(angle); }
    double angle_of(double order) const {
        return std::asin(std::clamp((order * wavelength + lead) / apart, -1.0, 1.0));
    }
};

double distance_from(const Record& source, Point place) {
    const Points ends = places_of(source);
    return ends.size() == 1 ? (place - ends[0]).length()
                            : std::abs((place - ends[0]).dot((ends[1] - ends[0]).unit().turned(radians(90))));
}

std::optional<Pair> slits_in(const Model& model, const Record& source) {
    namespace k = key::shape;
    for (const Record& shape : model.scene().shapes()) {
        if (shape[k::kind] != ShapeKind::slits || shape[k::count] < 2) continue;
        Pair pair{shape[k::at], Point{0, 1}.turned(radians(shape[k::angle])),
                  Point{1, 0}.turned(radians(shape[k::angle])), shape.value_or(k::separation, 4 * shape[k::width]),
                  source[key::source::frequency]};
        if ((places_of(source).front() - pair.middle).dot(pair.ahead) > 0) pair.ahead = pair.ahead * -1;
        const Point half = pair.along * (pair.apart / 2);
        pair.lead = distance_from(source, pair.middle + half) - distance_from(source, pair.middle - half);
        pair.middle = pair.middle + pair.ahead * (shape.value_or(k::thickness, model.grid().size.x / 150) / 2);
        pair.wavelength = speed_at(model, pair.middle + pair.ahead * pair.apart) / pair.frequency;
        return pair;
    }
    return std::nullopt;
}

std::optional<Pair> frozen_columns_in(const Simulation& simulation) {
    namespace k = key::source;
    const auto sources = simulation.model().scene().sources();
    const auto is_steady = [](const Record& source) {
        return k::has_wavelet(source) && Wavelet(source).is_continuous() && !key::place::is_line(source);
    };
    if (sources.size() != 2 || !std::ranges::all_of(sources, is_steady)) return std::nullopt;
    const Point first = sources[0][key::place::at], second = sources[1][key::place::at];
    if (sources[0][k::frequency] != sources[1][k::frequency] || first == second) return std::nullopt;
    const Point along = (second - first).unit();
    Pair pair{between(first, second, 0.5), along, along.turned(radians(-90)), (second - first).length(),
              sources[0][k::frequency]};
    const auto cycles = [&](const Record& source) {
        return source[k::phase] / 360 - peak_time(simulation, source) * pair.frequency;
    };
    pair.wavelength = speed_at(simulation.model(), pair.middle) / pair.frequency;
    pair.lead = pair.wavelength * std::remainder(cycles(sources[0]) - cycles(sources[1]), 1);
    pair.both_ways = true;
    return pair;
}

Curve hyperbola(const Pair& pair, int order, double reach) {
    const double a = pair.path_difference(order) / 2, b = std::sqrt(pair.apart * pair.apart / 4 - a * a);
    const double last = std::asinh(2 * reach / pair.apart), first = pair.both_ways ? -last : 0;
    return {traced(65,
                   [&](double share) {
                       const double t = std::lerp(first, last, share);
                       return pair.middle + pair.along * (a * std::cosh(t)) + pair.ahead * (b * std::sinh(t));
                   }),
            fmt::format("m = {}", order)};
}

Measure brightest_angle(const Simulation& simulation, const Pair& pair, int order) {
    return [&simulation, pair, order](const Traces& /*traces*/) -> std::optional<double> {
        if (simulation.now().view()[key::view::show] != Show::intensity) return std::nullopt;
        const double from = pair.angle_of(order - 0.35), to = pair.angle_of(order + 0.35);
        const double radius = 0.95 * std::min(room_toward(simulation.grid(), pair.middle, pair.toward(from)),
                                              room_toward(simulation.grid(), pair.middle, pair.toward(to)));
        const Points arc =
            traced(31, [&](double share) { return pair.middle + pair.toward(std::lerp(from, to, share)) * radius; });
        return peak_among(FieldPatch(simulation, {Observable::Kind::map}, arc).along(arc), degrees(from), degrees(to));
    };
}

// A line of receivers is a screen. Places on it count from the axis.
void add_screen(const Pair& pair, int order, const std::vector<Channel>& line, Prediction& prediction) {
    const auto excess = [&](const Channel& own) { return pair.path_difference(own.at) - pair.path_difference(order); };
    const auto height = [=](Point place) { return (place - pair.middle).dot(pair.along); };
    const auto before =
        std::ranges::adjacent_find(line, [&](const Channel& a, const Channel& b) { return excess(a) * excess(b) < 0; });
    if (before == line.end()) return;
    const Point place =
        between(before[0].at, before[1].at, excess(before[0]) / (excess(before[0]) - excess(before[1])));
    const auto is_near = [&](const Channel& own) { return std::abs(excess(own)) < 0.35 * pair.wavelength; };
    // Each takes a pass over the traces, and a hundred are plenty for one fringe.
    const std::ptrdiff_t stride = 1 + std::ranges::count_if(line, is_near) / 200;
    std::vector<Channel> band;
    std::ptrdiff_t count = 0;
    std::ranges::copy_if(line, std::back_inserter(band),
                         [&](const Channel& own) { return is_near(own) && count++ % stride == 0; });
    const Measure measure = [=](const Traces& traces) -> std::optional<double> {
        const double now = traces.time_of(traces.end_row() - 1);
        std::vector<float> power;
        for (const Channel& receiver : band) {
            for (const std::vector<float>& samples : samples_between(traces, receiver, now - 4 / pair.frequency, now)) {
                // With the spreading taken out.
                const double sum = std::inner_product(samples.begin(), samples.end(), samples.begin(), 0.0);
                power.push_back(static_cast<float>(sum * (receiver.at - pair.middle).length()));
            }
        }
        return power.empty() ? std::nullopt : peak_among(power, height(band.front().at), height(band.back().at));
    };
    prediction.findings.push_back({fmt::format("m = {} on the screen", order), Unit::metre, height(place), measure});
}

Prediction predict_fringes(const Simulation& simulation) {
    const Record* source = first_emitter(simulation);
    if (source == nullptr || !Wavelet(*source).is_continuous())
        return not_applicable("Fringes need a steady wave: choose the sine as the wavelet.");
    std::optional<Pair> pair = slits_in(simulation.model(), *source);
    if (!pair) pair = frozen_columns_in(simulation);
    if (!pair) return not_applicable("It needs a barrier with two slits or more, or just two sines of one frequency.");

    Prediction prediction{"Drawn where the paths differ by exactly m wavelengths, not by the small-angle rule."};
    if (simulation.now().view()[key::view::show] != Show::intensity)
        prediction.note += " Show intensity to measure the angles.";
    constexpr int most_drawn = 12;
    for (int order = -most_drawn; order <= most_drawn; ++order) {
        if (std::abs(pair->path_difference(order)) > 0.999 * pair->apart) continue;
        prediction.curves.push_back(hyperbola(*pair, order, simulation.grid().size.length()));
        if (order < 1 || order > 3) continue;
        prediction.findings.push_back({fmt::format("Angle of m = {}", order), Unit::degree,
                                       degrees(pair->angle_of(order)), brightest_angle(simulation, *pair, order)});
    }
    for (const int order : {1, 2}) add_screen(*pair, order, first_line(simulation), prediction);
    return prediction;
}

}  // namespace

const Theory theory::interference{"interference", "Interference maxima", "Where two paths differ by whole wavelengths.",
                                  predict_fringes};

}  // namespace wt
