// A fluid slides along a solid, but a cell that holds both has one velocity, the solid's. Left at that, the fluid in it
// would stand still, and would push the solid along its surface. This mends both.
#pragma once

#include "kernels/equations/elastic/surface_weights.hpp"
#include "kernels/soft_matter.hpp"

namespace wt {

template <class Medium>
WT_CELL bool is_all_body(const Medium& here) {
    return here.sketch().body == Sketch::all;
}

// How far all this applies, from 0 to 1. A solid that is soft in shear gives way, and its fluid does not stand still.
WT_CELL float firmness(float rigidity, const Soft& fluid) {
    return fluid.share > 0 ? within((rigidity * fluid.compliance / fluid.share - 0.4F) / 0.7F, 0.0F, 1.0F) : 0;
}

WT_CELL float firmness(const Mixture& mix) { return firmness(mix.stiff.rigidity, mix.soft); }

// The share of a cell that is fluid and stands still beside a solid of this rigidity.
WT_CELL float still_share(float rigidity, const Soft& fluid) { return fluid.share * firmness(rigidity, fluid); }

// A face in open fluid also passes the flow of the closed faces in line with it. Its velocity stands for so many times
// that of the fluid, and it is that much lighter.
template <class Eq, class Medium>
WT_APART float widening(const Medium& here, Axis axis) {
    constexpr int farthest = 3;  // any lighter a face would shorten the step
    const auto is_open = [&](const Medium& cell) {
        return !is_all_body(cell) && is_soft<Eq>(cell) && is_soft<Eq>(cell.moved(axis, 1));
    };
    if (!is_open(here)) return 1;
    float width = 1;
    for (int side = -1; side <= 1; side += 2) {
        float closed = 0;
        for (int k = 1; k <= farthest; ++k) {
            const Medium cell = here.moved(other_than(axis), side * k);
            if (is_open(cell)) {
                closed /= 2;  // with the fluid on the other side of a foil
                break;
            }
            const Mixture a = Eq::contents(cell), b = Eq::contents(cell.moved(axis, 1));
            const float rigidity = greater(a.stiff.rigidity, b.stiff.rigidity);
            const float still = still_share(rigidity, a.soft) + still_share(rigidity, b.soft);
            if (still == 0) break;
            closed += still / 2;
        }
        width += closed;
    }
    return width;
}

// How much the steps of a slanted surface add to the push. The amount was fitted to turned plates in water.
template <class Eq, class Medium>
WT_CELL float push_of_steps(const Medium& here, float rigidity) {
    float fluid = 0;
    Spot rise;
    for (int i = 0; i < 9; ++i) {
        const int dx = i % 3 - 1, dz = i / 3 - 1;
        const Medium cell = here.moved(X, dx).moved(Z, dz);
        const Sketch sketch = cell.sketch();
        if (sketch.body == Sketch::all || sketch.matter == Sketch::none) continue;
        const float share = still_share(rigidity, Eq::contents(cell).soft);
        fluid += share / 9;
        rise = {rise.x + share * static_cast<float>(dx * (2 - dz * dz)),
                rise.z + share * static_cast<float>(dz * (2 - dx * dx))};
    }
    const float square = rise.x * rise.x + rise.z * rise.z;
    return square > 0 ? lesser(2 * fluid, 0.6F) * 2 * fabsf(rise.x * rise.z) / square : 0;
}

// The pressure on a surface becomes a stress along it, by this ratio.
WT_CELL float side_ratio(const Stiff& c) { return c.coupling / sqrtf(c.modulus[X] * c.modulus[Z]); }

// The solid of a cell, with as much less of that ratio as cancels the push. Along a free surface it is as stiff as
// before.
template <class Eq, class Medium>
WT_APART Stiff wetted(const Medium& here, const Mixture& own) {
    const Stiff& c = own.stiff;
    const float steps = push_of_steps<Eq>(here, c.rigidity), still = still_share(c.rigidity, own.soft);
    // A solid with next to no rigidity, as where a soft edge meets a fluid, has a ratio of 1 to within rounding.
    if (steps + still == 0 || side_ratio(c) > 0.9999F) return c;
    const float before = side_ratio(c), after = before * (1 - still) - steps * within(2 * (1 - before), 0.0F, 1.0F);
    const float ratio = greater(after, lesser(before, -0.2F)), scale = (1 - before * before) / (1 - ratio * ratio);
    const std::array modulus{scale * c.modulus[X], scale * c.modulus[Z]};
    return {c.density, modulus, ratio * sqrtf(modulus[X] * modulus[Z]), c.rigidity * (1 + before) / (1 + ratio)};
}

}  // namespace wt
