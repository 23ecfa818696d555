// Which points of a cell an outline covers.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include "kernels/painting.hpp"
#include "tests/support/random.hpp"

namespace wt::test::cover_test {
namespace {

// Its edges cross each other, and many of its corners lie on the sides of cells.
Mark random_polygon(int cells) {
    const auto coordinate = [&] { return static_cast<float>(pick(3 * cells + 1)) / 3; };
    Mark mark({.form = Outline::Form::polygon});
    for (int left = 3 + pick(10); left > 0; --left) mark.points.push_back({coordinate(), coordinate()});
    mark.fit_bounds();
    return mark;
}

TEST(Cover, of_a_polygon_has_the_points_that_lie_in_it) {
    constexpr int cells = 8;
    constexpr float rounding = 1e-4F;
    for_all(200, [&] {
        const Mark mark = random_polygon(cells);
        for (int i = 0; i < cells * cells; ++i) {
            const int x = i % cells, z = i / cells;
            const auto nearer_than = [&](float limit) {
                return Cover::where(x, z, [&](Spot p) { return mark.outline.distance(mark.points.data(), p) < limit; });
            };
            const Cover cover = mark.outline.cover(mark.points.data(), x, z);
            require((nearer_than(-rounding) & ~cover).is_empty(), fmt::format("cell {}, {} lacks a point", x, z));
            require((cover & ~nearer_than(rounding)).is_empty(), fmt::format("cell {}, {} has one too many", x, z));
        }
    });
}

}  // namespace
}  // namespace wt::test::cover_test
