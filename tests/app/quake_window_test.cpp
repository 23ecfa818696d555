#include <gmock/gmock.h>

#include "engine/physics/quake/keys.hpp"
#include "tests/app/desktop.hpp"

namespace wt::test::quake_window_test {
namespace {

// From straight above, with north up, and all but still.
constexpr std::string_view from_above = R"(
    physics = "quake"
    playback = 1e-6
    grid = { size = [4000, 3000, 1000], spacing = 100 }
    view = { colours = "paper", shading = 0, azimuth = 0, elevation = 89, drawer = "closed" }
    source = { name = "quake", at = [400, 400, 300] }
)";

// A block fills only part of its picture, so places are shares of its top face, as that is drawn.
struct Block : Desktop {
    explicit Block(const Arguments& options = {}) : Desktop(from_above, options) { set_model(paper_in(screenshot())); }
};

testing::Matcher<Point> is_about(double x, double y, double z) {
    return testing::Truly([=](Point place) { return (place - Point::xyz(x, y, z)).length() < 120; });
}

TEST(QuakeWindow, a_click_on_the_surface_is_an_epicentre_or_a_station) {
    const Block desktop;
    desktop.click(desktop.at(0.75, 0.25));
    desktop.press("t");
    desktop.click(desktop.at(0.5, 0.75));
    const Scene scene = desktop.saved();
    ASSERT_EQ(scene.sources().size(), 2);
    EXPECT_THAT(scene.sources()[1][key::place::at], is_about(3000, 2250, 300));
    EXPECT_THAT(scene.receivers()[0][key::place::at], is_about(2000, 750, 0));
    EXPECT_EQ(scene.receivers()[0][key::place::at].z, 0);
}

TEST(QuakeWindow, a_basin_is_dragged_out_and_then_moved) {
    const Block desktop;
    desktop.press("b");
    desktop.drag(desktop.at(0.25, 0.2), desktop.at(0.75, 0.6));
    desktop.press("v");
    desktop.drag(desktop.at(0.4, 0.45), desktop.at(0.5, 0.45));
    const Record basin = desktop.saved().shapes()[0];
    EXPECT_EQ(basin[key::body::kind], Body::Form::basin);
    EXPECT_THAT(basin[key::shape::at], is_about(2400, 1800, 0));
    EXPECT_THAT(basin[key::shape::size], is_about(2000, 1200, 150));
}

TEST(QuakeWindow, a_slice_is_dragged_and_takes_a_source) {
    const Block desktop({"--set", "view.cut=[2000, 1500, 200]", "--set", "view.azimuth=0.01"});
    desktop.press("3");
    desktop.drag(desktop.at(0.5, 1), desktop.at(0.25, 1));
    desktop.click(desktop.at(0.5, 0.75));
    const Scene scene = desktop.saved();
    EXPECT_THAT(scene.view()[key::view::cut], is_about(1000, 1500, 200));
    ASSERT_EQ(scene.sources().size(), 2);
    EXPECT_THAT(scene.sources()[1][key::place::at], is_about(2000, 750, 200));
    EXPECT_EQ(scene.sources()[1][key::place::at].z, 200);
}

}  // namespace
}  // namespace wt::test::quake_window_test
