// Divides a lattice among the blocks of the marching schedule, so that they all take about as long.
#pragma once

#include <vector>

#include "kernels/lattice.hpp"

namespace wt::cuda {

// Each strip is `width` columns, of which it owns all but `halo` on either side. A block marches down a part of one.
struct Strips {
    int width = 0, halo = 0;
    int trail = 0;  // rows from the first step of a pass to its last

    WT_CELL int owned() const { return width - 2 * halo; }
    WT_CELL int left_of(int strip) const { return strip * owned() - halo; }
    int across(const Lattice& lattice) const { return (lattice.active.x1 + 1 + owned() - 1) / owned(); }
    WT_CELL bool meets_side(const Lattice& lattice, int strip) const {
        return left_of(strip) < lattice.core.x0 || left_of(strip) + width > lattice.core.x1;
    }
};

constexpr int most_segment_rows = 600;

struct Segment {
    int strip = 0, z0 = 0, z1 = 0;
};

// Those that meet the PML come first, and are `in_pml` in number.
struct Segments {
    std::vector<Segment> all;
    int in_pml = 0;
};

// They fill a card that runs `resident` blocks at once a whole number of times.
Segments segments_of(const Lattice& lattice, const Strips& strips, int resident);

}  // namespace wt::cuda
