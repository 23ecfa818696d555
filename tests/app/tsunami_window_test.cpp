#include <gmock/gmock.h>

#include "engine/physics/tsunami/keys.hpp"
#include "tests/app/desktop.hpp"

namespace wt::test::tsunami_window_test {
namespace {

// Across 180 degrees, and all but still.
constexpr std::string_view ocean = R"(
    physics = "tsunami"
    playback = 1e-3
    grid = { region = [170, -170, -8, 8], spacing = 0.1 }
    medium.elevation = -4000
    view = { colours = "paper", shading = 0, graticule = false, gain = 6 }
)";
const std::string ocean_with_fault = std::string(ocean) + "source = { at = [175, 0], magnitude = 8.6, dip = 30 }";

bool is_red(Rgb colour) { return colour.r > colour.b + 95; }

Rect uplift_in(const Desktop& desktop) { return bounds_of(desktop.screenshot().find(desktop.model(), is_red)); }

TEST(TsunamiWindow, a_click_places_a_fault_whose_uplift_shows_at_once) {
    const Desktop desktop(ocean);
    const Pixel clicked = desktop.at(0.75, 0.25);
    desktop.click(clicked);
    EXPECT_TRUE(eventually([&] { return uplift_in(desktop).contains(clicked.x, clicked.y); }));
    const Scene scene = desktop.saved();
    ASSERT_EQ(scene.sources().size(), 1);
    EXPECT_LT((scene.sources()[0][key::place::at] - Point{-175, 4}).length(), 0.15);
}

TEST(TsunamiWindow, a_dragged_fault_takes_its_uplift_with_it_and_is_undone_in_one_step) {
    const Desktop desktop(ocean_with_fault);
    const Rect before = uplift_in(desktop);
    ASSERT_GT(before.height(), before.width());
    desktop.drag(desktop.at(0.25, 0.5), desktop.at(0.75, 0.5));
    const int half = desktop.model().width() / 2;
    EXPECT_TRUE(eventually([&] { return std::abs(uplift_in(desktop).x0 - before.x0 - half) < 5; }));
    const Scene scene = desktop.saved();
    ASSERT_EQ(scene.sources().size(), 1);
    EXPECT_NEAR(scene.sources()[0][key::place::at].x, -175, 0.15);
    desktop.press("ctrl+z");
    EXPECT_TRUE(eventually([&] { return std::abs(uplift_in(desktop).x0 - before.x0) < 3; }));
}

TEST(TsunamiWindow, a_line_of_gauges_runs_the_way_it_was_dragged) {
    const Desktop desktop(ocean);
    desktop.press("t");
    desktop.drag(desktop.at(0.25, 0.5), desktop.at(0.75, 0.5));
    const Scene scene = desktop.saved();
    ASSERT_EQ(scene.receivers().size(), 1);
    EXPECT_NEAR(scene.receivers()[0][key::place::from].x, 175, 0.15);
    EXPECT_NEAR(scene.receivers()[0][key::place::to].x, 185, 0.15);
    EXPECT_NEAR(scene.receivers()[0][key::receiver::count], 50, 2);
}

TEST(TsunamiWindow, the_handle_turns_a_fault) {
    const Desktop desktop(ocean_with_fault);
    const Pixel centre = desktop.at(0.25, 0.5);
    desktop.click(centre);
    const Pixel handle = centre_of(desktop.area("handle"));
    ASSERT_NEAR(handle.x, centre.x, 9) << "the handle lies ahead of the fault";
    desktop.drag(handle, {centre.x + centre.y - handle.y, centre.y});
    EXPECT_NEAR(desktop.saved().sources()[0][key::fault::strike], 90, 4);
    EXPECT_TRUE(eventually([&] { return uplift_in(desktop).width() > uplift_in(desktop).height(); }));
}

TEST(TsunamiWindow, the_right_button_turns_the_globe) {
    const Desktop desktop(ocean_with_fault);
    desktop.press("3");
    const Pixel middle = desktop.at(0.5, 0.5);
    desktop.drag(middle, {middle.x + 100, middle.y + 50}, 3);
    const Record view = desktop.saved().view();
    EXPECT_TRUE(view[key::view::globe]);
    EXPECT_THAT(view[key::view::centre].x, testing::AllOf(testing::Gt(140), testing::Lt(170)));
    EXPECT_GT(view[key::view::centre].z, 5);
}

TEST(TsunamiWindow, a_town_is_found_by_its_name_and_the_view_flies_there) {
    const Desktop desktop("physics = 'tsunami'\nplayback = 1e-3\ngrid.region = [-90, -65, -45, -20]");
    EXPECT_TRUE(desktop.shows("Santiago"));
    EXPECT_TRUE(desktop.shows("scale bar"));
    EXPECT_FALSE(desktop.shows("Talcahuano"));
    desktop.press("ctrl+f");
    desktop.type("talcah");
    desktop.press("Return");
    EXPECT_TRUE(eventually([&] {
        return (desktop.saved().view().value_or(key::view::centre, {}) - Point{-73.117, -36.725}).length() < 1e-3;
    }));
    EXPECT_TRUE(desktop.shows("Talcahuano"));
    EXPECT_TRUE(desktop.shows("Towns: GeoNames, CC BY 4.0"));
}

TEST(TsunamiWindow, a_box_is_dragged_out_and_moved_and_a_grid_that_is_dropped_on_it_gets_the_wave) {
    const Desktop desktop("duration = 1500\n" + ocean_with_fault);
    desktop.press("d");
    desktop.drag(desktop.at(0.4, 0.45), desktop.at(0.5, 0.55));
    desktop.drag(desktop.at(0.45, 0.45), desktop.at(0.35, 0.45));
    const Points box = desktop.saved().table("output")[key::output::box];
    EXPECT_LT((box[0] - Point{176, 178}).length(), 0.2);
    EXPECT_LT((box[1] - Point{-0.8, 0.8}).length(), 0.2);

    const std::filesystem::path bay = desktop.file().replace_filename("bay.grd");
    write_text(bay, "DSAA\n3 3\n177 177.2\n0 0.2\n-900 40\n-900 -100 40\n-900 -100 40\n-900 -100 40\n");
    desktop.drop(bay);
    desktop.click("Open");
    EXPECT_TRUE(desktop.comes_to_be_titled("bay"));
    EXPECT_TRUE(std::filesystem::exists(desktop.file().replace_filename("scene-ocean.npz")));
    EXPECT_FALSE(desktop.shows_error());
}

TEST(TsunamiWindow, a_box_is_flooded_on_the_floor_of_the_ocean_unless_no_wave_comes) {
    const Desktop desktop("duration = 300\noutput.box = [179, -179, -1, 1]\n" + std::string(ocean) +
                          "source = { kind = 'hump', at = [172, 0], radius = 3e4 }");
    desktop.click("Flood this coast");
    EXPECT_TRUE(eventually([&] { return desktop.shows_error(); }));
    desktop.press("Escape");
    desktop.drag(desktop.at(0.1, 0.5), desktop.at(0.42, 0.5));
    desktop.saved();
    desktop.click("Flood this coast");
    EXPECT_TRUE(desktop.comes_to_be_titled("scene-coast"));
}

TEST(TsunamiWindow, the_brush_paints_land) {
    const Desktop desktop(ocean);
    desktop.press("b");
    desktop.drag(desktop.at(0.3, 0.5), desktop.at(0.7, 0.5));
    EXPECT_TRUE(eventually([&] { return desktop.screenshot().at(desktop.at(0.5, 0.5)).r < 200; }));
    EXPECT_GT(desktop.saved().shapes()[0][key::sea::elevation], 0);
}

}  // namespace
}  // namespace wt::test::tsunami_window_test
