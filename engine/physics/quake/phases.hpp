// What the seismograms say of the P and S waves: when each comes, and which way P first moves the ground.
#pragma once

#include "engine/sim/simulation.hpp"
#include "engine/sim/traces.hpp"
#include "engine/studies/theory/first_motion.hpp"
#include "engine/studies/theory/theory.hpp"

namespace wt {

// The times of P and of S at a station, after the peak of a pulse.
std::array<Finding, 2> phase_findings(const Simulation& simulation, const Record& source, const Channel& station);

// Of the stations that the P wave of this source has reached.
std::vector<FirstMotion> first_motions(const Simulation& simulation, const Traces& traces, const Record& source);

// Where a ray meets a beachball of radius 1, to the east and north. One that leaves upward is drawn opposite, where
// the motion is the same.
Point on_beachball(Point take_off);

}  // namespace wt
