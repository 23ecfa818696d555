// A cell holds the mean of its square, and a face or a corner the mean of cells. That blurs a boundary, which then
// reflects too little: by a fifth, at twelve cells to the wavelength. A second difference takes the blur off again.
#pragma once

#include "kernels/mixture.hpp"

namespace wt {

// Each is a factor on a value of the cell, and is exactly 1 away from a boundary.
template <class Eq>
class Sharpening {
public:
    // For the mean of two cells, at the face between them along `axis`.
    template <class Medium>
    WT_CELL static float of_mass(const Medium& here, Axis axis) {
        return factor(here, bit(axis), [axis](const Stiff& c) { return c.density[axis]; });
    }

    // For a face that takes only the halves of those cells which lie beside it.
    template <class Medium>
    WT_CELL static float of_half_mass(const Medium& here, Axis axis) {
        return factor(here, 0, [axis](const Stiff& c) { return c.density[axis]; });
    }

    template <class Medium>
    WT_CELL static float of_compliance(const Medium& here) {
        return factor(here, 0, [](const Stiff& c) { return 1 / c.modulus[Z]; });
    }

    // For the mean of four cells, at the corner between them.
    template <class Medium>
    WT_CELL static float of_shear_compliance(const Medium& here) {
        return factor(here, bit(X) | bit(Z), [](const Stiff& c) { return c.rigidity > 0 ? 1 / c.rigidity : 0; });
    }

private:
    template <class Medium, class ValueOf>
    WT_CELL static float factor(const Medium& here, unsigned averaged_axes, ValueOf value_of) {
        return here.sketch().is_blurred ? blurred_factor(here, averaged_axes, value_of) : 1;
    }

    // What one cell gains its neighbour loses, so the boundary stays where it is. Limiting that to the lesser of the
    // two keeps the overshoot too small to shorten the stable step.
    template <class Medium, class ValueOf>
    WT_APART static float blurred_factor(const Medium& here, unsigned averaged_axes, ValueOf value_of) {
        const Mixture own = Eq::contents(here);
        const float value = value_of(own.filling());
        float gain = 0;
        for (int i = 0; i < 4; ++i) {
            const auto axis = static_cast<Axis>(i / 2);
            const Mixture beside = Eq::contents(here.moved(axis, 2 * (i % 2) - 1));
            if (!own.is_filled_like(beside)) continue;
            const float other = value_of(beside.filling()), most = lesser(value, other);
            const float half_variance = (averaged_axes & bit(axis)) != 0 ? 1.0F / 6 : 1.0F / 24;
            gain += half_variance * within(value - other, -most, most);
        }
        return gain != 0 ? 1 + gain / value : 1;  // the sketch says nothing true of cells far beyond an edge
    }
};

}  // namespace wt
