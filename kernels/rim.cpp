#include "kernels/rim.hpp"

#include <algorithm>
#include <cmath>

namespace wt {
namespace {

struct Filter {
    float keep = 0, gain = 0;
};
constexpr Filter untouched{0, 0}, cancelled{0, -1}, doubled{0, 1};

// Nepers lost by the fastest wave on its way in and out. Far more than a head-on wave needs, because the loss falls
// with the cosine of the angle and shots often graze an edge.
constexpr double round_trip_loss = 24;

Filter absorbing(const Lattice& lattice, double depth, const RimSettings& settings) {
    const double share = depth / lattice.absorber;
    const double strength = 2 * round_trip_loss * settings.fastest / lattice.absorber * share * share * share;
    // Lets static fields drain away. It matters only to waves many times longer than the model.
    const double shift = 0.25 * settings.slowest / std::max(lattice.active.width(), lattice.active.height());
    const double keep = std::exp(-(strength + shift));
    return {static_cast<float>(keep), static_cast<float>(strength / (strength + shift) * (keep - 1))};
}

// `depth` is the distance outside the model in cells: whole for a face, a half more for a node.
Filter filter_at(const Lattice& lattice, Edge edge, Phase phase, double depth, const RimSettings& settings) {
    if (depth < 0) return untouched;
    if (edge == Edge::absorbing) {
        if (depth == 0) return untouched;
        return depth < lattice.absorber ? absorbing(lattice, depth, settings) : cancelled;
    }
    if (phase == Phase::node) return cancelled;
    if (settings.mirrored) return depth < Lattice::ghosts ? untouched : cancelled;
    // Beyond a free edge lies the negative of the last cell, so the slope to a ghost at zero counts twice.
    return depth == 0 && edge == Edge::free ? doubled : cancelled;
}

}  // namespace

std::vector<float> rim_profile(const Lattice& lattice, Axis axis, const RimSettings& settings) {
    const auto length = static_cast<std::size_t>(lattice.whole().end(axis));
    std::vector<float> profile(profile_count * length);
    for (const Phase phase : {Phase::face, Phase::node}) {
        for (std::size_t i = 0; i < length; ++i) {
            const double position = static_cast<double>(i) + (phase == Phase::face ? 1.0 : 0.5);
            const double before = lattice.model.begin(axis) - position;
            const double after = position - lattice.model.end(axis);
            const Edge edge = lattice.edges[axis][before > after ? low_side : high_side];
            const Filter filter = filter_at(lattice, edge, phase, std::max(before, after), settings);
            profile[keep_of(phase) * length + i] = filter.keep;
            profile[gain_of(phase) * length + i] = filter.gain;
        }
    }
    return profile;
}

}  // namespace wt
