#pragma once

#include "engine/sim/simulation.hpp"

namespace wt {

// What each channel reads before the first step: 0, but for the gauges of long waves, whose water need not be level.
std::vector<float> first_readings(const Simulation& simulation);

}  // namespace wt
