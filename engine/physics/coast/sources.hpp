// What stirs the water of a coast. This file has what all sources share, and those that act at once: a hump, a solitary
// wave and a dam. edge_waves.hpp has the rest.
#pragma once

#include "engine/model/emitter.hpp"

namespace wt {

// Throws an InputError for a source that cannot be.
void complete_surge(Scene& scene, Record& source);
std::unique_ptr<Emitter> make_surge_emitter(const Record& source, double now);

// In metres, with the defaults.
double height_of_surge(const Scene& scene, const Record& source);
double radius_of_surge(const Record& hump, const Grid& grid);
double length_of_surge(const Model& model, const Record& source);  // 0 if it has none
double arrival_height_of(const Scene& scene);

// Where a solitary wave or the water of a dam goes: a unit vector in metres, right and down the screen.
Point heading_of_surge(const Model& model, const Record& source);

// Why it will do nothing, as the rest of a sentence about it; or nothing.
std::string doubt_about_surge(const Model& model, const Record& source);

}  // namespace wt
