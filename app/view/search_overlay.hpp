// The search for an earthquake, on the map: a circle for each station, the user's mark, and the answer.
#pragma once

#include "app/view/camera.hpp"
#include "engine/sim/simulation.hpp"

namespace wt {

// That of its marker. During a search, the stations that are taken from a line have colours too.
ImU32 station_colour(const Simulation& simulation, std::string_view name);

// In the unit that suits the whole map.
std::string format_on_map(double length, const Grid& grid, int digits = 3);

// Where the cross is drawn, once enough stations are picked. It waits in the middle until it is moved.
std::optional<Point> cross_on_map(const Simulation& simulation);
// Where the sought source is, unless it is hidden.
std::optional<Point> revealed_place(const Simulation& simulation);

void draw_search(const Simulation& simulation, const Camera& camera, ImDrawList& list);

}  // namespace wt
