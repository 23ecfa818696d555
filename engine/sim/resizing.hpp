// Giving a scene another size, or another scale.
#pragma once

#include "engine/sim/simulation.hpp"

namespace wt {

// More room or less, with everything in its place. The duration follows, and so does the spacing, as far as the
// sources' waves allow.
Edits resizing(const Simulation& simulation, Point size);

// The items that edits of the grid would leave outside the model: shapes that lie wholly outside, and anything else
// with a place there.
std::vector<Record> items_left_outside(const Scene& scene, const Edits& edits);

// The same experiment at so many times the size: every length and time is multiplied, and every rate divided. The scene
// must be in metres.
Scene rescaled(const Scene& scene, double factor);

}  // namespace wt
