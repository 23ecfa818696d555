#include <gmock/gmock.h>

#include "engine/model/library.hpp"
#include "engine/model/physics.hpp"
#include "engine/scene/locating_keys.hpp"
#include "kernels/processors.hpp"
#include "tests/app/image.hpp"
#include "tests/app/program.hpp"

namespace wt::test::render_test {
namespace {

class Render : public testing::Test {
protected:
    Image still(const std::string& scene, Arguments options) const {
        options.insert(options.begin(), {"render", scene, "-o", folder / "still.png"});
        const Outcome outcome = wavetank(options);
        EXPECT_EQ(outcome.status, 0) << outcome.errors;
        messages += outcome.errors;
        return read_png(folder / "still.png");
    }

    // A pulse at a quarter of the width and three quarters of the depth.
    Image still_of_pulse(Arguments options) const {
        write_text(folder / "pulse.toml", R"(
            physics = "ripple"
            grid = { size = [0.4, 0.4], spacing = 0.001 }
            view = { colours = "paper", markers = false }
            source = { at = [0.1, 0.3], frequency = 8, delay = 0.15 }
        )");
        options.insert(options.end(), {"--size", "800x600"});
        return still(folder / "pulse.toml", options);
    }

    // A downward force in the middle of a block, 0.2 s after it peaks: P has gone 600 m, and S 346 m.
    Image still_of_force(Arguments options) const {
        write_text(folder / "force.toml", R"(
            physics = "elastic"
            grid = { size = [1600, 1600], spacing = 5 }
            view = { colours = "paper", markers = false, shading = 0, gain = 14 }
            source = { frequency = 12, delay = 0.1 }
            flaw = { at = [200, 200], diameter = 100 }
        )");
        options.insert(options.end(), {"--size", "800x600", "--time", "0.3"});
        return still(folder / "force.toml", options);
    }

    TempFolder folder;
    mutable std::string messages;
};

int largest_difference(const Image& a, const Image& b) {
    int largest = 0;
    for (std::size_t i = 0; i < a.pixels.size(); ++i) {
        largest = std::max({largest, std::abs(a.pixels[i].r - b.pixels[i].r), std::abs(a.pixels[i].g - b.pixels[i].g),
                            std::abs(a.pixels[i].b - b.pixels[i].b)});
    }
    return largest;
}

TEST_F(Render, draws_a_label_from_the_time_of_its_event) {
    const auto at = [&](const char* time, const char* event) {
        write_text(folder / "label.toml", std::string("physics = 'ripple'\nduration = 0.3\n") + event);
        return still(folder / "label.toml", {"--size", "480x320", "--time", time});
    };
    const char* event =
        "event = { time = 0.2, add.label = { kind = 'arrow', from = [0.2, 0.1], to = [0.3, 0.2], text = 'Here' } }";
    EXPECT_EQ(at("0.1", event), at("0.1", ""));
    EXPECT_GT(largest_difference(at("0.25", event), at("0.25", "")), 100);
}

TEST_F(Render, outlines_steel_in_steel_and_colours_a_model) {
    write_text(folder / "weld.toml",
               "physics = 'elastic'\nmedium.material = 'steel'\ngrid.size = [0.04, 0.02]\nshape = { size = [0.01, "
               "0.01], material = 'steel' }");
    const auto with = [&](const char* setting) {
        return still(folder / "weld.toml", {"--size", "480x320", "--time", "0", "--set", setting});
    };
    EXPECT_GT(largest_difference(with("view.outlines=true"), with("view.outlines=false")), 25);
    const Image coloured = with("view.model_colours=true");
    const Rgb middle = coloured.at({230, 160});
    EXPECT_GT(middle.b - middle.g, 15);
}

TEST_F(Render, light_has_the_colour_of_its_wavelength) {
    // Crests are paler, so it is the median that counts.
    const auto usual = [&](const std::string& wavelength) {
        const Image image = still("young", {"--bare", "--size", "220x200", "--time", "15 fs", "--set",
                                            "source.light.wavelength=" + wavelength});
        std::vector<Pixel> vivid = image.find(image.whole(), is_vivid);
        std::ranges::sort(vivid, {}, [&](Pixel own) { return image.at(own).r + image.at(own).g + image.at(own).b; });
        return image.at(vivid.at(vivid.size() / 2));
    };
    const Rgb red = usual("650 nm"), green = usual("530 nm"), blue = usual("460 nm");
    EXPECT_GT(red.r, 3 * std::max(red.g, red.b));
    EXPECT_GT(green.g, 3 * std::max(green.r, green.b));
    EXPECT_GT(blue.b, 2 * std::max(blue.r, blue.g));
}

// 21,600 cells round, which is more than a texture of Mesa's holds.
TEST_F(Render, a_fine_globe_shows_its_wave_across_the_seam) {
    write_text(folder / "globe.toml", R"(
        physics = "tsunami"
        duration = 60
        grid.spacing = "1 arcmin"
        medium.elevation = -4000
        view = { globe = true, centre = [0, 0], zoom = 60, markers = false, graticule = false, clip = 1 }
        source = { at = [0.3, 0], magnitude = 7.8, strike = 60 }
    )");
    const auto still_of = [&](const std::string& west_and_east) {
        return still(folder / "globe.toml", {"--set", "grid.region=[" + west_and_east + ",-1.5,1.5]", "--size",
                                             "400x300", "--time", "0", "--bare"});
    };
    const auto wave_in = [](const Image& image) { return image.find(image.whole(), is_vivid); };
    const Image seamless = still_of("-180,180");
    ASSERT_LT(bounds_of(wave_in(seamless)).x0, 190);
    ASSERT_GT(bounds_of(wave_in(seamless)).x1, 210);
    EXPECT_LE(largest_difference(still_of("0,360"), seamless), 4);
    // Two edges that nearly meet have all the cells between them in one picture.
    EXPECT_NEAR(bounds_of(wave_in(still_of("-0.5,359"))).x1, bounds_of(wave_in(seamless)).x1, 4);
}

TEST_F(Render, the_wave_is_drawn_where_and_when_it_should_be) {
    const Image image = still_of_pulse({"--time", "500 ms"});
    const Rect model = paper_in(image), ring = bounds_of(image.find(model, is_vivid));
    EXPECT_EQ(model.width(), model.height());
    EXPECT_NEAR(centre_of(ring).x, model.x0 + 0.25 * model.width(), 1.5);
    EXPECT_NEAR(centre_of(ring).y, model.z0 + 0.75 * model.height(), 1.5);
    // The middle of the pulse has gone 70 mm, and its front is up to a wavelength ahead.
    const double radius = 0.4 * ring.width() / 2 / model.width();
    EXPECT_THAT(radius, testing::AllOf(testing::Gt(0.07), testing::Lt(0.07 + 0.025)));
}

TEST_F(Render, the_peak_view_keeps_where_the_wave_has_been) {
    const auto coloured = [&](const std::string& show) {
        const Image image = still_of_pulse({"--time", "0.5", "--set", "view.show=" + show});
        const Rect model = paper_in(image);
        return is_vivid(image.at({model.x0 + model.width() * 3 / 10, model.z0 + model.height() * 3 / 4}));
    };
    EXPECT_FALSE(coloured("wavefield"));
    EXPECT_TRUE(coloured("peak"));
}

TEST_F(Render, p_and_s_waves_take_different_colours) {
    const Image image = still_of_force({});
    const Rect model = paper_in(image);
    const Pixel centre = centre_of(model);
    const Rect p = bounds_of(image.find(model, [](Rgb colour) { return colour.r > colour.b + 60; })),
               s = bounds_of(image.find(model, [](Rgb colour) { return colour.b > colour.r + 60; }));
    // Each front is up to a wavelength ahead of the middle of its pulse. P goes along the force, and S across it.
    const double metres = 1600.0 / model.width();
    EXPECT_NEAR((p.z1 - centre.y) * metres, 600 + 125, 125);
    EXPECT_NEAR((s.x1 - centre.x) * metres, 346 + 72, 72);
}

TEST_F(Render, the_decibel_scale_shows_more_as_its_range_grows) {
    const auto coloured = [&](const std::string& range) {
        const Image image = still_of_force({"--set", "view.decibels=true", "--set", "view.range=" + range});
        return image.find({0, 0, 660, image.height}, is_vivid).size();
    };
    EXPECT_GT(coloured("50"), 3 * coloured("10") / 2);
}

TEST_F(Render, dots_move_only_where_the_waves_are) {
    const auto dots = [&](const std::string& travel) {
        return still_of_force({"--set", "view.dots=true", "--set", "view.dot_gain=" + travel});
    };
    const Image moved = dots("1"), resting = dots("0");
    const Rect model = paper_in(still_of_force({}));
    std::vector<Pixel> changed;
    for (const Pixel pixel : moved.find(model, [](Rgb) { return true; })) {
        if (std::abs(moved.at(pixel).g - resting.at(pixel).g) > 25) changed.push_back(pixel);
    }
    EXPECT_NEAR(bounds_of(changed).height() * 800.0 / model.width(), 600 + 125, 125);
}

TEST_F(Render, a_hidden_flaw_leaves_no_mark_on_the_picture) {
    const Image here = still_of_force({"--set", "flaw.0.hidden=true"});
    EXPECT_EQ(here, still_of_force({"--set", "flaw.0.hidden=true", "--set", "flaw.0.at=[900, 1000]"}));
    EXPECT_NE(here, still_of_force({"--set", "flaw.0.hidden=true", "--set", "view.veil=false"}));
}

// `render` fails on a field that is not finite, and warns of one that is sampled too coarsely.
TEST_F(Render, every_built_in_scene_is_finite_finely_sampled_and_not_blank) {
    for (const std::string& name : built_in_scenes()) {
        const Scene scene = built_in_scene(name);
        const char* unveiled = hides_source(scene)                          ? "source.0.hidden=false"
                               : scene.physics().traits().name == "elastic" ? "view.veil=false"
                                                                            : "view.zoom=1";
        const Image waves = still(name, {"--size", "481x321", "--set", unveiled}),
                    quiet = still(name, {"--size", "481x321", "--time", "0"});
        ASSERT_EQ(waves.whole(), (Rect{0, 0, 481, 321}));
        std::size_t changed = 0;
        for (std::size_t i = 0; i < waves.pixels.size(); ++i)
            changed +=
                std::abs(waves.pixels[i].b - quiet.pixels[i].b) + std::abs(waves.pixels[i].r - quiet.pixels[i].r) > 20
                    ? 1
                    : 0;
        EXPECT_GT(changed, waves.pixels.size() / 100) << name;
        EXPECT_THAT(std::exchange(messages, {}), testing::Not(testing::HasSubstr("warning"))) << name;
    }
}

TEST_F(Render, all_three_ways_to_the_screen_give_the_same_picture) {
    if (!cuda_info().usable()) GTEST_SKIP() << cuda_info().problem;
    for (const std::string scene : {"salt-dome", "double-slit", "casting", "basin"}) {
        const Image interop = still(scene, {"--backend", "cuda"});
        EXPECT_EQ(largest_difference(interop, still(scene, {"--backend", "cuda", "--no-interop"})), 0) << scene;
        EXPECT_LE(largest_difference(interop, still(scene, {"--backend", "cpu"})), 1) << scene;
    }
}

TEST_F(Render, a_field_that_overflows_is_not_drawn) {
    write_text(folder / "loud.toml", R"(
        physics = "quake"
        grid = { size = [2e-8, 2e-8, 2e-8], spacing = 1e-9 }
        medium = { vp = 20, vs = 10, density = 1 }
        source = { kind = "force", wavelet = "sine", frequency = 1e9, amplitude = 1e24 }
    )");
    const Outcome outcome = wavetank({"render", folder / "loud.toml", "-o", folder / "loud.png", "--time", "5e-9"});
    EXPECT_NE(outcome.status, 0);
    EXPECT_THAT(outcome.errors, testing::HasSubstr("overflowed"));
}

TEST_F(Render, a_failure_leaves_the_old_file) {
    write_text(folder / "old.png", "old");
    EXPECT_EQ(wavetank({"render", "lens", "-o", folder / "old.png", "--time", "1e9"}).status, 2);
    EXPECT_EQ(read_text(folder / "old.png"), "old");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
    EXPECT_EQ(wavetank({"render", "lens", "-o", folder / "missing/new.png"}).status, 1);
}

TEST_F(Render, draws_the_start_of_a_caption_that_is_too_long_for_any_screen) {
    std::string words;
    for (int i = 0; i < 20'000; ++i) words += "some word ";
    write_text(folder / "long.toml", "physics = 'ripple'\nevent.caption = '" + words + "'");
    const Outcome outcome =
        wavetank({"render", folder / "long.toml", "-o", folder / "long.png", "--size", "800x600", "--time", "0"});
    EXPECT_EQ(outcome.status, 0) << outcome.errors;
}

}  // namespace
}  // namespace wt::test::render_test
