// render, into videos and sequences, and all that can go wrong on the way.
#include "tests/app/video.hpp"

#include <gmock/gmock.h>

#include <csignal>

namespace wt::test::video_test {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr std::string_view pond = R"(
    physics = "ripple"
    duration = 2
    grid = { size = [0.16, 0.09], spacing = 0.001 }
    view.colours = "paper"
    source = { at = [0.05, 0.04], wavelet = "sine", frequency = 12 }
    receiver.at = [0.1, 0.05]
)";

class Videos : public testing::Test {
protected:
    Videos() { write_text(scenes / "pond.toml", pond); }

    Arguments command(const std::string& name, Arguments options) const {
        if (std::ranges::count(options, "--size") == 0) options.insert(options.end(), {"--size", "320x200"});
        options.insert(options.begin(), {"render", scenes / "pond.toml", "--output=" + name});
        return wavetank_command(options);
    }
    // In `out`, with no display.
    Arguments environment(const Arguments& more = {}) const {
        Arguments words{"-C", out.path(), "-u", "DISPLAY"};
        words.insert(words.end(), more.begin(), more.end());
        return words;
    }
    Outcome attempt(const std::string& name, const Arguments& options, const Arguments& variables = {}) const {
        return Running(command(name, options), environment(variables)).wait();
    }
    std::string render(const std::string& name, const Arguments& options) const {
        const Outcome outcome = attempt(name, options);
        EXPECT_EQ(outcome.status, 0) << outcome.errors;
        return outcome.errors;
    }
    // A shell script that stands in for ffmpeg, and can call the real one.
    Arguments with_ffmpeg(const std::string& script) const {
        write_script(scenes / "ffmpeg", "PATH=${PATH#*:}\n" + script);
        return {first_on_path(scenes.path())};
    }
    // The same, only where it takes the frames.
    Arguments with_encoder(const std::string& script) const {
        return with_ffmpeg("case \"$*\" in *pipe:0*) ;; *) exec ffmpeg \"$@\";; esac\n" + script);
    }
    // `encoders` is a pattern of the shell's `case`.
    Arguments lacking(const std::string& encoders) const {
        return with_ffmpeg("for word; do case $word in " + encoders +
                           R"() echo "[fatal] Unknown encoder '$word'" >&2; exit 1;; esac; done; exec ffmpeg "$@")");
    }
    void expect_failure(const Outcome& outcome, const std::string& name, const std::string& cause) const {
        EXPECT_EQ(outcome.status, 1);
        EXPECT_THAT(outcome.errors, HasSubstr(cause));
        EXPECT_EQ(read_text(out / name), "precious");
    }

    TempFolder scenes, out;
};

double mean_difference(const Image& a, const Image& b) {
    double sum = 0;
    for (std::size_t i = 0; i < a.pixels.size(); ++i) {
        const Rgb one = a.pixels[i], other = b.pixels.at(i);
        sum += std::abs(one.r - other.r) + std::abs(one.g - other.g) + std::abs(one.b - other.b);
    }
    return sum / (3.0 * static_cast<double>(a.pixels.size()));
}

TEST_F(Videos, ten_seconds_are_600_frames_of_tagged_h264_that_starts_fast) {
    render("a.mp4", {"--seconds", "10"});
    const Video video(out / "a.mp4");
    EXPECT_EQ(video.frames(), 600);
    EXPECT_EQ(video["duration"], "10.000000");
    EXPECT_EQ(video["avg_frame_rate"], "60/1");
    EXPECT_EQ(video["codec_name"] + " " + video["pix_fmt"] + " " + video["color_range"], "h264 yuv420p tv");
    for (const char* tag : {"color_space", "color_primaries", "color_transfer"}) EXPECT_EQ(video[tag], "bt709");
    const std::string bytes = read_text(video.path);
    EXPECT_LT(bytes.find("moov"), bytes.find("mdat"));
    EXPECT_THAT(names_in(out.path()), ElementsAre("a.mp4"));
}

TEST_F(Videos, a_frame_of_any_format_is_the_still_of_its_time) {
    render("still.png", {"--time", "1.5", "--traces"});
    render("later.png", {"--time", "1.54", "--traces"});
    const Image still = read_png(out / "still.png");
    const double of_another_time = mean_difference(still, read_png(out / "later.png"));
    for (const char* name : {"a.png", "a.mp4", "a.webm", "a.gif"})
        render(name, {"--seconds", "0.8", "--fps", "25", "--traces"});
    EXPECT_TRUE(read_png(out / "a-0015.png") == still);
    for (const char* name : {"a.mp4", "a.webm", "a.gif"}) {
        EXPECT_EQ(Video(out / name).frames(), 20) << name;
        EXPECT_LT(mean_difference(Video(out / name).frame(15), still), of_another_time / 3) << name;
    }
}

TEST_F(Videos, two_renders_are_identical) {
    write_text(
        scenes / "pond.toml",
        std::string(pond) + "event = { time = 0.3, over = 1, set = { view.zoom = 2, view.centre = [0.05, 0.04] } }");
    for (const char* name : {"a.mp4", "b.mp4", "a/%d.png", "b/%d.png"})
        render(name, {"--seconds", "0.2", "--set", "view.follow=true"});
    EXPECT_TRUE(read_text(out / "a.mp4") == read_text(out / "b.mp4"));
    ASSERT_EQ(names_in(out / "a").size(), 12);
    for (const std::string& name : names_in(out / "a"))
        EXPECT_TRUE(read_text(out / "a" / name) == read_text(out / "b" / name));
}

TEST_F(Videos, an_odd_size_is_padded_and_a_gif_gets_a_rate_that_it_can_hold) {
    EXPECT_THAT(render("a.mp4", {"--size", "641x481", "--seconds", "0.1", "--fps", "30000/1001"}),
                HasSubstr("642 x 482"));
    const Video video(out / "a.mp4");
    EXPECT_EQ(video["width"] + "x" + video["height"] + " " + video["r_frame_rate"], "642x482 30000/1001");

    EXPECT_EQ(render("a.gif", {"--size", "321x201", "--seconds", "0.4"}), "");
    EXPECT_EQ(Video(out / "a.gif")["r_frame_rate"], "25/1");
    EXPECT_THAT(render("a.gif", {"--fps", "60", "--seconds", "0.4"}), HasSubstr("50 frames a second"));
    EXPECT_EQ(Video(out / "a.gif").frames(), 20);
}

TEST_F(Videos, names_and_captions_are_only_text) {
    write_text(scenes / "pond.toml",
               std::string(pond) + R"(event.caption = "%s %n ## $(touch x) `y` \"'\\ :,[;] é€λ\n波")");
    const std::vector<std::string> names{"-i 'a' \"b\" $(touch x) 50%d.mp4", "concat:é|b.gif", "pipe:1.webm"};
    for (const std::string& name : names) {
        EXPECT_THAT(render(name, {"--seconds", "0.2", "--fps", "10"}), HasSubstr("lacks some of these characters"));
        EXPECT_EQ(Video(out / name).frames(), 2) << name;
    }
    EXPECT_EQ(names_in(out.path()), names);
}

TEST_F(Videos, bad_options_are_refused_before_anything_is_written) {
    for (const Arguments& options : std::vector<Arguments>{{"--fps", "0"},
                                                           {"--fps", "1/0"},
                                                           {"--fps", "fast"},
                                                           {"--seconds", "-1"},
                                                           {"--seconds", "1e9"},
                                                           {"--size", "5000x400"},
                                                           {"--time", "1"},
                                                           {"--shot", "2"}}) {
        const Outcome outcome = attempt("a.mp4", options);
        EXPECT_EQ(outcome.status, 2) << options[0];
        EXPECT_THAT(outcome.errors, HasSubstr(options[0]));
    }
    EXPECT_EQ(attempt("a.avi", {}).status, 2);
    EXPECT_THAT(attempt("nowhere/a.mp4", {}).errors, AllOf(HasSubstr("nowhere/a.mp4"), HasSubstr("No such file")));
    EXPECT_TRUE(fs::is_empty(out.path()));
}

TEST_F(Videos, without_ffmpeg_only_pictures_can_be_made) {
    write_text(out / "a.mp4", "precious");
    expect_failure(attempt("a.mp4", {}, {"PATH=/nowhere"}), "a.mp4", "Install the ffmpeg package");
    EXPECT_EQ(attempt("a.png", {"--seconds", "0.02"}, {"PATH=/nowhere"}).status, 0);
    EXPECT_THAT(names_in(out.path()), ElementsAre("a-0000.png", "a.mp4"));
}

TEST_F(Videos, an_encoder_that_dies_or_lies_is_no_success) {
    write_text(out / "a.mp4", "precious");
    const std::string ten_frames = "head -c 2560000 | ffmpeg \"$@\"\n";
    expect_failure(attempt("a.mp4", {}, with_encoder("exit 3")), "a.mp4", "status 3");
    expect_failure(attempt("a.mp4", {}, with_encoder(ten_frames + "kill -9 $$")), "a.mp4", "first 10 frames are in");
    expect_failure(attempt("a.mp4", {"--seconds", "0.5"}, with_encoder(ten_frames + "cat >/dev/null")), "a.mp4",
                   "only 10 of its 30");
    EXPECT_THAT(names_in(out.path()), ElementsAre("a.mp4", "a.partial-2.mp4", "a.partial.mp4"));
    EXPECT_EQ(Video(out / "a.partial.mp4").frames(), 10);
}

TEST_F(Videos, an_ffmpeg_without_the_usual_encoder_takes_another) {
    const Arguments poor = lacking("lib*264|libvpx-vp9");
    const Outcome outcome = attempt("a.mp4", {"--seconds", "0.2"}, poor);
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.errors, HasSubstr("no H.264 encoder"));
    EXPECT_EQ(attempt("a.webm", {"--seconds", "0.2"}, poor).status, 0);
    for (const auto& [name, codec] : {std::pair("a.mp4", "mpeg4"), {"a.webm", "vp8"}}) {
        EXPECT_EQ(Video(out / name)["codec_name"], codec);
        EXPECT_EQ(Video(out / name).frames(), 12);
    }
    EXPECT_THAT(Running(wavetank_command({"doctor"}), environment(poor)).wait().output,
                AllOf(HasSubstr("works, with mpeg4"), HasSubstr("no H.264 encoder")));
}

TEST_F(Videos, a_format_with_no_encoder_is_refused_at_once_and_doctor_knows) {
    write_text(out / "a.webm", "precious");
    const Arguments poor = lacking("libvpx*");
    expect_failure(attempt("a.webm", {}, poor), "a.webm", "Unknown encoder 'libvpx-vp9'");
    EXPECT_THAT(names_in(out.path()), ElementsAre("a.webm"));
    EXPECT_THAT(Running(wavetank_command({"doctor"}), environment(poor)).wait().output,
                AllOf(HasSubstr("WebM      fails"), HasSubstr("MP4       works")));
}

TEST_F(Videos, a_harmless_line_from_ffmpeg_neither_fails_a_video_nor_hides_a_cause) {
    const std::string chatter = "echo 'ffmpeg: libncursesw.so.6: no version information available' >&2\n";
    for (const char* name : {"a.mp4", "a.webm", "a.gif"}) {
        const Outcome outcome =
            attempt(name, {"--seconds", "0.2", "--fps", "25"}, with_ffmpeg(chatter + "exec ffmpeg \"$@\""));
        EXPECT_EQ(outcome.status, 0) << outcome.errors;
        EXPECT_EQ(Video(out / name).frames(), 5) << name;
    }
    write_text(out / "b.mp4", "precious");
    expect_failure(attempt("b.mp4", {}, with_encoder(chatter + "echo '[error] No memory' >&2\n" + chatter + "exit 1")),
                   "b.mp4", "ffmpeg says \"No memory\"");
    expect_failure(attempt("b.mp4", {"--seconds", "0.2"},
                           with_encoder(chatter + "ffmpeg \"$@\"; echo 'Error closing: No space left on device' >&2")),
                   "b.mp4", "No space left");
}

TEST_F(Videos, a_limit_on_the_size_of_files_leaves_what_fitted_playable) {
    for (const auto& [name, partial] :
         {std::pair("a.mp4", "a.partial.mp4"), {"a.webm", "a.partial.webm"}, {"a.gif", "a.partial.mkv"}}) {
        write_text(out / name, "precious");
        expect_failure(attempt(name, {"--seconds", "60", "--set", "duration=60"}, {"prlimit", "--fsize=100000"}), name,
                       "File too large");
        EXPECT_GT(Video(out / partial).frames(), 0) << name;
    }
    EXPECT_EQ(names_in(out.path()).size(), 6);
}

TEST_F(Videos, ctrl_c_keeps_the_frames_so_far_under_another_name) {
    for (const auto& [name, partial] :
         {std::pair("a.mp4", "a.partial.mp4"), {"a.gif", "a.partial.gif"}, {"0.png", "frames.partial/0.png"}}) {
        write_text(out / name, "precious");
        Running running(command(name[0] == '0' ? "%d.png" : name, {"--seconds", "30", "--progress"}), environment());
        ASSERT_TRUE(eventually([&] { return running.output().find("\n2\n") != std::string::npos; }));
        running.send(SIGINT);
        expect_failure(running.wait(), name, "the frames so far are in");
        const Video video(out / partial);
        EXPECT_GT(video.frames(), 0);
        EXPECT_EQ(video.problems, "");
    }
}

}  // namespace
}  // namespace wt::test::video_test
