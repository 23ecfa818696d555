// How far a flood has come so far.
#pragma once

#include "engine/sim/simulation.hpp"

namespace wt {

struct RunUp {
    double height = 0;  // above the still sea
    Point at;
};

struct Inundation {
    double area = 0;     // in square metres, of the land that has been wet
    double deepest = 0;  // on that land
    // The highest that water has stood at the limit of the flood. Against a wall or a house it does not count,
    // and without a sea there is none.
    std::optional<RunUp> run_up;
};

// It reads the whole grid. A reservoir is no flood.
Inundation inundation_of(const Simulation& simulation);

}  // namespace wt
