// What the tilted forms of all equations share.
//
// A tilted axis of symmetry ties the normal strains, at the centres of the cells, to the shear strain at their corners.
// Each is interpolated to the other's place with the same weights, so the one sum is the transpose of the other, and
// energy is conserved however the tilt varies. Only the anisotropic part of the stiffness passes through those sums.
// They reach diagonally and work on derivatives, so a step has further phases. `strain` finds the derivatives, `turn`
// takes stresses from the rock's axes to the grid's, and `spread` takes them from centres to corners.
#pragma once

#include <numbers>

#include "kernels/cell.hpp"

namespace wt {

constexpr float radians_per_degree = std::numbers::pi_v<float> / 180;

// Isotropic rock has no axis to tilt.
template <class Eq, class Medium>
WT_CELL bool is_tilted(const Medium& here) {
    return here(Eq::tilt) != 0 && (here(Eq::epsilon) != 0 || here(Eq::delta) != 0);
}

// From the 2 by 2 or the 4 by 4 values around a centre (node) or around the corner after it (face).
template <int points, class Site>
WT_CELL float interpolated(Site at, int field, Stagger to) {
    static_assert(points == 2 || points == 4);
    const int ahead = to == Stagger::face ? 1 : 0;
    // Of the four values that lie so many places further out than the nearest ones.
    const auto ring = [&](int x, int z) {
        return (at.nearby(field, ahead - 1 - x, ahead - 1 - z) + at.nearby(field, ahead + x, ahead - 1 - z)) +
               (at.nearby(field, ahead - 1 - x, ahead + z) + at.nearby(field, ahead + x, ahead + z));
    };
    if constexpr (points == 2) return 0.25F * ring(0, 0);
    return mad_at<Site>(81.0F, ring(0, 0), mad_at<Site>(-9.0F, ring(1, 0) + ring(0, 1), ring(1, 1))) * (1.0F / 256);
}

}  // namespace wt
