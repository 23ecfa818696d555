// Viscoelastic waves in three dimensions, on the fourth-order staggered grid of AWP-ODC. With e the strain rate:
//
//   rho v' = div(sigma)        sigma' = C e + R        tau R' + R = -Q e
//
// C is Hooke's law with the unrelaxed moduli, and Q is the same with each modulus times its weight (volume/ground.hpp).
// Normal stresses and the rock lie at the centre of a cell, a velocity on the face across its own axis, and a shear
// stress on the edge between two faces. Faces and edges take their means of the rock as they go, which costs less than
// reading them would. x points east, y north and z down.
#pragma once

#include "kernels/volume/ground.hpp"
#include "kernels/volume/site.hpp"

namespace wt {

struct Quake {
    enum Field : int { vx, vz, vy, sxx, szz, syy, syz, sxy, sxz, field_count };
    // `top_compliance` is that of the rock around a cell's top face. A mean of two cells would smear a floor that lies
    // within one of them, and put the ringing of the layer above it out of tune.
    enum Medium : int {
        density,
        modulus,
        compliance,
        level_compliance,
        top_compliance,
        p_weight,
        s_weight,
        medium_count
    };
    static constexpr int lossless_medium_count = p_weight, relaxation_count = 6, memory_count = 6;

    WT_CELL static constexpr int stress(int a, int b) { return a == b ? sxx + a : sxz + 1 - a - b; }
    // The axes along which a field lies on faces.
    WT_CELL static constexpr unsigned faces_of(int field) {
        return field < sxx ? bit(field) : field < syz ? 0 : 7U & ~bit(field - syz);
    }
    // What the sections beyond a slab must supply after each phase.
    static constexpr std::array<int, 3> read_northward(Phase phase) {
        return phase == Phase::half ? std::array<int, 3>{syy, syz, sxy} : std::array<int, 3>{vx, vz, vy};
    }
    WT_CELL static constexpr int memory_of(Phase phase, int component) {
        return 3 * static_cast<int>(phase) + component;
    }
    WT_CELL static constexpr Phase phase_of(int field) { return field < sxx ? Phase::whole : Phase::half; }

    WT_CELL static std::array<float, medium_count> medium_of(const Material& rock, const Relaxation& relaxation) {
        const float rho = rock[Ground::density], vp = rock[Ground::vp], vs = rock[Ground::vs];
        const float rigidity = relaxation.unrelaxed(rho * vs * vs, rock[Ground::qs]);
        return {rho,
                relaxation.unrelaxed(rho * vp * vp, rock[Ground::qp]),
                1 / rigidity,
                1 / (rigidity * (1 + rock[Ground::lamination])),
                1 / rigidity,
                relaxation.weight(rock[Ground::qp]),
                relaxation.weight(rock[Ground::qs])};
    }

    // Stress, from half a step before the velocities to half a step after them.
    template <bool lossy, class Site>
    WT_CELL static void half(const Site& at) {
        using Real = typename Site::Real;
        const auto slope = gradients<Phase::half>(at);
        // Hooke's law as a stress from swelling and one from shear, in a form that also holds for a laminated cell.
        const Real spread = slope[X][X] + slope[Y][Y], whole = at.medium(modulus) * (spread + slope[Z][Z]);
        const Real twice_mu = Site::reciprocal(at.medium(compliance)) * 2.0F,
                   twice_level = Site::reciprocal(at.medium(level_compliance)) * 2.0F;
        const Real squeeze = twice_mu * Site::reciprocal(at.medium(modulus));  // 1 - lambda / (lambda + 2 mu)
        const Real upright = twice_mu * spread * -1.0F, sideways = Site::mad(twice_level, spread, upright);
        const Real level = sideways - squeeze * (whole + sideways);
        WT_UNROLL
        for (int a = 0; a < 3; ++a) {
            const Real shear = a == Z ? upright : Site::mad(twice_level, slope[a][a], level);
            Real change = whole + shear;
            if constexpr (lossy)
                change = change +
                         relax(at, stress(a, a), Site::mad(at.medium(s_weight), shear, at.medium(p_weight) * whole));
            add(at, stress(a, a), change);
        }
        WT_UNROLL
        for (int a = 0; a < 3; ++a) {
            const int b = (a + 1) % 3;
            const Real sum = a == Y
                                 ? edge_sum(at, level_compliance, a, b)
                                 : (at.medium(top_compliance) + at.medium(top_compliance, bit(a == X ? X : Y))) * 2.0F;
            const Real quarter = Site::reciprocal(sum) * (slope[a][b] + slope[b][a]);
            Real change = quarter * 4.0F;
            if constexpr (lossy) change = change + relax(at, stress(a, b), edge_sum(at, s_weight, a, b) * quarter);
            add(at, stress(a, b), change);
        }
    }

    template <class Site>
    WT_CELL static void whole(const Site& at) {
        const auto slope = gradients<Phase::whole>(at);
        WT_UNROLL
        for (int b = 0; b < 3; ++b) {
            const auto buoyancy = Site::reciprocal(at.medium(density) + at.medium(density, bit(b))) * 2.0F;
            add(at, b, buoyancy * (slope[X][b] + slope[Z][b] + slope[Y][b]));
        }
    }

    template <Phase phase, bool lossy, class Site>
    WT_CELL static void update(const Site& at) {
        phase == Phase::half ? half<lossy>(at) : whole(at);
    }

private:
    // [a][b] is the derivative along a of velocity b, for the half step, or of stress (a, b), for the whole one.
    template <Phase phase, class Site>
    WT_CELL static auto gradients(const Site& at) {
        const auto where = [](int a, int b) {
            return (a == b) == (phase == Phase::half) ? Stagger::node : Stagger::face;
        };
        struct Row {
            typename Site::Real of[3];  // NOLINT(modernize-avoid-c-arrays): a template would drop a vector's attributes
            WT_CELL const typename Site::Real& operator[](int b) const { return of[b]; }
        };
        std::array<Row, 3> slope;
        WT_UNROLL
        for (int a = 0; a < 3; ++a) {
            WT_UNROLL
            for (int b = 0; b < 3; ++b)
                slope[a].of[b] = at.derivative(phase == Phase::half ? b : stress(a, b), Axis{a}, where(a, b));
        }
        WT_UNROLL
        for (int a = 0; a < 3; ++a) {
            if (!at.in_pml(Axis{a})) continue;
            WT_UNROLL
            for (int b = 0; b < 3; ++b)
                slope[a].of[b] = at.stretched(slope[a][b], Axis{a}, where(a, b), memory_of(phase, b));
        }
        return slope;
    }

    template <class Site>
    WT_CELL static auto edge_sum(const Site& at, int plane, int a, int b) {
        return (at.medium(plane) + at.medium(plane, bit(a))) +
               (at.medium(plane, bit(b)) + at.medium(plane, bit(a) | bit(b)));
    }

    // One trapezoidal step of R. Returns its mean over that step.
    template <class Site>
    WT_CELL static auto relax(const Site& at, int field, typename Site::Real weighted) {
        const auto before = at.relaxation(field - sxx), fall = at.relaxation_rate() * (before + weighted);
        at.set_relaxation(field - sxx, before - fall);
        return Site::mad(Site::all(-0.5F), fall, before);
    }

    template <class Site>
    WT_CELL static void add(const Site& at, int field, typename Site::Real change) {
        at.set(field, at.sponged(Site::mad(change, at.courant(), at[field]), faces_of(field)));
    }
};

// Its solvers are not made from the 2D templates.
template <>
SolverMaker cpu_solver<Quake>();
template <>
SolverMaker cuda_solver<Quake>();

static_assert(Quake::stress(X, Z) == Quake::sxz && Quake::stress(Y, X) == Quake::sxy &&
              Quake::stress(Z, Y) == Quake::syz);

}  // namespace wt
