// A step of equations/coast.hpp, after Stelling and Duinmeijer. It conserves momentum, and so gives bores their
// speed.
//
// There are three stages, each of which reads what the last has left in the cells around. A flux is the height that it
// moves in a step, over a cell of the size that one has at the equator.
#pragma once

#include <bit>
#include <cstdint>

#include "kernels/flood/site.hpp"

namespace wt::flood {

constexpr float no_depth = 1e-12F;  // to divide by

// The lesser of two slopes, or 0 at a crest or a trough.
WT_CELL float minmod(float a, float b) { return bounded(b, at_most(a, 0), at_least(a, 0)); }

// A depth to the power of -4/3. The CPU's form vectorises: a guess from the exponent's bits, and two of Newton's steps.
WT_CELL float manning_factor(float value) {
#ifdef __CUDA_ARCH__
    return __powf(value, -4 / 3.0F);
#else
    const auto third = static_cast<std::int32_t>(static_cast<float>(std::bit_cast<std::int32_t>(value)) * (1 / 3.0F));
    auto guess = std::bit_cast<float>(0x54A2'32A3 - third);
    for (int i = 0; i < 2; ++i) guess *= mad(-value * (1 / 3.0F) * guess, guess * guess, 4 / 3.0F);
    return (guess * guess) * (guess * guess);
#endif
}

struct Outflows {
    float back, on;
};

// The surface and the ground both slope across a cell, so a sheet of water runs up a beach and not up a stair.
template <class Line>
WT_CELL Outflows outflows(Line at, float per_cell, float held) {
    using enum Layer;
    const float behind = at(bed) - at(bed, -1), ahead = at(bed, 1) - at(bed), slope = minmod(behind, ahead);
    const float tilt = minmod(at(level) - at(level, -1), at(level, 1) - at(level));
    const float per_depth = quotient(2, at_least(held, no_depth));
    const auto through = [&](float velocity, float rise, float own_slope, float own_tilt) {
        const float courant = positive(velocity) * per_cell;
        // A step is as high as its top to shallow water, and as its middle to deep.
        const float step = fabsf(rise - own_slope), sill = mad(step, at_most(step * per_depth, 1), rise);
        const float deeper = mad(-courant, own_tilt - own_slope, own_tilt - sill);
        return courant * bounded(mad(0.5F, deeper, held), 0, 2 * held);
    };
    return {through(-at.flow(-1), -behind, -slope, -tilt), through(at.flow(0), ahead, slope, tilt)};
}

// Stage 1: what leaves a cell through each face, which is never more than it holds.
template <class Site>
WT_CELL void drain(Site at, const Pace& pace, const Row& row) {
    using enum Layer;
    const float held = at(level) - at(bed);
    const Outflows x = outflows(Along<X, Site>{at}, pace.per_cell[X], held),
                   z = outflows(Along<Z, Site>{at}, pace.per_cell[Z], held);
    const float north = z.back * row.north_width, south = z.on * row.south_width;
    const float wanted = (x.back + x.on) + (north + south), room = held * row.width;
    const float share = wanted > room ? quotient(room, wanted) : 1;
    at.set(out_west, share * x.back);
    at.set(out_east, share * x.on);
    at.set(out_north, share * north);
    at.set(out_south, share * south);
}

// Stage 2: continuity.
template <class Site>
WT_CELL void fill(Site at, const Row& row) {
    using enum Layer;
    const float east = at(out_east) - at(out_west, 1, 0), west = at(out_east, -1, 0) - at(out_west);
    const float south = at(out_south) - at(out_north, 0, 1), north = at(out_south, 0, -1) - at(out_north);
    at.set(flux_x, east);
    at.set(flux_z, south);
    at.set(next_level, at_least(mad((west - east) + (north - south), row.per_width, at(level)), at(bed)));
}

// How far the ground may go on rising past a cell, as a slope and not as a wall, after a rise of so much before it.
WT_CELL float lead(float rise, const Pace& pace) { return bounded(2 * rise, 0, pace.steepest); }

// Whether the water of cell `i` can get into the next that way.
template <class Line>
WT_CELL bool reaches(Line at, int i, int way, const Pace& pace) {
    using enum Layer;
    return at(next_level, i) + lead(at(bed, i) - at(bed, i - way), pace) > at(bed, i + way);
}

// Of the surface across a face. At a cliff, water feels its own depth and the slope on either side, and not the drop.
template <class Line>
WT_CELL float fall(Line at, float near, float far, const Pace& pace) {
    using enum Layer;
    const float before = at(bed) - at(bed, -1), after = -(at(bed, 1) - at(bed, 2));
    return bounded(at(next_level) - at(next_level, 1), -(far + lead(at_least(before, after), pace)),
                   near + lead(-at_most(before, after), pace));
}

// A bore would ring, as nothing else takes out its energy. This is von Neumann and Richtmyer's pressure in cell `i`,
// from the part of its squeeze that the cells beside it do not share. Smooth or low waves do not feel it.
template <class Line>
WT_CELL float bore_pressure(Line at, int i, float depth, float per_cell) {
    const auto squeeze = [&](int cell) { return at.flow(cell - 1) - at.flow(cell); };
    const float excess = positive(squeeze(i) - positive(at_most(squeeze(i - 1), squeeze(i + 1))));
    const float stable = mad(-0.5F * gravity * per_cell * per_cell, depth, 0.25F);
    return depth * excess * bounded(stable, 0, 8 * per_cell * excess);
}

// The velocity with what the water that flows in brings along, and with `push`, which is a depth times a velocity.
template <class Line>
WT_CELL float advected(Line at, float mean_depth, float per_width, float push) {
    const float own = at.flow(0), half = 0.5F * per_width;
    const float back = positive(at.flux(-1) + at.flux(0)), on = positive(-(at.flux(0) + at.flux(1)));
    const float left = positive(at.cross_flux(0, -1) + at.cross_flux(1, -1)),
                right = positive(-(at.cross_flux(0, 0) + at.cross_flux(1, 0)));
    const float brought = mad(back, at.flow(-1) - own, on * -(own - at.flow(1))) +
                          mad(left, at.flow(0, -1) - own, right * (at.flow(0, 1) - own));
    const float inflow = mad(half, (back + on) + (left + right), no_depth);
    return mad(mad(half, brought, push), quotient(1, at_least(mean_depth, inflow)), own);
}

// Stage 3: momentum, on the face after a cell. `drag` is g n^2.
template <Axis axis, class Site>
WT_CELL float next_velocity(Site site, const Pace& pace, const Row& row, float drag) {
    using enum Layer;
    const Along<axis, Site> at{site};
    const float near = at(next_level) - at(bed), far = at(next_level, 1) - at(bed, 1), mean = 0.5F * (near + far);
    const float per_cell = axis == X ? pace.per_cell[X] * row.per_width : pace.per_cell[Z];
    const float push = bore_pressure(at, 0, near, per_cell) - bore_pressure(at, 1, far, per_cell);
    const float free = mad(gravity * per_cell, fall(at, near, far, pace), advected(at, mean, row.per_width, push));

    const float upstream = free > 0 ? near : far;
    const float sideways =
        0.25F * ((at.cross_flow(0, 0) + at.cross_flow(0, -1)) + (at.cross_flow(1, 0) + at.cross_flow(1, -1)));
    const float speed = root(mad(free, free, sideways * sideways));
    const float rubbed = manning_factor(at_least(upstream, pace.dry));
    const float slowed = quotient(free, mad(pace.dt * drag * speed, rubbed, 1));
    const bool is_open = (upstream > pace.dry) & (free > 0 ? reaches(at, 0, 1, pace) : reaches(at, 1, -1, pace));
    return is_open ? bounded(slowed, -pace.top_speed, pace.top_speed) : 0;
}

template <class Site>
WT_CELL Records gather(Site at, const Pace& pace, Records so_far) {
    using enum Layer;
    const float now = at(next_level), u = at(flow_x) + at(flow_x, -1, 0), v = at(flow_z) + at(flow_z, 0, -1);
    const bool is_wet = now - at(bed) > pace.wet;
    const bool has_come = is_wet & ((at(bed) > pace.tide) | (fabsf(now - pace.tide) > pace.threshold));
    return {is_wet ? at_least(so_far.highest, now) : so_far.highest,
            is_wet ? at_least(so_far.speed_squared, 0.25F * mad(u, u, v * v)) : so_far.speed_squared,
            (has_come & (so_far.arrival == 0)) ? pace.time : so_far.arrival};
}

}  // namespace wt::flood
