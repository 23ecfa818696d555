// What `render` makes of a film's direction: its span, its loop, its frame, its words and its sound.
#include <gmock/gmock.h>
#include <stb_image.h>

#include <cstring>

#include "tests/app/video.hpp"
#include "tests/support/lab.hpp"

namespace wt::test::film_render_test {
namespace {

using testing::HasSubstr;

constexpr std::string_view pond = R"(
    physics = "ripple"
    duration = 1
    playback = 0.5
    grid = { size = [0.16, 0.09], spacing = 0.001 }
    view = { colours = "paper", markers = false }
    source = { at = [0.04, 0.03], wavelet = "sine", frequency = 11.3 }
)";

class Films : public testing::Test {
protected:
    std::string scene(std::string_view more, std::string_view first = pond) const {
        write_text(folder / "scene.toml", std::string(first).append(more));
        return folder / "scene.toml";
    }
    Outcome attempt(const std::string& from, const std::string& name, Arguments options) const {
        if (std::ranges::count(options, "--size") == 0) options.insert(options.end(), {"--size", "400x260"});
        options.insert(options.begin(), {"render", from, "-o", folder / name});
        return wavetank(options);
    }
    std::filesystem::path render(const std::string& from, const std::string& name, const Arguments& options) const {
        const Outcome outcome = attempt(from, name, options);
        EXPECT_EQ(outcome.status, 0) << outcome.errors;
        return folder / name;
    }
    Image still(const std::string& from, const Arguments& options) const {
        return read_png(render(from, "still.png", options));
    }
    std::vector<Image> frames(const std::string& from, const Arguments& options) const {
        std::filesystem::remove_all(folder / "frames");
        render(from, "frames/%03d.png", options);
        std::vector<Image> images;
        for (const std::string& name : names_in(folder / "frames"))
            images.push_back(read_png(folder / "frames" / name));
        return images;
    }

    TempFolder folder;
};

double change_between(const Image& a, const Image& b) {
    double sum = 0;
    for (std::size_t i = 0; i < a.pixels.size(); ++i)
        sum += std::abs(a.pixels[i].r - b.pixels[i].r) + std::abs(a.pixels[i].g - b.pixels[i].g) +
               std::abs(a.pixels[i].b - b.pixels[i].b);
    return sum / static_cast<double>(3 * a.pixels.size());
}

// Over the largest change between any other two frames.
double seam_of(const std::vector<Image>& frames) {
    double largest = 0;
    for (std::size_t i = 1; i < frames.size(); ++i)
        largest = std::max(largest, change_between(frames[i - 1], frames[i]));
    return change_between(frames.back(), frames.front()) / largest;
}

std::vector<Pixel> differing(const Image& a, const Image& b) {
    std::vector<Pixel> pixels = a.find(a.whole(), [](Rgb) { return true; });
    std::erase_if(pixels, [&](Pixel pixel) { return a.at(pixel) == b.at(pixel); });
    return pixels;
}

// The share of a PNG's pixels that nothing shows through.
double opaque_share(const std::filesystem::path& path) {
    int width = 0, height = 0;
    const std::unique_ptr<stbi_uc, void (*)(void*)> bytes(stbi_load(path.c_str(), &width, &height, nullptr, 4),
                                                          stbi_image_free);
    double count = 0;
    for (int i = 0; i < width * height; ++i) count += bytes.get()[4 * i + 3] == 255 ? 1 : 0;
    return count / width / height;
}

TEST_F(Films, run_from_the_in_point_to_the_out_point_and_stand_still_in_a_hold) {
    const auto film = frames(scene("cue = { kind = 'hold', time = 0.5, seconds = 0.3 }"),
                             {"--from", "400 ms", "--to", "0.6", "--fps", "10"});
    ASSERT_EQ(film.size(), 7);
    EXPECT_EQ(film[0], still(scene(""), {"--time", "0.4"}));
    EXPECT_EQ(film[2], still(scene(""), {"--time", "0.5"}));
    EXPECT_EQ(film[4], film[2]);
    EXPECT_EQ(film[6], still(scene(""), {"--time", "0.55"}));
}

TEST_F(Films, slow_motion_moves_in_every_frame) {
    const auto film = frames(scene("cue = { kind = 'slow', time = 0.3, until = 0.31, pace = 0.05 }"),
                             {"--from", "0.3", "--to", "0.31", "--fps", "30", "--bare"});
    ASSERT_EQ(film.size(), 12);
    EXPECT_EQ(std::ranges::adjacent_find(film), film.end());
}

TEST_F(Films, the_seam_of_a_loop_is_a_step_like_any_other) {
    const Arguments loop{"--loop", "--seconds", "0.8", "--fps", "50", "--size", "320x200"};
    const auto with = [&](Arguments more) {
        more.insert(more.end(), loop.begin(), loop.end());
        return more;
    };
    expect_below("steady", seam_of(frames(scene(""), loop)), 1);
    expect_below("steady, by whole periods alone", seam_of(frames(scene("film.dissolve = 0"), loop)), 1);
    expect_below("a pulse", seam_of(frames(scene(""), with({"--set", "source.0.wavelet=ricker", "--to", "0.4"}))), 1);
    expect_below("rain", seam_of(frames("rain", with({"--set", "grid.spacing=0.003"}))), 1);
    EXPECT_GT(seam_of(frames(scene(""), {"--to", "0.4", "--fps", "100", "--size", "320x200"})), 2);
}

TEST_F(Films, the_picture_fills_an_upright_frame) {
    for (const std::string name : {"rain", "lens", "world"}) {
        const double share =
            opaque_share(render(name, "tall.png", {"--size", "1080x1920", "--ground", "transparent", "--time", "0"}));
        expect_below(name + " leaves empty", 1 - share, 0.4);
        EXPECT_LT(share, 0.95);
    }
}

TEST_F(Films, a_turned_picture_has_x_upward_and_z_to_the_right) {
    const Image image = still(scene("film.frame = '9:16'"), {"--time", "0.1", "--size", "360x640"});
    const Rect model = paper_in(image);
    EXPECT_NEAR(1.0 * model.height() / model.width(), 16.0 / 9, 0.02);
    const Pixel source = centre_of(bounds_of(image.find(model, is_vivid))), expected = within(model, 1.0 / 3, 0.75);
    EXPECT_NEAR(source.x, expected.x, 2);
    EXPECT_NEAR(source.y, expected.y, 2);
}

TEST_F(Films, the_layout_holds_still_while_the_camera_moves) {
    const auto film =
        frames(scene("cue = [{ kind = 'camera' }, { kind = 'camera', time = 1, zoom = 3, centre = [0.15, 0.01] }]"),
               {"--fps", "3", "--size", "700x260", "--set", "source.0.amplitude=0"});
    EXPECT_NE(film.front(), film.back());
    for (const Image& frame : film) EXPECT_EQ(paper_in(frame), paper_in(film.front()));
}

TEST_F(Films, each_overlay_has_a_switch_and_without_them_only_the_waves_are_left) {
    const std::string titled = scene("title = 'Pond'\ncue.text = 'Words'");
    Arguments all{"--set", "film.crop=true", "--set", "view.markers=true", "--time", "0.4"}, none = all;
    const Image whole = still(titled, all);
    for (const std::string overlay : {"title", "clock", "axes", "colour_bar", "markers", "captions"}) {
        Arguments own = all;
        for (Arguments* options : {&own, &none})
            options->insert(options->end(), {"--set", "film." + overlay + "=false"});
        EXPECT_NE(still(titled, own), whole) << overlay;
    }
    all.emplace_back("--bare");
    EXPECT_EQ(still(titled, none), still(titled, all));
}

TEST_F(Films, a_caption_is_large_and_stays_inside_the_safe_margins) {
    const auto plate_of = [&](const std::string& text, const std::string& place) {
        const Arguments options{"--size", "540x960", "--time", "0", "--set", "film.caption_place=" + place};
        const Image plain = still(scene(""), options);
        return bounds_of(differing(still(scene("cue.text = '" + text + "'"), options), plain));
    };
    EXPECT_GE(plate_of("Hello", "bottom").height(), 27 * 5 / 4);
    std::string many;
    for (int i = 0; i < 300; ++i) many += "word ";
    for (const auto& [text, place] :
         {std::pair(std::string("Hello"), "top"), {many, "bottom"}, {std::string(60, 'W'), "bottom"}}) {
        const Rect plate = plate_of(text, place);
        EXPECT_EQ(plate.cut_to({42, 114, 498, 789}), plate) << text;
    }
}

TEST_F(Films, a_sweep_films_the_run_once_for_each_value) {
    const Arguments options{"--fps", "1", "--bare", "--set", "view.clip=0.5"};
    const auto sweep = frames(
        scene("film = { sweep = 'medium.speed', sweep_from = 0.2, sweep_to = 0.3, runs = 2, dissolve = 0 }"), options);
    ASSERT_EQ(sweep.size(), 4);
    EXPECT_EQ(sweep[3], frames(scene("medium.speed = 0.3"), options)[1]);
    EXPECT_NE(sweep[3], sweep[1]);
}

TEST_F(Films, a_comparison_shows_both_scenes_or_their_difference) {
    write_text(folder / "a.toml", pond);
    const auto compared = [&](const std::string& layout, const std::string& amplitude) {
        const Image image = still(scene(""), {"--compare", folder / "a.toml", "--size", "800x300", "--set",
                                              "film.comparison=" + layout, "--set", "film.colour_bar=false", "--set",
                                              "view.clip=0.1", "--set", "source.0.amplitude=" + amplitude});
        return image.find(image.whole(), is_vivid);
    };
    EXPECT_LT(bounds_of(compared("beside", "0")).x1, 400);
    EXPECT_GT(bounds_of(compared("beside", "1")).x1, 400);
    EXPECT_TRUE(compared("difference", "1").empty());
    EXPECT_FALSE(compared("difference", "0").empty());
    EXPECT_THAT(attempt(scene(""), "x.png", {"--compare", "vti"}).errors, HasSubstr("same physics"));
}

TEST_F(Films, a_scan_is_filmed_as_it_builds_up) {
    const std::string plate = scene("", R"(
        physics = "elastic"
        duration = "5 us"
        grid = { size = ["24 mm", "10 mm"], spacing = "0.2 mm" }
        edges = { top = "free", bottom = "free" }
        medium.material = "steel"
        scan = { kind = "b", shots = 6 }
        view = { drawer = "scan", colours = "paper" }
        source = { kind = "contact", at = ["12 mm", 0], width = "4 mm", frequency = "2 MHz", cycles = 2 })");
    const auto film = frames(plate, {"--traces", "--seconds", "1", "--fps", "8"});
    const auto scanned = [](const Image& frame) {
        return frame.find({0, 160, 400, 260}, [](Rgb own) { return own.r > 100 && own.r > own.b + 40; }).size();
    };
    EXPECT_EQ(scanned(film[0]), 0);
    EXPECT_GT(scanned(film[3]), 0);
    EXPECT_GT(scanned(film[7]), 3 * scanned(film[3]) / 2);
    EXPECT_EQ(scanned(still(plate, {"--traces"})), scanned(film[7]));
    EXPECT_GT(scanned(still(plate, {"--traces", "--set", "scan.kind=none"})),
              scanned(film[3]));  // with its usual shots
}

TEST_F(Films, the_findings_of_a_theory_can_be_shown) {
    const Arguments options{"--size", "640x400", "--time", "0.3"};
    Arguments with_findings = options;
    with_findings.insert(with_findings.end(), {"--set", "film.findings=true"});
    EXPECT_GT(differing(still("mach-cone", options), still("mach-cone", with_findings)).size(), 3000);
}

TEST_F(Films, a_lesson_is_filmed_step_by_step_with_its_words_as_subtitles) {
    const std::string lesson = scene("step = [{ text = 'First' }, { text = 'Second', set.view.colours = 'grey' }]");
    const auto film = frames(lesson, {"--fps", "1", "--srt", folder / "words.srt", "--set", "film.dissolve=0"});
    ASSERT_EQ(film.size(), 4);
    EXPECT_FALSE(film[1].find(film[1].whole(), is_vivid).empty());
    EXPECT_TRUE(film[3].find(film[3].whole(), is_vivid).empty());
    EXPECT_THAT(read_text(folder / "words.srt"), HasSubstr("2\n00:00:02,000 --> 00:00:04,000\nSecond\n"));
}

TEST_F(Films, a_sound_scene_is_heard_at_its_true_pitch) {
    const std::string tone = scene("",
                                   "physics = 'ripple'\nmedium.kind = 'sound'\ngrid = { size = [2, 1.5], spacing = "
                                   "0.02 }\nsource.frequency = 600\nduration = 0.03\n");
    for (const std::string name : {"tone.mp4", "tone.webm"}) {
        const std::string video =
            render(tone, name, {"--seconds", "1", "--fps", "20", "--from", "0.015", "--size", "160x160"});
        const std::string bytes =
            Running({"ffmpeg", "-nostdin", "-i", video, "-ar", "48000", "-f", "f64le", "pipe:1"}).wait().output;
        Trace heard{0, 1.0 / 48'000, std::vector<double>(bytes.size() / sizeof(double))};
        std::memcpy(heard.values.data(), bytes.data(), heard.values.size() * sizeof(double));
        EXPECT_NEAR(heard.time(heard.values.size()), 1, 0.05);
        expect_close(name, heard.between(0.5, 0.9).frequency(), 600, 1);
        EXPECT_NEAR(heard.between(0.5, 0.9).largest(), 0.5, 0.15);
    }
    EXPECT_THAT(names_in(folder.path()), testing::ElementsAre("scene.toml", "tone.mp4", "tone.webm"));
}

TEST_F(Films, a_still_for_print_has_a_white_ground_or_none) {
    EXPECT_EQ(still(scene(""), {"--ground", "white"}).at({1, 1}), (Rgb{255, 255, 255}));
    const Rect model = paper_in(still(scene(""), {"--time", "0"}));
    EXPECT_NEAR(opaque_share(render(scene(""), "clear.png", {"--ground", "transparent"})),
                static_cast<double>(model.area()) / (400 * 260), 0.04);
}

TEST_F(Films, options_that_cannot_be_met_are_refused_and_write_nothing) {
    const auto refused = [&](const std::string& name, const Arguments& options) {
        const Outcome outcome = attempt(scene(""), name, options);
        EXPECT_EQ(outcome.status, 2) << outcome.errors;
        return outcome.errors;
    };
    EXPECT_THAT(refused("a.mp4", {"--from", "2", "--to", "1"}), HasSubstr("--to 1"));
    EXPECT_THAT(refused("a.mp4", {"--from", "-1"}), HasSubstr("--from -1"));
    EXPECT_THAT(refused("a.mp4", {"--from", "1e9"}), HasSubstr("steps"));
    EXPECT_THAT(refused("a.png", {"--loop"}), HasSubstr("for a video"));
    EXPECT_THAT(refused("a.mp4", {"--ground", "transparent"}), HasSubstr("only a PNG"));
    EXPECT_THAT(refused("a.mp4", {"--srt", folder / "scene.toml"}), HasSubstr(".srt"));
    EXPECT_THAT(names_in(folder.path()), testing::ElementsAre("scene.toml"));
}

TEST_F(Films, the_pole_of_the_globe_is_as_light_as_its_seas) {
    const Image image = still("world", {"--bare", "--time", "0", "--size", "400x400", "--set", "view.centre=[0, 90]",
                                        "--set", "view.graticule=false"});
    const auto light_at = [&](Pixel pixel) { return image.at(pixel).r + image.at(pixel).g + image.at(pixel).b; };
    EXPECT_GT(light_at({200, 200}), 0.85 * light_at({200, 268}));  // the Norwegian Sea
}

TEST_F(Films, a_stone_stands_above_the_water_with_a_smooth_outline) {
    const Image image = still(scene("", R"(
        physics = "ripple"
        grid = { size = [0.2, 0.2], spacing = 0.004 }
        view = { surface = true, colours = "ocean", azimuth = 0, elevation = 89, zoom = 1.3 }
        shape = { kind = "ellipse", size = [0.1, 0.1], wall = true })"),
                              {"--bare", "--time", "0", "--size", "500x500"});
    const Rect middle{100, 100, 400, 400};
    const std::vector<Pixel> stone = image.find(middle, [](Rgb own) { return own.b < own.r + 22; });
    const Rect bounds = bounds_of(stone);
    double furthest = 0;
    for (const Pixel pixel : stone)
        furthest = std::max(furthest, std::hypot(pixel.x + 0.5 - (bounds.x0 + bounds.x1) / 2.0,
                                                 pixel.y + 0.5 - (bounds.z0 + bounds.z1) / 2.0));
    const double radius = std::sqrt(static_cast<double>(stone.size()) / pi), cell = radius / 12.5;
    expect_below("the teeth of its outline, in cells", (furthest - radius) / cell, 0.25);
    EXPECT_GT(image.at(centre_of(bounds)).r, image.at({bounds.x0 + 3, centre_of(bounds).y}).r + 10);
}

}  // namespace
}  // namespace wt::test::film_render_test
