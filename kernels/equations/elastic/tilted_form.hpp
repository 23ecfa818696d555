// One step of the elastic equations in a tilted solid, which adds C15 and C35 (after Igel, Mora & Riollet 1995).
//
// Each is split in two: the root of C55 at the corners, and the rest at the centres. The energy is then a sum of
// squares whatever the corners hold, be it another solid, a fluid or nothing.
#pragma once

#include "kernels/equations/elastic/form.hpp"
#include "kernels/tilt.hpp"

namespace wt {

template <int order>
struct TiltedElastic : ElasticForm<order, true> {
    using Upright = ElasticForm<order, true>;
    // The rates of strain; the shear strain times `root55`; and the normal ones times `skew_x` and `skew_z`, which are
    // kept apart by how far they are interpolated.
    enum TiltField : int { exx = Upright::field_count, ezz, exz, slide, near_squeeze, wide_squeeze };
    // `wide` is 1 where there is room to interpolate at fourth order without crossing a surface.
    enum TiltCoefficient : int { skew_x = Upright::coefficient_count, skew_z, root55, wide };
    static constexpr int field_count = (order > 2 ? wide_squeeze : near_squeeze) + 1, coefficient_count = wide + 1;
    static constexpr unsigned transient = bit(field_count) - bit(exx);
    static constexpr std::array phases{Phase::strain, Phase::half, Phase::whole};

    static constexpr bool prepares_half(Phase phase) { return phase == Phase::strain; }
    static constexpr Phase phase_of(int field) { return field < exx ? Upright::phase_of(field) : Phase::strain; }
    static constexpr Phase phase_of_memory(int memory) {
        return Upright::phase_of_memory(memory) == Phase::half ? Phase::strain : Phase::whole;
    }

    template <Phase phase, class Site>
    WT_CELL static void step(Site at) {
        if constexpr (phase == Phase::strain) keep_strains(at);
        if constexpr (phase == Phase::half) half(at);
        if constexpr (phase == Phase::whole) Upright::whole(at);
    }

    template <class Site>
    WT_CELL static void half(Site at) {
        float shear = interpolated<2>(at, slide, Stagger::node),
              squeeze = interpolated<2>(at, near_squeeze, Stagger::face);
        if constexpr (order > 2) {
            shear = mad_at<Site>(at.coefficient(wide), interpolated<4>(at, slide, Stagger::node) - shear, shear);
            squeeze += interpolated<4>(at, wide_squeeze, Stagger::face);
        }
        at[Upright::sxx] = mad_at<Site>(at.coefficient(skew_x), shear, at[Upright::sxx]);
        at[Upright::szz] = mad_at<Site>(at.coefficient(skew_z), shear, at[Upright::szz]);
        at[Upright::sxz] = mad_at<Site>(at.coefficient(root55), squeeze, at[Upright::sxz]);
        Upright::respond(at, {at[exx], at[ezz], at[exz]});
    }

private:
    template <class Site>
    WT_CELL static void keep_strains(Site at) {
        const auto [xx, zz, xz] = Upright::strains(at);
        at[exx] = xx, at[ezz] = zz, at[exz] = xz;
        at[slide] = at.coefficient(root55) * xz;
        const float squeeze = mad_at<Site>(at.coefficient(skew_x), xx, at.coefficient(skew_z) * zz);
        at[near_squeeze] = (1 - at.coefficient(wide)) * squeeze;
        if constexpr (order > 2) at[wide_squeeze] = at.coefficient(wide) * squeeze;
    }
};

}  // namespace wt
