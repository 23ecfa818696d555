// The closure of the fourth-order scheme at the surface of a solid.
//
// The scheme makes a sum of energies over its points stationary, and each point is weighted by the solid's share of it.
// Plain shares sum a smooth energy with an error of the second order, which slows or hurries surface waves by half a
// percent at 15 cells a wavelength. So, as in Gregory's rule, some weight is moved between neighbours; their total
// stays. The amounts were fitted to the exact speeds of Rayleigh and Lamb waves, over the angle and offset of the
// surface, and leave under 0.06 % at 20 cells a wavelength.
#pragma once

#include "kernels/cut_cells.hpp"

#include <array>

namespace wt {

// The shares that the weights read, looked up once: those within `reach` steps along an axis, and the four diagonal
// ones.
template <int reach>
class Nearby {
public:
    template <class ShareAt>
    WT_CELL explicit Nearby(const ShareAt& share) {
        for (int dz = -reach; dz <= reach; ++dz) {
            const int widest = dz == 0 ? reach : dz * dz == 1 ? 1 : 0;
            for (int dx = -widest; dx <= widest; ++dx) shares_[dz + reach][dx + reach] = share(dx, dz);
        }
    }

    WT_CELL auto view() const {
        return [this](int dx, int dz) { return shares_[dz + reach][dx + reach]; };
    }

private:
    std::array<std::array<float, 2 * reach + 1>, 2 * reach + 1> shares_{};
};

// Which way the solid lies from a point, as a unit vector; zero if there is no telling.
template <class ShareAt>
WT_CELL Spot inward(const ShareAt& share) {
    const float x = share(1, 0) - share(-1, 0), z = share(0, 1) - share(0, -1), length = sqrtf(x * x + z * z);
    return length > 0 ? Spot{x / length, z / length} : Spot{};
}

// The square of the sine of twice the surface's angle to the grid.
WT_CELL float slant_of(Spot normal) { return 4 * normal.x * normal.x * normal.z * normal.z; }

// What a point gains from its two neighbours along an axis, if each gives `given(share, side)` to the one on that side.
template <class ShareAt, class Given>
WT_CELL float net_gain(const ShareAt& share, Axis axis, Given given) {
    float sum = 0;
    for (int side = -1; side <= 1; side += 2) sum += given(seen_from(share, axis, side), -side) - given(share, side);
    return sum;
}

// The solid in a cut square lies off its centre, so the point further in takes part of its weight.
template <class ShareAt>
WT_CELL float centred_weight(const ShareAt& share) {
    float weight = share(0, 0);
    for (int i = 0; i < 2; ++i) {
        weight += net_gain(share, static_cast<Axis>(i), [&](const auto& from, int side) {
            const float own = from(0, 0);
            if (own == 0 || own == 1) return 0.0F;
            const Spot way = inward(from);
            return 0.625F * own * (1 - own) * greater(static_cast<float>(side) * (i == X ? way.x : way.z), 0.0F);
        });
    }
    return weight;
}

// The stencil's own filter corrects the sum along the axis of a strain. This does so across it.
template <class ShareAt>
WT_CELL float gain_across(const ShareAt& share, Axis axis) {
    return net_gain(share, axis, [&](const auto& from, int side) {
        const auto at = [&](int cells) { return along(from, axis, side * cells); };
        const auto drop_after = [&](int cells) { return greater(at(cells) - at(cells + 1), 0.0F); };
        return at(0) * (0.106F * drop_after(1) - 0.0754F * at(1) * drop_after(2));
    });
}

struct CentreWeights {
    std::array<float, 2> by_strain{};
    float extra = 0;  // stiffness without mass, since the steps of a slanted surface give a little
};

template <class ShareAt>
WT_CELL CentreWeights centre_weights(const ShareAt& share) {
    const float own = share(0, 0);
    if (own == 0) return {};
    const float centred = centred_weight(share);
    const auto of = [&](Axis across) { return greater(centred + gain_across(share, across), 0.05F * own); };
    const std::array weights{of(Z), of(X)};
    const float extra = 0.24F * own * (1 - own) * slant_of(inward(share));
    return {weights, lesser(extra, (liveliest_cut - 1) * lesser(weights[X], weights[Z]))};
}

}  // namespace wt
