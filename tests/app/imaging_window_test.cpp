// Migration and inversion in the window.
#include <gmock/gmock.h>

#include "engine/scene/imaging_keys.hpp"
#include "tests/app/desktop.hpp"

namespace wt::test::imaging_window_test {
namespace {

using testing::HasSubstr;

constexpr std::string_view bare_ground = R"(
    physics = "acoustic"
    duration = 0.7
    grid = { size = [1200, 500], spacing = 20 }
    shape = { kind = "layer", top = 300, vp = 2600 }
)";
const std::string surveyed = std::string(bare_ground) + R"(
    survey = { shots = 2, step = [500, 0] }
    source = { at = [350, 30], frequency = 9 }
    receiver = { from = [0, 30], to = [1200, 30], count = 31 }
)";

bool comes_to_say(const Desktop& desktop, std::string_view name, std::string_view words) {
    return eventually([&] { return desktop.widget(name).value.find(words) != std::string::npos; });
}

TEST(ImagingWindow, a_bare_model_is_refused_until_a_survey_is_laid_out) {
    const Desktop desktop(bare_ground);
    desktop.click("Imaging");
    desktop.click("Migrate");
    EXPECT_TRUE(eventually([&] { return desktop.shows("imaging needs a source; add one"); }));
    desktop.click("Lay out a survey");
    EXPECT_TRUE(comes_to_say(desktop, "migration", "of 12"));
    desktop.click("Cancel");
    EXPECT_TRUE(comes_to_say(desktop, "migration", "Image of"));
    EXPECT_EQ(imaging_kind(desktop.saved()), ImagingKind::rtm);
}

TEST(ImagingWindow, a_migration_stops_after_a_shot_and_is_made_again_with_wrong_speeds) {
    const Desktop desktop(surveyed + "imaging.kind = 'rtm'");
    desktop.click("Next shot");
    EXPECT_TRUE(eventually([&] { return desktop.shows("Paused"); }));
    EXPECT_THAT(desktop.widget("migration").value, HasSubstr("Shot 2 of 2"));
    desktop.type_into("Speed factor", "0.8");
    desktop.press("Return");
    EXPECT_TRUE(comes_to_say(desktop, "migration", "Image of 2 shots  ·  speeds 20 % too slow"));
    desktop.click("Survey");
    EXPECT_TRUE(eventually([&] { return desktop.shows("semblance"); }));
    desktop.click("Migration");
    EXPECT_THAT(desktop.widget("migration").value, HasSubstr("Image of 2 shots")) << "it is not made again";
}

TEST(ImagingWindow, an_inversion_steps_and_can_hide_the_truth) {
    const Desktop desktop(surveyed +
                          "imaging = { kind = 'fwi', iterations = 1000, hidden = true }\nview.drawer = 'closed'");
    const Image veiled = desktop.screenshot();
    EXPECT_EQ(veiled.at(desktop.at(0.7, 0.3)), veiled.at(desktop.at(0.7, 0.8))) << "the layer does not show";
    desktop.click("Inversion");
    EXPECT_TRUE(eventually([&] { return desktop.shows("Hidden"); }));
    const auto step = [&] {
        desktop.click("Next iteration");
        EXPECT_TRUE(eventually([&] { return desktop.shows("Paused"); }));
        return std::stoi(desktop.widget("inversion").value.substr(10));
    };
    const int first = step();
    EXPECT_EQ(step(), first + 1);
    desktop.click("Hide true model");
    EXPECT_FALSE(desktop.shows("Hidden"));
    EXPECT_THAT(desktop.widget("inversion").value, HasSubstr("Iteration " + std::to_string(first + 1) + " "));
}

}  // namespace
}  // namespace wt::test::imaging_window_test
