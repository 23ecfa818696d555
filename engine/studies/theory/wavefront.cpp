// The front of a pulse in even anisotropic rock, which moves at the group velocity.
#include <fmt/format.h>

#include "engine/model/rock.hpp"
#include "engine/model/wavelet.hpp"
#include "engine/studies/theory/observe.hpp"

namespace wt {
namespace {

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
    const Record* source = point_pulse(simulation);
    if (source == nullptr) return not_applicable(needs_point_pulse);
    const Model& model = simulation.model();
    const Point from = (*source)[key::place::at];
    Rock rock = rock_of(model.physics(), model.material(from, Role::part));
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
    if (rock.tilt == 0) add_moveout_speed(simulation, rock, from, zero, period, prediction);
    return prediction;
}

}  // namespace

const Theory theory::wavefront{"wavefront", "Wavefront", "Where the peak of a pulse should be, at the group velocity.",
                               predict_fronts};

}  // namespace wt
