// Seeded patterns for a mark: one point at random in each square of a lattice, and the point nearest to a place.
#pragma once

#include <cstdint>

#include "kernels/cover.hpp"

namespace wt {

struct Speckle {
    enum class Kind : int {
        none,
        pores,   // the mark covers only what lies within `amount` pitches of a point
        grains,  // the mark scales the medium by up to `amount` either way, alike around each point
    };
    Kind kind = Kind::none;
    float pitch = 1, amount = 0;
    std::uint32_t seed = 0;

    WT_CELL bool covers(float x, float z) const {
        return kind != Kind::pores || nearest(x, z).squared_distance < amount * amount;
    }
    // The pores in a cell, for a pattern that is laid out from `origin`.
    WT_CELL Cover cover(int x, int z, Spot origin) const {
        const Point middle = nearest(static_cast<float>(x) + 0.5F - origin.x, static_cast<float>(z) + 0.5F - origin.z);
        if (sqrtf(middle.squared_distance) > amount + 0.71F / pitch) return {};
        return Cover::where(x, z, [&](Spot p) { return covers(p.x - origin.x, p.z - origin.z); });
    }
    WT_CELL float scale(float x, float z) const { return 1 + amount * (2 * nearest(x, z).draw - 1); }
    bool operator==(const Speckle&) const = default;

private:
    struct Point {
        float squared_distance, draw;
    };

    // From 0 to 1. The mixing constants are those of MurmurHash3's finaliser.
    WT_CELL float random(int column, int row, std::uint32_t which) const {
        std::uint32_t bits = seed;
        for (int i = 0; i < 3; ++i) {
            bits += 0x9e3779b9U + (i == 0   ? static_cast<std::uint32_t>(column)
                                   : i == 1 ? static_cast<std::uint32_t>(row)
                                            : which);
            bits = (bits ^ bits >> 16U) * 0x85ebca6bU;
            bits = (bits ^ bits >> 13U) * 0xc2b2ae35U;
            bits ^= bits >> 16U;
        }
        return static_cast<float>(bits >> 8U) * 0x1p-24F;
    }

    WT_CELL Point nearest(float x, float z) const {
        const float u = within(x / pitch, -1e9F, 1e9F), v = within(z / pitch, -1e9F, 1e9F);
        Point best{INFINITY, 0};
        for (int i = 0; i < 9; ++i) {
            const int column = static_cast<int>(floorf(u)) + i % 3 - 1, row = static_cast<int>(floorf(v)) + i / 3 - 1;
            const float du = static_cast<float>(column) + random(column, row, 0) - u;
            const float dv = static_cast<float>(row) + random(column, row, 1) - v;
            if (du * du + dv * dv < best.squared_distance) best = {du * du + dv * dv, random(column, row, 2)};
        }
        return best;
    }
};

}  // namespace wt
