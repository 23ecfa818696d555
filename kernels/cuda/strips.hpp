// Divides a lattice among the blocks of the marching schedule, so that they all take about as long.
#pragma once

#include <vector>

#include "kernels/lattice.hpp"

namespace wt::cuda {

// Each strip is `width` columns, of which it owns all but `halo` on either side. A block marches down a part of one.
struct Strips {
    int width = 0, halo = 0;
    int lead = 0;  // the turns that a block takes besides one for each of its rows

    WT_CELL int owned() const { return width - 2 * halo; }
    WT_CELL int left_of(int strip) const { return strip * owned() - halo; }
    int across(const Lattice& lattice) const { return (lattice.pitch + owned() - 1) / owned(); }
};

struct Segment {
    int strip = 0, z0 = 0, z1 = 0;
    unsigned pml = 0;  // of its cells and their halo
};

// Those that meet the PML come first. There are at most `resident` of them all, unless the lattice is very large.
std::vector<Segment> segments_of(const Lattice& lattice, const Strips& strips, int resident);

}  // namespace wt::cuda
