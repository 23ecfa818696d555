#include "engine/physics/quake/first_motions.hpp"

#include "engine/model/rock.hpp"
#include "engine/model/wavelet.hpp"
#include "engine/physics/quake/keys.hpp"
#include "engine/physics/quake/mechanism.hpp"
#include "engine/physics/quake/rays.hpp"
#include "engine/studies/theory/observe.hpp"

namespace wt {
namespace {

// Of the strongest P wave that the source could send so far. Below this, the near field may decide the sign.
constexpr double least_clear_share = 0.12;

// The ground's speed away from the source, from the start of the P wave to its middle, before S can be there. It is
// matched with the wavelet's slope, which is what it looks like, so one sample of noise cannot turn it over.
std::optional<double> first_swing(const Traces& traces, const Channel& station, Point outward, const Wavelet& wavelet,
                                  double middle) {
    const double start = std::max(middle - wavelet.lead(), 0.0), interval = traces.interval();
    const auto fields = samples_between(traces, station, start, middle);
    if (fields.size() != 3) return std::nullopt;
    double match = 0, power = 0, steepest = 0;
    for (std::size_t i = 0; i < fields[0].size(); ++i) {
        const double time = traces.time_of(step_at(start, interval) + static_cast<std::int64_t>(i)) - middle,
                     slope = wavelet.value(time + interval / 2) - wavelet.value(time - interval / 2);
        match += slope * Point::xyz(fields[0][i], fields[1][i], -fields[2][i]).dot(outward);
        power += slope * slope;
        steepest = std::max(steepest, std::abs(slope));
    }
    return power > 0 ? match / power * steepest : 0;
}

// From the expected amplitude, which is that of the S wave a third of the way across.
double strongest_p(const Model& model, const Record& source, double distance) {
    const Rock rock = rock_at(model, source[key::place::at]);
    const double share = source[key::quake::kind] == QuakeKind::explosion ? 1 : std::pow(rock.vs / rock.vp, 3);
    return model.physics().acquisition().expected_amplitude(model, source) * share * model.grid().size.length() / 3 /
           distance;
}

}  // namespace

std::vector<FirstMotion> first_motions(const Simulation& simulation, const Traces& traces, const Record& source) {
    using enum FirstMotion::Sense;
    const Wavelet wavelet(source);
    if (wavelet.is_continuous()) return {};
    const Point from = hypocentre_of(source, simulation.grid());
    std::vector<FirstMotion> motions;
    for (const Channel& station : tabled_stations(simulation)) {
        if (station.at == from) continue;
        const Rays rays = rays_between(simulation, from, station.at);
        const std::optional<double> swing =
            first_swing(traces, station, (station.at - from).unit(), wavelet, peak_time(simulation, source) + rays.p);
        if (!swing) continue;
        const double least = least_clear_share * strongest_p(simulation.model(), source, (station.at - from).length());
        motions.push_back({station, rays.take_off, std::abs(*swing) <= least ? unclear : *swing > 0 ? push : pull});
    }
    return motions;
}

Point on_beachball(Point take_off) {
    const Point down = take_off.z < 0 ? take_off * -1 : take_off;
    return Point::xyz(down.x, down.y, 0) * (1 / std::sqrt(1 + down.z));
}

}  // namespace wt
