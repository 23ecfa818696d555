// Linear long waves on a sphere, second order. With h the height, D the depth, and M and N the fluxes east and north:
//     h_t = -(M_x + (N cos lat)_y) / cos lat
//     M_t + K M = -g D h_x / cos lat + f N        N_t + K N = -g D h_y - f M
// where x and y are longitude and latitude times the radius. Rows run from north to south.
//
// A flow is stored as the height that it moves in a step, over a cell of the size that one has at the equator.
#pragma once

#include "kernels/concepts.hpp"
#include "kernels/cut_cells.hpp"
#include "kernels/latitude.hpp"
#include "kernels/mixture.hpp"
#include "kernels/pml.hpp"
#include "kernels/solver.hpp"

namespace wt {

// Damping and the Coriolis force double the numbers in a cell, so there is a form without them.
template <bool full>
struct TsunamiForm {
    // A face's `current` is its flow scaled so that its square is energy; `turn` is what rotation adds to that.
    enum Field : int { height, flow_x, flow_z, current_x, current_z, turn_x, turn_z };
    // `open` takes a flow to the height of a wave that carries it out of the model.
    enum Coefficient : int { stiffness_x, stiffness_z, per_area, open_x, open_z, loss, scale_x, scale_z, spin };
    // A cell on an open edge has no use for its area, and keeps there the height that stops a unit of flow in a step.
    static constexpr Coefficient brake = per_area;
    static constexpr int field_count = (full ? turn_z : flow_z) + 1, coefficient_count = (full ? spin : open_z) + 1;
    static constexpr int components = 1, memory_count = 4, reach = 1;
    static constexpr bool is_lifted = true;

    static constexpr Phase phase_of(int field) {
        return field == height || field >= turn_x ? Phase::whole : Phase::half;
    }
    static constexpr Phase phase_of_memory(int memory) { return static_cast<Phase>(stagger_of_memory(memory)); }
    static constexpr RowsRead rows_read(int field) {
        return {field == flow_z || field == current_z ? 1 : 0, field == height || field == turn_z ? 1 : 0};
    }

    template <class Site>
    WT_CELL static void half(Site at) {
        let_flow(at, X);
        let_flow(at, Z);
    }

    template <class Site>
    WT_CELL static void whole(Site at) {
        const float west = at.near(flow_x, X, -1), north = at.near(flow_z, Z, -1);
        const float gain =
            stretched(at, Stagger::node, X, west - at[flow_x]) + stretched(at, Stagger::node, Z, north - at[flow_z]);
        at[height] = mad(at.coefficient(per_area), gain, at[height]);
        if constexpr (Site::pml != 0) radiate(at, west, north);
        if constexpr (full) rotate(at);
    }

    // Map 0 is the square of the highest crest, and map 1 the time of arrival, or 0 until then.
    template <class Site>
    WT_CELL static void gather(Site at, const MapRule& rule, float time) {
        const float crest = greater(at[height], 0.0F), arrival = at.map(1);
        at.map(0) = greater(at.map(0), crest * crest);
        at.map(1) = ((arrival == 0) & (fabsf(at[height]) > rule.threshold)) ? time : arrival;
    }

private:
    template <class Site>
    WT_CELL static void let_flow(Site at, Axis axis) {
        const float fall = stretched(at, Stagger::face, axis, at[height] - at.near(height, axis, 1));
        const float stiffness = at.coefficient(stiffness_x + int{axis});
        float& flow = at[flow_x + int{axis}];
        if constexpr (full) {
            const float scale = at.coefficient(scale_x + int{axis});
            const float turn = 0.5F * scale * (at[turn_x + int{axis}] + at.near(turn_x + int{axis}, axis, 1));
            flow = damped(flow, stiffness * (fall + turn), at.coefficient(loss));
            at[current_x + int{axis}] = scale * flow;
        } else {
            flow = mad(stiffness, fall, flow);
        }
    }

    // The Coriolis force turns the mean current of each cell. Turned as energy, it does no work over any sea floor.
    // The current now gives the mean of the last turn and the next: a turn that lagged by half a step would feed the
    // waves. `keep` is just under 1, to damp the mode in which the turn changes sign with every step.
    template <class Site>
    WT_CELL static void rotate(Site at) {
        const float east = 0.5F * (at[current_x] + at.near(current_x, X, -1));
        const float south = 0.5F * (at[current_z] + at.near(current_z, Z, -1));
        const float angle = at.coefficient(spin), keep = mad(-angle, angle, 1.0F), gain = (1 + keep) * angle;
        at[turn_x] = mad(-gain, south, -keep * at[turn_x]);
        at[turn_z] = mad(gain, east, -keep * at[turn_z]);
    }

    // On an open edge the height is that of a wave which carries the flow just inside, as in easyWave. But it is
    // never more than would stop that flow in one step, or the two could drive each other back and forth and grow.
    template <class Site>
    WT_CELL static void radiate(Site at, float west, float north) {
        const float out_x = (Site::pml & pml_x) != 0 ? at.profile(X, outward_row) : 0;
        const float out_z = (Site::pml & pml_z) != 0 ? at.profile(Z, outward_row) : 0;
        const float across = 0.5F * ((1 + out_x) * west + (1 - out_x) * at[flow_x]);
        const float down = 0.5F * ((1 + out_z) * north + (1 - out_z) * at[flow_z]);
        const float x = at.coefficient(open_x) * across, z = at.coefficient(open_z) * down;
        const float stopping = at.coefficient(brake) * (fabsf(out_x * across) + fabsf(out_z * down));
        const float outward = out_x * x + out_z * z, size = lesser(sqrtf(x * x + z * z), stopping), inner = at[height];
        const float leaving = outward == 0 ? 0 : copysignf(size, outward);
        at[height] = fabsf(out_x) + fabsf(out_z) > 0 ? leaving : inner;
    }
};

struct Tsunami : TsunamiForm<true> {
    using Lean = TsunamiForm<false>;
    using Coefficients = std::array<float, coefficient_count>;
    using Laminate = FluidLaminate;
    enum Property : int { elevation, damping, least_depth, rotation, property_count };

    static constexpr Closure closure = Closure::medium;
    static constexpr float gravity = 9.81F;
    static constexpr float largest_turn = 0.1F;  // radians in a step

    static bool is_lean(const MediumStats& stats) { return stats.high[damping] == 0 && stats.high[rotation] == 0; }
    static constexpr unsigned depends_on(int coefficient) {
        return coefficient == loss ? bit(damping) : bit(elevation) | by_row;
    }

    // Sea level itself is water.
    template <class Medium>
    WT_CELL static bool is_masked(const Medium& here) {
        return here(elevation) > 0;
    }

    // The height stands for a pressure, in a fluid of density 1 / D.
    template <class Medium>
    WT_CELL static Mixture mixture(const Medium& here) {
        return is_masked(here) ? Mixture{} : Mixture::of_fluid(1 / greater(-here(elevation), here(least_depth)), 1);
    }
    template <class Medium>
    WT_CELL static Mixture contents(const Medium& here) {
        return mixture_at<Tsunami>(here);
    }

    template <class Medium>
    WT_CELL static Coefficients coefficients(const Medium& here, Steps steps) {
        const float deep = depth(here), courant = steps.time / steps.space, cosine = cos_of(here.latitude(0));
        const float x = stiffness(here, X) * courant * courant, z = stiffness(here, Z) * courant * courant;
        const float open = deep > 0 ? 1 / (courant * sqrtf(gravity * deep)) : 0;
        const float inward = inward_stiffness(here) * courant * courant, area = area_of(here);
        // An absorber would not stand rotation, and along an open edge it would feed the flow that sets the height.
        const bool spins = here.inside(Z) && (here.inside(X) || here.wraps()) && inward == 0;
        return {x,
                z,
                inward > 0             ? 1 / inward
                : deep > 0 && area > 0 ? 1 / (cosine * area)
                                       : 0,
                open,
                open * here.aspect() / cosine,
                loss_per_step(here(damping), steps.time),
                x > 0 ? 1 / sqrtf(x) : 0,
                z > 0 ? 1 / sqrtf(z) : 0,
                spins ? 2 * here(rotation) * sin_of(here.latitude(0)) * steps.time : 0};
    }

    template <class Medium>
    WT_CELL static void count(const Medium& here, MediumStats& cell) {
        const float area = depth(here) > 0 ? area_of(here) : 0;
        if (area == 0) return;
        cell.slowest = cell.fastest = sqrtf(gravity * depth(here));
        const float sum =
            stiffness(here, X) + stiffness(here.moved(X, -1), X) + stiffness(here, Z) + stiffness(here.moved(Z, -1), Z);
        const float turning = 2 * here(rotation) * fabsf(sin_of(here.latitude(0))) * here.spacing() / largest_turn;
        cell.limiting_speed =
            greater(greater(sqrtf(0.5F * sum / (cos_of(here.latitude(0)) * area)), cell.fastest), turning);
    }

    // Carries a cell over into a new sea floor. Where it has risen, the flow keeps its energy and not its volume, which
    // would be a torrent over a new shoal.
    template <class Site, class Medium>
    WT_CELL static void carry(Site at, const Medium& /*here*/, const Coefficients& next, float step_ratio) {
        if (next[per_area] == 0) at[height] = 0;
        if (next[spin] == 0 || next[per_area] == 0) at[turn_x] = at[turn_z] = 0;
        for (int axis = 0; axis < 2; ++axis) {
            const float before = at.coefficient(stiffness_x + axis) * step_ratio * step_ratio,
                        after = next[stiffness_x + axis];
            if (after < before) at[flow_x + axis] *= sqrtf(after / before);
        }
    }

    // Raises the surface at once, and leaves it at rest half a step later, which is how easyWave starts.
    template <class Site>
    WT_CELL static void add_uplift(Site at, float here, float east, float south) {
        if (at.coefficient(per_area) > 0) at[height] += here;
        at[flow_x] += at.coefficient(stiffness_x) * (east - here);
        at[flow_z] += at.coefficient(stiffness_z) * (south - here);
    }

    WT_CELL static float half_scale(float step_ratio) { return step_ratio; }

private:
    // Whether a drawn shore passes through or beside a cell.
    template <class Medium>
    WT_CELL static bool is_near_cut(const Medium& here) {
        for (int i = 0; i < 9 && here.may_be_cut(); ++i) {
            const Mixture* cut = here.moved(X, i % 3 - 1).moved(Z, i / 3 - 1).cut();
            if (cut != nullptr && !cut->body.is_whole()) return true;
        }
        return false;
    }

    // The share of a wet cell that is water.
    template <class Medium>
    WT_CELL static float area_of(const Medium& here) {
        return is_near_cut(here) ? capacity(covers_around<Tsunami>(here)) : 1;
    }

    // For a flow along an axis: 0 on land, and past an edge. A cell on an open edge with land just inside it has
    // nothing to carry away.
    template <class Medium>
    WT_CELL static float depth(const Medium& here, Axis flow = X) {
        const Mixture* cut = here.cut();
        if (here.beyond() != Edge::absorbing || (cut != nullptr ? cut->body.is_empty() : is_masked(here))) return 0;
        for (int i = 0; i < 4; ++i) {
            const auto axis = static_cast<Axis>(i / 2);
            const int outward = 2 * (i % 2) - 1;
            if (here.moved(axis, outward).beyond() == Edge::open && is_masked(here.moved(axis, -outward))) return 0;
        }
        return cut != nullptr ? 1 / cut->stiff.density[flow] : greater(-here(elevation), here(least_depth));
    }

    // Of the face after a cell: g D, times its length over the distance across it, for cells that are 1 by 1.
    template <class Medium>
    WT_CELL static float stiffness(const Medium& here, Axis axis) {
        const Medium next = here.moved(axis, 1);
        const float near = depth(here, axis), far = near > 0 ? depth(next, axis) : 0;
        if (far == 0) return 0;
        const float shape =
            axis == X ? 1 / cos_of(here.latitude(0)) : cos_of(here.latitude(0.5F)) / (here.aspect() * here.aspect());
        if (!here.may_be_cut()) return 0.5F * gravity * (near + far) * shape;
        // A sill that is thinner than a cell holds the flow back as a whole, and is not averaged away.
        const float mean =
            here.cut() != nullptr || next.cut() != nullptr ? 2 * near * far / (near + far) : 0.5F * (near + far);
        return gravity * mean * shape * (is_near_cut(here) ? aperture(covers_around<Tsunami>(here), axis) : 1);
    }

    // Of the faces that lead inward from a cell on an open edge; 0 for any other cell.
    template <class Medium>
    WT_CELL static float inward_stiffness(const Medium& here) {
        float sum = 0;
        for (int i = 0; i < 2; ++i) {
            const auto axis = static_cast<Axis>(i);
            if (here.moved(axis, -1).beyond() == Edge::open) sum += stiffness(here, axis);
            if (here.moved(axis, 1).beyond() == Edge::open) sum += stiffness(here.moved(axis, -1), axis);
        }
        return sum;
    }
};

}  // namespace wt
