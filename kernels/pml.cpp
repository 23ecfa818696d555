#include "kernels/pml.hpp"

#include <algorithm>
#include <cmath>

namespace wt {
namespace {

struct Filter {
    float keep = 0, gain = 0;
    float sponge = 0;  // the share of a field that is lost in each step
    float shrink = 1;
};
constexpr Filter untouched{0, 0}, cancelled{0, -1}, doubled{0, 1};

// Nepers lost by the fastest wave on its way in and out. The loss falls with the cosine of the angle, so a shot that
// grazes a long edge needs far more than a head-on wave; too much, and the steep profile itself reflects.
double round_trip_loss(const Lattice& lattice, Axis axis) {
    const double length = axis == X ? lattice.model.height() : lattice.model.width();
    return std::clamp(2.4 * length / lattice.absorber, 24.0, 250.0);
}

// The stretch 1 + strength / (shift + i omega), stepped by backward Euler, which stays true however strong it is.
Filter absorbing(const Lattice& lattice, Axis axis, Side side, double depth, const PmlSettings& settings) {
    const int clearance = settings.surveys[side].clearance, thickness = lattice.absorber - clearance;
    if (depth <= clearance) return untouched;
    const double share = (depth - clearance) / thickness, loss = round_trip_loss(lattice, axis);
    const double whole = 2 * loss * settings.fastest / thickness * std::pow(share, 3);
    // The shift takes the near field of a shot beside the edge. It falls with depth, so that the longest waves are
    // still absorbed; what is left of it lets static fields drain away.
    const double plain_shift = 0.05 * std::pow(1 - share, 2) * std::sqrt(settings.slowest * settings.fastest) +
                               0.25 * settings.slowest / std::max(lattice.active.width(), lattice.active.height());

    // A backward plane wave grows at `backward` times the strength, at any depth. The sponge takes half as much again.
    const EdgeSurvey& survey = settings.surveys[side];
    const double for_planes = whole * std::min(1.5 * survey.backward / (1 + survey.backward), 1.0);
    const double strength = whole - for_planes;
    // A guide's backward waves lie near the frequencies at which it rings, so a thick one needs little. That little
    // comes late, after most of what it would echo has been absorbed. The numbers were found by trial: with half this
    // sponge, or without its share of the shift, some plates grow.
    const double nepers_so_far = loss / 2 * std::pow(share, 4);
    const double for_guides = std::min(0.11 * survey.ringing * std::pow(nepers_so_far, 1.5), 0.3 * strength);

    const double sponge = for_planes + for_guides, shift = plain_shift + for_planes + 4 * for_guides;
    // A long step widens the cells by half the strength, and that keeps a surface stable. This does so at any step.
    const double width = 1 + 0.5 * survey.widening * whole / settings.fastest;
    const double keep = 1 / (1 + strength / width + shift);
    return {static_cast<float>(keep), static_cast<float>(-strength / width * keep),
            static_cast<float>(sponge / (1 + sponge)), static_cast<float>(1 / width)};
}

// The share of each field that a run-out takes in a step. It rises so gently that even a wave near its cut-off, which
// hardly moves, is little disturbed.
double run_out_damping(int length, double depth, const PmlSettings& settings) {
    constexpr double nepers = 1.5, power = 4;  // the first is what the fastest wave loses each way
    if (length == 0) return 0;
    const double rate =
        (power + 1) * nepers * settings.fastest / length * std::pow(std::min(depth / length, 1.0), power);
    return -std::expm1(-rate);
}

// `depth` is the distance outside the model in cells: whole for a face, a half more for a node.
Filter filter_at(const Lattice& lattice, Axis axis, Side side, Stagger where, double depth,
                 const PmlSettings& settings) {
    const Edge edge = lattice.edges[axis][side];
    if (depth < 0) return untouched;
    if (edge == Edge::absorbing) {
        if (depth == 0) return untouched;
        const int run_out = lattice.run_out[axis];
        Filter filter =
            depth < run_out + lattice.absorber ? absorbing(lattice, axis, side, depth - run_out, settings) : cancelled;
        filter.sponge += (1 - filter.sponge) * static_cast<float>(run_out_damping(run_out, depth, settings));
        return filter;
    }
    if (settings.closure == Closure::medium) return untouched;
    if (where == Stagger::node) return cancelled;
    if (settings.closure == Closure::mirror) return depth < Lattice::ghosts ? untouched : cancelled;
    // Beyond a free edge lies the negative of the last cell, so the slope to a ghost at zero counts twice.
    return depth == 0 && edge == Edge::free ? doubled : cancelled;
}

}  // namespace

std::vector<float> pml_profile(const Lattice& lattice, Axis axis, const PmlSettings& settings) {
    const auto length = static_cast<std::size_t>(lattice.whole().end(axis));
    std::vector<float> profile(profile_count * length);
    for (const Stagger where : {Stagger::face, Stagger::node}) {
        for (std::size_t i = 0; i < length; ++i) {
            const double position = static_cast<double>(i) + (where == Stagger::face ? 1.0 : 0.5);
            const double before = lattice.model.begin(axis) - position;
            const double after = position - lattice.model.end(axis);
            const Side side = before > after ? low_side : high_side;
            const Filter filter = filter_at(lattice, axis, side, where, std::max(before, after), settings);
            profile[keep_of(where) * length + i] = filter.keep;
            profile[gain_of(where) * length + i] = filter.gain;
            profile[sponge_of(where) * length + i] = filter.sponge;
            profile[shrink_of(where) * length + i] = filter.shrink;
        }
    }
    if (lattice.edges[axis][low_side] == Edge::open) profile[outward_row * length + lattice.model.begin(axis)] = -1;
    if (lattice.edges[axis][high_side] == Edge::open) profile[outward_row * length + lattice.model.end(axis) - 1] = 1;
    return profile;
}

}  // namespace wt
