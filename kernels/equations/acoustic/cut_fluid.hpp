// Mixture::fine, for a cut cell of `acoustic`.
#pragma once

#include "kernels/mixture.hpp"

namespace wt {

// They stay even in a cell that holds any gas.
template <class Eq>
WT_CELL void weigh_halves(const Pieces& pieces, Mixture& mix) {
    for (int i = 0; i < 4; ++i) {
        const auto axis = static_cast<Axis>(i / 2);
        FluidLaminate half(pieces.normal());
        for (const Piece& piece : pieces) {
            const float share = 2 * (piece.cover & Cover::half(axis, i % 2)).share() * piece.opacity;
            const Mixture own = mixture_of<Eq>(piece.material);
            if (own.body.is_empty()) return void(mix.fine = {});
            half.add(own.stiff, share);
        }
        mix.fine.halves[axis][i % 2] = half.result().density[axis] / mix.stiff.density[axis];
    }
}

// Anisotropy acts on motion along x. In level layers the lightest moves most, and in upright ones the softest gives
// most. A plain mean would move the boundary by a part of a cell.
template <class Eq>
WT_CELL float weighted_anisotropy(const Pieces& pieces, const Mixture& mix, int property) {
    const float upright = pieces.normal().x * pieces.normal().x, first = pieces.begin()->material[property];
    float sum = 0, total = 0;
    for (const Piece& piece : pieces) {
        const Mixture own = mixture_of<Eq>(piece.material);
        float weight = piece.share();
        if (!mix.body.is_empty()) {
            if (own.body.is_empty()) continue;
            weight *= blend(mix.stiff.density[X] / own.stiff.density[X], mix.stiff.modulus[X] / own.stiff.modulus[X],
                            upright);
        }
        sum += weight * (piece.material[property] - first);
        total += weight;
    }
    return first + sum / total;
}

template <class Eq>
WT_CELL void refine_fluid(const Pieces& pieces, Mixture& mix) {
    weigh_halves<Eq>(pieces, mix);
    mix.fine.epsilon = weighted_anisotropy<Eq>(pieces, mix, Eq::epsilon);
    mix.fine.delta = weighted_anisotropy<Eq>(pieces, mix, Eq::delta);
}

}  // namespace wt
