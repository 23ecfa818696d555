#include <gmock/gmock.h>

#include <csignal>

#include "engine/model/physics.hpp"
#include "engine/scene/edit.hpp"
#include "kernels/processors.hpp"
#include "tests/app/desktop.hpp"

namespace wt::test::window_test {
namespace {

using testing::HasSubstr;

// Slow and without markers, so that all that is coloured is the wave, and it stays inside the model for a good while.
constexpr std::string_view empty_earth = R"(
    physics = "acoustic"
    duration = 0.2
    playback = 0.04
    grid = { size = [2000, 1600], spacing = 10 }
    view = { colours = "paper", markers = false, outlines = false }
)";
const std::string earth_with_shot = std::string(empty_earth) + "source = { frequency = 15, amplitude = 3 }";

double number_at(const Scene& scene, std::string_view path) {
    const Address address = address_of_value(scene.schema(), path);
    return std::get<double>(*record_at(scene, address).value(*address.param));
}

// The outline of the wave, once it is wide enough to measure.
Rect wait_for_ring(const Desktop& desktop) {
    Rect ring;
    EXPECT_TRUE(eventually([&] {
        ring = bounds_of(desktop.screenshot().find(desktop.model(), is_vivid));
        return ring.width() > desktop.model().width() / 5;
    }));
    return ring;
}

void expect_wave_from_click(const Desktop& desktop) {
    ASSERT_TRUE(desktop.screenshot().find(desktop.model(), is_vivid).empty());
    const Pixel clicked = desktop.at(0.35, 0.6);
    desktop.click(clicked);
    const Pixel centre = centre_of(wait_for_ring(desktop));
    EXPECT_NEAR(centre.x, clicked.x, 2);
    EXPECT_NEAR(centre.y, clicked.y, 2);

    const Scene scene = desktop.saved();
    ASSERT_EQ(scene.sources().size(), 1);
    EXPECT_LT((scene.sources()[0][key::place::at] - Point{700, 960}).length(), 10) << "not within a cell of the click";
}

TEST(Window, a_click_makes_a_wave_at_the_clicked_place) { expect_wave_from_click(Desktop(empty_earth)); }

TEST(Window, a_key_or_a_signal_wakes_it_from_a_long_pause) {
    Desktop desktop(empty_earth);
    const auto falls_asleep_after = [&](std::int64_t frame) {
        return eventually([&] { return desktop.report().frame > frame && desktop.report().is_asleep; });
    };
    desktop.press("space");
    ASSERT_TRUE(falls_asleep_after(0));
    const std::int64_t last_frame = desktop.report().frame;
    desktop.press_and_go_on("l");
    ASSERT_TRUE(falls_asleep_after(last_frame));
    EXPECT_TRUE(desktop.has_light_theme());
    EXPECT_EQ(desktop.end_with(SIGTERM).status, 0);
}

TEST(Window, a_click_hits_its_cell_at_150_percent_after_hiding_and_resizing) {
    Desktop desktop(empty_earth, {"--scale", "1.5"});
    desktop.hide_and_show();
    desktop.resize(1400, 900);
    expect_wave_from_click(desktop);
}

TEST(Window, reports_its_widgets_with_their_values) {
    const Desktop desktop(earth_with_shot, {"--set", "medium.epsilon=0.2"});
    EXPECT_EQ(desktop.widget("Epsilon", "slider").value, "0.2");
    EXPECT_EQ(desktop.widget("Undo").value, "disabled");
    desktop.click("Play");
    EXPECT_TRUE(desktop.shows("Paused"));
    desktop.click("Restart");
    EXPECT_EQ(std::stod(desktop.widget("clock").value), 0);
    desktop.click("Anisotropy");
    EXPECT_EQ(desktop.widget("Anisotropy").value, "closed");
    EXPECT_FALSE(desktop.shows("Epsilon"));
}

TEST(Window, dragging_epsilon_stretches_the_wavefront) {
    const Desktop desktop(earth_with_shot);
    const Rect round = wait_for_ring(desktop);
    EXPECT_NEAR(round.width(), round.height(), 3);

    desktop.drag_slider("Epsilon", 0.8);
    const double epsilon = number_at(desktop.saved(), "medium.epsilon");
    ASSERT_GT(epsilon, 0.3);
    EXPECT_TRUE(eventually([&] {
        const Rect ring = wait_for_ring(desktop);
        return std::abs(ring.width() / std::sqrt(1 + 2 * epsilon) - ring.height()) < 0.08 * ring.height();
    }));
}

TEST(Window, a_typed_decimal_comma_is_read_and_saved_as_a_point) {
    const Desktop desktop(earth_with_shot, {}, {"LC_ALL=de_DE.UTF-8"});
    for (const auto& [typed, saved] : {std::pair("0,25", "epsilon = 0.25\n"), std::pair("0.5", "epsilon = 0.5\n"),
                                       std::pair("7", "epsilon = 0.5\n")}) {
        desktop.type_into("Epsilon", typed);
        desktop.press("Return");
        desktop.saved();
        EXPECT_THAT(read_text(desktop.file()), HasSubstr(saved)) << "after typing " << typed;
    }
}

TEST(Window, keys_wait_for_a_typed_value) {
    const Desktop desktop(earth_with_shot);
    desktop.type_into("Epsilon", "0.25");
    EXPECT_EQ(number_at(desktop.saved(), "medium.epsilon"), 0.25) << "saved in the midst of typing";

    desktop.type_into("Epsilon", "0.5");
    desktop.press_in_haste("Return", "ctrl+z");
    EXPECT_EQ(number_at(desktop.saved(), "medium.epsilon"), 0.25) << "the key behind Enter was lost";
    desktop.press("ctrl+y");
    EXPECT_EQ(number_at(desktop.saved(), "medium.epsilon"), 0.5);
}

TEST(Window, no_character_is_lost_behind_a_quick_shortcut) {
    const Desktop desktop(earth_with_shot);
    for (const std::string epsilon : {"1e-1", "2e-1", "3e-1", "4e-1"}) {
        desktop.press_with_brief_ctrl("y");
        desktop.type_into("Epsilon", epsilon);
        desktop.press("Return");
        EXPECT_EQ(number_at(desktop.saved(), "medium.epsilon"), std::stod(epsilon));
    }
}

TEST(Window, a_brush_stroke_shows_and_is_undone_in_one_step) {
    const Desktop desktop(empty_earth);
    const Pixel middle = desktop.at(0.4, 0.5);
    const Rgb plain = desktop.screenshot().at(middle);
    const auto is_painted = [&] { return desktop.screenshot().at(middle) != plain; };

    desktop.press("b");
    desktop.drag(desktop.at(0.2, 0.5), desktop.at(0.8, 0.5));
    EXPECT_TRUE(eventually(is_painted));
    desktop.press("ctrl+z");
    EXPECT_TRUE(eventually(std::not_fn(is_painted)));
    EXPECT_TRUE(desktop.saved().shapes().empty());
    desktop.press("ctrl+y");
    EXPECT_TRUE(eventually(is_painted));

    desktop.press("e");
    desktop.drag(desktop.at(0.4, 0.2), desktop.at(0.4, 0.8));
    EXPECT_TRUE(eventually(std::not_fn(is_painted)));
    EXPECT_EQ(desktop.saved().shapes().size(), 2);
}

TEST(Window, a_box_is_drawn_moved_resized_and_deleted) {
    const Desktop desktop(empty_earth);
    const auto expect_box = [&](Point centre, Point size) {
        const Scene scene = desktop.saved();
        ASSERT_EQ(scene.shapes().size(), 1);
        EXPECT_LT((scene.shapes()[0][key::shape::at] - centre).length(), 15);
        EXPECT_LT((scene.shapes()[0][key::shape::size] - size).length(), 15);
    };
    desktop.press("x");
    desktop.drag(desktop.at(0.1, 0.25), desktop.at(0.3, 0.5));
    expect_box({400, 600}, {400, 400});
    desktop.press("v");
    desktop.drag(desktop.at(0.2, 0.4), desktop.at(0.5, 0.4));
    expect_box({1000, 600}, {400, 400});
    desktop.drag(desktop.at(0.6, 0.5), desktop.at(0.8, 0.75));
    expect_box({1200, 800}, {800, 800});
    desktop.press("Delete");
    EXPECT_TRUE(desktop.saved().shapes().empty());
}

TEST(Window, the_place_under_the_pointer_stays_there_through_a_zoom) {
    const Desktop desktop(empty_earth);
    const Pixel pointer = desktop.at(0.45, 0.4);
    for (int notch = 0; notch < 4; ++notch) desktop.click(pointer, 4);
    desktop.click(pointer);
    const Scene scene = desktop.saved();
    EXPECT_GT(scene.view()[key::view::zoom], 2);
    ASSERT_EQ(scene.sources().size(), 1);
    EXPECT_LT((scene.sources()[0][key::place::at] - Point{900, 640}).length(), 10);
}

TEST(Window, a_bad_file_gives_a_message_and_leaves_the_open_scene) {
    const TempFolder folder;
    write_text(folder / "bad.toml", "physics = 'ripple'\nsource = { frequncy = 3 }");
    const Desktop desktop(empty_earth, {}, {"PATH=" + folder.path().string()});  // no zenity, so the path is typed
    const Scene before = desktop.saved();
    ASSERT_FALSE(desktop.shows_error());

    desktop.press("ctrl+o");
    desktop.enter_path(folder / "bad.toml");
    EXPECT_TRUE(eventually([&] { return desktop.shows_error(); }));
    EXPECT_EQ(desktop.saved(), before);
}

TEST(Window, a_click_on_a_free_edge_still_makes_a_wave) {
    const Desktop desktop(empty_earth, {"--set", "edges.top=free"});
    desktop.click(desktop.at(0.5, -0.005));
    EXPECT_NEAR(centre_of(wait_for_ring(desktop)).x, desktop.at(0.5, 0).x, 2);
}

TEST(Window, an_unknown_monitor_is_refused_with_those_that_there_are) {
    const VirtualDisplay display;
    const auto present_on = [&](const std::string& monitor) {
        return Running(wavetank_command({"--present", "--monitor", monitor, "--frames", "2"}), display.environment())
            .wait();
    };
    EXPECT_EQ(present_on("1").status, 0);
    const Outcome outcome = present_on("beamer");
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.errors, HasSubstr("--monitor beamer: there is no such monitor; there are: 1 "));
}

TEST(Window, closes_after_its_frames_and_reports_them) {
    const VirtualDisplay display;
    const Outcome outcome =
        Running(wavetank_command({"--frames", "12", "--stats", "--size", "640x480", "--backend", "cpu"}),
                display.environment())
            .wait();
    EXPECT_EQ(outcome.status, 0) << outcome.errors;
    EXPECT_THAT(outcome.output,
                testing::AllOf(HasSubstr("path: CPU\n"), HasSubstr("frames: 12\n"), HasSubstr("frames per second: ")));
}

// As on a laptop whose window is drawn by its other GPU.
TEST(Window, goes_through_the_host_and_says_why_when_interop_fails) {
    if (!cuda_info().usable()) GTEST_SKIP() << cuda_info().problem;
    const VirtualDisplay display;
    Arguments environment = display.environment();
    environment.emplace_back("__GLX_VENDOR_LIBRARY_NAME=mesa");
    const Outcome outcome =
        Running(wavetank_command({"--frames", "3", "--stats", "--size", "640x480"}), environment).wait();
    EXPECT_EQ(outcome.status, 0) << outcome.errors;
    EXPECT_THAT(outcome.output, HasSubstr("path: CUDA host copy\nno interop: CUDA failed"));
}

TEST(Window, automatic_detail_takes_a_finer_grid_that_it_can_afford_and_is_saved_as_the_word) {
    const Desktop desktop(R"(
        physics = "ripple"
        duration = 0.5
        playback = 0.01
        grid = { size = [0.1, 0.08], spacing = 0.002, detail = "auto" }
        source.frequency = 8)",
                          {}, {"WAVETANK_DETAIL="});
    desktop.drag_slider("Speed", 0.5);
    EXPECT_TRUE(has_auto_detail(desktop.saved()));
    desktop.press("ctrl+u");
    EXPECT_GE(std::stod(desktop.widget("Detail", "slider").value), 2);
}

}  // namespace
}  // namespace wt::test::window_test
