// The damped scalar wave  u_tt + K u_t = div(c^2 grad u) + w,  second order in space and time.
//
// It is stepped as a height and a flow,
//     q_t + K q = -c^2 grad u        u_t = -div q + s        s_t + K s = w,
// which for uniform K is the classic three-level scheme, term for term. The flow form conserves volume exactly, so a
// wall painted around a moving wave traps a level pond. With u_t as the state, that pond would rise for ever.
#pragma once

#include "kernels/pml.hpp"
#include "kernels/solver.hpp"

namespace wt {

template <bool lossy>
struct RippleForm {
    enum Field : int { u, flow_x, flow_z, field_count };
    enum Coefficient : int { stiffness_x, stiffness_z, loss, coefficient_count = lossy ? 3 : 2 };

    static constexpr int components = 1, memory_count = 4, reach = 1;
    static constexpr Phase phase_of(int field) { return field == u ? Phase::whole : Phase::half; }
    // The row of this field that the other phase reads: the one below (+1), above (-1), or neither.
    static constexpr int row_read(int field) { return field == u ? 1 : field == flow_z ? -1 : 0; }

    template <class Site>
    WT_CELL static void half(Site at) {
        let_flow(at, X);
        let_flow(at, Z);
    }

    template <class Site>
    WT_CELL static void whole(Site at) {
        at[u] += stretched(at, Stagger::node, X, at.near(flow_x, X, -1) - at[flow_x]) +
                 stretched(at, Stagger::node, Z, at.near(flow_z, Z, -1) - at[flow_z]);
    }

private:
    template <class Site>
    WT_CELL static void let_flow(Site at, Axis axis) {
        const float fall = stretched(at, Stagger::face, axis, at[u] - at.near(u, axis, 1));
        float& flow = at[flow_x + int{axis}];
        const float before = flow, free = mad(at.coefficient(stiffness_x + int{axis}), fall, flow);
        flow = free;
        if constexpr (lossy) flow = mad(-at.coefficient(loss), free + before, free);
    }
};

struct Ripple : RippleForm<true> {
    using Lean = RippleForm<false>;
    using Coefficients = std::array<float, coefficient_count>;
    enum Property : int { speed, damping, wall, property_count };

    static constexpr Closure closure = Closure::profile;
    static bool is_lean(const MediumStats& stats) { return stats.high[damping] == 0; }
    static constexpr unsigned depends_on(int coefficient) {
        return coefficient == loss ? bit(damping) : bit(speed) | bit(wall);
    }

    template <class Medium>
    WT_CELL static bool is_masked(const Medium& here) {
        return here(wall) >= 0.5F;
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

    // The flow is stored as height moved per step, so it shrinks with the step.
    WT_CELL static float half_scale(float step_ratio) { return step_ratio; }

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
