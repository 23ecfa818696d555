// Hiding a source where the stations can find it.
#pragma once

#include "engine/sim/simulation.hpp"

namespace wt {

// The edits that move the sought source to the random place and time of this number, hide it, and clear the search.
// Throws an InputError that says what is lacking if there is no such place.
Edits hide_source(const Simulation& simulation, int seed);

}  // namespace wt
