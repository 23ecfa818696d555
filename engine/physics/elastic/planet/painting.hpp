// A planet, and what is painted on it as a share of its own speeds, as marks.
#pragma once

#include "engine/model/medium.hpp"
#include "engine/physics/elastic/planet/planet.hpp"

namespace wt {

std::vector<Mark> marks_of_planet(const Record& shape, const Scene& scene, const Grid& grid);
// Of a shape that has an anomaly.
std::vector<Mark> marks_of_anomaly(const Record& shape, const Scene& scene, const Grid& grid);

std::vector<Swatch> planet_swatches();

}  // namespace wt
