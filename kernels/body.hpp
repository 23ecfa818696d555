// A shape in three dimensions, measured in cells. Cell (x, y, z) has its centre at (x + 0.5, y + 0.5, z + 0.5).
#pragma once

#include <array>
#include <vector>

#include "kernels/cell.hpp"

namespace wt {

constexpr int max_properties = 9;
using Material = std::array<float, max_properties>;  // in the order of an equation's Property enum

struct Body {
    enum class Form : int {
        layer,  // from a plane through the centre down to `half.z` below it
        box,
        ellipsoid,
        basin,  // open to the surface, and `half.z` deep
    };
    struct Triple {
        float x = 0, y = 0, z = 0;
        bool operator==(const Triple&) const = default;
    };
    static constexpr float basin_floor = 0.6F;  // the share of a basin's radius that is flat

    Form form = Form::box;
    Triple centre, half;
    float cosine = 1, sine = 0;  // of the turn of its own x, from east toward south
    float slope = 0;             // of a layer, down along its own x
    float feather = 1;           // width of the blend at its surface
    unsigned sets = 0;           // a bit for each property that it paints
    bool erases = false;         // paints the background instead of `values`
    Material values{};

    // Whether every section from west to east is the same.
    bool is_same_northward() const { return form == Form::layer && slope * sine == 0; }

    // The share of a cell that it fills, so that its surface lies where it is put and not on the nearest face. The cell
    // may be moved down by `sunk` of its height.
    WT_CELL float coverage(int x, int y, int z, float sunk = 0) const {
        const float east = static_cast<float>(x) + 0.5F - centre.x, north = static_cast<float>(y) + 0.5F - centre.y;
        const Triple p{east * cosine - north * sine, east * sine + north * cosine,
                       static_cast<float>(z) + 0.5F + sunk - centre.z};
        if (form == Form::layer) {
            const float below = p.z - slope * p.x, tilt = sqrtf(1 + slope * slope);
            return inside(below / tilt) - inside((below - half.z) / tilt);
        }
        if (fabsf(p.z) > half.z + feather || fabsf(p.x) > half.x + feather || fabsf(p.y) > half.y + feather) return 0;
        if (form == Form::box) return between(p.x, half.x) * between(p.y, half.y) * between(p.z, half.z);
        return form == Form::basin ? in_basin(p) : in_ellipsoid(p);
    }

    // How level its surface is in a cell that it partly fills, from 0 for a wall to 1 for a floor.
    WT_CELL float levelness(int x, int y, int z) const {
        const auto across = [&](int dx, int dy, int dz) {
            const float here = coverage(x, y, z);
            return fabsf(coverage(x + dx, y + dy, z + dz) - here) + fabsf(coverage(x - dx, y - dy, z - dz) - here);
        };
        if (feather > 1) return 0;  // a blend, and not two rocks
        if (form == Form::layer) return 1 / (1 + slope * slope);
        const float east = across(1, 0, 0), north = across(0, 1, 0), down = across(0, 0, 1);
        return down * down / (east * east + north * north + down * down + 1e-12F);
    }

    // A basin's depth, as a share of its greatest, at a share of its radius.
    WT_CELL static float basin_depth(float radius) {
        const float s = within((1 - radius) / (1 - basin_floor), 0.0F, 1.0F);
        return s * s * (3 - 2 * s);
    }
    bool operator==(const Body&) const = default;

private:
    WT_CELL float inside(float distance) const { return within(0.5F + distance / feather, 0.0F, 1.0F); }
    WT_CELL float between(float at, float reach) const { return inside(at + reach) - inside(at - reach); }

    WT_CELL float in_ellipsoid(Triple p) const {
        const Triple u{p.x / half.x, p.y / half.y, p.z / half.z}, g{u.x / half.x, u.y / half.y, u.z / half.z};
        const float radius = sqrtf(u.x * u.x + u.y * u.y + u.z * u.z),
                    steepness = sqrtf(g.x * g.x + g.y * g.y + g.z * g.z);
        return inside(steepness > 0 ? radius * (1 - radius) / steepness : lesser(half.x, lesser(half.y, half.z)));
    }

    WT_CELL float in_basin(Triple p) const {
        const float a = p.x / half.x, b = p.y / half.y, depth = half.z * basin_depth(sqrtf(a * a + b * b));
        // Less what a soft floor would leave beyond the PML.
        return inside(depth - p.z) - inside(-depth - p.z);
    }
};

// Rock at nodes, each the centre of a cube: x fastest, then y, then down.
struct Mesh {
    struct Layout {
        int nx = 0, ny = 0, nz = 0;
        int properties = 0;  // the first so many of a Material
    };
    Layout layout;
    std::vector<float> values;
    Material slowest{};
};

// The frequencies, in Hz, over which Q is constant, and the one at which the speeds hold.
struct Band {
    float low = 1, high = 1000, reference = 1;
    bool operator==(const Band&) const = default;
};

}  // namespace wt
