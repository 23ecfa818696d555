#include <gmock/gmock.h>

#include "engine/physics/coast/keys.hpp"
#include "tests/app/desktop.hpp"

namespace wt::test::coast_window_test {
namespace {

using testing::HasSubstr;

// The shore is at 700 m, and the wave floods the land within 100 s.
const std::string beach = R"(
    physics = "coast"
    duration = 110
    grid = { size = [1000, 600], spacing = 10 }
    medium = { elevation = -10, slope = 0.03, shore = 700 }
    source = { kind = "solitary", at = [200, 300], amplitude = 1.5, length = 300 }
)";

bool is_sea(Rgb colour) { return colour.b > colour.r + 30; }
bool is_grass(Rgb colour) { return colour.g > colour.b + 25 && colour.g > colour.r; }
bool is_roof(Rgb colour) { return colour.r > colour.g + 45 && colour.r > colour.b + 45; }
bool is_run_up_line(Rgb colour) { return colour.r > 190 && colour.g < 130; }
bool is_float(Rgb colour) { return colour.r > 225 && colour.g > 190 && colour.b < 115; }

class CoastRender : public testing::Test {
protected:
    Image still(const std::string& scene, Arguments options) const {
        write_text(folder_ / "scene.toml", scene);
        options.insert(options.begin(),
                       {"render", folder_ / "scene.toml", "-o", folder_ / "still.png", "--size", "640x400"});
        const Outcome outcome = wavetank(options);
        EXPECT_EQ(outcome.status, 0) << outcome.errors;
        return read_png(folder_ / "still.png");
    }

    static std::size_t count(const Image& image, bool (*test)(Rgb)) { return image.find(image.whole(), test).size(); }

private:
    TempFolder folder_;
};

TEST_F(CoastRender, the_run_up_line_lies_on_land_once_the_wave_has_come) {
    const Image calm = still(beach, {"--time", "0"}), flooded = still(beach, {"--time", "110"});
    EXPECT_EQ(count(calm, is_run_up_line), 0);
    const Rect sea = bounds_of(calm.find(calm.whole(), is_sea)), grass = bounds_of(calm.find(calm.whole(), is_grass)),
               line = bounds_of(flooded.find(flooded.whole(), is_run_up_line));
    EXPECT_NEAR(1.0 * sea.width() / (grass.x1 - sea.x0), 0.7, 0.02);
    EXPECT_GT(line.x0, sea.x1 + 0.05 * sea.width());
    EXPECT_LT(line.x1, grass.x1);
    EXPECT_GT(line.height(), 0.8 * sea.height());
}

TEST_F(CoastRender, a_block_has_its_sea_its_houses_and_its_floats) {
    const std::string block = beach + "view.surface = true\n";
    const Image bare = still(block, {"--time", "20"});
    const Image town =
        still(block +
                  "view.floats = true\n"
                  "shape = { kind = 'box', at = [880, 300], size = [150, 400], houses = 60, height = 6 }",
              {"--time", "20"});
    EXPECT_GT(count(bare, is_sea), 15'000);
    EXPECT_EQ(count(bare, is_roof) + count(bare, is_float), 0);
    EXPECT_GT(count(town, is_roof), 300);
    EXPECT_GT(count(town, is_float), 100);
}

TEST(CoastWindow, a_wall_is_compared_with_none) {
    const Desktop desktop("playback = 100\n" + beach);
    const auto flooded = [&] { return desktop.widget("Flooded", "area").value; };
    const auto has_ended = [&] { return desktop.widget("clock").value.starts_with("110."); };
    ASSERT_TRUE(eventually(has_ended));
    ASSERT_TRUE(eventually([&] { return flooded().ends_with("km²"); }));
    EXPECT_THAT(desktop.widget("run-up").value, HasSubstr("flooded"));

    desktop.click("Compare");
    desktop.click("Wipe");
    desktop.click("Wall");
    desktop.drag_with("shift", desktop.at(0.6, 0), desktop.at(0.6, 1));
    desktop.press("r");
    desktop.press("space");
    EXPECT_TRUE(eventually([&] { return has_ended() && flooded().ends_with("km²    B none"); })) << flooded();
    EXPECT_FALSE(desktop.shows_error());
}

TEST(CoastWindow, the_pointer_reads_the_ground_and_the_water) {
    const Desktop desktop("playback = 1e-3\n" + beach);
    desktop.point_at(desktop.at(0.2, 0.2));
    EXPECT_THAT(desktop.widget("read-out").value, testing::ContainsRegex("Ground -10 m +Depth 11.5 m +Speed 1.4"));
    desktop.point_at(desktop.at(0.9, 0.2));
    EXPECT_THAT(desktop.widget("read-out").value, testing::ContainsRegex("Ground [56][.0-9]* m +Dry"));
}

TEST(CoastWindow, a_record_is_chosen_for_a_source_that_becomes_incident) {
    const Desktop desktop("playback = 1e-3\n" + beach, {"--size", "1100x1000"});
    write_text(desktop.home() / "wave.csv", "time,height\n0,0\n60,1\n200,0\n");
    desktop.click("Kind", "choice");
    desktop.click("incident");
    desktop.enter_path(desktop.home() / "wave.csv");
    const Record source = desktop.saved().sources()[0];
    EXPECT_EQ(source[key::surge::kind], SurgeKind::incident);
    EXPECT_EQ(source[key::surge::edge], "left");
}

}  // namespace
}  // namespace wt::test::coast_window_test
