// What is laid over the waves to teach with: the curves of theory, and the measuring tools.
#pragma once

#include <array>

#include "app/view/camera.hpp"
#include "engine/sim/simulation.hpp"

namespace wt {

// The measuring tools that are laid out by points.
inline const std::array measuring_tools{&key::view::ruler, &key::view::protractor, &key::view::profile};

void draw_theory(const Simulation& simulation, const Camera& camera, ImDrawList& list);
void draw_measures(const Simulation& simulation, const Camera& camera, ImDrawList& list);

// A measuring tool's points are pairs, which in three dimensions lie on the surface.
inline Point place_of_pair(Point pair, const Grid& grid) { return grid.is_3d() ? Point::xyz(pair.x, pair.z, 0) : pair; }
inline Point pair_of_place(Point place, const Grid& grid) { return grid.is_3d() ? Point{place.x, place.y} : place; }
// In metres; on a sphere, along the great circle.
double length_between(Point a, Point b, const Grid& grid);

}  // namespace wt
