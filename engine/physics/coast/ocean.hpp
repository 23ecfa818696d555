// The wave of a coarser model, which comes in by every open edge. It is also the state that the sea starts in.
#pragma once

#include "engine/model/emitter.hpp"

namespace wt {

// Reads its record. Throws an InputError unless that covers the grid.
void load_ocean(Scene& scene, Record& source, const Grid& grid);
std::unique_ptr<Emitter> make_ocean_emitter(const Record& source, double now);

double peak_of_ocean(const Record& source);
// On the clock of the run.
double end_of_ocean(const Record& source);
// As the rest of a sentence about it; or nothing.
std::string doubt_about_ocean(const Model& model, const Record& source);

}  // namespace wt
