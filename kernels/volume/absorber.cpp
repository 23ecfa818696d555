#include "kernels/volume/absorber.hpp"

#include <algorithm>
#include <cmath>

#include "kernels/pml.hpp"
#include "kernels/volume/ground.hpp"

namespace wt {
namespace {

constexpr double round_trip_loss = 12;  // nepers, for the fastest wave head on

struct Lining {
    int cells = 0;
    double fastest = 0, slowest = 0;  // in cells per step
    double contrast = 0;              // among the S speeds along the faces that it continues, from 0 to 1
    int longest = 0;                  // side of the grid
};

struct Filter {
    double keep = 0, gain = 0, sponge = 1;
};

// The share of the absorption that is left to the sponge at the back of the layer.
double sponge_share(double contrast) { return 0.04 * contrast + 0.2 * std::pow(contrast, 4); }

// The convolutional PML of pml.hpp. A slow layer guides waves whose crests run against their energy, and a plain PML
// makes those grow. So every field also gets a sponge, and the shift rises with it, which keeps the PML off the
// frequencies at which the layer rings. The numbers were found by trial, on layers at the surface and buried ones with
// a tenth to two thirds of the rock's speed. With half this sponge, or an eighth of its shift, a buried one grows.
Filter filter_at(double depth, const Lining& layer) {
    if (depth <= 0) return {};
    const double share = depth / layer.cells;
    const double whole = 1.5 * round_trip_loss * layer.fastest / layer.cells * share * share;
    const double sponge = whole * sponge_share(layer.contrast) * share * share;
    const double shift = 8 * sponge + 0.05 * std::pow(1 - share, 2) * std::sqrt(layer.slowest * layer.fastest) +
                         0.25 * layer.slowest / layer.longest;
    const double strength = whole - sponge, keep = 1 / (1 + strength + shift);
    return {keep, -strength * keep, 1 / (1 + sponge)};
}

}  // namespace

// The echo grows with the sponge, and falls about as the thickness to the power of 1.5.
double absorber_cells_for(double contrast) { return 74 * std::pow(sponge_share(contrast), 2.0 / 3); }

std::vector<float> absorber_profile(const Slab& slab, Axis axis, const MediumStats& stats, Steps steps) {
    const double cells_per_speed = steps.time / steps.space;
    const int survey = axis == Z ? Ground::floor_speed : Ground::side_speed;
    const Lining layer{slab.margin[X], stats.fastest * cells_per_speed, stats.slowest * cells_per_speed,
                       1 - stats.low[survey] / stats.high[survey], std::ranges::max(slab.whole)};
    const auto length = static_cast<std::size_t>(slab.size[axis]);
    std::vector<float> profile(profile_count * length);
    for (const Stagger where : {Stagger::face, Stagger::node}) {
        // Past the grid the sponge keeps nothing, which holds the ghosts at zero.
        for (int i = 0; i < slab.size[axis] && i < slab.whole[axis]; ++i) {
            const double at = i + (axis == Y ? slab.first : 0) - slab.margin[axis] + (where == Stagger::node ? 0.5 : 0);
            const Filter filter = filter_at(std::max(-at, at - slab.model[axis]), layer);
            profile[keep_of(where) * length + i] = static_cast<float>(filter.keep);
            profile[gain_of(where) * length + i] = static_cast<float>(filter.gain);
            profile[sponge_of(where) * length + i] = static_cast<float>(filter.sponge);
        }
    }
    return profile;
}

}  // namespace wt
