// Which way the P wave of a source in a section first moves each station.
#pragma once

#include "engine/sim/simulation.hpp"
#include "engine/sim/traces.hpp"
#include "engine/studies/theory/first_motion.hpp"

namespace wt {

// Whether the echo from the nearest surface follows its P wave so closely that it may turn the first swing over.
bool is_too_shallow(const Simulation& simulation, const Record& source);

// None if it is too shallow. Of the stations that its direct P wave has reached. Rays are straight, but for those of a
// planet's earthquake.
std::vector<FirstMotion> section_first_motions(const Simulation& simulation, const Traces& traces,
                                               const Record& source);

}  // namespace wt
