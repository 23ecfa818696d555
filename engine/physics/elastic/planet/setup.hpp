// What a planet decides in its scene: the grid, the space around it, and the defaults.
#pragma once

#include "engine/model/grid.hpp"
#include "engine/physics/elastic/planet/planet.hpp"

namespace wt {

// These throw an InputError for what cannot be. In a scene without a planet, they take back what one had decided.
void load_planet(Scene& scene);
void complete_planet(Scene& scene, const Grid& grid);

// The peak of the shortest pulse that this grid carries through a planet.
double usual_frequency(const Scene& scene, const Grid& grid);

}  // namespace wt
