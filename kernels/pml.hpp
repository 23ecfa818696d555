// Edges, for every physics: a convolutional PML (Komatitsch & Martin 2007) whose profile also closes the grid.
//
// In the PML each derivative D becomes D + m, with the memory m <- keep * m + gain * D. An absorber makes m a
// fading history of D. Outside the grid, keep = 0 and gain = -1 cancel D, which holds ghost cells at zero with no
// bounds test in any kernel.
#pragma once

#include <array>
#include <vector>

#include "kernels/lattice.hpp"

namespace wt {

// Keep, gain, sponge and shrink for each stagger, and -1 or 1 for the cell on an open edge.
constexpr int outward_row = 8, profile_count = 9;

// Equations have a memory for each derivative, in sets of four.
constexpr int memory_of(Stagger where, Axis axis, int set = 0) { return 4 * set + 2 * static_cast<int>(where) + axis; }
constexpr Stagger stagger_of_memory(int memory) { return static_cast<Stagger>(memory / 2 % 2); }
constexpr Axis axis_of_memory(int memory) { return static_cast<Axis>(memory % 2); }
constexpr int keep_of(Stagger where) { return 2 * static_cast<int>(where); }
constexpr int gain_of(Stagger where) { return keep_of(where) + 1; }
constexpr int sponge_of(Stagger where) { return 4 + static_cast<int>(where); }
constexpr int shrink_of(Stagger where) { return 6 + static_cast<int>(where); }

// Where gain and memory are zero this returns `derivative` bit for bit, so schedules may draw the PML generously.
template <class Site>
WT_CELL float stretched(Site at, Stagger where, Axis axis, float derivative, int set = 0) {
    if ((Site::pml & bit(axis)) == 0) return derivative;
    float& memory = at.memory(memory_of(where, axis, set));
    memory = mad_at<Site>(at.profile(axis, keep_of(where)), memory, at.profile(axis, gain_of(where)) * derivative);
    return derivative + memory;
}

// Widens the cells toward the back of an absorber, which so carries none of the shortest waves of the grid.
template <class Site>
WT_CELL float shrunk(Site at, Stagger where, Axis axis, float derivative) {
    return (Site::pml & bit(axis)) == 0 ? derivative : at.profile(axis, shrink_of(where)) * derivative;
}

// A PML amplifies any wave whose crests run against its energy, as some do in plates and in anisotropic solids.
// Equations that have such waves also damp every field. Damping them all alike leaves the impedance as it is.
template <class Site>
WT_CELL float sponged(Site at, Stagger along_x, Stagger along_z, float value) {
    if ((Site::pml & pml_x) != 0) value = mad_at<Site>(-at.profile(X, sponge_of(along_x)), value, value);
    if ((Site::pml & pml_z) != 0) value = mad_at<Site>(-at.profile(Z, sponge_of(along_z)), value, value);
    return value;
}

// What the cells along one edge say about backward waves in the absorber that continues them. A sponge echoes waves
// that graze it, so each edge gets no more of one than it needs.
struct EdgeSurvey {
    float backward = 0;  // the most that a plane wave runs backward: -(k / omega) (d omega / d k), along the normal
    float ringing = 0;   // of the liveliest guide: its speed, times the reflection at each wall, over its cells across
    int clearance = 0;   // cells that are left alone before the absorber starts, for the medium to change in
    float widening = 0;  // how much cells must widen, for the shortest waves along a surface; see shrunk()

    WT_CELL void merge(const EdgeSurvey& other) {
        clearance = greater(clearance, other.clearance);
        widening = greater(widening, other.widening);
        backward = greater(backward, other.backward);
        ringing = greater(ringing, other.ringing);
    }
};

// What makes a free or rigid edge.
enum class Closure : int {
    profile,  // the PML's profile, for stencils that reach one cell
    mirror,   // mirror.hpp, for wider ones
    medium,   // the equations' own coefficients
};

struct PmlSettings {
    double fastest = 0, slowest = 0;  // wave speeds in cells per step, here and in the surveys
    Closure closure = Closure::profile;
    std::array<EdgeSurvey, 2> surveys{};  // by side; equations without a sponge leave them at zero
};

// `profile_count` rows of one value for each column (X) or row (Z) of the lattice.
std::vector<float> pml_profile(const Lattice& lattice, Axis axis, const PmlSettings& settings);

}  // namespace wt
