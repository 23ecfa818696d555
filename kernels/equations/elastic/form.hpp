// One step of the elastic equations, at either order.
#pragma once

#include "kernels/concepts.hpp"
#include "kernels/pml.hpp"
#include "kernels/stencil.hpp"

namespace wt {

// Without viscosity or damping there are half as many numbers to a cell, so that form is compiled as well.
template <int order, bool lossy>
struct ElasticForm {
    // The last three are the viscous parts of the stresses.
    enum Field : int { vx, vz, sxx, szz, sxz, drag_xx, drag_zz, drag_xz };
    // Second order has no `cuts`.
    enum Coefficient : int {
        buoyancy_x,
        buoyancy_z,
        c11,
        c13,
        c33,
        c55,
        cuts,
        eta11 = order == 2 ? cuts : cuts + 1,
        eta13,
        eta55,
        loss
    };
    static constexpr int field_count = (lossy ? drag_xz : sxz) + 1, coefficient_count = lossy ? loss + 1 : eta11;
    static constexpr int components = 2, memory_count = 8, reach = order / 2;
    using Slope = Stencil<reach>;

    static constexpr Phase phase_of(int field) { return field < sxx ? Phase::whole : Phase::half; }
    static constexpr Phase phase_of_memory(int memory) { return memory < 4 ? Phase::half : Phase::whole; }
    // Where `cuts` has the links between centres (node) or corners (face) along an axis.
    static constexpr int first_cut(Stagger points, Axis axis) {
        return Slope::links * (2 * static_cast<int>(points) + axis);
    }
    static constexpr RowsRead rows_read(int field) {
        return field == vx || field == szz   ? rows_ahead(reach)
               : field == vz || field == sxz ? rows_behind(reach)
                                             : RowsRead{};
    }

    template <class Site>
    WT_CELL static void half(Site at) {
        respond(at, strains(at));
    }

    template <class Site>
    WT_CELL static void whole(Site at) {
        push(at, vx, force(at, sxx, X, Stagger::face) + force(at, sxz, Z, Stagger::node));
        push(at, vz, force(at, sxz, X, Stagger::node) + force(at, szz, Z, Stagger::face));
    }

protected:
    struct Strains {
        float xx, zz, xz;
    };

    template <class Site>
    WT_CELL static Strains strains(Site at) {
        return {strain(at, vx, X, Stagger::node), strain(at, vz, Z, Stagger::node),
                strain(at, vx, Z, Stagger::face) + strain(at, vz, X, Stagger::face)};
    }

    template <class Site>
    WT_CELL static void respond(Site at, Strains rates) {
        const auto [exx, ezz, exz] = rates;
        at[sxx] = mad_at<Site>(at.coefficient(c11), exx, mad_at<Site>(at.coefficient(c13), ezz, at[sxx]));
        at[szz] = mad_at<Site>(at.coefficient(c13), exx, mad_at<Site>(at.coefficient(c33), ezz, at[szz]));
        at[sxz] = mad_at<Site>(at.coefficient(c55), exz, at[sxz]);
        if constexpr (lossy) {
            // One sum for both, so that in a fluid with no shear viscosity they stay equal to the last bit.
            const float bulk = at.coefficient(eta13) * (exx + ezz),
                        shear = at.coefficient(eta11) - at.coefficient(eta13);
            renew(at[sxx], at[drag_xx], mad_at<Site>(shear, exx, bulk));
            renew(at[szz], at[drag_zz], mad_at<Site>(shear, ezz, bulk));
            renew(at[sxz], at[drag_xz], at.coefficient(eta55) * exz);
        }
        at[sxx] = sponged(at, Stagger::node, Stagger::node, at[sxx]);
        at[szz] = sponged(at, Stagger::node, Stagger::node, at[szz]);
        at[sxz] = sponged(at, Stagger::face, Stagger::face, at[sxz]);
    }

private:
    template <class Site>
    WT_CELL static int cuts_of(Site at, Stagger points, Axis axis) {
        if constexpr (order > 2 && Site::may_be_cut)
            return static_cast<int>(at.coefficient(cuts)) >> first_cut(points, axis);
        return 0;
    }

    // Derivatives of a velocity and of a stress, which lie `where` along their axis.
    template <class Site>
    WT_CELL static float strain(Site at, int field, Axis axis, Stagger where) {
        const int ahead = where == Stagger::face ? 1 : 0;
        return difference(at, where, axis, Slope::gradient(at, field, axis, ahead, cuts_of(at, where, axis)), 0);
    }
    template <class Site>
    WT_CELL static float force(Site at, int field, Axis axis, Stagger where) {
        const int ahead = where == Stagger::face ? 1 : 0;
        const int bits = cuts_of(at, where == Stagger::face ? Stagger::node : Stagger::face, axis);
        return difference(at, where, axis, Slope::divergence(at, field, axis, ahead, bits), 1);
    }

    // In a corner, the memory of one absorber fades in the sponge of the other, as every field does. Strains (set 0)
    // lie at nodes or at faces along both axes, and forces (set 1) at one of each.
    template <class Site>
    WT_CELL static float difference(Site at, Stagger where, Axis axis, float plain, int set) {
        if constexpr (Site::pml == (pml_x | pml_z)) {
            const Stagger across = (where == Stagger::node) == (set == 0) ? Stagger::node : Stagger::face;
            float& memory = at.memory(memory_of(where, axis, set));
            memory = mad_at<Site>(-at.profile(axis == X ? Z : X, sponge_of(across)), memory, memory);
        }
        return stretched(at, where, axis, order > 2 ? shrunk(at, where, axis, plain) : plain, set);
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

}  // namespace wt
