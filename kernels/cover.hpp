// Which part of a cell something covers, as a bit for each of 64 points in it.
#pragma once

#include <cstdint>

#include "kernels/cell.hpp"

namespace wt {

struct Spot {
    float x = 0, z = 0;
    bool operator==(const Spot&) const = default;
};

// The points lie in 8 rows of 8, each shifted so that no two share an x or a z. A level or upright surface is then
// placed to 1/64 of a cell, and none lies on a side of the cell.
struct Cover {
    static constexpr int lines = 8, points = lines * lines;
    // Anything as thick as this, in cells, meets a point of every row and column that crosses it.
    static constexpr float thinnest = 0.25F;

    std::uint64_t bits = 0;

    WT_CELL static constexpr Cover all() { return {~std::uint64_t{0}}; }
    // The half that lies before the middle of the cell along an axis (0), or after it (1).
    WT_CELL static constexpr Cover half(Axis axis, int which) {
        const Cover first{axis == X ? 0x0f0f0f0f0f0f0f0fULL : 0xffffffffULL};
        return which == 0 ? first : ~first;
    }
    // One of the lines of points that run along an axis.
    WT_CELL static constexpr Cover line(Axis along, int number) {
        return {along == X ? 0xffULL << lines * number : 0x0101010101010101ULL << number};
    }

    // The points of cell (x, z) that pass a test.
    template <class Test>
    WT_CELL static Cover where(int x, int z, Test passes) {
        const auto offset = [](int own, int other) {
            return (static_cast<float>(lines * own + (3 * other + 1) % lines) + 0.5F) / points;
        };
        Cover cover;
        for (int i = 0; i < points; ++i) {
            const int row = i / lines, column = i % lines;
            if (passes(Spot{static_cast<float>(x) + offset(column, row), static_cast<float>(z) + offset(row, column)}))
                cover.bits |= std::uint64_t{1} << i;
        }
        return cover;
    }

    WT_CELL bool is_empty() const { return bits == 0; }
    WT_CELL bool is_whole() const { return bits == all().bits; }
    WT_CELL float share() const {
#ifdef __CUDA_ARCH__
        return static_cast<float>(__popcll(bits)) / points;
#else
        return is_whole() ? 1 : is_empty() ? 0 : static_cast<float>(__builtin_popcountll(bits)) / points;
#endif
    }

    WT_CELL constexpr Cover operator~() const { return {~bits}; }
    WT_CELL constexpr Cover operator&(Cover other) const { return {bits & other.bits}; }
    WT_CELL constexpr Cover operator|(Cover other) const { return {bits | other.bits}; }
    WT_CELL constexpr Cover operator^(Cover other) const { return {bits ^ other.bits}; }
    bool operator==(const Cover&) const = default;
};

}  // namespace wt
