// The timeline, recording and export, in the window.
#include <gmock/gmock.h>

#include <csignal>

#include "engine/model/library.hpp"
#include "tests/app/desktop.hpp"
#include "tests/app/video.hpp"

namespace wt::test::timeline_window_test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

// All but still, so that only the hand moves it through time.
constexpr std::string_view pond = R"(
    physics = "ripple"
    duration = 1
    playback = 1e-6
    grid = { size = [0.3, 0.15], spacing = 0.001 }
    view = { colours = "paper", markers = false }
    source = { name = "first", at = [0.15, 0.075], frequency = 8, delay = 0.15 }
    receiver.at = [0.2, 0.075]
)";

// The pond lasts a second, so a time is also a share of the timeline.
void seek(const Desktop& desktop, double time) {
    desktop.click(within(desktop.area("timeline"), time, 0.5));
    wait_until("the seek", [&] { return desktop.widget("timeline").value != "seeking"; });
}

// The time axis of the traces lies over the timeline.
Pixel on_trace(const Desktop& desktop, double time) {
    return {within(desktop.area("timeline"), time, 0).x, centre_of(desktop.area("drawer")).y};
}

int width_of_wave(const Desktop& desktop) {
    return bounds_of(desktop.screenshot().find(desktop.model(), is_vivid)).width();
}

std::vector<Rgb> model_in(const Desktop& desktop) {
    const Image image = desktop.screenshot();
    std::vector<Rgb> colours;
    for (const Pixel pixel : image.find(desktop.model(), [](Rgb) { return true; })) colours.push_back(image.at(pixel));
    return colours;
}

fs::path wait_for_file(const Desktop& desktop, const std::string& start, const std::string& end) {
    fs::path found;
    EXPECT_TRUE(eventually([&] {
        for (const std::string& name : names_in(desktop.file().parent_path())) {
            if (name.starts_with(start) && name.ends_with(end) && name.find("partial") == std::string::npos)
                found = desktop.file().replace_filename(name);
        }
        return !found.empty();
    })) << start
        << end;
    return found;
}

Scene saved_performance(const Desktop& desktop) {
    fs::remove(desktop.file().replace_filename("scene-performance.toml"));
    desktop.press("ctrl+p");
    desktop.enter_path();
    return open_scene(wait_for_file(desktop, "scene-performance", ".toml"));
}

const Arguments no_programs{"PATH=/nowhere"};

TEST(TimelineWindow, the_bar_the_traces_and_the_keys_move_the_wave_through_time) {
    const Desktop desktop(pond);
    const auto is_at = [&](double time) {
        const double expected = 2 * 0.2 * (time - 0.15) / 0.3 * desktop.model().width();
        return eventually([&] { return width_of_wave(desktop) > expected && width_of_wave(desktop) < expected + 90; });
    };
    seek(desktop, 0.5);
    EXPECT_TRUE(is_at(0.5));
    desktop.drag(on_trace(desktop, 0.45), on_trace(desktop, 0.25));
    EXPECT_TRUE(is_at(0.25));
    const std::vector<Rgb> early = model_in(desktop);
    desktop.press("Right");
    EXPECT_TRUE(eventually([&] { return model_in(desktop) != early; }));
    desktop.press("Left");
    EXPECT_TRUE(eventually([&] { return model_in(desktop) == early; }));
    desktop.press("End");
    EXPECT_TRUE(is_at(0.5));
}

TEST(TimelineWindow, clicks_are_saved_at_their_times_and_a_branch_is_undone) {
    const Desktop desktop(pond, {}, no_programs);
    const auto click_at = [&](double time, double across) {
        seek(desktop, time);
        desktop.click(desktop.at(across, 0.5));
    };
    click_at(0.4, 0.25);
    click_at(0.2, 0.75);
    const Scene branch = saved_performance(desktop);
    ASSERT_EQ(branch.events.size(), 1);
    EXPECT_NEAR(branch.events.begin()->time(), 0.2, 0.005);
    EXPECT_EQ(branch.sources().size(), 1);

    desktop.press("ctrl+z");
    const Scene first = saved_performance(desktop);
    ASSERT_EQ(first.events.size(), 1);
    EXPECT_NEAR(first.events.begin()->time(), 0.4, 0.005);
    EXPECT_NEAR(std::get<Add>(first.events.begin()->edits[0]).item[key::place::at].x, 0.075, 0.002);
}

TEST(RecordingWindow, keys_record_the_wave_view_and_take_a_still_of_it) {
    const Desktop desktop(pond);
    desktop.press("F9");
    seek(desktop, 0.3);
    ASSERT_TRUE(eventually([&] { return width_of_wave(desktop) > 100; }));
    desktop.press("F12");
    desktop.press("F9");
    const Video video(wait_for_file(desktop, "scene-", ".mp4"));
    const Image still = read_png(wait_for_file(desktop, "scene-", ".png"));
    EXPECT_EQ(still.width, 746);
    EXPECT_EQ(video["width"], "746");
    EXPECT_NEAR(paper_in(still).width(), desktop.model().width(), 1);
    const auto waves_in = [&](const Image& image) { return image.find(paper_in(still), is_vivid).size(); };
    EXPECT_EQ(waves_in(video.frame(0)), 0);
    EXPECT_GT(waves_in(video.frame(video.frames() - 1)), waves_in(still) / 2);
}

TEST(RecordingWindow, the_whole_interface_is_recorded_with_the_pointer_until_ctrl_c) {
    Desktop desktop(pond);
    for (const char* name : {"Videos, stills and the performance", "Record", "Picture", "whole interface"})
        desktop.click(name);
    desktop.press("Escape");
    desktop.press("F9");
    desktop.click(desktop.at(0.2, 0.2), 3);
    const Outcome outcome = desktop.end_with(SIGINT);
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.errors, HasSubstr("Saved"));
    const Video video(wait_for_file(desktop, "scene-", ".mp4"));
    EXPECT_EQ(video["width"] + "x" + video["height"] + video.problems, "1100x700");
    const Pixel tip = desktop.at(0.2, 0.2);
    EXPECT_FALSE(video.frame(video.frames() - 1)
                     .find({tip.x, tip.y, tip.x + 16, tip.y + 20}, [](Rgb colour) { return colour.r < 90; })
                     .empty());
}

TEST(RecordingWindow, a_recording_that_fails_leaves_the_window_working) {
    const Desktop desktop(pond, {}, no_programs);
    desktop.press("F9");
    EXPECT_TRUE(eventually([&] { return desktop.shows_error(); }));
    desktop.click(desktop.at(0.2, 0.8));
    EXPECT_EQ(desktop.saved().sources().size(), 2);
}

TEST(RecordingWindow, export_renders_the_timeline_with_its_edits) {
    const TempFolder programs;  // without a desktop's file dialog
    const std::string ffmpeg = Running({"sh", "-c", "command -v ffmpeg"}).wait().output;
    fs::create_symlink(ffmpeg.substr(0, ffmpeg.find('\n')), programs / "ffmpeg");
    const Desktop desktop(pond, {"--set", "playback=5", "--set", "loop=false", "--set", "source.0.amplitude=0"},
                          {"PATH=" + programs.path().string()});
    desktop.press("space");
    desktop.press("r");
    seek(desktop, 0.5);
    desktop.click(desktop.at(0.5, 0.5));
    desktop.press("ctrl+e");
    desktop.enter_path();
    const Video video(wait_for_file(desktop, "scene.mp4", ".mp4"));
    EXPECT_EQ(video["width"], "1920");
    ASSERT_EQ(video.frames(), 13);
    const Image before = video.frame(5);
    EXPECT_TRUE(before.find(paper_in(before), is_vivid).empty());
    EXPECT_FALSE(video.frame(10).find(paper_in(before), is_vivid).empty());
}

}  // namespace
}  // namespace wt::test::timeline_window_test
