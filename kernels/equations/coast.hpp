// Nonlinear shallow water that wets and dries. With s the surface, h the depth, U the velocity and n Manning's number:
//     s_t + div(h U) = 0          U_t + (U . grad) U = -g grad s - g n^2 |U| U / h^(4/3)
// The scheme is Stelling and Duinmeijer's (2003), which conserves momentum and so gives bores their speed. Cells hold
// the surface, which lies on the ground where they are dry, and the face after each holds a velocity.
//
// A step has three stages, each of which reads what the last has left in the cells around. A flux is the height that it
// moves in a step, over a cell of the size that one has at the equator.
#pragma once

#include <bit>
#include <cstdint>

#include "kernels/flood/site.hpp"
#include "kernels/latitude.hpp"
#include "kernels/solver.hpp"

namespace wt {

struct Coast {
    // The ground is the sum of the first three. `built` is 1 on walls and houses, and is only for pictures. The last
    // two are uniform: the level of the still sea, and of the highest water that a dam holds.
    enum Property : int { elevation, structure, bumps, manning, built, tide, head, property_count };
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

    // Stage 1: what leaves a cell through each face, which is never more than it holds.
    template <class Site>
    WT_CELL static void drain(Site at, const flood::Pace& pace, const flood::Row& row) {
        using enum flood::Layer;
        const float held = at(level) - at(bed);
        const Pair x = outflows(along<X>(at), pace.per_cell[X] * row.per_width, held);
        const Pair z = outflows(along<Z>(at), pace.per_cell[Z], held);
        const float west = x.back * row.width, east = x.on * row.width;
        const float north = z.back * row.north_width, south = z.on * row.south_width;
        const float wanted = (west + east) + (north + south), room = held * row.width;
        const float share = wanted > room ? flood::quotient(room, wanted) : 1;
        at.set(out_west, share * west);
        at.set(out_east, share * east);
        at.set(out_north, share * north);
        at.set(out_south, share * south);
    }

    // Stage 2: continuity.
    template <class Site>
    WT_CELL static void fill(Site at, const flood::Row& row) {
        using enum flood::Layer;
        const float east = at(out_east) - at(out_west, 1, 0), west = at(out_east, -1, 0) - at(out_west);
        const float south = at(out_south) - at(out_north, 0, 1), north = at(out_south, 0, -1) - at(out_north);
        at.set(flux_x, east);
        at.set(flux_z, south);
        at.set(next_level, greater(mad((west - east) + (north - south), row.per_width, at(level)), at(bed)));
    }

    // Stage 3: momentum, on the face after a cell. `drag` is g n^2.
    template <Axis axis, class Site>
    WT_CELL static float next_velocity(Site site, const flood::Pace& pace, const flood::Row& row, float drag) {
        using enum flood::Layer;
        const auto at = along<axis>(site);
        const float near = at(next_level) - at(bed), far = at(next_level, 1) - at(bed, 1), mean = 0.5F * (near + far);
        const float per_cell = axis == X ? pace.per_cell[X] * row.per_width : pace.per_cell[Z];
        const float push = bore_pressure(at, 0, near, per_cell) - bore_pressure(at, 1, far, per_cell);
        const float free = mad(gravity * per_cell, fall(at, near, far), advected(at, mean, row.per_width, push));

        const float upstream = free > 0 ? near : far;
        const float sideways =
            0.25F * ((at.cross_flow(0, 0) + at.cross_flow(1, 0)) + (at.cross_flow(0, -1) + at.cross_flow(1, -1)));
        const float speed_now = flood::root(mad(free, free, sideways * sideways));
        const float rubbed = per_cube_root(greater(lesser(mean, 2 * upstream), pace.dry)), square = rubbed * rubbed;
        const float slowed = flood::quotient(free, mad(pace.dt * drag * speed_now, square * square, 1.0F));
        const bool is_open = (upstream > pace.dry) & (free > 0 ? reaches(at, 0, 1) : reaches(at, 1, -1));
        return is_open ? within(slowed, -pace.top_speed, pace.top_speed) : 0;
    }

    template <class Site>
    WT_CELL static flood::Records gather(Site at, const flood::Pace& pace, flood::Records so_far) {
        using enum flood::Layer;
        const float now = at(next_level);
        const float u = 0.5F * (at(flow_x) + at(flow_x, -1, 0)), v = 0.5F * (at(flow_z) + at(flow_z, 0, -1));
        const bool is_wet = now - at(bed) > pace.wet;
        const bool has_come = is_wet & ((at(bed) > pace.tide) | (fabsf(now - pace.tide) > pace.threshold));
        return {is_wet ? greater(so_far.highest, now) : so_far.highest,
                is_wet ? greater(so_far.speed_squared, mad(u, u, v * v)) : so_far.speed_squared,
                (has_come & (so_far.arrival == 0)) ? pace.time : so_far.arrival};
    }

    // The surface of a cell after an edit. The sea keeps its level, moved by any change of the tide, so building in it
    // makes no wave. Water on land keeps its level too, unless the ground is dug away under it.
    WT_CELL static float carried(float now, flood::Footing before, flood::Footing after) {
        const bool is_sea = before.ground < before.tide && now > before.ground;
        const float kept =
            is_sea ? now + (after.tide - before.tide) : now - greater(before.ground - after.ground, 0.0F);
        return is_sea || now > before.ground ? greater(kept, after.ground) : after.ground;
    }

private:
    struct Pair {
        float back, on;
    };

    template <Axis axis, class Site>
    WT_CELL static flood::Along<axis, Site> along(Site at) {
        return {at};
    }

    // The lesser of two slopes, or 0 at a crest or a trough.
    WT_CELL static float minmod(float a, float b) { return within(b, lesser(a, 0.0F), greater(a, 0.0F)); }

    // Within 0.02 %, in a form that vectorises: a guess from the exponent's bits, and two steps of Newton's method.
    WT_CELL static float per_cube_root(float value) {
        const auto third =
            static_cast<std::int32_t>(static_cast<float>(std::bit_cast<std::int32_t>(value)) * (1 / 3.0F));
        auto guess = std::bit_cast<float>(0x54A2'32A3 - third);
        for (int i = 0; i < 2; ++i) guess *= mad(-value * (1 / 3.0F) * guess, guess * guess, 4 / 3.0F);
        return guess;
    }

    // The surface and the ground both slope across a cell, so a sheet of water runs up a beach and not up a stair.
    template <class Line>
    WT_CELL static Pair outflows(Line at, float per_cell, float held) {
        using enum flood::Layer;
        const float behind = at(bed) - at(bed, -1), ahead = at(bed, 1) - at(bed), slope = minmod(behind, ahead);
        const float tilt = minmod(at(level) - at(level, -1), at(level, 1) - at(level));
        const float per_depth = flood::quotient(2, greater(held, 1e-12F));
        const auto through = [&](float velocity, float rise, float own_slope, float own_tilt) {
            const float courant = greater(velocity, 0.0F) * per_cell;
            // A step is as high as its top to shallow water, and as its middle to deep.
            const float step = fabsf(rise - own_slope), sill = rise + step * lesser(step * per_depth, 1.0F);
            const float swept = courant * (own_tilt - own_slope);
            return courant * within(mad(0.5F, own_tilt - sill - swept, held), 0.0F, 2 * held);
        };
        return {through(-at.flow(-1), -behind, -slope, -tilt), through(at.flow(0), ahead, slope, tilt)};
    }

    // Whether the water of cell `i` can get into the next that way: up a slope, but not up a wall.
    template <class Line>
    WT_CELL static bool reaches(Line at, int i, int way) {
        using enum flood::Layer;
        return mad(2.0F, greater(at(bed, i) - at(bed, i - way), 0.0F), at(next_level, i)) > at(bed, i + way);
    }

    // Of the surface across a face. Over a cliff, water feels its own depth and the slope that led there, and not the
    // drop.
    template <class Line>
    WT_CELL static float fall(Line at, float near, float far) {
        using enum flood::Layer;
        return within(at(next_level) - at(next_level, 1), -mad(2.0F, greater(at(bed, 2) - at(bed, 1), 0.0F), far),
                      mad(2.0F, greater(at(bed, -1) - at(bed), 0.0F), near));
    }

    // The velocity with what the water that flows in brings along, and with `push`, which is a depth times a velocity.
    template <class Line>
    WT_CELL static float advected(Line at, float mean_depth, float per_width, float push) {
        const float own = at.flow(0);
        const float back = greater(at.flux(-1) + at.flux(0), 0.0F), on = greater(-at.flux(0) - at.flux(1), 0.0F);
        const float left = greater(at.cross_flux(0, -1) + at.cross_flux(1, -1), 0.0F),
                    right = greater(-at.cross_flux(0, 0) - at.cross_flux(1, 0), 0.0F);
        const float brought = mad(back, at.flow(-1) - own, on * (at.flow(1) - own)) +
                              mad(left, at.flow(0, -1) - own, right * (at.flow(0, 1) - own));
        const float half = 0.5F * per_width, inflow = half * ((back + on) + (left + right));
        return own + flood::quotient(mad(half, brought, push), greater(greater(mean_depth, inflow), 1e-12F));
    }

    // A bore would ring, as nothing else takes out its energy. This is von Neumann and Richtmyer's pressure in cell
    // `i`, from the part of its squeeze that the cells beside it do not share. Smooth or low waves do not feel it.
    template <class Line>
    WT_CELL static float bore_pressure(Line at, int i, float depth, float per_cell) {
        const auto squeeze = [&](int cell) { return greater(at.flow(cell - 1) - at.flow(cell), 0.0F); };
        const float excess = greater(squeeze(i) - lesser(squeeze(i - 1), squeeze(i + 1)), 0.0F);
        const float stable = mad(-0.5F * gravity * per_cell * per_cell, depth, 0.25F);
        return depth * excess * lesser(8 * per_cell * excess, greater(stable, 0.0F));
    }
};

}  // namespace wt
