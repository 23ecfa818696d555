// Nonlinear shallow water that wets and dries. With s the surface, h the depth, U the velocity and n Manning's number:
//     s_t + div(h U) = 0          U_t + (U . grad) U = -g grad s - g n^2 |U| U / h^(4/3)
// Cells hold the surface, which lies on the ground where they are dry, and the face after each holds a velocity.
// flood/scheme.hpp has the step.
#pragma once

#include "kernels/flood/site.hpp"
#include "kernels/latitude.hpp"
#include "kernels/solver.hpp"

namespace wt {

struct Coast {
    // The ground is the sum of the first three. `built` is 1 on walls and houses, and is only for pictures. `natural`
    // is the elevation without any shape. The last two are uniform: the still sea, and the highest water that a dam
    // holds.
    enum Property : int { elevation, structure, bumps, manning, built, natural, tide, head, property_count };
    // `wave` is the surface less the tide, and 0 where it is dry. `foam` runs from 0 to 1. The mask is 1 where dry.
    enum Field : int { surface, wave, depth, speed, velocity_x, velocity_z, foam, ground };
    // `crest` is the square of the highest wave. Where no water has been, `highest` is the ground and the rest are 0.
    enum Map : int { crest, arrival, highest, deepest, fastest };
    // Where things that float have drifted, in cells: a picture of one row. Any first few start evenly spread.
    enum Derived : int { float_x, float_z };
    static constexpr int float_count = 2048;

    static constexpr int reach = 0;  // of count()
    static constexpr float gravity = flood::gravity;

    // Less water than this does not flow, on cells of so many metres.
    WT_CELL static float dry_depth(float spacing) { return lesser(1e-3F * spacing, 0.01F); }
    // Less than this is a film, which does not count as a flood.
    WT_CELL static float wet_depth(float spacing) { return 2 * dry_depth(spacing); }

    template <class Medium>
    WT_CELL static float ground_of(const Medium& here) {
        return here(elevation) + here(bumps) + here(structure);
    }

    template <class Medium>
    WT_CELL static void count(const Medium& here, MediumStats& cell) {
        const float still = greater(here(tide), here(head)) - ground_of(here);
        if (still <= 0) return;
        const float across = 1 / cos_of(here.latitude(0)), down = 1 / here.aspect();
        cell.slowest = cell.fastest = sqrtf(gravity * still);
        cell.limiting_speed = cell.fastest * sqrtf(across * across + down * down) / flood::safe_courant;
    }

    // The surface of a cell after an edit. The sea keeps its level, moved by any change of the tide, so building in it
    // makes no wave. Water on land keeps its level too, unless the ground is dug away under it. Land that comes to lie
    // below the tide waits for water to flow in, unless it `returns_to_sea`.
    WT_CELL static float carried(float now, flood::Footing before, flood::Footing after, bool returns_to_sea) {
        const bool was_land = before.ground >= before.tide;
        const float kept = now <= before.ground ? after.ground
                           : was_land           ? now - greater(before.ground - after.ground, 0.0F)
                                                : now + (after.tide - before.tide);
        const bool fills = returns_to_sea && was_land;
        return greater(fills ? greater(kept, after.tide) : kept, after.ground);
    }
};

}  // namespace wt
