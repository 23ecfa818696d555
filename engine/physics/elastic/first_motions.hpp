// Which way the P wave of a source in a section first moves each station.
#pragma once

#include "engine/sim/simulation.hpp"
#include "engine/sim/traces.hpp"
#include "engine/studies/theory/first_motion.hpp"

namespace wt {

// Of the stations that its direct P wave has reached. Rays are straight, but for those of a planet's earthquake.
std::vector<FirstMotion> section_first_motions(const Simulation& simulation, const Traces& traces,
                                               const Record& source);

}  // namespace wt
