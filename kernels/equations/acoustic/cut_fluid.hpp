// What a cut cell needs beside its Mixture at eighth order, where a wave may be only four cells long.
#pragma once

#include "kernels/mixture.hpp"

namespace wt {

// For Mixture::halves, of a cell that is all body.
template <class Eq>
WT_CELL void weigh_halves(const Pieces& pieces, Mixture& mix) {
    for (int i = 0; i < 4; ++i) {
        const auto axis = static_cast<Axis>(i / 2);
        FluidLaminate half(pieces.normal());
        for (const Piece& piece : pieces) {
            const float share = 2 * (piece.cover & Cover::half(axis, i % 2)).share() * piece.opacity;
            half.add(mixture_of<Eq>(piece.material).stiff, share);
        }
        mix.halves[axis][i % 2] = half.result().density[axis] / mix.stiff.density[axis];
    }
}

// Anisotropy acts on motion along x. In level layers the lightest moves most, and in upright ones the softest gives
// most. A plain mean would move the boundary by a part of a cell.
template <class Eq>
WT_CELL float weighted_anisotropy(const Pieces& pieces, const Stiff& mean, int property) {
    const float upright = pieces.normal().x * pieces.normal().x, first = pieces.begin()->material[property];
    float sum = 0, total = 0;
    for (const Piece& piece : pieces) {
        const Stiff own = mixture_of<Eq>(piece.material).stiff;
        const float weight =
            piece.share() * blend(mean.density[X] / own.density[X], mean.modulus[X] / own.modulus[X], upright);
        sum += weight * (piece.material[property] - first);
        total += weight;
    }
    return first + sum / total;
}

template <class Eq>
WT_CELL void refine_fluid(const Pieces& pieces, CutCell& cell) {
    for (const Piece& piece : pieces) {
        if (piece.material[Eq::density] < Eq::heaviest_gas) return;
    }
    weigh_halves<Eq>(pieces, cell.mixture);
    for (const int property : {Eq::epsilon, Eq::delta})
        cell.material[property] = weighted_anisotropy<Eq>(pieces, cell.mixture.stiff, property);
}

}  // namespace wt
