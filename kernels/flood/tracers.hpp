// What rides on a flood and does nothing to it: foam and floats. And how fast it is, which sets the step.
#pragma once

#include "kernels/flood/basin.hpp"
#include "kernels/painting.hpp"

namespace wt::flood {

// Bilinear, among values that lie at whole places.
WT_CELL float sampled(const Basin& basin, const float* plane, Spot place, Spot last) {
    const float x = bounded(place.x, 0.0F, last.x), z = bounded(place.z, 0.0F, last.z), across = x - floorf(x);
    const float* upper = plane + basin.index(static_cast<int>(x), static_cast<int>(z));
    const float* lower = upper + basin.pitch;
    const float above = mad(across, upper[1] - upper[0], upper[0]), below = mad(across, lower[1] - lower[0], lower[0]);
    return mad(z - floorf(z), below - above, above);
}

// Renews the foam of a cell, and returns the cells that its waves and its current cross in a whole step.
struct SurveyCell {
    Basin basin;
    Pace pace;
    const float* foam = nullptr;
    float* next_foam = nullptr;  // null to leave it alone
    float steps = 0, keep = 0;   // since it was last renewed, and the share that has lasted

    WT_CELL float operator()(int x, int z) const {
        const Index i = basin.index(x, z);
        const float depth = basin.depth(i), speed = root(gravity * depth);
        const float *u = basin.now.flow[X] + i, *v = basin.now.flow[Z] + i;
        const float east = u[x < basin.nx - 1 ? 0 : -1], west = u[x > 0 ? -1 : 0];
        const float south = v[z < basin.nz - 1 ? 0 : -basin.pitch], north = v[z > 0 ? -basin.pitch : 0];
        const float per_x = pace.per_cell[X] * basin.rows[z].per_width, per_z = pace.per_cell[Z];
        if (next_foam != nullptr) {
            const Spot from{static_cast<float>(x) - 0.5F * (east + west) * per_x * steps,
                            static_cast<float>(z) - 0.5F * (south + north) * per_z * steps};
            const float old =
                keep * sampled(basin, foam, from, {static_cast<float>(basin.nx - 1), static_cast<float>(basin.nz - 1)});
            // In a bore the velocity falls within two cells by a fair part of the speed of waves.
            const float squeeze = quotient((west - east) + (north - south), at_least(speed, 1e-9F));
            next_foam[i] = depth > pace.wet ? at_least(old, bounded(6 * (squeeze - 0.08F), 0.0F, 1.0F)) : 0.7F * old;
        }
        // Where the surface falls steeply, as at a broken dam, the current will have grown by the next survey.
        const float* level = basin.now.level + i;
        const float lowest =
            at_most(at_most(level[x > 0 ? -1 : 0], level[x < basin.nx - 1 ? 1 : 0]),
                    at_most(level[z > 0 ? -basin.pitch : 0], level[z < basin.nz - 1 ? basin.pitch : 0]));
        const float soon = speed * (1 + bounded(quotient(2 * (*level - lowest), at_least(depth, no_depth)), 0, 1));
        const float across = (soon + at_least(fabsf(east), fabsf(west))) * per_x,
                    down = (soon + at_least(fabsf(south), fabsf(north))) * per_z;
        return depth > pace.wet ? root(across * across + down * down) : 0;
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
        return {per_x * sampled(basin, basin.now.flow[X], {p.x - 1, p.z - 0.5F}, {nx - 2, nz - 1}),
                pace.per_cell[Z] * sampled(basin, basin.now.flow[Z], {p.x - 0.5F, p.z - 1}, {nx - 1, nz - 2})};
    }
};

}  // namespace wt::flood
