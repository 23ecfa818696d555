// The gallery, lessons, measuring, comparing and presenting, in the window.
#include <gtest/gtest.h>

#include "engine/model/library.hpp"
#include "engine/model/physics.hpp"
#include "tests/app/desktop.hpp"

namespace wt::test::teaching_window_test {
namespace {

constexpr std::string_view pond = R"(
    physics = "ripple"
    grid = { size = [0.3, 0.15], spacing = 0.001 }
    view = { colours = "paper", markers = false }
    source = { name = "s", at = [0.15, 0.075], wavelet = "sine", frequency = 8 }
    receiver.at = [0.2, 0.075]
)";

std::size_t vivid_in(const Desktop& desktop) { return desktop.screenshot().find(desktop.model(), is_vivid).size(); }

// A scene with no file of its own asks for a name.
Scene saved_as(const Desktop& desktop) {
    const std::filesystem::path path = desktop.file().replace_filename("other.toml");
    desktop.press("ctrl+s");
    desktop.enter_path(path);
    EXPECT_TRUE(eventually([&] { return std::filesystem::exists(path); }));
    return open_scene(path);
}

TEST(TeachingWindow, the_gallery_opens_what_is_searched_for) {
    const Desktop desktop(pond);
    desktop.press("g");
    desktop.type("mach cone");
    desktop.press("Return");
    EXPECT_EQ(saved_as(desktop).top()[key::top::title], "Mach cone");
}

TEST(TeachingWindow, a_clicker_shows_the_answer_before_it_takes_the_next_step) {
    const Desktop desktop(std::string(pond) + R"(
        [[step]]
        answer = "Yes"
        set = { "medium.damping" = 1 }
        [[step]]
        set = { "medium.damping" = 2 }
        [[step]]
        set = { "medium.damping" = 3 }
    )");
    for (int press = 0; press < 3; ++press) desktop.press("Next");
    EXPECT_EQ(saved_as(desktop).medium()[key::medium::damping], 2);
    EXPECT_EQ(open_scene(desktop.file()).steps.size(), 3);
}

TEST(TeachingWindow, the_ruler_and_the_stopwatch_are_set_by_hand) {
    const Desktop desktop(pond);
    desktop.press("m");
    desktop.drag(desktop.at(0.2, 0.2), desktop.at(0.6, 0.8));
    desktop.press("k");
    desktop.press("k");
    desktop.drag(desktop.at(0.7, 0.2), desktop.at(0.9, 0.2));
    const Scene scene = desktop.saved();
    const Record& view = scene.view();
    const auto rulers = scene.records("label");
    ASSERT_EQ(rulers.size(), 2);
    EXPECT_NEAR((rulers[0][key::place::to] - rulers[0][key::place::from]).length(), 0.15, 0.002);
    EXPECT_NEAR((rulers[1][key::place::to] - rulers[1][key::place::from]).length(), 0.06, 0.002);
    EXPECT_GT(view[key::view::stopwatch_stop], view[key::view::stopwatch]);
}

TEST(TeachingWindow, the_difference_shows_only_what_was_changed) {
    const Desktop desktop(pond);
    desktop.press("c");
    desktop.click("Difference");
    ASSERT_TRUE(
        eventually([&] { return paper_in(desktop.screenshot()) == desktop.model() && vivid_in(desktop) == 0; }));
    desktop.click(desktop.at(0.3, 0.5));
    EXPECT_TRUE(eventually([&] { return vivid_in(desktop) > 500; }));
}

TEST(TeachingWindow, one_button_reverses_the_run) {
    const Desktop desktop(pond);
    ASSERT_TRUE(eventually([&] { return vivid_in(desktop) > 5000; }));
    desktop.click("Reverse");
    EXPECT_GT(desktop.saved().top().value_or(key::top::reverse, 0.0), 0);
}

TEST(TeachingWindow, presenting_enlarges_the_waves_until_escape) {
    const Desktop desktop(pond);
    desktop.press("F5");
    EXPECT_TRUE(eventually([&] { return paper_in(desktop.screenshot()).width() > 1.2 * desktop.model().width(); }));
    desktop.press("Escape");
    EXPECT_TRUE(eventually([&] { return desktop.screenshot().width == 1100; }));
}

}  // namespace
}  // namespace wt::test::teaching_window_test
