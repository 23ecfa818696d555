// The damped scalar wave  u_tt + K u_t = div(c^2 grad u) + w,  second order in time, and fourth or second in space.
//
// It is stepped as a height and a flow,
//     q_t + K q = -c^2 grad u        u_t = -div q + s        s_t + K s = w,
// which at second order and for uniform K is the classic three-level scheme, term for term. The flow form conserves
// volume exactly, so a wall painted around a moving wave traps a level pond. With u_t as the state, that pond would
// rise for ever.
#pragma once

#include "kernels/concepts.hpp"
#include "kernels/cut_cells.hpp"
#include "kernels/pml.hpp"
#include "kernels/sharpening.hpp"
#include "kernels/solver.hpp"
#include "kernels/stencil.hpp"

namespace wt {

struct RippleTerms {
    enum Field : int { u, flow_x, flow_z, field_count };
    enum Property : int { speed, damping, wall, property_count };

    static constexpr int components = 1, memory_count = 4;
    static constexpr Phase phase_of(int field) { return field == u ? Phase::whole : Phase::half; }
    static constexpr Phase phase_of_memory(int memory) { return static_cast<Phase>(stagger_of_memory(memory)); }

    static bool is_lean(const MediumStats& stats) { return stats.high[damping] == 0; }

    template <class Medium>
    WT_CELL static bool is_masked(const Medium& here) {
        return here(wall) >= 0.5F;
    }

    // The flow is stored as height moved per step, so it shrinks with the step.
    WT_CELL static float half_scale(float step_ratio) { return step_ratio; }
};

template <int order, bool lossy>
struct RippleForm : RippleTerms {
    // `per_area` is 1 over the water in a cell. It counts only where `cuts` is not 0, and second order has neither.
    enum Coefficient : int { stiffness_x, stiffness_z, cuts, per_area, loss = order == 2 ? cuts : per_area + 1 };
    static constexpr int coefficient_count = loss + (lossy ? 1 : 0), reach = order / 2;

    static constexpr RowsRead rows_read(int field) {
        return field == u ? rows_ahead(reach) : field == flow_z ? rows_behind(reach) : RowsRead{};
    }

    template <class Site>
    WT_CELL static void half(Site at) {
        let_flow(at, X);
        let_flow(at, Z);
    }

    template <class Site>
    WT_CELL static void whole(Site at) {
        const auto outflow = [&](Axis axis) {
            return stretched(at, Stagger::node, axis,
                             Slope::divergence(at, flow_x + int{axis}, axis, 0, cuts_along(at, axis)));
        };
        const float net = outflow(X) + outflow(Z);
        if constexpr (order > 2 && Site::may_be_cut)
            at[u] -= (at.coefficient(cuts) != 0 ? at.coefficient(per_area) : 1) * net;
        else
            at[u] -= net;
    }

protected:
    using Slope = Stencil<reach>;

private:
    template <class Site>
    WT_CELL static int cuts_along(Site at, Axis axis) {
        if constexpr (order > 2 && Site::may_be_cut)
            return static_cast<int>(at.coefficient(cuts)) >> Slope::links * axis;
        return 0;
    }

    template <class Site>
    WT_CELL static void let_flow(Site at, Axis axis) {
        const float rise = stretched(at, Stagger::face, axis, Slope::gradient(at, u, axis, 1, cuts_along(at, axis)));
        float& flow = at[flow_x + int{axis}];
        const float before = flow, free = mad_at<Site>(-at.coefficient(stiffness_x + int{axis}), rise, flow);
        flow = free;
        if constexpr (lossy) flow = mad_at<Site>(-at.coefficient(loss), free + before, free);
    }
};

// Fourth order, in which walls and shoals have their true outlines.
struct Ripple : RippleForm<4, true> {
    using Lean = RippleForm<4, false>;
    using Coefficients = std::array<float, coefficient_count>;
    using Laminate = FluidLaminate;

    static constexpr Closure closure = Closure::medium;
    static constexpr unsigned depends_on(int coefficient) {
        return coefficient == loss ? bit(damping) : coefficient == per_area ? bit(wall) : bit(speed) | bit(wall);
    }

    // The height stands for a pressure, in a fluid of density 1 / c^2.
    template <class Medium>
    WT_CELL static Mixture mixture(const Medium& here) {
        return is_masked(here) ? Mixture{} : Mixture::of_fluid(1 / (here(speed) * here(speed)), 1);
    }
    template <class Medium>
    WT_CELL static Mixture contents(const Medium& here) {
        return here.beyond() == Edge::rigid ? Mixture{} : mixture_at<Ripple>(here);
    }

    template <class Medium>
    WT_CELL static bool is_parted(const Medium& here, Axis axis) {
        const Medium next = here.moved(axis, 1);
        const Mixture a = contents(here), b = contents(next);
        return here.beyond() != next.beyond() || a.body.bits != b.body.bits ||
               !(a.body.is_whole() || a.body.is_empty()) || are_far_apart(a.stiff.density[axis], b.stiff.density[axis]);
    }

    // The share of a cell that is water.
    template <class Medium>
    WT_CELL static float area_of(const Medium& here) {
        return here.is_plain() ? contents(here).body.share() : capacity(covers_around<Ripple>(here));
    }

    template <class Medium>
    WT_CELL static Coefficients coefficients(const Medium& here, Steps steps) {
        const float courant = steps.time / steps.space, water = area_of(here);
        const bool is_held = here.beyond() == Edge::free, is_plain = here.is_plain();
        // Water that is held level, or is part of a cell, needs its area.
        const int bits = (is_plain ? 0 : cuts_of(here, X) | cuts_of(here, Z) << Slope::links) |
                         (water != 0 && (water != 1 || is_held) ? 1 << 2 * Slope::links : 0);
        return {conductance(here, X, is_plain) * courant * courant, conductance(here, Z, is_plain) * courant * courant,
                static_cast<float>(bits), water == 0 || is_held ? 0 : 1 / water,
                loss_per_step(here(damping), steps.time)};
    }

    template <class Medium>
    WT_CELL static void count(const Medium& here, MediumStats& cell) {
        const Mixture own = mixture_at<Ripple>(here);
        if (own.body.is_empty()) return;
        if (!is_masked(here)) cell.slowest = here(speed);
        cell.fastest =
            here.cut() == nullptr ? here(speed) : 1 / sqrtf(lesser(own.stiff.density[X], own.stiff.density[Z]));
        cell.limiting_speed = stencil_gain(reach) * sqrtf(2.0F) * cell.fastest;
    }

    // Carries a cell over into a new medium: water under a wall is gone, and a face that narrows passes less.
    template <class Site, class Medium>
    WT_CELL static void carry(Site at, const Medium& /*here*/, const Coefficients& next, float step_ratio) {
        if (next[per_area] == 0 && at.coefficient(per_area) != 0) at[u] = 0;
        for (int axis = 0; axis < 2; ++axis) {
            const float before = at.coefficient(stiffness_x + axis) * step_ratio * step_ratio,
                        after = next[stiffness_x + axis];
            if (after == 0) at[flow_x + axis] = 0;
            if (after < before && next[cuts] != 0) at[flow_x + axis] *= after / before;
        }
    }

private:
    // The filter lies on faces, so its links are cells.
    template <class Medium>
    WT_APART static int cuts_of(const Medium& here, Axis axis) {
        int parted = 0;  // a bit for each face, from two before this cell's own
        for (int k = -reach; k < reach; ++k)
            parted |= here.moved(axis, k).sketch().is_parted(axis) ? 1 << (k + reach) : 0;
        return Slope::cuts([&](int k) { return (parted >> (k + reach - 1) & 3) != 0; });
    }

    // Of the face after a cell. The water beyond a free edge is held level, half a cell away.
    template <class Medium>
    WT_CELL static float conductance(const Medium& here, Axis axis, bool is_plain) {
        const Medium next = here.moved(axis, 1);
        const float open = is_plain ? contents(here).body.share() : aperture(covers_around<Ripple>(here), axis);
        const int held = (here.beyond() == Edge::free ? 1 : 0) + (next.beyond() == Edge::free ? 1 : 0);
        if (open == 0 || held == 2) return 0;
        const auto mass_of = [axis](const Medium& cell) {
            return contents(cell).stiff.density[axis] * Sharpening<Ripple>::of_mass(cell, axis);
        };
        return (held == 1 ? 4.0F : 2.0F) * open / (mass_of(here) + mass_of(next));
    }
};

// Second order, as in the published kernels: a cell is wall or water, and a blend where the speed changes.
struct Ripple2 : RippleForm<2, true> {
    using Lean = RippleForm<2, false>;
    using Coefficients = std::array<float, coefficient_count>;

    static constexpr Closure closure = Closure::profile;
    static constexpr unsigned depends_on(int coefficient) {
        return coefficient == loss ? bit(damping) : bit(speed) | bit(wall);
    }

    template <class Medium>
    WT_CELL static Coefficients coefficients(const Medium& here, Steps steps) {
        const float courant = steps.time / steps.space;
        return {face_speed_squared(here, X) * courant * courant, face_speed_squared(here, Z) * courant * courant,
                loss_per_step(here(damping), steps.time)};
    }

    template <class Medium>
    WT_CELL static void count(const Medium& here, MediumStats& cell) {
        if (is_masked(here)) return;
        cell.slowest = cell.fastest = here(speed);
        // The same row-sum bound as for uniform speed, taken over this cell's four faces.
        cell.limiting_speed = sqrtf(0.5F * (face_speed_squared(here, X) + face_speed_squared(here.moved(X, -1), X) +
                                            face_speed_squared(here, Z) + face_speed_squared(here.moved(Z, -1), Z)));
    }

    // Carries a cell over into a new medium: water under a wall is gone, and nothing flows through one.
    template <class Site, class Medium>
    WT_CELL static void carry(Site at, const Medium& here, const Coefficients& next, float /*step_ratio*/) {
        if (is_masked(here)) at[u] = 0;
        if (next[stiffness_x] == 0) at[flow_x] = 0;
        if (next[stiffness_z] == 0) at[flow_z] = 0;
    }

private:
    template <class Medium>
    WT_CELL static float face_speed_squared(const Medium& here, Axis axis) {
        const Medium next = here.moved(axis, 1);
        if (is_masked(here) || is_masked(next)) return 0;
        const float a = here(speed) * here(speed), b = next(speed) * next(speed);
        return a == b ? a : 2 * a * b / (a + b);
    }
};

}  // namespace wt
