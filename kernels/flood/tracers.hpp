// What rides on a flood and does nothing to it: foam and floats. And how fast it is, which sets the step.
#pragma once

#include "kernels/flood/basin.hpp"
#include "kernels/painting.hpp"

namespace wt::flood {

// Bilinear, among values that lie at whole places.
WT_CELL float sampled(const Basin& basin, const float* plane, Spot place, Spot last, int near_row) {
    const float x = bounded(place.x, 0, last.x), z = bounded(place.z, 0, last.z);
    const int column = static_cast<int>(x), row = static_cast<int>(z);
    const int corner = column + (row - near_row) * basin.pitch;  // in 32 bits, which a vector can gather by
    const float across = x - static_cast<float>(column), *upper = plane + basin.index(0, near_row);
    const int under = corner + basin.pitch;
    const float above = mad(across, upper[corner + 1] - upper[corner], upper[corner]),
                below = mad(across, upper[under + 1] - upper[under], upper[under]);
    return mad(z - static_cast<float>(row), below - above, above);
}

// Renews the foam of a cell, and returns the cells that its waves and its current cross in a whole step.
struct SurveyCell {
    Basin basin;
    Pace pace;
    const float* foam = nullptr;
    float* next_foam = nullptr;
    float steps = 0, keep = 0;  // since the foam was last renewed, and the share that has lasted

    WT_CELL float operator()(int x, int z) const {
        const Index i = basin.index(0, z) + x;
        const Sides u = flow_around(X, i, x), v = flow_around(Z, i, z);
        const float depth = basin.depth(i), speed = root(gravity * depth);
        const float per_x = pace.per_cell[X] * basin.rows[z].per_width, per_z = pace.per_cell[Z];

        const Spot from{static_cast<float>(x) - 0.5F * (u.before + u.after) * per_x * steps,
                        static_cast<float>(z) - 0.5F * (v.before + v.after) * per_z * steps};
        const Spot last{static_cast<float>(basin.nx - 1), static_cast<float>(basin.nz - 1)};
        const float old = keep * sampled(basin, foam, from, last, z);
        // In a bore the velocity falls within two cells by a fair part of the speed of waves.
        const float squeeze = quotient((u.before - u.after) + (v.before - v.after), at_least(speed, no_depth));
        next_foam[i] = depth > pace.wet ? at_least(old, bounded(6 * (squeeze - 0.08F), 0, 1)) : 0.7F * old;

        // Where the surface falls steeply, as at a broken dam, the current will have grown by the next survey.
        const float drop = basin.now.level[i] - at_most(lowest_beside(X, i, x), lowest_beside(Z, i, z));
        const float soon = speed * (1 + bounded(quotient(2 * drop, at_least(depth, no_depth)), 0, 1));
        const float across = (soon + at_least(fabsf(u.before), fabsf(u.after))) * per_x,
                    down = (soon + at_least(fabsf(v.before), fabsf(v.after))) * per_z;
        return depth > pace.wet ? root(across * across + down * down) : 0;
    }

private:
    struct Sides {
        float before, after;
    };

    // What lies past the model means nothing between steps, so the other side stands in for it.
    WT_CELL Sides inside(Axis axis, int place, float before, float after) const {
        return {place > 0 ? before : after, place < basin.size(axis) - 1 ? after : before};
    }
    WT_CELL Sides flow_around(Axis axis, Index i, int place) const {
        return inside(axis, place, basin.now.flow[axis][i - basin.stride(axis)], basin.now.flow[axis][i]);
    }
    WT_CELL float lowest_beside(Axis axis, Index i, int place) const {
        const Sides levels =
            inside(axis, place, basin.now.level[i - basin.stride(axis)], basin.now.level[i + basin.stride(axis)]);
        return at_most(levels.before, levels.after);
    }
};

// The x of every float, and then the z.
struct ScatterFloat {
    float* places = nullptr;
    int nx = 0, nz = 0;

    // Roberts's sequence, any beginning of which covers a square evenly.
    WT_CELL void operator()(int number, int axis) const {
        const double turns = 0.5 + number * (axis == X ? 0.7548776662466927 : 0.5698402909980532);
        places[axis * Coast::float_count + number] = static_cast<float>((turns - floor(turns)) * (axis == X ? nx : nz));
    }
};

struct DriftFloat {
    Basin basin;
    Pace pace;
    float* places = nullptr;

    WT_CELL void operator()(int number) const {
        float &x = places[number], &z = places[Coast::float_count + number];
        const bool is_inside = x >= 0 && z >= 0 && x < static_cast<float>(basin.nx) && z < static_cast<float>(basin.nz);
        if (!is_inside || basin.depth(basin.index(static_cast<int>(x), static_cast<int>(z))) <= pace.wet) return;
        const float per_x = pace.per_cell[X] * basin.rows[static_cast<int>(z)].per_width;
        // By the midpoint rule, or it would spiral out of an eddy.
        const Spot first = move_at({x, z}, per_x), second = move_at({x + 0.5F * first.x, z + 0.5F * first.z}, per_x);
        x += second.x;
        z += second.z;
    }

private:
    WT_CELL Spot move_at(Spot p, float per_x) const {
        const auto nx = static_cast<float>(basin.nx), nz = static_cast<float>(basin.nz);
        const auto row = static_cast<int>(p.z);
        return {per_x * sampled(basin, basin.now.flow[X], {p.x - 1, p.z - 0.5F}, {nx - 2, nz - 1}, row),
                pace.per_cell[Z] * sampled(basin, basin.now.flow[Z], {p.x - 0.5F, p.z - 1}, {nx - 1, nz - 2}, row)};
    }
};

}  // namespace wt::flood
