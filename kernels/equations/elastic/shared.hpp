// What the two orders of the elastic equations have in common: the materials, the edges, edits and pictures.
#pragma once

#include "kernels/equations/elastic/form.hpp"
#include "kernels/equations/elastic/stiffness.hpp"
#include "kernels/equations/elastic/tilted_form.hpp"
#include "kernels/solver.hpp"

namespace wt {

template <int order>
struct ElasticShared : ElasticForm<order, true> {
    using Full = ElasticForm<order, true>;
    using Lean = ElasticForm<order, false>;
    using Tilted = TiltedElastic<order>;
    using Full::buoyancy_x, Full::c11, Full::c13, Full::c33, Full::c55, Full::eta11, Full::eta55, Full::loss;
    using Full::vx, Full::vz, Full::sxx, Full::szz, Full::sxz, Full::drag_xx, Full::drag_zz, Full::drag_xz;
    using Coefficients = std::array<float, Full::coefficient_count>;
    enum Property : int { vp, vs, density, epsilon, delta, viscosity, shear_viscosity, damping, tilt, property_count };
    enum Derived : int { centred_vx, centred_vz, speed, p_wave, s_wave };

    static constexpr Closure closure = Closure::medium;
    static constexpr bool has_sponge = true;
    static constexpr float lightest = 2;  // kg/m³; anything lighter is empty space

    static bool is_lean(const MediumStats& stats) {
        return stats.high[viscosity] == 0 && stats.high[shear_viscosity] == 0 && stats.high[damping] == 0;
    }

    static constexpr unsigned depends_on(int coefficient) {
        if (coefficient == loss) return bit(damping);
        const unsigned solid = bit(density) | bit(vp) | bit(vs) | bit(epsilon) | bit(delta);
        if (coefficient >= eta11) return (order > 2 ? solid : bit(density)) | bit(viscosity) | bit(shear_viscosity);
        return order > 2 || coefficient >= c11 ? solid : bit(density);
    }

    template <class Medium>
    WT_CELL static bool is_masked(const Medium& here) {
        return here(density) < lightest;
    }

    template <class Medium>
    WT_CELL static void count_material(const Medium& here, MediumStats& cell) {
        if (is_masked(here)) return;
        const Stiffness c = stiffness_of(here);
        cell.flagged = c.fault != Stiffness::Fault::none ? 1 : 0;
        cell.slowest = here(vs) > 0 ? here(vs) : here(vp);
        cell.fastest = here(vp) * sqrtf(greater(c.c11, 1.0F));
        const float swing =
            is_tilted<ElasticShared>(here) ? 2 * c.bounding_modulus() : highest_swing(c.c11, c.c13, 1, c.c55);
        const float elastic = here(vp) * here(vp) * swing;
        const float viscous = 2 * stencil_gain(Full::reach) * (here(viscosity) + 2 * here(shear_viscosity)) /
                              (here(density) * here.spacing());
        cell.limiting_speed = stencil_gain(Full::reach) * (viscous + sqrtf(viscous * viscous + elastic));
    }

    // Of a solid.
    template <class Medium>
    WT_CELL static float backward_of(const Medium& here, Axis axis) {
        const bool may_run_backward = here(epsilon) != here(delta) || is_tilted<ElasticShared>(here);
        return may_run_backward ? stiffness_of(here).backward(axis, here(tilt)) : 0;
    }

    // A cell at a surface has only part of its material's stiffness. So the skew is found as a share of the most that
    // leaves the material's energy positive, and the cell is given that share of its own most.
    template <class Medium, class Site>
    WT_CELL static std::array<float, 4> tilt_coefficients(const Medium& here, Site at) {
        const float root = sqrtf(at.coefficient(c55));
        if (!is_tilted<ElasticShared>(here) || here(vs) == 0 || at.coefficient(c11) <= 0) return {0, 0, root, 0};
        const GridStiffness c = grid_stiffness_of(here);
        const auto pivot = [](float xx, float xz, float zz) { return sqrtf(greater(zz - xz * xz / xx, 0.0F)); };
        const float first = c.c15 / sqrtf(c.c11 * c.c55);
        const float second =
            (c.c35 - c.c15 * c.c13 / c.c11) / greater(pivot(c.c11, c.c13, c.c33) * sqrtf(c.c55), 1e-6F);
        // Where two orders of interpolation meet, they may together overshoot a little.
        const bool is_wide = has_room(here);
        const float most = is_wide || order == 2 ? 0.995F : 0.9F;
        const float scale = most / greater(sqrtf(first * first + second * second), most);
        const float xx = at.coefficient(c11), xz = at.coefficient(c13), zz = at.coefficient(c33);
        return {scale * first * sqrtf(xx), scale * (first * xz / sqrtf(xx) + second * pivot(xx, xz, zz)), root,
                is_wide ? 1.0F : 0.0F};
    }

    // Of a cell on an edge, and of any guide that begins with it. `ahead` cells remain along that edge, with this one.
    template <class Medium>
    WT_CELL static EdgeSurvey survey(const Medium& here, Axis outward, int ahead, float fastest) {
        if (is_masked(here)) return {};
        const Axis along = outward == X ? Z : X;
        const float near = contrast(here.moved(along, -1), here);
        float most = 0;
        for (int cells = 1; cells <= ahead && near > most * static_cast<float>(cells); ++cells) {
            const float far = contrast(here.moved(along, cells - 1), here.moved(along, cells));
            most = greater(most, near * far / static_cast<float>(cells));
        }
        if (here(vs) == 0) return {0, most * here(vp)};
        // The absorber is made for the fastest wave, so a slow solid's backward waves gain that much more in it.
        return {backward_of(here, outward), most * fastest * fastest / (2 * here(vs))};
    }

    // Carries a cell over into a new medium. A stress holds energy in proportion to 1 / stiffness, so where the medium
    // softens it is scaled down to hold no more than before: to nothing, for shear in a fluid.
    template <class Site, class Medium>
    WT_CELL static void carry(Site at, const Medium& /*here*/, const Coefficients& next, float step_ratio) {
        // Likewise a velocity where the medium grows heavier, or switching to and fro would pump the wave.
        for (const int axis : {0, 1}) {
            const float before = step_ratio * at.coefficient(buoyancy_x + axis), after = next[buoyancy_x + axis];
            if (after == 0) at[vx + axis] = 0;
            if (after < before) at[vx + axis] *= sqrtf(after / before);
        }
        const auto kept = [&](auto modulus) {
            const float before = step_ratio * modulus([&](int i) { return at.coefficient(i); });
            const float after = greater(modulus([&](int i) { return next[i]; }), 0.0F);
            return after >= before ? 1 : sqrtf(after / before);
        };
        const float bulk = kept([](auto c) { return c(c11) + c(c33) + 2 * c(c13); });
        const float slant = kept([](auto c) { return c(c11) + c(c33) - 2 * c(c13); });
        const float shear = kept([](auto c) { return c(c55); });
        if (bulk < 1 || slant < 1 || next[eta11] != at.coefficient(eta11)) {
            const float xx = at[sxx] - at[drag_xx], zz = at[szz] - at[drag_zz];
            at[sxx] = 0.5F * (bulk * (xx + zz) + slant * (xx - zz));
            at[szz] = 0.5F * (bulk * (xx + zz) - slant * (xx - zz));
            at[drag_xx] = at[drag_zz] = 0;
        }
        if (shear < 1 || next[eta55] != at.coefficient(eta55)) {
            at[sxz] = shear * (at[sxz] - at[drag_xz]);
            at[drag_xz] = 0;
        }
    }

    WT_CELL static float half_scale(float /*step_ratio*/) { return 1; }

    // Pictures, at the centre of a cell. The P and S waves are the divergence and the curl of the velocity, times the
    // speed of each: the acceleration of the material in a plane wave of that kind.
    template <class Site, class Medium>
    WT_CELL static float derived(int which, Site at, const Medium& here) {
        const float left = at.near(vx, X, -1), above = at.near(vz, Z, -1);
        const float x = 0.5F * (at[vx] + left), z = 0.5F * (at[vz] + above);
        const auto curl = [&](int dx, int dz) {
            const Site corner = at.moved(dx, dz);
            return corner.coefficient(c55) > 0 ? corner.near(vx, Z, 1) - corner[vx] - corner.near(vz, X, 1) + corner[vz]
                                               : 0;
        };
        if (at.coefficient(c33) == 0) return 0;
        switch (which) {
            case centred_vx: return x;
            case centred_vz: return z;
            case speed: return sqrtf(x * x + z * z);
            case p_wave: return (at[vx] - left + at[vz] - above) * here(vp) / here.spacing();
            default: return 0.25F * (curl(0, 0) + curl(-1, 0) + curl(0, -1) + curl(-1, -1)) * here(vs) / here.spacing();
        }
    }

protected:
    // The grid's shortest diagonal wave is the first to grow. This is the stiffness that it meets.
    WT_CELL static float highest_swing(float across, float cross, float down, float shear) {
        const float split = 0.5F * (across - down), coupling = cross + shear;
        return 0.5F * (across + down) + shear + sqrtf(split * split + coupling * coupling);
    }

    template <class Medium>
    WT_CELL static Stiffness stiffness_of(const Medium& here) {
        return {here(vp), here(vs), here(epsilon), here(delta)};
    }

    template <class Medium>
    WT_CELL static GridStiffness grid_stiffness_of(const Medium& here) {
        const Stiffness c = stiffness_of(here);
        return is_tilted<ElasticShared>(here) && here(vs) > 0 ? c.turned(here(tilt))
                                                              : GridStiffness{c.c11, c.c13, 1, c.c55};
    }

    // Whether no surface lies among the corners of a fourth-order interpolation.
    template <class Medium>
    WT_CELL static bool has_room([[maybe_unused]] const Medium& here) {
        if constexpr (order > 2) {
            for (int i = here.is_plain() ? 25 : 0; i < 25; ++i) {
                if (here.moved(X, i % 5 - 2).moved(Z, i / 5 - 2).sketch().parted != 0) return false;
            }
        }
        return order > 2;
    }

    template <class Medium>
    WT_CELL static float mass(const Medium& here) {
        return here.beyond() == Edge::free || is_masked(here) ? 0 : here(density);
    }

    // About the most that the boundary between two cells reflects, from 0 to 1.
    template <class Medium>
    WT_CELL static float contrast(const Medium& a, const Medium& b) {
        if (a.beyond() != b.beyond() || is_masked(a) != is_masked(b)) return 1;
        if (is_masked(a)) return 0;
        const auto of = [&](int i) { return a(i) == b(i) ? 0 : fabsf(a(i) - b(i)) / (a(i) + b(i)); };
        return lesser(of(density) + greater(of(vp), of(vs)), 1.0F);
    }

    // The harmonic mean over the four cells at a corner. A rigid edge holds the material still half a cell from the
    // last face, not a whole one, so there it counts twice.
    template <class Medium, class Modulus>
    WT_CELL static float at_corner(const Medium& here, Modulus modulus) {
        float compliance = 0, cells = 4;
        for (int i = 0; i < 4; ++i) {
            const Medium cell = here.moved(X, i % 2).moved(Z, i / 2);
            const float value = modulus(cell);
            if (value == 0 || mass(cell) == 0) return 0;
            compliance += 1 / value;
            if (cell.beyond() == Edge::rigid) cells = 8;
        }
        return cells / compliance;
    }
};

}  // namespace wt
