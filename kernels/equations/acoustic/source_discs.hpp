// A source sheds false waves (false_waves.hpp) that are too long for a viscosity between neighbouring cells. So in a
// disc around it, the vorticity is also damped over strides of 3, 9 and so on, up to the property `disc`. Those reach
// too far for a step, and are applied after every few.
#pragma once

#include <numbers>

#include "kernels/equations/acoustic/false_waves.hpp"
#include "kernels/medium_site.hpp"
#include "kernels/preparation.hpp"

namespace wt {

// Cells count from the corner of the lattice.
struct Swirl {
    Planes planes;
    Plane torques;                    // at the corner after each cell
    std::array<Plane, 2> velocities;  // at the time of the pressures
    int stride = 3;                   // odd, so that the faces which it reaches lie evenly about a corner
    float steps = 0;                  // since the last time
    Rect corners;                     // that have a torque

    WT_CELL MemorySite<0> site(int x, int z) const { return {planes, 0, z, x}; }
};

// The velocities lag by half a step. Damped as they stand, they would trade energy with the pressures, and could grow.
template <class Form>
struct CentreVelocities : Swirl {
    // A site whose velocities are copies.
    struct Trial : UnfusedSite<> {
        std::array<float, 2>& copies;
        WT_CELL float& operator[](int field) const { return copies[field - Form::u]; }
    };

    WT_CELL void operator()(int x, int z) const {
        const std::array before{site(x, z)[Form::u], site(x, z)[Form::w]};
        std::array after = before;
        Form::accelerate(Trial{{{planes, 0, z, x}}, after});
        velocities[X].row(z)[x] = 0.5F * (before[X] + after[X]);
        velocities[Z].row(z)[x] = 0.5F * (before[Z] + after[Z]);
    }
};

template <class Eq>
struct FindTorque : Swirl {
    Plane discs;  // from the corner of the model

    WT_CELL void operator()(int x, int z) const {
        const int back = stride / 2, on = back + 1;
        const auto at = site(x, z), above = site(x, z - back), below = site(x, z + on), left = site(x - back, z),
                   right = site(x + on, z);
        // A true wave slips along a boundary.
        const auto is_even = [&](int along_x, int along_z) {
            return are_even(above.coefficient(along_x), below.coefficient(along_x), left.coefficient(along_z),
                            right.coefficient(along_z));
        };
        const float a = at.coefficient(Eq::a), b = at.coefficient(Eq::b);
        const float gap = a - b * b + at.coefficient(Eq::rigidity) * 2 / at.coefficient(Eq::modulus);
        float vorticity = velocities[X].row(z + on)[x] - velocities[X].row(z - back)[x] -
                          Eq::slant_of(at) * (velocities[Z].row(z)[x + on] - velocities[Z].row(z)[x - back]);
        bool same_tilt = true;
        if constexpr (is_tilted_form<Eq>) {
            vorticity += Eq::turned_vorticity(
                at, stride, [&](Axis axis, int dx, int dz) { return velocities[axis].row(z + dz)[x + dx]; });
            const auto change = [&](int i) {
                return fabsf(above.coefficient(i) - below.coefficient(i)) +
                       fabsf(left.coefficient(i) - right.coefficient(i));
            };
            same_tilt = change(Eq::mix) + change(Eq::skew) < 0.2F;
        }
        const bool is_uncut = above.coefficient(Eq::cuts) + below.coefficient(Eq::cuts) + left.coefficient(Eq::cuts) +
                                  right.coefficient(Eq::cuts) ==
                              0;
        const float torque = false_share(gap) * steps * disc_viscosity(a) * vorticity;
        const bool is_in_disc =
            discs.row(z - planes.lattice.model.z0)[x - planes.lattice.model.x0] > static_cast<float>(stride);
        // Both are found first, so that the loop has no branch.
        const bool same_mass = is_even(Eq::buoyancy_x, Eq::buoyancy_z), same_rock = is_even(Eq::a, Eq::a);
        torques.row(z)[x] = is_in_disc && is_uncut && same_mass && same_rock && same_tilt ? torque : 0;
    }
};

template <class Eq>
struct ApplyTorque : Swirl {
    WT_CELL void operator()(int x, int z) const {
        const int on = stride / 2, back = on + 1;
        const auto at = site(x, z);
        const auto torque = [&](int column, int row) {
            const float value = torques.row(row)[column];
            // Both are found first, so that the loop has no branch.
            const bool in_columns = column >= corners.x0 && column < corners.x1,
                       in_rows = row >= corners.z0 && row < corners.z1;
            return in_columns && in_rows ? value : 0;
        };
        float push_x = torque(x, z + on) - torque(x, z - back);
        float push_z = Eq::slant_of(at) * (torque(x - back, z) - torque(x + on, z));
        if constexpr (is_tilted_form<Eq>) {
            const auto twist = Eq::turned_twist(at, stride, [&](int dx, int dz) { return torque(x + dx, z + dz); });
            push_x += twist[X], push_z += twist[Z];
        }
        at[Eq::u] += push_x, velocities[X].row(z)[x] += push_x;
        at[Eq::w] += push_z, velocities[Z].row(z)[x] += push_z;
    }
};

template <class Eq, class Device>
class SourceDiscs {
public:
    // Each use is a small kick. They must come faster than any wave of the grid, or they would send one out.
    static int period(const MediumStats& stats, Steps steps) {
        constexpr int pass = 3;  // steps, on a GPU
        const float highest =
            2 * std::asin(lesser(stats.limiting_speed * steps.time / steps.space, 1.0F));  // rad a step
        const auto most = static_cast<int>(within(2 * std::numbers::pi_v<float> / (1.125F * highest), 2.0F, 12.0F));
        return most < pass ? most : most / pass * pass;
    }

    static bool is_needed(const MediumStats& stats) {
        return stats.high[Eq::disc] > 3 && (stats.high[Eq::anellipticity] > 0 || stats.low[Eq::anellipticity] < 0);
    }

    // `painting` is the one that `properties` and `stats` are of.
    void apply(const Planes& planes, const Properties& properties, const Painting& painting, const MediumStats& stats,
               int steps) {
        const Lattice& lattice = planes.lattice;
        const std::size_t area = lattice.whole().area();
        scratch_.resize(3 * area);
        const auto plane = [&](std::size_t number) { return Plane{scratch_.data() + number * area, lattice.pitch}; };
        Swirl swirl{planes, plane(0), {plane(1), plane(2)}, 3, static_cast<float>(steps)};
        Rect discs;
        for (const Mark& mark : painting.marks) {
            if (mark.sets == bit(Eq::disc)) discs = discs.joined(mark.bounds.moved(lattice.model.x0, lattice.model.z0));
        }
        const Rect reached = discs.grown(static_cast<int>(stats.high[Eq::disc]) / 2 + 1).cut_to(lattice.model);
        const Plane strides{properties.planes[Eq::disc].data, properties.nx};
        const auto damp = [&]<class Form, class Stepped>() {
            prepare_half_step<Device, Form>(planes, reached);
            Device::for_each_alike(reached, CentreVelocities<Stepped>{swirl});
            for (; static_cast<float>(swirl.stride) < stats.high[Eq::disc]; swirl.stride *= 3)
                sweep<Form>(swirl, discs, strides);
        };
        if (planes.leanness == tilted_leanness)
            return damp.template operator()<typename Eq::Tilted, typename Eq::Tilted>();
        planes.leanness > 0 ? damp.template operator()<Eq, typename Eq::Lean>() : damp.template operator()<Eq, Eq>();
    }

private:
    // Over those corners of `cells` whose faces all lie in the model.
    template <class Form>
    static void sweep(Swirl swirl, const Rect& cells, const Plane& discs) {
        const Lattice& lattice = swirl.planes.lattice;
        const int on = swirl.stride / 2 + 1, back = is_tilted_form<Form> ? on : on - 1;
        const Rect& model = lattice.model;
        swirl.corners = cells.cut_to({model.x0 + back, model.z0 + back, model.x1 - on, model.z1 - on})
                            .cut_to(lattice.whole().grown(-2 * on));
        if (swirl.corners.empty()) return;
        Device::for_each_alike(swirl.corners, FindTorque<Form>{swirl, discs});
        Device::for_each_alike(swirl.corners.grown(on), ApplyTorque<Form>{swirl});
    }

    typename Device::template Buffer<float> scratch_;
};

}  // namespace wt
