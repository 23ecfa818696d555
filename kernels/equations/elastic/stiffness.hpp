// The stiffness of a solid, from its speeds.
#pragma once

#include "kernels/tilt.hpp"

namespace wt {

// The same as a Stiffness, in the axes of the grid.
struct GridStiffness {
    float c11, c13, c33, c55, c15 = 0, c35 = 0;
};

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

    // With its axis tilted by so many degrees.
    WT_APART GridStiffness turned(float tilt) const {
        const float cosine = cosf(2 * tilt * radians_per_degree), sine = sinf(2 * tilt * radians_per_degree);
        const float normal = deviatoric() * cosine * cosine + c55 * sine * sine,
                    mixed = (c55 - deviatoric()) * sine * cosine;
        return {bulk() + 2 * lopsided() * cosine + normal,
                bulk() - normal,
                bulk() - 2 * lopsided() * cosine + normal,
                deviatoric() + c55 - normal,
                mixed - lopsided() * sine,
                -mixed - lopsided() * sine};
    }

    // The P modulus of an isotropic solid that is at least as stiff against every strain, and so at every tilt.
    WT_CELL float bounding_modulus() const {
        return bulk() + fabsf(lopsided()) + greater(deviatoric() + fabsf(lopsided()), c55);
    }

    // The most that a wave runs backward along an axis of the grid. With no tilt only qS does, in just those media that
    // break the condition of Becache, Fauqueux & Joly (2003).
    WT_APART float backward(Axis axis, float tilt) const {
        constexpr int directions = 32;
        const float along = axis == X ? c11 : 1, across = axis == X ? 1 : c11, coupling = (c13 + c55) * (c13 + c55);
        const float cosine = cosf(tilt * radians_per_degree), sine = sinf(tilt * radians_per_degree);
        float most = 0;
        for (int i = 0; i < (tilt == 0 ? 1 : 2) * directions; ++i) {
            // The squares of the direction's components in the solid's own axes, crowded toward those.
            const float t = (static_cast<float>(i % directions) + 0.5F) / directions, a = t * t * (3 - 2 * t),
                        b = 1 - a;
            const float split = (along - c55) * a - (across - c55) * b, sign = i < directions ? 1 : -1;  // qS, then qP
            const float root = sign * greater(sqrtf(split * split + 4 * coupling * a * b), 1e-6F);
            const float square = greater((along + c55) * a + (across + c55) * b - root, 1e-6F);
            // Along each of those axes.
            const float first = a * ((split * (along - c55) + 2 * coupling * b) / root - along - c55) / square,
                        second = -1 - first;
            const float cross = fabsf(sine * cosine * (first * b + second * a)) / sqrtf(a * b);
            most = greater(most, first * cosine * cosine + second * sine * sine + cross);
        }
        return most;
    }

private:
    // Against a change of area; against a change of shape along the axes; and between the two.
    WT_CELL float bulk() const { return 0.25F * (c11 + 1 + 2 * c13); }
    WT_CELL float deviatoric() const { return 0.25F * (c11 + 1 - 2 * c13); }
    WT_CELL float lopsided() const { return 0.25F * (c11 - 1); }
};

}  // namespace wt
