// The stiffness of a solid, from its speeds.
#pragma once

#include "kernels/cell.hpp"

namespace wt {

// Stiffness over C33, for a vertical axis of symmetry (Thomsen 1986). A fluid is isotropic.
struct Stiffness {
    enum class Fault : int { none, fast_shear, low_delta, not_positive };

    float c11 = 1, c13 = 1, c55 = 0;
    Fault fault = Fault::none;

    WT_CELL Stiffness(float vp, float vs, float epsilon, float delta) {
        if (vs == 0) return;
        c55 = vs * vs / (vp * vp);
        c11 = 1 + 2 * epsilon;
        const float gap = 1 - c55, square = gap * (gap + 2 * delta);
        c13 = (delta == 0 ? gap : sqrtf(greater(square, 0.0F))) - c55;
        if (c13 * c13 > c11) fault = Fault::not_positive;
        if (square < 0) fault = Fault::low_delta;
        if (c55 > 0.75F) fault = Fault::fast_shear;
    }

    // The most that a qS wave runs backward along an axis. It is positive for just those media that break the
    // condition of Becache, Fauqueux & Joly (2003).
    WT_CELL float backward(Axis axis) const {
        constexpr int directions = 32;
        const float along = axis == X ? c11 : 1, across = axis == X ? 1 : c11, coupling = (c13 + c55) * (c13 + c55);
        float most = 0;
        for (int i = 0; i < directions; ++i) {
            // The squares of the direction's components, crowded toward the axes.
            const float t = (static_cast<float>(i) + 0.5F) / directions, a = t * t * (3 - 2 * t), b = 1 - a;
            const float split = (along - c55) * a - (across - c55) * b;
            const float root = greater(sqrtf(split * split + 4 * coupling * a * b), 1e-6F);
            const float square = greater((along + c55) * a + (across + c55) * b - root, 1e-6F);
            most = greater(most, a * ((split * (along - c55) + 2 * coupling * b) / root - along - c55) / square);
        }
        return most;
    }
};

}  // namespace wt
