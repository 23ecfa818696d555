// Starting, help, the list of objects, simple mode and writing a lesson, in the window.
#include <gmock/gmock.h>

#include "engine/model/library.hpp"
#include "engine/scene/edit.hpp"
#include "engine/scene/item_keys.hpp"
#include "engine/session/lesson.hpp"
#include "tests/app/desktop.hpp"
#include "tests/support/lab.hpp"

namespace wt::test::editor_window_test {
namespace {

constexpr std::string_view pond = R"(
physics = "ripple"
pinned = ["source.dipper.frequency"]
grid = { size = [0.3, 0.2], spacing = 0.002 }
shape = { name = "post", at = [0.25, 0.1], size = [0.02, 0.02], wall = true }
source = { name = "dipper", at = [0.1, 0.1], wavelet = "sine", frequency = 5 }
)";

bool shows_words(const Desktop& desktop, std::string_view words) {
    return std::ranges::any_of(desktop.report().widgets,
                               [&](const Widget& own) { return own.name.find(words) != std::string::npos; });
}

TEST(EditorWindow, the_first_start_shows_other_waves_and_a_later_one_the_last_scene) {
    Desktop desktop(pond);
    desktop.end_with(SIGTERM);
    desktop.reopen({});
    EXPECT_TRUE(desktop.comes_to_be_titled("scene - "));
    desktop.end_with(SIGTERM);
    std::filesystem::remove(desktop.file());
    desktop.reopen({});
    EXPECT_TRUE(desktop.comes_to_be_titled("salt-dome"));
    desktop.click("Light", "text");
    desktop.type("fibre");
    desktop.press("Return");
    EXPECT_TRUE(desktop.comes_to_be_titled("fibre"));
    desktop.end_with(SIGTERM);
    desktop.reopen({});
    EXPECT_TRUE(desktop.comes_to_be_titled("fibre"));
}

TEST(EditorWindow, f1_tells_of_what_is_under_the_pointer) {
    const Desktop desktop(pond);
    desktop.point_at(centre_of(desktop.widget("Speed", "slider").rect));
    desktop.press("F1");
    EXPECT_TRUE(eventually([&] { return shows_words(desktop, "medium.speed"); }));
}

TEST(EditorWindow, the_list_selects_renames_and_hides_and_the_clipboard_copies) {
    const Desktop desktop(pond);
    desktop.choose("View", "Objects");
    desktop.click("row post");
    desktop.press("F2");
    desktop.type("pier");
    desktop.press("Return");
    for (const char* key : {"ctrl+c", "ctrl+v", "ctrl+r"}) desktop.press(key);
    desktop.click("Hidden pier");
    const Scene scene = desktop.saved();
    ASSERT_EQ(scene.shapes().size(), 2);
    EXPECT_TRUE(is_off(scene.shapes()[0]));
    EXPECT_EQ(scene.shapes()[1][key::name], "pier2");
    EXPECT_EQ(scene.shapes()[1][key::shape::angle], 15);
}

TEST(EditorWindow, a_label_is_typed_where_it_is_put_and_a_title_in_the_inspector) {
    const Desktop desktop(pond);
    desktop.press("a");
    desktop.click(desktop.at(0.5, 0.2));
    desktop.type("Calm here");
    desktop.press("Return");
    desktop.press("ctrl+t");
    desktop.click("Title", "area");
    desktop.type("My pond");
    const Scene scene = desktop.saved();
    EXPECT_EQ(scene.records("label")[0][key::label::text], "Calm here");
    EXPECT_EQ(scene.top()[key::top::title], "My pond");
}

TEST(EditorWindow, what_a_smaller_tank_leaves_outside_is_removed_on_request) {
    const Desktop desktop(pond);
    desktop.press("ctrl+u");
    desktop.widget("Size", "entry");
    const std::vector<Widget> widgets = desktop.report().widgets;
    desktop.click(centre_of(std::ranges::find_if(widgets, [](const Widget& own) {
                                return own.name == "Size" && own.kind == "entry";
                            })->rect));
    desktop.type("200");
    desktop.press("Return");
    desktop.click("Remove");
    const Scene scene = desktop.saved();
    EXPECT_EQ(scene.grid()[key::grid::size], (Point{0.2, 0.2}));
    EXPECT_TRUE(scene.shapes().empty());
}

TEST(EditorWindow, a_warning_lies_clear_of_the_picture) {
    const Desktop desktop(pond, {"--set", "source.dipper.frequency=40"});
    EXPECT_GE(desktop.area("notices").x0, desktop.area("picture").x1);
}

TEST(EditorWindow, a_scene_asks_for_simple_mode) {
    const Desktop desktop(pond, {"--set", "simple=true"});
    EXPECT_TRUE(desktop.shows("Frequency"));
    for (const char* jargon : {"Model", "cells", "fps", "Compare", "Gather", "Spectrum", "Label"})
        EXPECT_FALSE(shows_words(desktop, jargon)) << jargon;
    desktop.choose("View", "Simple mode");
    EXPECT_TRUE(desktop.shows("Model"));
}

TEST(EditorWindow, a_lesson_is_written_step_by_step_into_another_physics) {
    const Desktop desktop(pond, {"--size", "1366x768"});
    desktop.choose("File", "Write a lesson");
    desktop.click("Add step");
    desktop.click("Text", "area");
    desktop.type("Faster");
    desktop.type_into("Frequency", "7");
    desktop.click("Add step");
    desktop.click("Open another scene");
    desktop.type("new-seismic");
    desktop.press("Return");
    desktop.choose("Add", "Layer");
    desktop.click("Done");

    const Lesson lesson(desktop.saved(), 1);
    ASSERT_EQ(lesson.size(), 2);
    EXPECT_EQ((*lesson.step())[key::step::text], "Faster");
    EXPECT_EQ(number_at(lesson.cover(), "source.dipper.frequency"), 5);
    EXPECT_EQ(number_at(lesson.scene_at(1), "source.dipper.frequency"), 7);
    EXPECT_EQ(number_at(lesson.scene_at(2), "shape.0.vp"), 2500);
}

TEST(EditorWindow, without_an_audio_device_it_says_so_and_goes_on) {
    const Desktop desktop("physics = 'ripple'\nmedium.kind = 'sound'\nsource.at = [5.3, 3]");
    desktop.press("i");
    EXPECT_TRUE(eventually([&] { return shows_words(desktop, "no audio device"); }));
    EXPECT_TRUE(eventually([&] { return desktop.widget("heard").value == "70 dB at 440 Hz"; }));
}

TEST(EditorWindow, a_zoom_on_a_map_keeps_the_place_under_the_pointer) {
    for (const char* look : {"view.globe=false", "view.globe=true"}) {
        const Desktop desktop("physics = 'tsunami'\ngrid = { region = [-82, 0, 5, 58], spacing = 0.5 }",
                              {"--size", "1500x700", "--set", look});
        const Pixel pointer = look == std::string("view.globe=true") ? desktop.at(0.44, 0.4) : desktop.at(0.85, 0.4);
        const auto place = [&] {
            desktop.press("t");
            desktop.click(pointer);
            const Scene scene = desktop.saved();
            const Point at = record_at(scene, address_of_item(scene.schema(), "receiver.0"))[key::place::at];
            desktop.press("ctrl+z");
            desktop.point_at(pointer);
            return at;
        };
        const Point before = place();
        for (int notch = 0; notch < 3; ++notch) desktop.click(pointer, 4);
        expect_below("drift in degrees", (place() - before).length(), 0.15);
    }
}

}  // namespace
}  // namespace wt::test::editor_window_test
