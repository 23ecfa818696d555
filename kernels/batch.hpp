// A run of steps as a schedule sees it: what the sources add after each, and where the receivers' cells go.
#pragma once

#include <cstddef>
#include <cstdint>

#include "kernels/cell.hpp"

namespace wt {

// An aligned run of cells in a row, which a GPU's thread moves as one word.
constexpr int quad_cells = 4;

// Of 32 quads in a row: a bit for each that is tapped, and the number of the first of those.
struct alignas(8) TapWord {
    static constexpr int quads = 32, cells = quads * quad_cells;

    unsigned mask = 0;
    int first = 0;

    WT_CELL bool has(int quad) const { return (mask & bit(quad)) != 0; }
    WT_CELL int number_of(int quad) const {
#ifdef __CUDA_ARCH__
        return first + __popc(mask & (bit(quad) - 1));
#else
        return first + __builtin_popcount(mask & (bit(quad) - 1));
#endif
    }
};

// The quads that sources or receivers touch, numbered by row and column. Each has a value for every tapped field, step
// and cell, in that order, so that the steps of a pass share a cache line.
struct TappedQuads {
    const TapWord* words = nullptr;  // each row has an empty one before the lattice, and one after it
    int across = 0;
    float* values = nullptr;
    int values_per_field = 0;  // of a quad

    WT_CELL const TapWord* row(int z) const { return words + static_cast<std::ptrdiff_t>(z) * across; }
    WT_CELL bool has_any(int z) const { return row(z)->first != row(z)[across - 1].first; }

    WT_CELL const TapWord& word_of(unsigned x, int z) const { return row(z)[x / TapWord::cells + 1]; }
    WT_CELL static int quad_of(unsigned x) { return static_cast<int>(x / quad_cells % TapWord::quads); }
    WT_CELL bool has(int x, int z) const { return word_of(x, z).has(quad_of(x)); }
    WT_CELL int number_of(int x, int z) const { return word_of(x, z).number_of(quad_of(x)); }

    // For the quads from column x on.
    WT_CELL TapWord word_at(int x, int z) const {
        const unsigned quad = static_cast<unsigned>(x + TapWord::cells) / quad_cells, skipped = quad % TapWord::quads;
        const TapWord low = row(z)[quad / TapWord::quads], high = row(z)[quad / TapWord::quads + 1];
        return {static_cast<unsigned>((std::uint64_t{high.mask} << TapWord::quads | low.mask) >> skipped),
                low.number_of(static_cast<int>(skipped))};
    }

    template <int fields>
    WT_CELL float* cells_of(int step, int number, int field) const {
        return values + ((number * fields + field) * values_per_field + step * quad_cells);
    }

    TappedQuads from(std::ptrdiff_t step) const {
        if (values == nullptr) return *this;  // nothing is tapped
        return {words, across, values + step * quad_cells, values_per_field};
    }
};

struct Batch {
    int steps = 0;
    TappedQuads pushes, samples;
    std::int64_t first = 0;
    float time_step = 0;

    // At the end of a step.
    WT_CELL float time(int step) const { return static_cast<float>(first + step + 1) * time_step; }
    Batch part(int from, int count) const {
        return {count, pushes.from(from), samples.from(from), first + from, time_step};
    }
};

}  // namespace wt
