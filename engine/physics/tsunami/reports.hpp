// What `simulate` writes for a tsunami.
#pragma once

#include <filesystem>

#include "engine/sim/simulation.hpp"

namespace wt {

// As of the start of a run: uplift.grd.
void write_uplift(const Simulation& simulation, const Destination& to);
// As of its end: highest.grd, arrival.grd and gauges.csv.
void write_tsunami_maps(const Simulation& simulation, const Destination& to);

// The names of the files that each of those writes.
Texts uplift_files(const Destination& to);
Texts tsunami_map_files(const Destination& to);

}  // namespace wt
