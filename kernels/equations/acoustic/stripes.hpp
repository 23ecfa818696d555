// A steep boundary in anisotropic rock leaves false waves beside it that are level stripes a few cells apart. They
// hardly move, so the viscosity of false_waves.hpp takes too long over them. They live in the stress p - b q, which is
// smoothed down each column here, by a sixth difference that a true wave is too long to feel.
#pragma once

#include "kernels/planes.hpp"
#include "kernels/stencil.hpp"

namespace wt {

// Cells count from the corner of the lattice.
struct Stripes {
    Planes planes;
    Plane strains, thirds;  // the second is of the strains of a cell and the three below it

    WT_CELL UnfusedSite<> site(int x, int z) const { return {{planes, 0, z, x}}; }

    // Of p - b q, against a stretch along x. It is 0 where the rock has no false waves, and beside a gas.
    template <class Eq>
    WT_CELL float stiffness(int x, int z) const {
        const auto at = site(x, z);
        const float gap = at.coefficient(Eq::a) - at.coefficient(Eq::b) * at.coefficient(Eq::b);
        const float value = at.coefficient(Eq::modulus) * gap;
        const bool is_uncut = at.coefficient(Eq::cuts) == 0;
        return gap > 1e-3F && is_uncut ? value : 0;
    }
};

// At the time of the velocities, since only then is the smoothing sure to take energy out.
template <class Eq>
struct FindStrain : Stripes {
    WT_CELL void operator()(int x, int z) const {
        const auto at = site(x, z);
        const float own = stiffness<Eq>(x, z), stress = at[Eq::p] - at.coefficient(Eq::b) * at[Eq::q];
        const float strain = stress / own + 0.5F * Stencil<Eq::reach>::divergence(at, Eq::u, X, 0, 0);
        strains.row(z)[x] = own > 0 ? strain : 0;
    }
};

template <class Eq>
struct FindThird : Stripes {
    float steps = 0;

    WT_CELL void operator()(int x, int z) const {
        const float first = stiffness<Eq>(x, z), second = stiffness<Eq>(x, z + 1), third = stiffness<Eq>(x, z + 2),
                    fourth = stiffness<Eq>(x, z + 3);
        const float softest = lesser(lesser(first, second), lesser(third, fourth)),
                    stiffest = greater(greater(first, second), greater(third, fourth));
        const float courant = sqrtf(site(x, z).coefficient(Eq::modulus) * site(x, z).coefficient(Eq::buoyancy_z));
        const float share = lesser(steps * courant, 1.0F) / 64;  // the most just stops the shortest stripe
        const auto strain = [&](int down) { return strains.row(z + down)[x]; };
        const float value = share * softest * (strain(3) - strain(0) + 3 * (strain(1) - strain(2)));
        thirds.row(z)[x] = stiffest < 1.5F * softest ? value : 0;  // a true wave's strain jumps at a boundary
    }
};

template <class Eq>
struct SmoothStress : Stripes {
    WT_CELL void operator()(int x, int z) const {
        const Rect& model = planes.lattice.model;
        const auto third = [&](int up) {
            const float value = thirds.row(z - up)[x];
            return z - up >= model.z0 && z - up < model.z1 - 3 ? value : 0;
        };
        site(x, z)[Eq::p] -= third(3) - third(0) + 3 * (third(1) - third(2));
    }
};

// As much as is due after so many steps. The scratch planes are as large as the lattice.
template <class Eq, class Device>
void remove_stripes(const Planes& planes, int steps, const std::array<Plane, 2>& scratch) {
    const Stripes stripes{planes, scratch[0], scratch[1]};
    const Rect& model = planes.lattice.model;
    Device::for_each_alike(model, FindStrain<Eq>{stripes});
    Device::for_each_alike({model.x0, model.z0, model.x1, model.z1 - 3},
                           FindThird<Eq>{stripes, static_cast<float>(steps)});
    Device::for_each_alike(model, SmoothStress<Eq>{stripes});
}

}  // namespace wt
