#include "kernels/volume/absorber.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "kernels/rim.hpp"
#include "kernels/volume/ground.hpp"

namespace wt {
namespace {
double env(const char* n, double d) { const char* v = std::getenv(n); return v ? std::atof(v) : d; }

struct Filter {
    double keep = 0, gain = 0, sponge = 1;
};

Filter filter_at(double depth, int thickness, double fastest, double slowest, double contrast, int longest) {
    if (depth <= 0) return {};
    const double share = depth / thickness, n = env("PN", 2), loss = env("PL", 12);
    const double whole = (n + 1) / 2 * loss * fastest / thickness * std::pow(share, n);
    const double sponge = whole * (env("PP", 0.06) * contrast + env("PQ", 0.3) * std::pow(contrast, 4)) * std::pow(share, env("PE", 1));
    const double strength = whole - sponge;
    const double shift = sponge + env("PA", 0.05) * std::pow(1 - share, env("PAE", 2)) * std::sqrt(slowest * fastest) + env("PB", 0.25) * slowest / longest;
    const double keep = 1 / (1 + strength + shift);
    return {keep, -strength * keep, 1 / (1 + sponge)};
}

}  // namespace

std::vector<float> absorber_profile(const Slab& slab, Axis axis, const Census& census, Steps steps) {
    const double cells_per_speed = steps.time / steps.space;
    const int survey = axis == Z ? Ground::floor_speed : Ground::side_speed;
    const double contrast = 1 - census.low[survey] / census.high[survey];
    const auto length = static_cast<std::size_t>(slab.size[axis]);
    std::vector<float> profile(profile_count * length);
    for (const Stagger where : {Stagger::face, Stagger::node}) {
        for (int i = 0; i < slab.size[axis] && i < slab.whole[axis]; ++i) {
            const double at = i + (axis == Y ? slab.first : 0) - slab.margin[axis] + (where == Stagger::node ? 0.5 : 0);
            const Filter filter = filter_at(std::max(-at, at - slab.model[axis]), slab.margin[X], census.fastest * cells_per_speed,
                                            census.slowest * cells_per_speed, contrast, std::ranges::max(slab.whole));
            profile[keep_of(where) * length + i] = static_cast<float>(filter.keep);
            profile[gain_of(where) * length + i] = static_cast<float>(filter.gain);
            profile[sponge_of(where) * length + i] = static_cast<float>(filter.sponge);
        }
    }
    return profile;
}

}  // namespace wt
