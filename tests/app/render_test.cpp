#include <gmock/gmock.h>

#include "engine/scene/library.hpp"
#include "kernels/processors.hpp"
#include "tests/app/image.hpp"
#include "tests/app/program.hpp"

namespace wt::test {
namespace {

class Render : public testing::Test {
protected:
    Image still(const std::string& scene, Arguments options) const {
        options.insert(options.begin(), {"render", scene, "-o", folder / "still.png"});
        const Outcome outcome = wavetank(options);
        EXPECT_EQ(outcome.status, 0) << outcome.errors;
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

    TempFolder folder;
};

int largest_difference(const Image& a, const Image& b) {
    int largest = 0;
    for (std::size_t i = 0; i < a.pixels.size(); ++i) {
        largest = std::max({largest, std::abs(a.pixels[i].r - b.pixels[i].r), std::abs(a.pixels[i].g - b.pixels[i].g),
                            std::abs(a.pixels[i].b - b.pixels[i].b)});
    }
    return largest;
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

TEST_F(Render, every_built_in_scene_shows_waves_at_any_size) {
    for (const std::string& name : built_in_scenes()) {
        const Image waves = still(name, {"--size", "481x321"}),
                    quiet = still(name, {"--size", "481x321", "--time", "0"});
        ASSERT_EQ(waves.whole(), (Rect{0, 0, 481, 321}));
        std::size_t changed = 0;
        for (std::size_t i = 0; i < waves.pixels.size(); ++i)
            changed +=
                std::abs(waves.pixels[i].b - quiet.pixels[i].b) + std::abs(waves.pixels[i].r - quiet.pixels[i].r) > 20
                    ? 1
                    : 0;
        EXPECT_GT(changed, waves.pixels.size() / 100) << name;
    }
}

TEST_F(Render, all_three_ways_to_the_screen_give_the_same_picture) {
    if (!cuda_info().usable()) GTEST_SKIP() << cuda_info().problem;
    for (const std::string scene : {"salt-dome", "double-slit"}) {
        const Image interop = still(scene, {"--backend", "cuda"});
        EXPECT_EQ(largest_difference(interop, still(scene, {"--backend", "cuda", "--no-interop"})), 0) << scene;
        EXPECT_LE(largest_difference(interop, still(scene, {"--backend", "cpu"})), 1) << scene;
    }
}

TEST_F(Render, a_failure_leaves_the_old_file) {
    write_text(folder / "old.png", "old");
    EXPECT_EQ(wavetank({"render", "lens", "-o", folder / "old.png", "--time", "1e9"}).status, 2);
    EXPECT_EQ(read_text(folder / "old.png"), "old");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
    EXPECT_EQ(wavetank({"render", "lens", "-o", folder / "missing/new.png"}).status, 1);
}

}  // namespace
}  // namespace wt::test
