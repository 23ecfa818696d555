#include "kernels/cuda/strips.hpp"

#include <algorithm>
#include <array>

namespace wt::cuda {
namespace {

constexpr int fewest_rows = 8, most_turns = 400;

// The time of a turn, over that of one in the core, as measured on an H100.
double slowness(unsigned pml) { return 1 + ((pml & pml_x) != 0 ? 1.6 : 0) + ((pml & pml_z) != 0 ? 1 : 0); }

std::vector<Segment> within_turns(const Lattice& lattice, const Strips& strips, int turns) {
    const int top = std::min(lattice.core.z0 + strips.halo, lattice.rows);
    const std::array ends{0, top, std::max(lattice.core.z1 - strips.halo, top), lattice.rows};
    std::vector<Segment> segments;
    for (std::size_t part = 0; part + 1 < ends.size(); ++part) {
        const int z0 = ends[part], height = ends[part + 1] - z0;
        for (int strip = 0; strip < strips.across(lattice); ++strip) {
            const int left = strips.left_of(strip);
            const unsigned pml =
                lattice.pml_of({left, z0 - strips.halo, left + strips.width, z0 + height + strips.halo});
            const int rows = std::max(static_cast<int>(turns / slowness(pml)) - strips.lead, fewest_rows);
            const int count = (height + rows - 1) / rows;
            for (int i = 0; i < count; ++i)
                segments.push_back({strip, z0 + height * i / count, z0 + height * (i + 1) / count, pml});
        }
    }
    return segments;
}

}  // namespace

std::vector<Segment> segments_of(const Lattice& lattice, const Strips& strips, int resident) {
    int turns = most_turns;
    while (turns > strips.lead + fewest_rows && std::ssize(within_turns(lattice, strips, turns - 4)) <= resident)
        turns -= 4;
    std::vector<Segment> segments = within_turns(lattice, strips, turns);
    std::ranges::stable_sort(segments, {}, [](const Segment& segment) { return segment.pml == 0 ? segment.z0 : -1; });
    return segments;
}

}  // namespace wt::cuda
