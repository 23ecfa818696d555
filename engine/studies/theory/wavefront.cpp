// The front of a pulse in even VTI rock, which moves at the group velocity.
#include <fmt/format.h>

#include "engine/model/wavelet.hpp"
#include "engine/studies/theory/observe.hpp"

namespace wt {
namespace {

struct Rock {
    double vp, vs, epsilon, delta;

    // Christoffel's equation, at an angle from the vertical. `sign` is 1 for qP and -1 for qS.
    double phase_speed(double angle, double sign) const {
        const double c33 = vp * vp, c11 = c33 * (1 + 2 * epsilon), c55 = vs * vs, s = std::pow(std::sin(angle), 2),
                     c = 1 - s;
        const double coupling = std::pow(c33 - c55, 2) + 2 * delta * c33 * (c33 - c55);
        const double split =
            std::sqrt(std::max(0.0, std::pow((c11 - c55) * s - (c33 - c55) * c, 2) + 4 * coupling * s * c));
        return std::sqrt(std::max(0.0, ((c11 + c55) * s + (c33 + c55) * c + sign * split) / 2));
    }
    Point group_velocity(double angle, double sign) const {
        constexpr double step = 1e-4;
        const double slope = (phase_speed(angle + step, sign) - phase_speed(angle - step, sign)) / (2 * step);
        return Point{slope, phase_speed(angle, sign)}.turned(-angle);
    }
    // Where a qS front folds over, this is one of its three.
    double group_speed(Point toward, double sign) const {
        double low = 0, high = radians(90);
        for (int halving = 0; halving < 24; ++halving) {
            const Point own = group_velocity((low + high) / 2, sign);
            (own.x * std::abs(toward.z) < own.z * std::abs(toward.x) ? low : high) = (low + high) / 2;
        }
        return group_velocity(low, sign).length();
    }
};

// From the delay between a receiver straight below the source, and one a little to its side.
void add_moveout_speed(const Simulation& simulation, const Rock& rock, Point from, double zero, double period,
                       Prediction& prediction) {
    const std::vector<Channel> receivers = lone_receivers(simulation);
    const auto below = std::ranges::find(receivers, from.x, [](const Channel& own) { return own.at.x; });
    if (below == receivers.end()) return;
    const auto beside = std::ranges::find_if(receivers, [&](const Channel& own) {
        return own.at.z == below->at.z && own.at.x != from.x &&
               std::abs(own.at.x - from.x) < 0.4 * std::abs(own.at.z - from.z);
    });
    if (beside == receivers.end()) return;
    const auto time_at = [&](const Channel& own) {
        return picked_time(own, zero, (own.at - from).length() / rock.group_speed(own.at - from, 1), period);
    };
    prediction.findings.push_back(
        {"NMO speed", Unit::speed, rock.vp * std::sqrt(1 + 2 * rock.delta),
         combined(time_at(*below), time_at(*beside), [offset = std::abs(beside->at.x - from.x)](double t0, double t) {
             return offset / std::sqrt(t * t - t0 * t0);
         })});
}

Prediction predict_fronts(const Simulation& simulation) {
    const Record* source = first_emitter(simulation);
    if (source == nullptr || key::place::is_line(*source) || Wavelet(*source).is_continuous())
        return not_applicable("It needs a pulse from a point.");
    const Model& model = simulation.model();
    const Point from = (*source)[key::place::at];
    Rock rock{speed_at(model, from), property_at(model, from, "vs"), property_at(model, from, "epsilon"),
              property_at(model, from, "delta")};
    if (rock.vs == 0) rock.delta = std::min(rock.delta, rock.epsilon);
    const double zero = peak_time(simulation, *source), period = 1 / (*source)[key::source::frequency];
    const double age = simulation.time() - zero, reach = std::max(period, Wavelet(*source).lead() / 2);
    const int speed = model.physics().properties().front().index;
    const bool is_even = simulation.stats().low[speed] == simulation.stats().high[speed];

    Prediction prediction{
        is_even ? ""
                : "It takes the medium at the source to fill the model, so it holds only until the wave leaves that."};
    for (const double sign : {1.0, -1.0}) {
        if (sign < 0 && rock.vs == 0) break;
        const std::string wave = rock.vs == 0 ? "front" : sign > 0 ? "P" : "S";
        if (age > 0)
            prediction.curves.push_back(
                {traced(241,
                        [&](double share) { return from + rock.group_velocity(radians(360 * share), sign) * age; }),
                 wave});
        const auto flight = [=](const Channel& own) {
            return (own.at - from).length() / rock.group_speed(own.at - from, sign);
        };
        prediction.arrivals.push_back({wave, [=](const Channel& own) { return zero + flight(own); }});
        for (const Channel& own : tabled_receivers(simulation)) {
            const double distance = (own.at - from).length();
            if (distance == 0) continue;
            prediction.findings.push_back(
                {fmt::format("{} to {}", rock.vs == 0 ? "Speed" : wave, name_of(own)), Unit::speed,
                 distance / flight(own),
                 converted(picked_time(own, zero, flight(own), reach), [=](double time) { return distance / time; })});
        }
    }
    add_moveout_speed(simulation, rock, from, zero, period, prediction);
    return prediction;
}

}  // namespace

const Theory theory::wavefront{"wavefront", "Wavefront", "Where the peak of a pulse should be, at the group velocity.",
                               predict_fronts};

}  // namespace wt
