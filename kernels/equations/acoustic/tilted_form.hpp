// One step of the acoustic equations in tilted rock (after Duveneck & Bakker 2011). The stresses p, q and tau keep to
// the rock's own axes, at the centre of a cell. With s and c the sine and cosine of the tilt, they answer to the
// strains
//     c^2 u_x + s^2 w_z - s c G        s^2 u_x + c^2 w_z + s c G        2 s c (u_x - w_z) + (c^2 - s^2) G
// where G is u_z + w_x. The transpose of that gives the stresses that push along x and z.
#pragma once

#include "kernels/equations/acoustic/form.hpp"
#include "kernels/tilt.hpp"

namespace wt {

struct TiltedAcoustic : AcousticForm<Anisotropy::shearing> {
    // The stresses in the grid's axes, as pressures; the last of those at the corner; and G there.
    enum TiltField : int { push_x = tau + 1, push_z, centre_shear, corner_shear, slide };
    // s^2 and s c; and 1 at a corner that carries shear. No absorber has either of the last two, so G is not stretched.
    enum TiltCoefficient : int { mix = rigidity + 1, skew, bond };
    static constexpr int field_count = slide + 1, coefficient_count = bond + 1;
    static constexpr unsigned transient = AcousticForm::transient | (bit(field_count) - bit(push_x));
    static constexpr std::array phases{Phase::turn, Phase::spread, Phase::half, Phase::strain, Phase::whole};

    static constexpr bool prepares_half(Phase phase) { return phase == Phase::turn || phase == Phase::spread; }
    static constexpr Phase phase_of(int field) {
        if (field <= tau) return AcousticForm::phase_of(field);
        return field == slide ? Phase::strain : field == corner_shear ? Phase::spread : Phase::turn;
    }
    static constexpr bool is_read_along(int field, Axis axis) {
        return field < tau ? AcousticForm::is_read_along(field, axis) : field == push_x + int{axis};
    }
    static constexpr Stagger stagger_of(int field) {
        return field < tau ? AcousticForm::stagger_of(field) : Stagger::node;
    }

    template <Phase phase, class Site>
    WT_CELL static void step(Site at) {
        if constexpr (phase == Phase::turn) turn_stresses(at);
        if constexpr (phase == Phase::spread)
            at[corner_shear] = at.coefficient(bond) * interpolated<4>(at, centre_shear, Stagger::face);
        if constexpr (phase == Phase::half) half(at);
        if constexpr (phase == Phase::strain)
            at[slide] =
                at.coefficient(bond) * (ShearSlope::gradient(at, u, Z, 1, 0) + ShearSlope::gradient(at, w, X, 1, 0));
        if constexpr (phase == Phase::whole) whole(at);
    }

    template <class Site>
    WT_CELL static void half(Site at) {
        accelerate(at);
        damp_false_waves(at);
        const auto twist = turned_twist(at, 1, [&](int dx, int dz) { return at.nearby(torque, dx, dz); });
        at[u] += twist[X];
        at[w] += twist[Z];
    }

    template <class Site>
    WT_CELL static void whole(Site at) {
        const float ux = strain(at, X), wz = strain(at, Z), shear = interpolated<4>(at, slide, Stagger::node);
        const float handed = mad(at.coefficient(mix), ux - wz, at.coefficient(skew) * shear);
        compress(at, ux - handed, wz + handed);
        const float own_shear = mad(2 * at.coefficient(skew), ux - wz, (1 - 2 * at.coefficient(mix)) * shear);
        at[tau] = damped(at[tau], at.coefficient(rigidity) * own_shear, at.coefficient(loss));
        const auto velocity = [&](Axis axis, int dx, int dz) { return at.nearby(u + int{axis}, dx, dz); };
        at[torque] = mad(at.coefficient(viscosity), turned_vorticity(at, 1, velocity), at[torque]);
    }

    template <class Site>
    WT_CELL static void accelerate(Site at) {
        push_against(at, X, rise_of(at, push_x, X) + ShearSlope::divergence(at, corner_shear, Z, 0, 0));
        push_against(at, Z, rise_of(at, push_z, Z) + ShearSlope::divergence(at, corner_shear, X, 0, 0));
    }

    // What the tilt adds to the vorticity of false_waves.hpp at a corner, over an odd stride.
    template <class Site, class Velocity>
    WT_CELL static float turned_vorticity(Site at, int stride, Velocity v) {
        const int back = stride / 2, on = back + 1;
        const float shear = v(X, 0, on) - v(X, 0, -back) + v(Z, on, 0) - v(Z, -back, 0);
        const float ux = v(X, on, on) + v(X, on, -back) - v(X, -on, on) - v(X, -on, -back);
        const float wz = v(Z, on, on) + v(Z, -back, on) - v(Z, on, -on) - v(Z, -back, -on);
        return (slant_of(at) - 1) * (at.coefficient(mix) * shear - skew_over(at, stride) * (ux - wz));
    }

    // Minus its transpose: what the tilt adds to the push that the torques around a cell give u and w.
    template <class Site, class Torque>
    WT_CELL static std::array<float, 2> turned_twist(Site at, int stride, Torque t) {
        const int back = stride / 2, on = back + 1;
        const float share = slant_of(at) - 1, own_mix = at.coefficient(mix), own_skew = skew_over(at, stride);
        const float left = t(-on, -on) + t(-on, back) - t(on, -on) - t(on, back);
        const float up = t(-on, -on) + t(back, -on) - t(-on, on) - t(back, on);
        return {share * (own_mix * (t(0, back) - t(0, -on)) + own_skew * left),
                share * (own_mix * (t(back, 0) - t(-on, 0)) - own_skew * up)};
    }

private:
    template <class Site>
    WT_CELL static void turn_stresses(Site at) {
        const float excess = at[q] - at[p];
        const float handed = at.coefficient(mix) * excess - 2 * at.coefficient(skew) * at[tau];
        at[push_x] = at[p] + handed;
        at[push_z] = at[q] - handed;
        at[centre_shear] = at.coefficient(skew) * excess - (1 - 2 * at.coefficient(mix)) * at[tau];
    }

    // For the sum of two differences that each span one cell more than the stride.
    template <class Site>
    WT_CELL static float skew_over(Site at, int stride) {
        return at.coefficient(skew) * (static_cast<float>(stride) / static_cast<float>(2 * stride + 2));
    }
};

}  // namespace wt
