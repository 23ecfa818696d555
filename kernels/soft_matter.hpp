// Soft matter beside a body, such as water on steel or air over rock. Both move with the one velocity field.
//
// A cell that holds both is as stiff as its body, which keeps that body's true outline. So the give of its soft part is
// handed to the soft cells beside it. A thin film has none of those, and becomes a soft cell itself.
#pragma once

#include "kernels/cut_cells.hpp"
#include "kernels/mixture.hpp"

namespace wt {

template <class Eq, class Medium>
WT_APART bool is_film(const Medium& here) {
    const Mixture own = Eq::contents(here);
    return own.soft.share > 0 && !here.is_plain() && gap_at(covers_around<Eq>(here, &Mixture::body)).clear < 0.5F;
}

// So little of a body would be a weak spring, on which the soft matter would ring.
WT_CELL bool is_sliver(const Mixture& mix) { return mix.body.share() * mix.stiff.density[Z] < 0.4F * mix.soft.mass; }

template <class Eq, class Medium>
WT_CELL bool is_soft(const Medium& here) {
    const Mixture own = Eq::contents(here);
    return own.soft.share > 0 && (is_sliver(own) || is_film<Eq>(here));
}

// The soft part of a cell, with the body's too if it is soft as a whole.
WT_CELL Soft all_as_soft(const Mixture& mix) {
    const float share = mix.body.share();
    if (share == 0) return mix.soft;
    return {mix.soft.share + share, mix.soft.mass + share * mix.stiff.density[Z],
            mix.soft.compliance + share / mix.stiff.modulus[Z]};
}

// What a cell that holds both gives to each soft cell beside it.
template <class Eq, class Medium>
WT_APART float compliance_handed_over(const Medium& here) {
    const Mixture own = Eq::contents(here);
    if (own.soft.share == 0 || is_soft<Eq>(here)) return 0;
    float takers = 0;
    for (int i = 0; i < 4; ++i) takers += is_soft<Eq>(here.moved(static_cast<Axis>(i / 2), 2 * (i % 2) - 1)) ? 1 : 0;
    const Soft whole = all_as_soft(own);
    const float kept = own.body.share() * own.stiff.modulus[Z] + own.soft.share * own.soft.share / own.soft.compliance;
    return greater(whole.compliance - whole.share * whole.share / kept, 0.0F) / greater(takers, 1.0F);
}

// What the soft matter adds to a cell's mass and to its bulk modulus.
struct SoftCell {
    float mass = 0, modulus = 0;
    bool has_body = true;  // false where that counts as soft too
};

template <class Eq, class Medium>
WT_APART SoftCell soft_cell(const Medium& here) {
    const Mixture own = Eq::contents(here);
    if (own.soft.share == 0) return {};
    const bool is_all_soft = is_soft<Eq>(here);
    Soft soft = is_all_soft ? all_as_soft(own) : own.soft;
    for (int i = 0; i < 4 && is_all_soft && !here.is_plain(); ++i)
        soft.compliance += compliance_handed_over<Eq>(here.moved(static_cast<Axis>(i / 2), 2 * (i % 2) - 1));
    return {soft.mass, soft.share * soft.share / soft.compliance, !is_all_soft};
}

}  // namespace wt
