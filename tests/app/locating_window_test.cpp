// Finding a hidden earthquake with the pointer alone.
#include <gmock/gmock.h>

#include "engine/scene/locating_keys.hpp"
#include "tests/app/desktop.hpp"

namespace wt::test::locating_window_test {
namespace {

constexpr double duration = 12;

constexpr std::string_view hidden_quake = R"(
    physics = "quake"
    duration = 12
    playback = 1000
    grid = { size = [32000, 28000, 12000], spacing = 1000 }
    medium = { vp = 6000, vs = 3464 }
    view = { azimuth = 0, elevation = 89, drawer = "locate" }
    source = { name = "quake", hidden = true, at = [12000, 16000, 5000], dip = 50, rake = 60, frequency = 0.4, delay = 3 }
    receiver = [{ name = "a", at = [3000, 3000, 0] }, { name = "b", at = [29000, 4000, 0] },
                { name = "c", at = [16000, 26000, 0] }])";

bool comes_to_its_end(const Desktop& desktop) {
    return eventually([&] { return desktop.widget("clock").value.starts_with("12.0"); });
}

Pixel at_time(const Desktop& desktop, const std::string& station, double time) {
    return within(desktop.area("seismogram " + station), time / duration, 0.5);
}

TEST(LocatingWindow, the_earthquake_is_found_with_the_pointer) {
    const Desktop desktop(hidden_quake);
    ASSERT_TRUE(comes_to_its_end(desktop));
    EXPECT_EQ(desktop.widget("Section").value, "disabled");
    EXPECT_FALSE(desktop.shows("Strike") || desktop.shows("first motion a"));

    const Scene scene = desktop.saved();
    const Point source = scene.sources()[0][key::place::at];
    for (const Record& station : scene.receivers()) {
        // At the onsets, and with S first put in the wrong place.
        const std::string name = station[key::name];
        const double distance = (station[key::place::at] - source).length();
        desktop.click(at_time(desktop, name, 2 + distance / 6000));
        desktop.click(at_time(desktop, name, 11));
        desktop.drag(at_time(desktop, name, 11), at_time(desktop, name, 2 + distance / 3464));
    }
    const std::string lag = desktop.widget("seismogram c").value;
    desktop.click(at_time(desktop, "c", 11), 3);
    EXPECT_EQ(desktop.widget("seismogram c").value, "Now S");
    EXPECT_FALSE(desktop.shows("cross"));
    desktop.press("ctrl+z");
    EXPECT_EQ(desktop.widget("seismogram c").value, lag);

    const Pixel middle = centre_of(desktop.area("cross"));
    desktop.drag(middle, {middle.x - 30, middle.y - 20});
    const Point dragged = locating_of(desktop.saved())[key::locate::mark];
    EXPECT_TRUE(dragged.x < 15000 && dragged.z > 15000) << "to the north-west";

    desktop.click("Best fit");
    desktop.click("Show the answer");
    const Scene found = desktop.saved();
    EXPECT_FALSE(hides_source(found));
    EXPECT_LT((locating_of(found)[key::locate::mark] - Point{source.x, source.y}).length(), 400);
    EXPECT_NEAR(locating_of(found)[key::locate::depth], source.z, 1000);
    EXPECT_TRUE(desktop.shows("Origin time"));
}

TEST(LocatingWindow, nothing_in_the_picture_depends_on_where_it_is_hidden) {
    Desktop desktop(hidden_quake,
                    {"--set", "view.look=block", "--set", "view.elevation=40", "--set", "view.theory=['phases']"});
    const auto picture = [&] {
        EXPECT_TRUE(comes_to_its_end(desktop));
        return desktop.screenshot();
    };
    const Image first = picture();
    desktop.reopen({desktop.file().string(), "--size", "1100x700", "--set", "view.look=block", "--set",
                    "view.elevation=40", "--set", "view.theory=['phases']", "--set",
                    "source.quake.at=[22000, 9000, 7000]"});
    const Image second = picture();
    for (const char* part : {"picture", "inspector"}) {
        const std::vector<Pixel> pixels = first.find(desktop.area(part), [](Rgb /*any*/) { return true; });
        EXPECT_EQ(std::ranges::count_if(pixels, [&](Pixel own) { return first.at(own) != second.at(own); }), 0) << part;
    }
}

TEST(LocatingWindow, in_sight_its_table_finishes_and_its_first_motions_appear) {
    const Desktop desktop(
        hidden_quake, {"--set", "source.quake={ hidden = false, dip = 90, rake = 0, strike = 80, delay = 5 }", "--set",
                       "view.theory=['phases']"});
    ASSERT_TRUE(comes_to_its_end(desktop));
    desktop.click("Locate");
    EXPECT_THAT(desktop.widget("P at b").value, testing::EndsWith(" s"));
    EXPECT_EQ(desktop.widget("S at b").value, "after the run");
    EXPECT_EQ(std::ranges::count(desktop.report().widgets, "not yet", &Widget::value), 0);
    EXPECT_EQ(desktop.widget("first motion a").value, "down");
    EXPECT_EQ(desktop.widget("first motion b").value, "up");
}

}  // namespace
}  // namespace wt::test::locating_window_test
