// Plane-strain elastic waves on a staggered grid, second order in time, and fourth or second in space:
//     rho (v_t + K v) = div sigma        sigma = C strain + eta (strain rate)
// Normal stresses sit at the centre of a cell, vx on its right face, vz on its lower one, and sxz at the corner
// between. Velocities live at whole steps, so that a receiver reads them at the time of its row. The coefficients make
// every boundary, so empty space and fluids need no further code in a step.
#pragma once

#include "kernels/equations/elastic/cut_solid.hpp"
#include "kernels/equations/elastic/shared.hpp"

namespace wt {

// Fourth order, in which every surface has its true outline.
struct Elastic : ElasticShared<4> {
    using Laminate = SolidLaminate;

    template <class Medium>
    WT_CELL static Mixture mixture(const Medium& here) {
        if (is_masked(here)) return {};
        const float rho = here(density), modulus = rho * here(vp) * here(vp);
        if (here(vs) == 0) return Mixture::of_soft(rho, modulus);
        const GridStiffness c = grid_stiffness_of(here);
        return Mixture::of({{rho, rho}, {modulus * c.c11, modulus * c.c33}, modulus * c.c13, modulus * c.c55});
    }
    template <class Medium>
    WT_CELL static Mixture contents(const Medium& here) {
        return here.beyond() == Edge::free ? Mixture{} : mixture_at<Elastic>(here);
    }

    template <class Medium>
    WT_CELL static bool is_parted(const Medium& here, Axis axis) {
        const Medium next = here.moved(axis, 1);
        const Mixture a = contents(here), b = contents(next);
        if (a.matter.is_empty() && b.matter.is_empty()) return false;
        const bool are_solid = a.body.is_whole() && b.body.is_whole(),
                   are_fluid = a.body.is_empty() && b.body.is_empty() && a.matter.is_whole() && b.matter.is_whole();
        return here.beyond() != next.beyond() || !(are_solid || are_fluid) || are_far_apart(a.soft.mass, b.soft.mass) ||
               are_far_apart(a.soft.compliance, b.soft.compliance) ||
               are_far_apart(a.stiff.density[X], b.stiff.density[X]) ||
               are_far_apart(a.stiff.rigidity, b.stiff.rigidity) ||
               are_far_apart(a.stiff.modulus[Z], b.stiff.modulus[Z]);
    }

    // How many times its true value a field holds: see widening().
    template <class Medium>
    WT_CELL static float overstatement(int field, const Medium& here) {
        return field <= vz ? widening<Elastic>(here, static_cast<Axis>(field)) : 1;
    }

    // Of the face after a cell: 1 over its mass. It is 0 where the face cannot move.
    template <class Medium>
    WT_CELL static float buoyancy(const Medium& here, Axis axis) {
        return Solid::buoyancy(here, axis, Solid::centre(here), Solid::corner(here));
    }

    template <class Medium>
    WT_CELL static Coefficients coefficients(const Medium& here, Steps steps) {
        const float ratio = steps.time / steps.space;
        const Solid::Centre centre = Solid::centre(here);
        const Solid::Corner corner = Solid::corner(here);
        // Viscosity is that of the material at the centre of the cell.
        const float viscous = (is_masked(here) ? 0 : here(vs) > 0 ? centre.solid : centre.fluid) / steps.space;
        const float shear_drag = at_corner(here, [](const Medium& cell) { return cell(shear_viscosity); });
        const bool is_plain = here.is_plain();
        return {Solid::buoyancy(here, X, centre, corner) * ratio,
                Solid::buoyancy(here, Z, centre, corner) * ratio,
                centre.modulus[X] * ratio,
                centre.coupling * ratio,
                centre.modulus[Z] * ratio,
                corner.rigidity * ratio,
                is_plain ? 0 : static_cast<float>(cuts_around(here)),
                (here(viscosity) + 2 * here(shear_viscosity)) * viscous,
                here(viscosity) * viscous,
                shear_drag * corner.filled / steps.space,
                loss_per_step(here(damping), steps.time)};
    }

    template <class Medium>
    WT_CELL static void count(const Medium& here, MediumStats& cell) {
        count_material(here, cell);
        if (here.cut() != nullptr) count_pieces(*here.cut(), cell);
        if (here(viscosity) + here(shear_viscosity) > 0 && !here.is_plain())
            cell.limiting_speed *= liveliness_near(here);
        // The stencil reaches a little way into material that is up to three times lighter.
        if (here.varies(density)) cell.limiting_speed *= 1.04F;
    }

    // The closure makes the shortest waves along a surface run slightly backward, and longer ones too in a sheet.
    template <class Medium>
    WT_CELL static EdgeSurvey survey(const Medium& here, Axis outward, int ahead, float fastest) {
        EdgeSurvey found = ElasticShared::survey(here, outward, ahead, fastest);
        const Axis along = other_than(outward);
        const Mixture own = contents(here);
        if (own.body.is_empty() || !(is_parted(here, along) || is_parted(here.moved(along, -1), along))) return found;
        const auto ends_within = [&](int side) {
            return !(contents(here.moved(along, side)).body & contents(here.moved(along, 2 * side)).body).is_whole();
        };
        found.widening = 1;
        if (ends_within(-1) && ends_within(1)) found.backward = greater(found.backward, 0.3F);
        return found;
    }

private:
    using Solid = CutSolid<Elastic>;

    // Viscosity limits the step in proportion to the lightness of a widened face, not to its root.
    template <class Medium>
    WT_APART static float liveliness_near(const Medium& here) {
        float most = 0;
        for (int i = 0; i < 9; ++i) {
            const Mixture* cut = here.moved(X, i % 3 - 1).moved(Z, i / 3 - 1).cut();
            if (cut != nullptr) most = greater(most, firmness(*cut));
        }
        return 1 + 1.3F * most;
    }

    WT_CELL static void count_pieces(const Mixture& mix, MediumStats& cell) {
        const Stiff& c = mix.stiff;
        float fastest = mix.soft.speed();
        float swing = 2 * fastest * fastest * (1 + 0.9F * firmness(mix));  // for its widened faces
        if (!mix.body.is_empty()) {
            fastest = greater(fastest, sqrtf(greater(c.modulus[X], c.modulus[Z]) / c.density[X]));
            swing = greater(swing, highest_swing(c.modulus[X], c.coupling, c.modulus[Z], c.rigidity) / c.density[X]);
            if (!(c.coupling * c.coupling <= 1.001F * c.modulus[X] * c.modulus[Z])) cell.flagged = 1;
        }
        cell.fastest = greater(cell.fastest, fastest);
        cell.limiting_speed = greater(cell.limiting_speed, stencil_gain(reach) * sqrtf(swing));
    }

    // Two corners are linked where the six cells around them are all of a kind.
    template <class Medium>
    WT_APART static int cuts_around(const Medium& here) {
        int bits = 0;
        for (int i = 0; i < 2; ++i) {
            const auto axis = static_cast<Axis>(i);
            const auto between_centres = [&](int k) { return here.moved(axis, k).sketch().is_parted(axis); };
            const auto between_corners = [&](int k) {
                const Medium middle = here.moved(axis, k);
                bool is_cut = middle.sketch().is_parted(other_than(axis));
                for (int n = 0; n < 4; ++n)
                    is_cut =
                        is_cut || middle.moved(axis, n % 2 - 1).moved(other_than(axis), n / 2).sketch().is_parted(axis);
                return is_cut;
            };
            bits |= Slope::cuts(between_centres) << first_cut(Stagger::node, axis) |
                    Slope::cuts(between_corners) << first_cut(Stagger::face, axis);
        }
        return bits;
    }
};

// Second order: the elastodynamic finite integration technique (EFIT), in which each cell is of one material. A face
// moves the half cells on either side of it, and a corner carries shear only if all four cells around it do.
struct Elastic2 : ElasticShared<2> {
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
        const GridStiffness stiffness = grid_stiffness_of(here);
        const auto rigidity = [](const Medium& cell) {
            if (!is_tilted<Elastic2>(cell)) return cell(density) * cell(vs) * cell(vs);
            return cell(density) * cell(vp) * cell(vp) * grid_stiffness_of(cell).c55;
        };
        return {buoyancy(here, X) * ratio,
                buoyancy(here, Z) * ratio,
                modulus * stiffness.c11,
                modulus * stiffness.c13,
                modulus * stiffness.c33,
                at_corner(here, rigidity) * ratio,
                (here(viscosity) + 2 * here(shear_viscosity)) * per_length,
                here(viscosity) * per_length,
                at_corner(here, [](const Medium& cell) { return cell(shear_viscosity); }) / steps.space,
                loss_per_step(here(damping), steps.time)};
    }

    template <class Medium>
    WT_CELL static void count(const Medium& here, MediumStats& cell) {
        count_material(here, cell);
    }
};

}  // namespace wt
