// What a propagator works out once, on the host, from its lattice and its taps.
#pragma once

#include "kernels/imaging/shot_batch.hpp"

namespace wt {

struct SparseTable {
    std::vector<SparseRows::Row> rows;
    std::vector<SparseRows::Entry> entries;
    int count = 0;  // rows for each shot
};

// A row for each cell that the taps drive, which sums their columns.
SparseTable driving_table(const Lattice& lattice, std::span<const ShotTaps> shots, std::vector<Tap> ShotTaps::*taps);
// A row for each receiver, which sums its cells: the transpose of that.
SparseTable listening_table(const Lattice& lattice, std::span<const ShotTaps> shots);

std::vector<MirrorCell> mirror_cells(const Lattice& lattice);

// The four arrays of an Absorption, one after another. Each starts at the place before the lattice's first.
std::vector<float> absorption_table(const Lattice& lattice, Axis axis);

}  // namespace wt
