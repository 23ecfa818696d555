// The quickest P and S rays between two places in the ground.
#pragma once

#include "engine/sim/simulation.hpp"

namespace wt {

struct Rays {
    double p = 0, s = 0;  // their times
    Point take_off;       // the direction in which the P ray leaves
};

// Those that stand alone and then those of lines, but no more than can be traced while a slider moves.
constexpr std::size_t most_tabled_stations = 200;
std::vector<Channel> tabled_stations(const Simulation& simulation);

// Whether all rays are straight.
bool is_even_ground(const Simulation& simulation);

// They bend as the ground does, but keep to the upright plane through both places.
Rays rays_between(const Simulation& simulation, Point source, Point station);

}  // namespace wt
