// Waves that come in by an open edge: a regular swell, and a record.
#pragma once

#include "engine/model/emitter.hpp"

namespace wt {

// Reads its record. Throws an InputError if that or its edge will not do.
void complete_edge_wave(Scene& scene, Record& source);
std::unique_ptr<Emitter> make_edge_emitter(const Record& source, double now);

double period_of_swell(const Scene& scene, const Grid& grid, const Record& swell);
// How far it gets from its datum; and when it ends, in the run's time.
double peak_of_record(const Record& incident);
double end_of_record(const Record& incident);

// What the user should know of it, as the rest of a sentence about it; or nothing.
std::string doubt_about_edge_wave(const Model& model, const Record& source);

// For any source at the edges. A border is as in kernels/flood/gates.hpp, and the times are a record's own.
int length_of_border(const Grid& grid, int border);
double deepest_on_border(const Model& model, int border);
std::string doubt_about_times(const Model& model, Range times, double delay);

}  // namespace wt
