// The times of P, S and Rayleigh waves, the ringing of sediment, and what Q takes.
#include <fmt/format.h>

#include "engine/base/spectrum.hpp"
#include "engine/model/wavelet.hpp"
#include "engine/physics/quake/keys.hpp"
#include "engine/physics/quake/mechanism.hpp"
#include "engine/physics/quake/phases.hpp"
#include "engine/physics/quake/rays.hpp"
#include "engine/physics/quake/theories.hpp"
#include "engine/studies/theory/observe.hpp"
#include "kernels/equations/quake.hpp"

namespace wt {
namespace {

constexpr double ringing_periods = 3;  // that it takes to measure a resonance

double rayleigh_speed(double vp, double vs) {
    double low = 0.5, high = 1;
    for (int halving = 0; halving < 30; ++halving) {
        const double middle = (low + high) / 2, x = middle * middle;
        (std::pow(2 - x, 2) < 4 * std::sqrt((1 - x) * (1 - x * std::pow(vs / vp, 2))) ? low : high) = middle;
    }
    return low * vs;
}

struct Shot {
    Point from;
    double zero, period, vp, vs;

    double distance(const Channel& station) const { return (station.at - from).length(); }
    double range(const Channel& station) const { return std::hypot(station.at.x - from.x, station.at.y - from.y); }
};

std::optional<Shot> shot_of(const Simulation& simulation) {
    const Record* source = first_emitter(simulation);
    if (source == nullptr || Wavelet(*source).is_continuous()) return std::nullopt;
    const Point from = hypocentre_of(*source, simulation.grid());
    return Shot{from, peak_time(simulation, *source), 1 / (*source)[key::source::frequency],
                property_at(simulation.model(), from, "vp"), property_at(simulation.model(), from, "vs")};
}

void add_rayleigh(const Shot& shot, const std::vector<Channel>& line, Prediction& prediction) {
    const double speed = rayleigh_speed(shot.vp, shot.vs);
    prediction.arrivals.push_back({"R", [=](const Channel& own) { return shot.zero + shot.range(own) / speed; }});
    if (line.size() < 3) return;
    const Channel &near = line[line.size() * 2 / 5], &far = line.back();
    // Upward, where the S wave is weakest beside it.
    const auto time_at = [&](Channel own) {
        own.field = Quake::vz;
        return picked_time(own, shot.zero, shot.range(own) / speed, 0.7 * shot.period);
    };
    prediction.findings.push_back(
        {"Rayleigh speed", Unit::speed, speed,
         combined(time_at(near), time_at(far),
                  [apart = shot.range(far) - shot.range(near)](double a, double b) { return apart / (b - a); })});
}

std::string note_on_phases(const Simulation& simulation, const Shot& shot) {
    std::string note =
        fmt::format("Times count from the peak of the source, at {}.", format_quantity(shot.zero, Unit::second, 3));
    if (!is_even_ground(simulation))
        note +=
            " They are those of the quickest rays, which long waves lag behind. The fronts on the ground take the rock "
            "as even.";
    if (simulation.channels().size() > 3 * most_tabled_stations)
        note += fmt::format(" These are the first {} stations.", most_tabled_stations);
    return note;
}

Prediction predict_phases(const Simulation& simulation) {
    const std::optional<Shot> shot = shot_of(simulation);
    if (!shot) return not_applicable("It needs a source that is a pulse.");
    const bool is_even = is_even_ground(simulation);
    Prediction prediction{note_on_phases(simulation, *shot)};
    for (const auto& [wave, speed, flight] : {std::tuple("P", shot->vp, &Rays::p), {"S", shot->vs, &Rays::s}}) {
        const double radius =
            std::sqrt(std::pow(speed * std::max(simulation.time() - shot->zero, 0.0), 2) - std::pow(shot->from.z, 2));
        if (radius > 0) prediction.curves.push_back({circle_on_surface(shot->from, radius), wave});
        prediction.arrivals.push_back(
            arrival_after(shot->zero, wave, [&simulation, from = shot->from, own = flight](Point place) {
                return rays_between(simulation, from, place).*own;
            }));
    }
    for (const Channel& own : tabled_stations(simulation))
        std::ranges::move(phase_findings(simulation, *first_emitter(simulation), own),
                          std::back_inserter(prediction.findings));
    const bool is_shallow =
        shot->from.z < shot->vs * shot->period / 2 && simulation.grid().lattice.edges[Z][low_side] == Edge::free;
    if (is_even && is_shallow) add_rayleigh(*shot, first_line(simulation), prediction);
    return prediction;
}

// The highest peak in the spectrum of the level motion, once there is enough of it.
std::optional<double> ringing_of(const Traces& traces, const Channel& station, double from, double expected) {
    const double now = traces.time_of(traces.end_row() - 1);
    const auto fields = samples_between(traces, station, traces.time_of(traces.first_row()), now);
    if (fields.empty() || now - from < ringing_periods / expected) return std::nullopt;
    Spectrum level = spectrum_of(fields[0], traces.interval());
    std::ranges::transform(level.amplitudes, spectrum_of(fields[1], traces.interval()).amplitudes,
                           level.amplitudes.begin(), [](float a, float b) { return std::hypot(a, b); });
    return peak_among(level.amplitudes, 0, level.resolution * static_cast<double>(level.amplitudes.size() - 1));
}

Prediction predict_resonance(const Simulation& simulation) {
    const Model& model = simulation.model();
    const Grid& grid = model.grid();
    const double rock = background_speed(model.scene());
    Prediction prediction{"vs / 4H, for an endless layer. The sides of a basin raise it a little."};
    for (const Channel& station : tabled_receivers(simulation)) {
        double passage = 0;  // of an S wave, up through the soft ground
        for (int cell = 0; cell < grid.nz(); ++cell) {
            const double speed =
                property_at(model, Point::xyz(station.at.x, station.at.y, (cell + 0.5) * grid.spacing), "vs");
            if (speed > 0.7 * rock) break;
            passage += grid.spacing / speed;
        }
        if (passage == 0) continue;
        const std::optional<Shot> shot = shot_of(simulation);
        const double frequency = 1 / (4 * passage), from = shot ? shot->zero + shot->distance(station) / shot->vs : 0;
        prediction.findings.push_back(
            {"Ringing at " + name_of(station), Unit::hertz, frequency,
             [=](const Traces& traces) { return ringing_of(traces, station, from, frequency); }});
        prediction.findings.back().measure.due = from + ringing_periods / frequency;
    }
    return prediction.findings.empty() ? not_applicable("It needs a station on soft ground, such as a basin.")
                                       : prediction;
}

Prediction predict_loss(const Simulation& simulation) {
    const std::optional<Shot> shot = shot_of(simulation);
    std::vector<Channel> stations = lone_receivers(simulation);
    const double q = shot ? property_at(simulation.model(), shot->from, "qs") : 0;
    if (q == 0 || stations.size() < 2)
        return not_applicable("It needs a Q, a pulse, and two stations in line with its source.");
    std::ranges::sort(stations, {}, [&](const Channel& own) { return shot->distance(own); });
    const Channel &near = stations.front(), &far = stations.back();
    if ((near.at - shot->from).unit().dot((far.at - shot->from).unit()) < 0.99)
        return not_applicable("The nearest and the furthest station must lie in line with the source.");
    const auto strength_at = [&](const Channel& own) -> Measure {
        return [shot, own](const Traces& traces) {
            const auto found = pick(traces, own, shot->zero + shot->distance(own) / shot->vs, 1.5 * shot->period);
            return found ? std::optional(found->height * shot->distance(own)) : std::nullopt;
        };
    };
    const double flight = shot->distance(far) / shot->vs, power = 1 / (1 - shot->distance(near) / shot->distance(far));
    Prediction prediction{"exp(−π f t / Q) of the S wave, measured between two stations with the spreading taken out."};
    prediction.findings.push_back(
        {"Left after " + format_quantity(flight, Unit::second, 3), Unit::none,
         std::exp(-std::numbers::pi * flight / (shot->period * q)),
         combined(strength_at(near), strength_at(far), [=](double a, double b) { return std::pow(b / a, power); })});
    return prediction;
}

}  // namespace

const Theory theory::phases{"phases", "P and S times",
                            "Their fronts on the ground, and their times on the seismograms.", predict_phases};
const Theory theory::resonance{"resonance", "Resonance", "The frequency at which soft ground rings.",
                               predict_resonance};
const Theory theory::loss{"loss", "Loss", "How much of an S wave Q leaves.", predict_loss};

}  // namespace wt
