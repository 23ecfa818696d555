// Edges, for every physics: a convolutional PML (Komatitsch & Martin 2007) whose profile also closes the grid.
//
// In the rim each derivative D becomes D + m, with the memory m <- keep * m + gain * D. An absorber makes m a
// fading history of D. Outside the grid, keep = 0 and gain = -1 cancel D, which holds ghost cells at zero with no
// bounds test in any kernel.
#pragma once

#include <vector>

#include "kernels/lattice.hpp"

namespace wt {

constexpr int memory_count = 4;   // one derivative for each phase and axis
constexpr int profile_count = 4;  // keep and gain for each phase

constexpr int memory_of(Phase phase, Axis axis) { return 2 * static_cast<int>(phase) + axis; }
constexpr int keep_of(Phase phase) { return 2 * static_cast<int>(phase); }
constexpr int gain_of(Phase phase) { return keep_of(phase) + 1; }

// Where gain and memory are zero this returns `derivative` bit for bit, so schedules may draw the rim generously.
template <class Site>
WT_CELL float stretched(Site at, Phase phase, Axis axis, float derivative) {
    if ((Site::rim & bit(axis)) == 0) return derivative;
    float& memory = at.memory(memory_of(phase, axis));
    memory = mad(at.profile(axis, keep_of(phase)), memory, at.profile(axis, gain_of(phase)) * derivative);
    return derivative + memory;
}

struct RimSettings {
    double fastest = 0, slowest = 0;  // wave speeds in cells per step
    bool mirrored = false;            // free and rigid edges are made by mirror.hpp, not by the profile
};

// `profile_count` rows of one value for each column (X) or row (Z) of the lattice.
std::vector<float> rim_profile(const Lattice& lattice, Axis axis, const RimSettings& settings);

}  // namespace wt
