// The gauges of a scene, and where each finds water.
#pragma once

#include "engine/model/channels.hpp"
#include "engine/physics/tsunami/gauge_list.hpp"
#include "engine/physics/tsunami/keys.hpp"

namespace wt {

// Reads the files that the receivers name. Throws an InputError.
void complete_gauges(Scene& scene, const Grid& grid);

// For each gauge of a receiver its height, and then any height at the coast. Those of a list that are off the grid
// are left out.
std::vector<Channel> gauge_channels(const Scene& scene, const Record& receiver);

// The node in water that stands for a gauge.
struct WaterNode {
    int x = 0, z = 0;
    Point at;
    double depth = 0, moved = 0;  // metres
};

double reach_of_gauge(const Record& receiver, const Grid& grid);
// The nearest in the first ring of nodes around a place that has any, if that is within `reach` metres.
std::optional<WaterNode> snap_to_water(const Model& model, Point place, double reach);
std::optional<WaterNode> snap_to_water(const Model& model, const Channel& channel);

// Throws an InputError for a gauge that is far inland on the sea floor as it was before any shape.
void check_gauges(const Model& model);
// About those that shapes have stranded, and those of a list that cannot be used.
std::vector<std::string> warnings_about_gauges(const Model& model);

}  // namespace wt
