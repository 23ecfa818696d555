// The stiffness and mass at each point of the elastic grid, where solids, fluids and empty space share its cells.
#pragma once

#include "kernels/equations/elastic/wet_surface.hpp"
#include "kernels/sharpening.hpp"

namespace wt {

template <class Eq>
class CutSolid {
public:
    struct Centre {
        std::array<float, 2> modulus{}, mass{}, fluid_mass{};  // by axis
        float coupling = 0;
        float solid = 0, fluid = 0;  // the least weight that each has here
    };

    struct Corner {
        float rigidity = 0;
        float weight = 0, density = 0;  // of the solid around it
        float claim = 0;                // the share of their mass that it gives to the faces beside it
        bool is_whole = false;
        float filled = 0;  // 1 if the four cells around it are full of matter, and otherwise 0
    };

    template <class Medium>
    WT_CELL static Centre centre(const Medium& here) {
        const Mixture own = Eq::contents(here);
        if (own.matter.is_empty()) return {};
        if (!here.is_plain()) return sharpened(cut_centre(here), here);
        if (own.body.is_empty())
            return sharpened(weighted(own.stiff, {}, {own.soft.mass, 1 / own.soft.compliance}, 1), here);
        return sharpened(weighted(own.stiff, {{1, 1}}, {}, 0), here);
    }

    template <class Medium>
    WT_CELL static Corner corner(const Medium& here) {
        if (!here.is_plain()) return cut_corner(here);
        const Mixture own = Eq::contents(here);
        if (own.body.is_empty()) return {.filled = own.matter.share()};
        float compliance = 0;
        for (int i = 0; i < 4; ++i) {
            const Medium cell = here.moved(X, i % 2).moved(Z, i / 2);
            compliance += Sharp::of_shear_compliance(cell) / Eq::contents(cell).stiff.rigidity;
        }
        return {.rigidity = 4 / compliance, .filled = 1};
    }

    // A face moves half of the cell on either side. The corners at its ends also claim a part of its mass, in step with
    // their part of its stiffness, so that however little solid it holds, it swings no faster than any other.
    template <class Medium>
    WT_CELL static float buoyancy(const Medium& here, Axis axis, const Centre& own, const Corner& after) {
        const Medium next = here.moved(axis, 1);
        if (here.beyond() == Edge::rigid || next.beyond() == Edge::rigid) return 0;
        const Centre other = centre(next);
        const float solid = 0.5F * (own.mass[axis] + other.mass[axis]);
        float mass = solid + 0.5F * (own.fluid_mass[axis] + other.fluid_mass[axis]);
        if (!here.is_plain()) {
            const auto density_of = [axis](const Medium& cell) {
                return Eq::contents(cell).stiff.density[X] * Sharp::of_mass(cell, axis);
            };
            const float density = 0.5F * (density_of(here) + density_of(next));
            const auto claimed = [&](const Corner& end) {
                return 0.5F * end.claim * ((end.is_whole ? density : end.density) * end.weight - solid);
            };
            mass += claimed(after) + claimed(cut_corner(here.moved(other_than(axis), -1)));
            if (own.fluid > 0) mass /= widening<Eq>(here, axis);
        }
        return mass > 0 ? 1 / mass : 0;
    }

private:
    using Sharp = Sharpening<Eq>;

    WT_CELL static Centre weighted(const Stiff& c, const CentreWeights& w, const SoftCell& soft, float fluid) {
        const float x = w.by_strain[X] + w.extra, z = w.by_strain[Z] + w.extra;
        return {{x * c.modulus[X] + soft.modulus, z * c.modulus[Z] + soft.modulus},
                {w.by_strain[X] * c.density[X], w.by_strain[Z] * c.density[Z]},
                {soft.mass, soft.mass},
                (x == z ? x : sqrtf(x * z)) * c.coupling + soft.modulus,
                lesser(w.by_strain[X], w.by_strain[Z]),
                fluid};
    }

    template <class Medium>
    WT_CELL static Centre sharpened(Centre centre, const Medium& here) {
        if (!here.sketch().is_blurred) return centre;
        const float compliance = Sharp::of_compliance(here);
        centre.coupling /= compliance;
        for (int axis = 0; axis < 2; ++axis) {
            const float mass = Sharp::of_mass(here, static_cast<Axis>(axis));
            centre.modulus[axis] /= compliance, centre.mass[axis] *= mass, centre.fluid_mass[axis] *= mass;
        }
        return centre;
    }

    template <class Medium>
    WT_APART static bool is_cracked(const Medium& here) {
        return gap_at(covers_around<Eq>(here, &Mixture::matter)).clear < 0.5F;
    }

    template <class Medium>
    WT_APART static Centre cut_centre(const Medium& here) {
        const Mixture own = Eq::contents(here);
        if (own.matter.is_empty() || here.beyond() == Edge::rigid || is_cracked(here)) return {};
        SoftCell soft = soft_cell<Eq>(here);
        const auto matter = covers_around<Eq>(here, &Mixture::matter);
        const auto kept = [](const Gap& gap) { return gap.clear < 0.5F ? 0.0F : 1.0F; };
        const float handed = handed_over(matter, X, kept) + handed_over(matter, Z, kept);
        if (!soft.has_body || own.body.is_empty()) {
            const float growth = 1 + handed / own.matter.share();
            soft.mass *= growth, soft.modulus *= growth;
            return weighted(own.stiff, {}, soft, own.soft.share);
        }
        const auto cover = covers_around<Eq>(here);
        const Nearby<3> shares([&](int dx, int dz) { return cover(dx, dz).share(); });
        CentreWeights weights = centre_weights(shares.view());
        for (float& weight : weights.by_strain) weight += handed;
        const Stiff solid = wetted<Eq>(here, own);
        Centre centre = weighted(solid, weights, {}, own.soft.share);
        if (own.soft.share == 0) return centre;
        soft.modulus += centre.solid * greater(own.stiff.modulus[Z] - solid.modulus[Z], 0.0F);
        add_across(centre, soft, inward(shares.view()), side_ratio(solid), firmness(own));
        return centre;
    }

    // The fluid of a cell moves with a firm solid only across the surface, and is stiff only that way.
    WT_CELL static void add_across(Centre& centre, const SoftCell& soft, Spot normal, float ratio, float firm) {
        const std::array along{firm * normal.z * normal.z, firm * normal.x * normal.x};
        const std::array strain{blend(1.0F, ratio, along[X]), blend(1.0F, ratio, along[Z])};
        for (int axis = 0; axis < 2; ++axis) {
            centre.modulus[axis] += soft.modulus * strain[axis] * strain[axis];
            centre.fluid_mass[axis] = soft.mass * (1 - along[axis]);
        }
        centre.coupling += soft.modulus * strain[X] * strain[Z];
    }

    template <class Medium>
    WT_APART static Corner cut_corner(const Medium& here) {
        const auto cell = [&](int i) { return here.moved(X, i % 2).moved(Z, i / 2); };
        float share = 0, mass = 0, compliance = 0, ratio = 0, filled = 1, rigid = 0;
        for (int i = 0; i < 4; ++i) {
            const Mixture own = Eq::contents(cell(i));
            const float part = (own.body & Cover::half(X, 1 - i % 2) & Cover::half(Z, 1 - i / 2)).share();
            if (!own.matter.is_whole()) filled = 0;
            if (cell(i).beyond() == Edge::rigid) ++rigid;
            if (part == 0) continue;
            share += part;
            const Stiff solid = wetted<Eq>(cell(i), own);
            mass += part * solid.density[X];
            compliance += part * Sharp::of_shear_compliance(cell(i)) / solid.rigidity;
            ratio = greater(ratio, solid.rigidity / own.stiff.modulus[Z]);
        }
        if (share == 0 || rigid == 4 || slips(here)) return {.filled = filled};
        const auto cover = covers_around<Eq>(here);
        const Nearby<2> shares([&](int dx, int dz) { return corner_share(seen_from(seen_from(cover, X, dx), Z, dz)); });
        const float weight = greater(centred_weight(shares.view()), 0.05F * share);
        // A rigid edge holds the material still half a cell from the last face, not a whole one.
        return {(rigid > 0 ? 2.0F : 1.0F) * weight * share / compliance,
                weight,
                mass / share,
                ratio / lesser(1 + ratio, liveliest_cut),
                share == 1,
                filled};
    }

    // No shear crosses a crack or a film. Nor does a solid drag a face that lies between two cells of fluid.
    template <class Medium>
    WT_CELL static bool slips(const Medium& here) {
        std::array<bool, 4> wet{};
        for (int i = 0; i < 4; ++i) {
            const Medium cell = here.moved(X, i % 2).moved(Z, i / 2);
            if (is_all_body(cell)) continue;
            if (is_cracked(cell) || is_film<Eq>(cell)) return true;
            wet[i] = is_soft<Eq>(cell);
        }
        return (wet[0] || wet[3]) && (wet[1] || wet[2]);
    }
};

}  // namespace wt
