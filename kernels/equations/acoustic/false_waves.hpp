// How strongly each step damps the slow shear wave that the acoustic equations carry wherever epsilon and delta differ.
//
// That wave is nearly all vorticity, u_z - sqrt(a) w_x, of which a P wave has almost none, and it is several times
// shorter. So a little viscosity on the vorticity takes it out, and leaves the rock as it was given. The property
// `disc` says how much: 0 is none, 1 is enough for what boundaries shed, and more lies around a source.
//
// A steep boundary also leaves level stripes a few cells apart, which hardly move. They live in the stress p - b q,
// which is smoothed down each column, by a sixth difference that a true wave is too long to feel.
#pragma once

#include "kernels/stencil.hpp"

namespace wt {

// A true wave slips along a boundary, so its vorticity is left alone unless the rock is the same on all four faces.
WT_CELL bool are_even(float a, float b, float c, float d) {
    return greater(greater(a, b), greater(c, d)) < 1.03F * lesser(lesser(a, b), lesser(c, d));
}

// Rock that is nearly elliptical has little to remove. `gap` is a - b^2, or twice the rigidity r.
WT_CELL float false_share(float gap) { return lesser(50 * gap, 1.0F); }

// For a step. Any stronger, and a false wave would be held in the disc, not damped.
WT_CELL float disc_viscosity(float a) { return 0.25F / (1 + a) / 12; }

template <class Eq, class Medium>
WT_CELL float gap_of(const Medium& here) {
    return Eq::stretch_of(here) - Eq::coupling_of(here) * Eq::coupling_of(here);
}

// Both losses act on the fields of half a step before, which is stable only in the room that the step leaves under its
// limit. This is that room, from 0 to 1. `ratio` is the time step over the spacing.
template <class Eq, class Medium>
WT_CELL float room_under_limit(const Medium& here, float ratio) {
    const float a = Eq::stretch_of(here), b = Eq::coupling_of(here);
    const float swing = 0.5F * (a + 1 + sqrtf((a - 1) * (a - 1) + 4 * b * b)) + 2 * Eq::shear_of(here);
    const float courant = stencil_gain(Eq::reach) * here(Eq::vp) * ratio;
    return greater(1 - courant * courant * swing, 0.0F);
}

// The vorticity turns with the rock, and then reaches a cell further each way. All of those must be turned alike.
template <class Eq, class Medium>
WT_CELL bool is_evenly_tilted(const Medium& here) {
    constexpr float most_apart = 3;  // degrees
    if (!here.varies(Eq::tilt) && here(Eq::tilt) == 0) return true;
    for (int i = 0; i < 16; ++i) {
        const Medium cell = here.moved(X, i % 4 - 1).moved(Z, i / 4 - 1);
        if (fabsf(cell(Eq::tilt) - here(Eq::tilt)) > most_apart || (!cell.is_inside() && cell(Eq::tilt) != 0))
            return false;
    }
    return true;
}

// Of the corner after a cell.
template <class Eq, class Medium>
WT_APART float false_wave_viscosity(const Medium& here, float ratio) {
    constexpr float everywhere = 0.025F;  // over the speed and the spacing
    const Medium right = here.moved(X, 1), below = here.moved(Z, 1), opposite = right.moved(Z, 1);
    const float a = Eq::stretch_of(here), share = false_share(gap_of<Eq>(here) + 2 * Eq::shear_of(here));
    if (share <= 0 || !here.is_inside() || !opposite.is_inside()) return 0;
    if (!are_even(a, a, Eq::stretch_of(right), Eq::stretch_of(below)) || !is_evenly_tilted<Eq>(here)) return 0;
    if (here.varies(Eq::density) &&
        !are_even(Eq::face_mass(here, X), Eq::face_mass(below, X), Eq::face_mass(here, Z), Eq::face_mass(right, Z)))
        return 0;
    const float wanted = everywhere * here(Eq::vp) * ratio + (here(Eq::disc) > 1 ? disc_viscosity(a) : 0);
    return lesser(share * wanted, room_under_limit<Eq>(here, ratio) / (4 * (1 + a)));
}

// Of the face below a cell. It takes the third difference of the stress to that of a strain.
template <class Eq, class Medium>
WT_APART float stripe_smoothing(const Medium& here, float ratio) {
    const float b = Eq::coupling_of(here), gap = gap_of<Eq>(here);
    float softest = INFINITY, stiffest = 0;  // against that strain
    for (int k = -1; k <= 2; ++k) {
        const Medium cell = here.moved(Z, k);
        const float own_gap = gap_of<Eq>(cell), shift = Eq::coupling_of(cell) - b;
        if (own_gap <= 1e-3F || !cell.is_inside()) return 0;
        const float stiffness = Eq::modulus_of(cell) * ratio * (own_gap + shift * shift);
        softest = lesser(softest, stiffness);
        stiffest = greater(stiffest, stiffness);
    }
    if (stiffest >= 1.5F * softest) return 0;  // a true wave's strain jumps at a boundary
    const float room = room_under_limit<Eq>(here, ratio) * Eq::stretch_of(here) / (2 * gap);
    return lesser(here(Eq::vp) * ratio, 2 * room / (1 + room)) / (64 * stiffest);
}

}  // namespace wt
