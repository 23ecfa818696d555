// Plane-strain elastic waves by the finite integration technique (EFIT), second order:
//     rho (v_t + K v) = div sigma        sigma = C strain + eta (strain rate)
// Normal stresses sit at the centre of a cell, vx on its right face, vz on its lower one, and sxz at the corner
// between. Velocities live at whole steps, so that a receiver reads them at the time of its row.
//
// The coefficients make every boundary. A face moves the half cells on either side of it, and a corner carries shear
// only if all four cells around it do, so empty space and fluids need no further code.
#pragma once

#include "kernels/pml.hpp"
#include "kernels/solver.hpp"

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

// Without viscosity or damping there are half as many numbers to a cell, so that form is compiled as well.
template <bool lossy>
struct ElasticForm {
    // The last three are the viscous parts of the stresses.
    enum Field : int { vx, vz, sxx, szz, sxz, drag_xx, drag_zz, drag_xz };
    enum Coefficient : int { buoyancy_x, buoyancy_z, c11, c13, c33, c55, eta11, eta13, eta55, loss };
    static constexpr int field_count = (lossy ? drag_xz : sxz) + 1, coefficient_count = (lossy ? loss : c55) + 1;
    static constexpr int components = 2, memory_count = 8, reach = 1;

    static constexpr Phase phase_of(int field) { return field < sxx ? Phase::whole : Phase::half; }
    static constexpr int row_read(int field) {
        return field == vx || field == szz ? 1 : field == vz || field == sxz ? -1 : 0;
    }

    template <class Site>
    WT_CELL static void half(Site at) {
        const float exx = back(at, vx, X, 0), ezz = back(at, vz, Z, 0);
        const float exz = ahead(at, vx, Z, 0) + ahead(at, vz, X, 0);
        at[sxx] = mad(at.coefficient(c11), exx, mad(at.coefficient(c13), ezz, at[sxx]));
        at[szz] = mad(at.coefficient(c13), exx, mad(at.coefficient(c33), ezz, at[szz]));
        at[sxz] = mad(at.coefficient(c55), exz, at[sxz]);
        if constexpr (lossy) {
            // One sum for both, so that in a fluid with no shear viscosity they stay equal to the last bit.
            const float bulk = at.coefficient(eta13) * (exx + ezz),
                        shear = at.coefficient(eta11) - at.coefficient(eta13);
            renew(at[sxx], at[drag_xx], mad(shear, exx, bulk));
            renew(at[szz], at[drag_zz], mad(shear, ezz, bulk));
            renew(at[sxz], at[drag_xz], at.coefficient(eta55) * exz);
        }
        at[sxx] = sponged(at, Stagger::node, Stagger::node, at[sxx]);
        at[szz] = sponged(at, Stagger::node, Stagger::node, at[szz]);
        at[sxz] = sponged(at, Stagger::face, Stagger::face, at[sxz]);
    }

    template <class Site>
    WT_CELL static void whole(Site at) {
        push(at, vx, ahead(at, sxx, X, 1) + back(at, sxz, Z, 1));
        push(at, vz, back(at, sxz, X, 1) + ahead(at, szz, Z, 1));
    }

private:
    // Differences that lie half a cell behind a field, and half a cell ahead of it.
    template <class Site>
    WT_CELL static float back(Site at, int field, Axis axis, int memories) {
        return difference(at, Stagger::node, axis, at[field] - at.near(field, axis, -1), memories);
    }
    template <class Site>
    WT_CELL static float ahead(Site at, int field, Axis axis, int memories) {
        return difference(at, Stagger::face, axis, at.near(field, axis, 1) - at[field], memories);
    }

    // In a corner, the memory of one absorber fades in the sponge of the other, as every field does. Strains (set 0)
    // lie at nodes or at faces along both axes, and forces (set 1) at one of each.
    template <class Site>
    WT_CELL static float difference(Site at, Stagger where, Axis axis, float plain, int set) {
        if constexpr (Site::pml == (pml_x | pml_z)) {
            const Stagger across = (where == Stagger::node) == (set == 0) ? Stagger::node : Stagger::face;
            float& memory = at.memory(memory_of(where, axis, set));
            memory = mad(-at.profile(axis == X ? Z : X, sponge_of(across)), memory, memory);
        }
        return stretched(at, where, axis, plain, set);
    }

    WT_CELL static void renew(float& stress, float& drag, float next) {
        stress += next - drag;
        drag = next;
    }

    template <class Site>
    WT_CELL static void push(Site at, int field, float force) {
        const float free = mad(at.coefficient(buoyancy_x + field), force, at[field]);
        at[field] =
            sponged(at, field == vx ? Stagger::face : Stagger::node, field == vz ? Stagger::face : Stagger::node,
                    lossy ? mad(-at.coefficient(loss), free + at[field], free) : free);
    }
};

struct Elastic : ElasticForm<true> {
    using Lean = ElasticForm<false>;
    using Coefficients = std::array<float, coefficient_count>;
    enum Property : int { vp, vs, density, epsilon, delta, viscosity, shear_viscosity, damping, property_count };
    enum Derived : int { centred_vx, centred_vz, speed, p_wave, s_wave };

    static constexpr Closure closure = Closure::medium;
    static constexpr bool has_sponge = true;
    static constexpr float lightest = 2;  // kg/m³; anything lighter is empty space

    static bool is_lean(const MediumStats& stats) {
        return stats.high[viscosity] == 0 && stats.high[shear_viscosity] == 0 && stats.high[damping] == 0;
    }

    static constexpr unsigned depends_on(int coefficient) {
        if (coefficient == loss) return bit(damping);
        if (coefficient >= eta11) return bit(density) | bit(viscosity) | bit(shear_viscosity);
        return bit(density) | (coefficient >= c11 ? bit(vp) | bit(vs) | bit(epsilon) | bit(delta) : 0);
    }

    template <class Medium>
    WT_CELL static bool is_masked(const Medium& here) {
        return here(density) < lightest;
    }

    // Of the face after a cell: 1 over the mean density. It is 0 where the face cannot move.
    template <class Medium>
    WT_CELL static float buoyancy(const Medium& here, Axis axis) {
        const Medium next = here.moved(axis, 1);
        const float sum = mass(here) + mass(next);
        return sum == 0 || here.beyond() == Edge::rigid || next.beyond() == Edge::rigid ? 0 : 2 / sum;
    }

    template <class Medium>
    WT_CELL static Coefficients coefficients(const Medium& here, Steps steps) {
        const float ratio = steps.time / steps.space, filled = here.beyond() == Edge::rigid ? 0 : mass(here);
        const float modulus = filled * here(vp) * here(vp) * ratio, per_length = filled > 0 ? 1 / steps.space : 0;
        const Stiffness stiffness = stiffness_of(here);
        return {buoyancy(here, X) * ratio,
                buoyancy(here, Z) * ratio,
                modulus * stiffness.c11,
                modulus * stiffness.c13,
                modulus,
                at_corner(here, [](const Medium& cell) { return cell(density) * cell(vs) * cell(vs); }) * ratio,
                (here(viscosity) + 2 * here(shear_viscosity)) * per_length,
                here(viscosity) * per_length,
                at_corner(here, [](const Medium& cell) { return cell(shear_viscosity); }) / steps.space,
                loss_per_step(here(damping), steps.time)};
    }

    template <class Medium>
    WT_CELL static void count(const Medium& here, MediumStats& cell) {
        if (is_masked(here)) return;
        const Stiffness c = stiffness_of(here);
        cell.flagged = c.fault != Stiffness::Fault::none ? 1 : 0;
        cell.slowest = here(vs) > 0 ? here(vs) : here(vp);
        cell.fastest = here(vp) * sqrtf(greater(c.c11, 1.0F));
        // The grid's shortest diagonal wave is the first to grow.
        const float mean = 0.5F * (c.c11 + 1) + c.c55, split = 0.5F * (c.c11 - 1), coupling = c.c13 + c.c55;
        const float elastic = here(vp) * here(vp) * (mean + sqrtf(split * split + coupling * coupling));
        const float viscous = 2 * (here(viscosity) + 2 * here(shear_viscosity)) / (here(density) * here.spacing());
        cell.limiting_speed = viscous + sqrtf(viscous * viscous + elastic);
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
        const float backward = here(epsilon) == here(delta) ? 0 : stiffness_of(here).backward(outward);
        return {backward, most * fastest * fastest / (2 * here(vs))};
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

private:
    template <class Medium>
    WT_CELL static Stiffness stiffness_of(const Medium& here) {
        return {here(vp), here(vs), here(epsilon), here(delta)};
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
