// Staggered differences that reach any number of cells, and that can stop at a surface.
//
// Each is the two-point difference D and a filter F that sharpens it: a polynomial in the second difference. The filter
// works on the points where the flux or the stress lies, through the links between neighbouring ones. A cut link passes
// nothing, which mirrors each side in it. The gradient is F D and the divergence is D F, so one is minus the transpose
// of the other whichever links are cut: energy is conserved, and nothing reaches across a crack or a wall.
#pragma once

#include <array>

#include "kernels/cell.hpp"

namespace wt {

// The weight of the pair of values that lie k + 1/2 cells to either side.
constexpr float stencil_weight(int reach, int k) {
    if (reach <= 2) return reach == 1 ? 1 : k == 0 ? 9.0F / 8 : -1.0F / 24;
    return k == 0 ? 1225.0F / 1024 : k == 1 ? -245.0F / 3072 : k == 2 ? 49.0F / 5120 : -5.0F / 7168;
}

// How much more than D it makes of the grid's shortest wave, which shortens the stable step by as much.
constexpr float stencil_gain(int reach) {
    float sum = 0;
    for (int k = 0; k < reach; ++k) sum += (k % 2 == 0 ? 1.0F : -1.0F) * stencil_weight(reach, k);
    return sum;
}

template <int reach>
class Stencil {
    static_assert(reach == 1 || reach == 2 || reach == 4);

public:
    static constexpr int links = 2 * reach - 1;

    // The cut links around a cell along one axis, as bits. `is_cut(k)` is about the link that lies k cells on from the
    // middle one, which joins the two points that the cell's divergence lies between.
    template <class IsCut>
    WT_CELL static int cuts(IsCut is_cut) {
        int bits = 0;
        for (int k = 0; k < links; ++k) bits |= is_cut(k + 1 - reach) ? 1 << k : 0;
        return bits;
    }

    // Both lie between the cells `ahead - 1` and `ahead`, and ignore the bits of `cuts` past their own.
    template <class Site>
    WT_CELL static float gradient(Site at, int field, Axis axis, int ahead, int cuts) {
        const Values<2 * reach> values = around(at, field, axis, ahead);
        if constexpr (reach > 1 && Site::may_be_cut) {
            const float stopped = sharpened<Site, 1>(differences(values), cuts >> ahead)[0];
            return (cuts & all_links) != 0 ? stopped : plain<Site>(values);
        }
        return plain<Site>(values);
    }

    template <class Site>
    WT_CELL static float divergence(Site at, int field, Axis axis, int ahead, int cuts) {
        const Values<2 * reach> values = around(at, field, axis, ahead);
        if constexpr (reach > 1 && Site::may_be_cut) {
            const float stopped = differences(sharpened<Site, 1>(values, cuts))[0];
            return (cuts & all_links) != 0 ? stopped : plain<Site>(values);
        }
        return plain<Site>(values);
    }

private:
    template <std::size_t count>
    using Values = std::array<float, count>;
    static constexpr int all_links = (1 << links) - 1;

    template <class Site>
    WT_CELL static Values<2 * reach> around(Site at, int field, Axis axis, int ahead) {
        Values<2 * reach> values{};
        WT_UNROLL
        for (int k = 0; k < 2 * reach; ++k) values[k] = at.near(field, axis, ahead - reach + k);
        return values;
    }

    template <class Site>
    WT_CELL static float plain(const Values<2 * reach>& values) {
        float sum = stencil_weight(reach, reach - 1) * (values[2 * reach - 1] - values[0]);
        WT_UNROLL
        for (int k = reach - 2; k >= 0; --k)
            sum = mad_at<Site>(stencil_weight(reach, k), values[reach + k] - values[reach - 1 - k], sum);
        return sum;
    }

    template <std::size_t count>
    WT_CELL static Values<count - 1> differences(const Values<count>& values) {
        Values<count - 1> steps{};
        WT_UNROLL
        for (std::size_t k = 0; k + 1 < count; ++k) steps[k] = values[k + 1] - values[k];
        return steps;
    }

    // F by Horner's rule, from its term of this power on. Each power loses a value at either end.
    template <class Site, int power, std::size_t count>
    WT_CELL static Values<count - 2 * (reach - power)> sharpened(const Values<count>& values, int cuts) {
        if constexpr (power == reach) {
            return values;
        } else {
            // Each term over the one before, in 1 - d/24 + 3 d^2/640 - 5 d^3/7168.
            constexpr float ratio = -(2.0F * power - 1) * (2 * power - 1) / (8 * power * (2 * power + 1));
            constexpr int lost = reach - power;
            auto steps = differences(sharpened<Site, power + 1>(values, cuts));
            WT_UNROLL
            for (std::size_t k = 0; k < steps.size(); ++k) steps[k] = (cuts & 1 << (k + lost - 1)) != 0 ? 0 : steps[k];
            auto result = differences(steps);
            WT_UNROLL
            for (std::size_t k = 0; k < result.size(); ++k)
                result[k] = mad_at<Site>(ratio, result[k], values[k + lost]);
            return result;
        }
    }
};

}  // namespace wt
