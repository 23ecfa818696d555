// Acoustic waves in a medium with a vertical axis of symmetry (VTI), eighth order in space on a staggered grid:
//     rho u_t = -p_x        p_t + K p = -rho v^2 (a u_x + b w_z) + s
//     rho w_t = -q_z        q_t + K q = -rho v^2 (b u_x +   w_z) + s / b
// with a = 1 + 2 epsilon and b = sqrt(1 + 2 delta). It grows without bound unless a >= b^2.
#pragma once

#include "kernels/pml.hpp"
#include "kernels/solver.hpp"

namespace wt {

struct Acoustic {
    enum Field : int { p, q, u, w, field_count };
    // `disc` is 1 around a source, where delta moves to epsilon so that no slow shear artefact is radiated.
    enum Property : int { vp, density, epsilon, delta, damping, disc, property_count };
    enum Coefficient : int { buoyancy_x, buoyancy_z, modulus, a, b, loss, coefficient_count };
    using Coefficients = std::array<float, coefficient_count>;

    static constexpr int components = 1, memory_count = 4, reach = 4;
    static constexpr Closure closure = Closure::mirror;
    static constexpr Phase phase_of(int field) { return field < u ? Phase::whole : Phase::half; }
    // Each field is differentiated along one axis only.
    static constexpr int field_along(Phase phase, Axis axis) { return (phase == Phase::whole ? p : u) + int{axis}; }
    static constexpr unsigned depends_on(int coefficient) {
        switch (coefficient) {
            case modulus: return bit(vp) | bit(density);
            case a: return bit(epsilon);
            case b: return bit(epsilon) | bit(delta) | bit(disc);
            case loss: return bit(damping);
            default: return bit(density);
        }
    }

    template <class Site>
    WT_CELL static void half(Site at) {
        half(at, X);
        half(at, Z);
    }

    template <class Site>
    WT_CELL static void half(Site at, Axis axis) {
        const float gradient =
            stretched(at, Stagger::face, axis, derivative(at, field_along(Phase::whole, axis), axis, 1));
        float& velocity = at[field_along(Phase::half, axis)];
        velocity = mad(-at.coefficient(buoyancy_x + int{axis}), gradient, velocity);
    }

    template <class Site>
    WT_CELL static void whole(Site at) {
        const float ux = stretched(at, Stagger::node, X, derivative(at, u, X, 0));
        const float wz = stretched(at, Stagger::node, Z, derivative(at, w, Z, 0));
        const float stiffness = -at.coefficient(modulus), coupling = at.coefficient(b);
        at[p] = damped(at[p], stiffness * mad(at.coefficient(a), ux, coupling * wz), at.coefficient(loss));
        at[q] = damped(at[q], stiffness * mad(coupling, ux, wz), at.coefficient(loss));
    }

    template <class Medium>
    WT_CELL static bool is_masked(const Medium& /*here*/) {
        return false;
    }

    // b, with delta limited to epsilon.
    WT_CELL static float coupling_of(float epsilon_here, float delta_here, float disc_here) {
        const float root = sqrtf(1 + 2 * blend(lesser(delta_here, epsilon_here), epsilon_here, disc_here));
        // Rounded up past sqrt(a) by one bit, an elliptical medium would overflow within 300,000 steps.
        return fmaf(root, root, -(1 + 2 * epsilon_here)) > 0 ? root * (1 - 0x1p-23F) : root;
    }

    template <class Medium>
    WT_CELL static Coefficients coefficients(const Medium& here, Steps steps) {
        const float ratio = steps.time / steps.space;
        return {buoyancy(here, X, 0) * ratio,
                buoyancy(here, Z, 0) * ratio,
                here(density) * here(vp) * here(vp) * ratio,
                1 + 2 * here(epsilon),
                coupling_of(here(epsilon), here(delta), here(disc)),
                loss_per_step(here(damping), steps.time)};
    }

    template <class Medium>
    WT_CELL static void count(const Medium& here, MediumStats& cell) {
        const float across = 1 + 2 * here(epsilon), sideways = here(vp) * sqrtf(across);
        cell.slowest = lesser(here(vp), sideways);
        cell.fastest = greater(here(vp), sideways);
        cell.flagged = here(delta) > here(epsilon) + 1e-6F ? 1 : 0;

        // The larger eigenvalue of the stiffness, weighted by the buoyancy that the stencil reaches along each axis.
        const float light_x = lightness(here, X), light_z = lightness(here, Z);
        const float coupling = coupling_of(here(epsilon), here(delta), here(disc));
        const float sum = across * light_x + light_z, difference = across * light_x - light_z;
        const float eigenvalue =
            0.5F * (sum + sqrtf(difference * difference + 4 * coupling * coupling * light_x * light_z));
        cell.limiting_speed = weight_sum * here(vp) * sqrtf(eigenvalue);
    }

    // Carries a cell over into a new medium. The stress p - b q holds energy in proportion to 1 / (a - b^2): left as it
    // is when that gap closes, it would stay on the screen as a frozen copy of the wave.
    template <class Site, class Medium>
    WT_CELL static void carry(Site at, const Medium& /*here*/, const Coefficients& next, float /*step_ratio*/) {
        const float old_a = at.coefficient(a), old_b = at.coefficient(b);
        if (old_a == next[a] && old_b == next[b]) return;
        const float old_gap = old_a - old_b * old_b, gap = greater(next[a] - next[b] * next[b], 0.0F);
        const float kept = gap >= old_gap ? 1 : sqrtf(gap / old_gap);
        at[p] = next[b] * at[q] + kept * (at[p] - old_b * at[q]);
    }

    WT_CELL static float half_scale(float /*step_ratio*/) { return 1; }

private:
    static constexpr float weight(int k) {
        return k == 0 ? 1225.0F / 1024 : k == 1 ? -245.0F / 3072 : k == 2 ? 49.0F / 5120 : -5.0F / 7168;
    }
    static constexpr float weight_sum = 1225.0F / 1024 + 245.0F / 3072 + 49.0F / 5120 + 5.0F / 7168;

    // Between the cells `ahead - 1` and `ahead`.
    template <class Site>
    WT_CELL static float derivative(Site at, int field, Axis axis, int ahead) {
        const auto span = [&](int k) { return at.near(field, axis, ahead + k) - at.near(field, axis, ahead - 1 - k); };
        return mad(weight(0), span(0), mad(weight(1), span(1), mad(weight(2), span(2), weight(3) * span(3))));
    }

    template <class Medium>
    WT_CELL static float buoyancy(const Medium& here, Axis axis, int offset) {
        return 2 / (here.moved(axis, offset)(density) + here.moved(axis, offset + 1)(density));
    }

    // Density times the mean buoyancy under the stencil: 1 in a uniform medium, far more in water beside air.
    template <class Medium>
    WT_CELL static float lightness(const Medium& here, Axis axis) {
        if (!here.varies(density)) return 1;
        float sum = 0;
        for (int k = 0; k < reach; ++k)
            sum += fabsf(weight(k)) * (buoyancy(here, axis, k) + buoyancy(here, axis, -1 - k));
        return here(density) * sum / (2 * weight_sum);
    }
};

}  // namespace wt
