#include "kernels/cuda/strips.hpp"

#include <algorithm>

namespace wt::cuda {
namespace {

constexpr int fewest_rows = 4, most_turns = most_segment_rows;
// The time of a turn in the PML at the side, and at the top or bottom, over that of one in the core, on an H100.
constexpr double at_side = 2.2, at_end = 2.5;

// Those in which any step of the pass is in the PML at the top or the bottom.
int turns_at_ends(const Lattice& lattice, const Strips& strips, const Segment& segment) {
    const int first = std::max(segment.z0 - strips.halo, 0);
    return (first < lattice.core.z0 ? lattice.core.z0 - first + strips.trail : 0) +
           (segment.z1 + strips.halo > lattice.core.z1 ? segment.z1 + strips.halo + strips.trail - lattice.core.z1 : 0);
}

double time_of(const Lattice& lattice, const Strips& strips, const Segment& segment) {
    const int turns = segment.z1 - std::max(segment.z0 - strips.halo, 0) + strips.trail;
    const int slow = std::min(turns_at_ends(lattice, strips, segment), turns);
    return (strips.meets_side(lattice, segment.strip) ? at_side : 1) * turns + (at_end - 1) * slow;
}

// From the bottom up, so that the one which is left short is at the top, in the PML.
std::vector<Segment> within_time(const Lattice& lattice, const Strips& strips, double time) {
    std::vector<Segment> segments;
    for (int strip = 0; strip < strips.across(lattice); ++strip) {
        for (int z1 = lattice.active.z1 + 1; z1 > 0; z1 = segments.back().z0) {
            Segment segment{strip, std::max(z1 - fewest_rows, 0), z1};
            for (int more = 512; more > 0; more /= 2) {
                const Segment longer{strip, std::max(segment.z0 - more, 0), z1};
                if (time_of(lattice, strips, longer) <= time) segment = longer;
            }
            segments.push_back(segment);
        }
    }
    return segments;
}

}  // namespace

Segments segments_of(const Lattice& lattice, const Strips& strips, int resident) {
    const auto count = [&](double time) { return std::ssize(within_time(lattice, strips, time)); };
    const std::ptrdiff_t room = (count(most_turns) + resident - 1) / resident * resident;
    // Little is gained by blocks that finish long before the shortest one in a corner.
    double low = 0.8 * time_of(lattice, strips, {0, lattice.active.z1 - fewest_rows, lattice.active.z1}),
           high = most_turns;
    while (high - low > 0.5) (count((low + high) / 2) <= room ? high : low) = (low + high) / 2;
    std::vector<Segment> segments = within_time(lattice, strips, high);
    std::ranges::stable_sort(segments, {}, &Segment::z0);
    // A step looks at a whole round of turns at once, so it may take a little more than its own rows for the PML's.
    const auto core = std::stable_partition(segments.begin(), segments.end(), [&](const Segment& segment) {
        const int margin = strips.halo + 3 * Lattice::ghosts;
        return strips.meets_side(lattice, segment.strip) || segment.z0 - margin < lattice.core.z0 ||
               segment.z1 + margin > lattice.core.z1;
    });
    const auto in_pml = static_cast<int>(core - segments.begin());
    return {std::move(segments), in_pml};
}

}  // namespace wt::cuda
