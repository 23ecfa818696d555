// Directing a film in the window.
#include <gmock/gmock.h>

#include "engine/film/clip.hpp"
#include "engine/scene/film_keys.hpp"
#include "engine/session/lesson.hpp"
#include "tests/app/desktop.hpp"
#include "tests/app/video.hpp"
#include "tests/support/lab.hpp"

namespace wt::test::film_window_test {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view pond = R"(
    physics = "ripple"
    duration = 2
    pinned = ["medium.speed as Wave speed"]
    grid = { size = [0.24, 0.15], spacing = 0.002 }
    view = { colours = "paper", markers = false }
    source = { at = [0.06, 0.075], wavelet = "sine", frequency = 6 }
)";

class Directing : public testing::Test {
protected:
    Directing() : desktop(pond, {}, {path_without_dialogs()}) { desktop.press("F7"); }

    std::string path_without_dialogs() const {
        const std::string ffmpeg = Running({"sh", "-c", "command -v ffmpeg"}).wait().output;
        fs::create_symlink(ffmpeg.substr(0, ffmpeg.find('\n')), out / "ffmpeg");
        return "PATH=" + out.path().string();
    }
    void go_to(double share) const {
        desktop.click(within(desktop.area("film ruler"), share, 0.5));
        wait_until("the film to get there", [&] { return desktop.widget("film ruler").value.empty(); });
    }
    void add_words(std::string_view button, const std::string& words) const {
        desktop.click(button, "button");
        desktop.type(words);
        desktop.press("Return");
    }
    void drag_by(Pixel from, int pixels) const { desktop.drag(from, {from.x + pixels, from.y}); }
    fs::path exported(const std::string& name) const {
        desktop.enter_path(out / name);
        wait_until("the export", [&] { return fs::exists(out / name); });
        return out / name;
    }

    TempFolder out;
    Desktop desktop;
};

TEST_F(Directing, a_film_of_15_seconds_is_the_same_from_the_window_and_from_its_file) {
    desktop.type_into("Length", "15");
    go_to(0.05);
    add_words("Caption", "A dipper starts a wave");
    go_to(0.3);
    desktop.click("Slow", "button");
    go_to(0.6);
    for (int notch = 0; notch < 4; ++notch) desktop.click(within(desktop.area("picture"), 0.3, 0.5), 4);
    desktop.click("Camera key", "button");
    desktop.click("Hold", "button");
    add_words("Caption", "Seen from close by");

    for (const char* name : {"Export", "1920x1080", "640x360", "Frame rate", "24", "Subtitles", "Export video"})
        desktop.click(name);
    const Video video(exported("window.mp4"));
    const Rect frame = desktop.area("frame"), picture = desktop.area("picture"), caption = desktop.area("caption");
    const Scene saved = desktop.saved();
    const Outcome outcome =
        wavetank({"render", desktop.file(), "-o", out / "file.mp4", "--size", "640x360", "--fps", "24"});
    ASSERT_EQ(outcome.status, 0) << outcome.errors;
    EXPECT_EQ(video.frames(), 15 * 24);
    EXPECT_TRUE(read_text(video.path) == read_text(out / "file.mp4"));

    std::vector<CueKind> kinds;
    for (const Record& cue : saved.cues()) kinds.push_back(cue[key::cue::kind]);

    EXPECT_THAT(kinds, testing::ElementsAre(CueKind::caption, CueKind::slow, CueKind::camera, CueKind::camera,
                                            CueKind::hold, CueKind::caption));
    EXPECT_NEAR(saved.cues()[3][key::view::zoom], std::pow(1.2, 4), 0.01);
    wait_until("the subtitles", [&] { return fs::exists(out / "window.srt"); });
    EXPECT_THAT(read_text(out / "window.srt"), testing::AllOf(testing::HasSubstr("\nA dipper starts a wave\n"),
                                                              testing::HasSubstr("\nSeen from close by\n")));

    // The guide had the picture and the caption where the film has them.
    const auto in_film = [&](int x, int y) {
        return Pixel{(x - frame.x0) * 640 / frame.width(), (y - frame.z0) * 360 / frame.height()};
    };
    const Rect first = paper_in(video.frame(0));
    EXPECT_NEAR(in_film(picture.x0, 0).x, first.x0, 3);
    EXPECT_NEAR(in_film(0, picture.z1).y, first.z1, 3);
    const Image held = video.frame(static_cast<int>(24 * (Cut(saved).seconds_of(saved.cues()[4]).low + 1)));
    EXPECT_LT(held.at(in_film(caption.x0 + 4, centre_of(caption).y)).g, 90);
}

TEST_F(Directing, cues_are_dragged_stretched_deleted_and_undone) {
    go_to(0.25);
    add_words("Timed label", "Here");
    const int second = desktop.area("film ruler").width() / 8;
    drag_by(centre_of(desktop.area("cue label1")), 2 * second);
    drag_by({desktop.area("cue label1").x1 - 3, centre_of(desktop.area("cue label1")).y}, -second);
    desktop.drag(centre_of(desktop.area("arrow handle")), within(desktop.area("picture"), 0.75, 0.2));
    const Record label = desktop.saved().cues().front();
    EXPECT_NEAR(label[key::cue::time], 1, 0.02);
    EXPECT_NEAR(label[key::cue::seconds], 2, 0.05);
    EXPECT_NEAR(label[key::cue::to].x, 0.18, 0.003);
    EXPECT_EQ(label[key::cue::text], "Here");

    desktop.press("Delete");
    EXPECT_TRUE(desktop.saved().cues().empty());
    desktop.press("ctrl+z");
    EXPECT_EQ(desktop.saved().cues().front(), label);
    for (int edit = 0; edit < 5; ++edit) desktop.press("ctrl+z");
    EXPECT_TRUE(desktop.saved().cues().empty());
}

TEST_F(Directing, the_in_and_out_points_are_set_by_buttons_and_by_handles) {
    go_to(0.75);
    desktop.click("End here", "button");
    drag_by(centre_of(desktop.area("in point")), desktop.area("timeline").width() / 4);
    const Cut cut(desktop.saved());
    EXPECT_NEAR(cut.from(), 0.5, 0.02);
    EXPECT_NEAR(cut.to(), 1.5, 0.02);
}

TEST_F(Directing, a_slider_is_swept_in_time_and_across_runs) {
    for (const char* heading : {"Film", "Overlays"}) desktop.click(heading, "heading");
    go_to(0.5);
    const auto sweep = [&](std::string_view how) {
        desktop.click(centre_of(desktop.widget("Wave speed", "text").rect), 3);
        desktop.click(how, "item");
    };
    sweep("Sweep in time");
    drag_by(centre_of(desktop.area("event 1")), -desktop.area("film ruler").width() / 4);
    desktop.type_into("Speed to", "0.25");
    const Scene ramped = desktop.saved();
    ASSERT_EQ(ramped.events.size(), 1);
    EXPECT_NEAR(ramped.events.begin()->time(), 0.5, 0.02);
    EXPECT_EQ(std::get<Set>(ramped.events.begin()->edits[0]).value, Value(0.25));
    desktop.press("Delete");
    go_to(0);
    sweep("Sweep across runs");
    EXPECT_TRUE(desktop.shows("Run 1/3"));
    const Scene swept = desktop.saved();
    EXPECT_TRUE(swept.events.empty());
    EXPECT_EQ(sweep_of(swept)->values.low, 0.2);
}

TEST_F(Directing, the_saved_scene_is_the_film_whatever_is_done_to_the_waves) {
    for (const char* heading : {"Film", "Overlays"}) desktop.click(heading, "heading");
    go_to(0.5);
    desktop.type_into("Wave speed", "0.25");
    go_to(0.25);
    desktop.press("s");
    desktop.click(within(desktop.area("picture"), 0.7, 0.5));
    desktop.widget("event 1");
    const Scene saved = desktop.saved();
    EXPECT_EQ(number_at(saved, "medium.speed"), 0.25);
    EXPECT_EQ(saved.sources().size(), 1);
    ASSERT_EQ(saved.events.size(), 1);
    EXPECT_NEAR(saved.events.begin()->time(), 0.5, 0.02);
    desktop.press("ctrl+z");
    desktop.press("ctrl+z");
    EXPECT_TRUE(desktop.saved().events.empty());
    EXPECT_EQ(number_at(desktop.saved(), "medium.speed"), 0.2);
}

TEST_F(Directing, edits_from_before_can_keep_their_times) {
    go_to(0.5);
    desktop.press("F7");
    desktop.press("s");
    desktop.click(within(desktop.area("picture"), 0.7, 0.5));
    desktop.press("F7");
    EXPECT_EQ(desktop.saved().sources().size(), 2);
    desktop.click("When I made them");
    ASSERT_EQ(desktop.saved().events.size(), 1);
    EXPECT_NEAR(desktop.saved().events.begin()->time(), 1, 0.02);
}

TEST_F(Directing, a_loop_stays_where_it_is_when_it_gets_a_caption) {
    desktop.click("Loop", "button");
    const Cut plain(desktop.saved());
    go_to(0.3);
    add_words("Caption", "Round and round");
    const Clip clip(desktop.saved(), std::nullopt);
    EXPECT_EQ(clip.cut().from(), plain.from());
    ASSERT_EQ(clip.captions().size(), 1);
    EXPECT_NEAR(clip.captions().front().seconds.low, 0.3 * plain.seconds(), 0.05);
}

TEST(DirectingALesson, each_step_keeps_its_cues) {
    const Desktop desktop(std::string(pond) + "step = [{ text = 'One' }, { text = 'Two' }]");
    for (const char* key : {"F7", "Next"}) desktop.press(key);
    desktop.click("Hold", "button");
    for (const char* key : {"Next", "Prior"}) desktop.press(key);
    EXPECT_TRUE(desktop.shows("cue hold1"));
    EXPECT_EQ(Lesson(desktop.saved()).scene_at(1).cues().size(), 1);
}

TEST_F(Directing, a_still_for_print_has_the_size_and_the_ground_that_are_asked_for) {
    go_to(0.25);
    for (const char* name : {"Export", "Print"}) desktop.click(name);
    desktop.type_into("Size", "900x700");
    desktop.click("Export still");
    const Image still = read_png(exported("still.png"));
    EXPECT_EQ(still.whole(), (Rect{0, 0, 900, 700}));
    EXPECT_EQ(still.at({1, 1}), (Rgb{255, 255, 255}));
    EXPECT_GT(still.find(still.whole(), is_vivid).size(), 10'000);
}

}  // namespace
}  // namespace wt::test::film_window_test
