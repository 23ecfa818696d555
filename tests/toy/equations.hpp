// The least equations that satisfy GridEquations: u_tt = div(c^2 grad u), stepped as a height and a flow.
#pragma once

#include <array>

#include "kernels/concepts.hpp"

namespace wt {

struct Toy {
    enum Field : int { u, flow_x, flow_z, field_count };
    enum Property : int { speed, property_count };
    enum Coefficient : int { stiffness, coefficient_count };  // of both faces that follow the cell
    using Coefficients = std::array<float, coefficient_count>;

    static constexpr int components = 1, memory_count = 4, reach = 1;
    static constexpr Closure closure = Closure::profile;
    static constexpr Phase phase_of(int field) { return field == u ? Phase::whole : Phase::half; }
    static constexpr Phase phase_of_memory(int memory) { return static_cast<Phase>(stagger_of_memory(memory)); }
    static constexpr RowsRead rows_read(int field) { return {field == flow_z ? 1 : 0, field == u ? 1 : 0}; }
    static constexpr unsigned depends_on(int /*coefficient*/) { return bit(speed); }

    template <class Site>
    WT_CELL static void half(Site at) {
        at[flow_x] += at.coefficient(stiffness) * stretched(at, Stagger::face, X, at[u] - at.near(u, X, 1));
        at[flow_z] += at.coefficient(stiffness) * stretched(at, Stagger::face, Z, at[u] - at.near(u, Z, 1));
    }
    template <class Site>
    WT_CELL static void whole(Site at) {
        at[u] += stretched(at, Stagger::node, X, at.near(flow_x, X, -1) - at[flow_x]) +
                 stretched(at, Stagger::node, Z, at.near(flow_z, Z, -1) - at[flow_z]);
    }

    template <class Medium>
    WT_CELL static Coefficients coefficients(const Medium& here, Steps steps) {
        const float courant = here(speed) * steps.time / steps.space;
        return {courant * courant};
    }
    template <class Medium>
    WT_CELL static void count(const Medium& here, MediumStats& cell) {
        cell.slowest = cell.fastest = here(speed);
        cell.limiting_speed = sqrtf(2) * here(speed);
    }
    template <class Medium>
    WT_CELL static bool is_masked(const Medium& /*here*/) {
        return false;
    }
    template <class Site, class Medium>
    WT_CELL static void carry(Site /*at*/, const Medium& /*here*/, const Coefficients& /*next*/, float /*ratio*/) {}
    // The flow is stored as height moved per step, so it shrinks with the step.
    WT_CELL static float half_scale(float step_ratio) { return step_ratio; }
};

}  // namespace wt
