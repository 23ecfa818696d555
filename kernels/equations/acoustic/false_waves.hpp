// Removes the slow shear wave that the acoustic equations carry wherever epsilon and delta differ.
//
// That wave is nearly all vorticity, u_z - sqrt(a) w_x, of which a P wave has almost none, and it is several times
// shorter. So a little viscosity on the vorticity takes it out, and leaves the rock as it was given. The property
// `disc` says how much: 0 is none, and 1 is enough for what boundaries shed. A source sheds far more, and longer waves,
// so around it the viscosity is as strong as it can be, and also acts over strides of up to `disc` cells.
#pragma once

#include <numbers>

#include "kernels/equations/acoustic/stripes.hpp"
#include "kernels/medium_site.hpp"
#include "kernels/mirror.hpp"

namespace wt {

constexpr float longest_period = 12;  // steps

// Cells count from the corner of the lattice.
struct Swirl {
    Planes planes;
    Plane torques;                    // at the corner after each cell
    std::array<Plane, 2> velocities;  // at the time of the pressures
    int stride = 1;                   // odd, so that the faces which it reaches lie evenly about a corner
    float steps = 0;                  // since the last time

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
        Form::half(Trial{{{planes, 0, z, x}}, after});
        velocities[X].row(z)[x] = 0.5F * (before[X] + after[X]);
        velocities[Z].row(z)[x] = 0.5F * (before[Z] + after[Z]);
    }
};

template <class Eq, bool in_disc>
struct FindTorque : Swirl {
    Plane discs;  // from the corner of the model

    WT_CELL void operator()(int x, int z) const {
        const int back = stride / 2, on = back + 1;
        const auto at = site(x, z), above = site(x, z - back), below = site(x, z + on), left = site(x - back, z),
                   right = site(x + on, z);
        // A true wave slips along a boundary.
        const auto is_even = [&](int along_x, int along_z) {
            const float c0 = above.coefficient(along_x), c1 = below.coefficient(along_x),
                        c2 = left.coefficient(along_z), c3 = right.coefficient(along_z);
            return greater(greater(c0, c1), greater(c2, c3)) < 1.03F * lesser(lesser(c0, c1), lesser(c2, c3));
        };
        const float a = at.coefficient(Eq::a), b = at.coefficient(Eq::b);
        const float gap =
            lesser(50 * (a - b * b + at.coefficient(Eq::rigidity) * 2 / at.coefficient(Eq::modulus)), 1.0F);
        const float vorticity = velocities[X].row(z + on)[x] - velocities[X].row(z - back)[x] -
                                sqrtf(a) * (velocities[Z].row(z)[x + on] - velocities[Z].row(z)[x - back]);
        const bool is_uncut = above.coefficient(Eq::cuts) + below.coefficient(Eq::cuts) + left.coefficient(Eq::cuts) +
                                  right.coefficient(Eq::cuts) ==
                              0;
        const float torque = gap * strength(at, x, z) * vorticity;
        // Both are found first, so that the loop has no branch.
        const bool same_mass = is_even(Eq::buoyancy_x, Eq::buoyancy_z), same_rock = is_even(Eq::a, Eq::a);
        torques.row(z)[x] = is_uncut && same_mass && same_rock ? torque : 0;
    }

private:
    WT_CELL float strength(const MemorySite<0>& at, int x, int z) const {
        constexpr float viscosity = 0.025F;                      // over the speed and the spacing
        const float most = 0.25F / (1 + at.coefficient(Eq::a));  // which just stops the shortest wave
        const Rect& model = planes.lattice.model;
        // Any stronger, and a false wave would be held in the disc, not damped.
        if constexpr (in_disc)
            return discs.row(z - model.z0)[x - model.x0] > static_cast<float>(stride) ? most * steps / longest_period
                                                                                      : 0;
        const float courant = sqrtf(at.coefficient(Eq::modulus) * at.coefficient(Eq::buoyancy_z));
        return lesser(viscosity * steps * courant, most);
    }
};

template <class Eq>
struct ApplyTorque : Swirl {
    WT_CELL void operator()(int x, int z) const {
        const int on = stride / 2, back = on + 1;
        const auto at = site(x, z);
        const float push_x = torques.row(z + on)[x] - torques.row(z - back)[x];
        const float push_z = sqrtf(at.coefficient(Eq::a)) * (torques.row(z)[x - back] - torques.row(z)[x + on]);
        at[Eq::u] += push_x, velocities[X].row(z)[x] += push_x;
        at[Eq::w] += push_z, velocities[Z].row(z)[x] += push_z;
    }
};

struct ClearTorque : Swirl {
    WT_CELL void operator()(int x, int z) const { torques.row(z)[x] = 0; }
};

template <class Eq, class Device>
class FalseWaveFilter {
public:
    // Each use is a small kick. They must come faster than any wave that the grid can carry, or they would send one
    // out.
    static int period(const MediumStats& stats, Steps steps) {
        const float highest =
            2 * std::asin(lesser(stats.limiting_speed * steps.time / steps.space, 1.0F));  // rad a step
        return static_cast<int>(within(2 * std::numbers::pi_v<float> / (1.125F * highest), 2.0F, longest_period));
    }

    static bool is_needed(const MediumStats& stats) {
        return stats.high[Eq::disc] > 0 && (stats.high[Eq::anellipticity] > 0 || stats.low[Eq::anellipticity] < 0);
    }

    // `painting` is the one that `properties` and `stats` are of.
    void apply(const Planes& planes, const Properties& properties, const Painting& painting, const MediumStats& stats,
               int steps) {
        const Lattice& lattice = planes.lattice;
        const std::size_t area = lattice.whole().area();
        scratch_.resize(3 * area);
        const auto plane = [&](std::size_t number) { return Plane{scratch_.data() + number * area, lattice.pitch}; };
        Swirl swirl{planes, plane(0), {plane(1), plane(2)}, 1, static_cast<float>(steps)};
        mirror_all<Device, Eq>(planes);
        remove_stripes<Eq, Device>(planes, steps, {plane(1), plane(2)});
        mirror_all<Device, Eq>(planes);
        planes.lean ? Device::for_each_alike(lattice.model, CentreVelocities<typename Eq::Lean>{swirl})
                    : Device::for_each_alike(lattice.model, CentreVelocities<Eq>{swirl});
        sweep<false>(swirl, lattice.model, {});
        Rect discs;
        for (const Mark& mark : painting.marks) {
            if (mark.sets == bit(Eq::disc)) discs = discs.joined(mark.bounds.moved(lattice.model.x0, lattice.model.z0));
        }
        for (; static_cast<float>(swirl.stride) < stats.high[Eq::disc]; swirl.stride *= 3)
            sweep<true>(swirl, discs, {properties.planes[Eq::disc].data, properties.nx});
        mirror_all<Device, Eq>(planes);
    }

private:
    // Over those corners of `cells` whose faces all lie in the model.
    template <bool in_disc>
    static void sweep(const Swirl& swirl, const Rect& cells, const Plane& discs) {
        const Lattice& lattice = swirl.planes.lattice;
        const int back = swirl.stride / 2, on = back + 1;
        const Rect& model = lattice.model;
        const Rect corners = cells.cut_to({model.x0 + back, model.z0 + back, model.x1 - on, model.z1 - on})
                                 .cut_to(lattice.whole().grown(-2 * on));
        if (corners.empty()) return;
        if (in_disc) Device::for_each_alike(corners.grown(2 * on), ClearTorque{swirl});
        Device::for_each_alike(corners, FindTorque<Eq, in_disc>{swirl, discs});
        Device::for_each_alike(corners.grown(on), ApplyTorque<Eq>{swirl});
    }

    typename Device::template Buffer<float> scratch_;  // the torques in it are zero outside the model's corners
};

}  // namespace wt
