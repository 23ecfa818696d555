// One step of the acoustic equations, for as much anisotropy as the rock has.
#pragma once

#include "kernels/concepts.hpp"
#include "kernels/stencil.hpp"

namespace wt {

// With none, q is p. Only rock whose delta is above its epsilon shears.
enum class Anisotropy : int { none, plain, shearing };

template <Anisotropy anisotropy>
struct AcousticForm {
    static constexpr bool is_isotropic = anisotropy == Anisotropy::none, shears = anisotropy == Anisotropy::shearing;

    // The three before tau remove false waves: see false_waves.hpp.
    enum Field : int { p, q, u, w, torque, stripe_x, stripe_z, tau };
    enum Coefficient : int { buoyancy_x, buoyancy_z, modulus, loss, cuts, a, b, viscosity, smoothing, rigidity };
    static constexpr int field_count = 1 + (is_isotropic ? w : shears ? tau : stripe_z);
    static constexpr int coefficient_count = 1 + (is_isotropic ? cuts : shears ? rigidity : smoothing);
    static constexpr unsigned transient = is_isotropic ? bit(q) : bit(stripe_x) | bit(stripe_z);
    static constexpr int components = 1, tapped = 2, memory_count = shears ? 8 : 4, reach = 4;
    static constexpr Closure closure = Closure::mirror;

    static constexpr Phase phase_of(int field) {
        return field == u || field == w || field == stripe_x || field == stripe_z ? Phase::half : Phase::whole;
    }
    static constexpr Phase phase_of_memory(int memory) {
        return (stagger_of_memory(memory) == Stagger::face) == (memory < 4) ? Phase::half : Phase::whole;
    }
    static constexpr RowsRead rows_read(int field) {
        if (field == w) return rows_behind(reach);
        if (field == downward) return rows_ahead(reach);
        if (is_isotropic) return {};
        if (field == p || field == u) return rows_ahead(field == p || shears ? 2 : 1);
        return rows_behind(field == torque ? 1 : 2);
    }
    static constexpr bool is_read_along(int field, Axis axis) {
        return field == p || field == torque || field == tau || (axis == X ? field == u : field == q || field == w);
    }
    static constexpr Stagger stagger_of(int field) { return field < u ? Stagger::node : Stagger::face; }

    template <class Site>
    WT_CELL static void half(Site at) {
        accelerate(at);
        if constexpr (!is_isotropic) damp_false_waves(at);
    }

    template <class Site>
    WT_CELL static void whole(Site at) {
        const float ux = strain(at, X), wz = strain(at, Z);
        if constexpr (is_isotropic)
            at[p] = damped(at[p], -at.coefficient(modulus) * (ux + wz), at.coefficient(loss));
        else
            compress(at, ux, wz);
        if constexpr (shears) {
            const auto slant = [&](int field, Axis axis) {
                return stretched(at, Stagger::face, axis,
                                 ShearSlope::gradient(at, field, axis, 1, cuts_from(at, first_shear_cut(axis))), 1);
            };
            at[tau] = damped(at[tau], at.coefficient(rigidity) * (slant(u, Z) + slant(w, X)), at.coefficient(loss));
        }
    }

    // The part of the half step that the stresses make.
    template <class Site>
    WT_CELL static void accelerate(Site at) {
        push(at, X, Z);
        push(at, Z, X);
    }

    // Of a P wave, u_z over w_x: close to the root of a, and equal to it in an elliptical medium.
    template <class Site>
    WT_CELL static float slant_of(Site at) {
        const float coupling = at.coefficient(b);
        return mad_at<Site>(0.42F, mad_at<Site>(-coupling, coupling, at.coefficient(a)), coupling);
    }

protected:
    using Slope = Stencil<reach>;
    using ShearSlope = Stencil<2>;  // the rigidity is small, and so is its error
    static constexpr int first_cut(Axis axis) { return Slope::links * axis; }
    static constexpr int first_shear_cut(Axis axis) { return 2 * Slope::links + ShearSlope::links * axis; }

    template <class Site>
    WT_CELL static float strain(Site at, Axis axis) {
        return stretched(at, Stagger::node, axis,
                         Slope::divergence(at, u + int{axis}, axis, 0, cuts_from(at, first_cut(axis))));
    }

    template <class Site>
    WT_CELL static float rise_of(Site at, int pressure, Axis axis) {
        return stretched(at, Stagger::face, axis,
                         Slope::gradient(at, pressure, axis, 1, cuts_from(at, first_cut(axis))));
    }

    template <class Site>
    WT_CELL static void push_against(Site at, Axis axis, float rise) {
        float& velocity = at[u + int{axis}];
        velocity = mad_at<Site>(-at.coefficient(buoyancy_x + int{axis}), rise, velocity);
    }

    // The rest of the half step.
    template <class Site>
    WT_CELL static void damp_false_waves(Site at) {
        at[u] += at[torque] - at.near(torque, Z, -1);
        at[w] = mad_at<Site>(slant_of(at), at.near(torque, X, -1) - at[torque], at[w]);
        const float stripe = mad_at<Site>(-at.coefficient(b), third(at, q, 1), third(at, p, 1));
        at[stripe_x] = at.coefficient(smoothing) * stripe;
        at[stripe_z] = at.coefficient(b) * at[stripe_x];
    }

    // By the rates of strain across the axis of symmetry and along it.
    template <class Site>
    WT_CELL static void compress(Site at, float across, float along) {
        across -= third(at, stripe_x, 0);
        along += third(at, stripe_z, 0);
        const float stiffness = -at.coefficient(modulus), coupling = at.coefficient(b);
        at[p] = damped(at[p], stiffness * mad(at.coefficient(a), across, coupling * along), at.coefficient(loss));
        at[q] = damped(at[q], stiffness * mad(coupling, across, along), at.coefficient(loss));
        at[torque] = at.coefficient(viscosity) * mad(slant_of(at), at[w] - at.near(w, X, 1), at.near(u, Z, 1) - at[u]);
    }

private:
    static constexpr int downward = is_isotropic ? p : q;  // the stress that pushes along z

    template <class Site>
    WT_CELL static int cuts_from(Site at, int first) {
        return Site::may_be_cut ? static_cast<int>(at.coefficient(cuts)) >> first : 0;
    }

    template <class Site>
    WT_CELL static void push(Site at, Axis axis, Axis across) {
        float rise = rise_of(at, axis == X ? p : downward, axis);
        if constexpr (shears)
            rise -= stretched(at, Stagger::node, across,
                              ShearSlope::divergence(at, tau, across, 0, cuts_from(at, first_shear_cut(across))), 1);
        push_against(at, axis, rise);
    }

    // The third difference down a column, between the rows `ahead - 1` and `ahead`.
    template <class Site>
    WT_CELL static float third(Site at, int field, int ahead) {
        const auto row = [&](int k) { return at.near(field, Z, ahead + k); };
        return mad_at<Site>(-3.0F, row(0) - row(-1), row(1) - row(-2));
    }
};

}  // namespace wt
