#include <gmock/gmock.h>

#include "engine/scene/processing_keys.hpp"
#include "tests/app/desktop.hpp"

namespace wt::test::seismic_window_test {
namespace {

// Time zero is at 0.08 s, so the gather runs from -0.08 to 0.52 s.
std::string shot_in(std::string_view drawer) {
    return std::string(R"(
        physics = "acoustic"
        duration = 0.6
        grid = { size = [1000, 400], spacing = 10 }
        shape = { kind = "layer", top = 310, vp = 3000 }
        source = { at = [100, 10], frequency = 15 }
        receiver = { from = [100, 10], to = [600, 10], count = 21 }
        view.colours = "paper"
        view.shading = 0
        view.drawer = ")")
               .append(drawer) +
           "\"\n";
}

// The gather lies under the model, which is 1000 m wide.
Pixel on_gather(const Desktop& desktop, double offset, double time) {
    return within(desktop.area("gather"), (100 + offset) / 1000, (time + 0.08) / 0.6);
}

void play_to_the_end(const Desktop& desktop) {
    desktop.click(within(desktop.area("timeline"), 0.95, 0.5));
    ASSERT_TRUE(eventually([&] { return desktop.widget("timeline").value.empty(); }));
}

TEST(SeismicWindow, the_ruler_reads_a_speed_and_a_pick_finds_its_peak) {
    const Desktop desktop(shot_in("gather"));
    play_to_the_end(desktop);
    EXPECT_EQ(desktop.widget("gather").value, "Offset");
    desktop.click("Slope");
    desktop.drag(on_gather(desktop, 0, 0), on_gather(desktop, 800, 0.4));
    EXPECT_NEAR(std::stod(desktop.widget("slope").value), 2000, 40);

    desktop.click("Pick");
    desktop.click(on_gather(desktop, 205, 0.1));
    desktop.click(on_gather(desktop, 400, 0.2));
    EXPECT_THAT(desktop.widget("read-out").value,
                testing::AllOf(testing::HasSubstr("offset 400 m"), testing::EndsWith("Pa")));
    const Points picks = processing_of(desktop.saved())[key::processing::picks];
    ASSERT_EQ(picks.size(), 2);
    EXPECT_EQ(picks[0].x, 200);
    EXPECT_NEAR((picks[1].x - picks[0].x) / (picks[1].z - picks[0].z), 2000, 10) << "closer than a pixel";
    desktop.click(on_gather(desktop, picks[0].x, picks[0].z), 3);
    EXPECT_EQ(processing_of(desktop.saved())[key::processing::picks], Points{picks[1]});

    desktop.click(on_gather(desktop, 300, 0.22), 4);  // the wheel
    const Point times = desktop.saved().view()[key::view::times];
    EXPECT_NEAR(times.x, -0.02, 0.005);
    EXPECT_NEAR(times.z, 0.46, 0.005);

    desktop.click("Compare");
    EXPECT_LT(desktop.area("frozen gather").x1, desktop.area("gather").x0);
}

TEST(SeismicWindow, a_survey_records_itself_and_is_picked_sorted_and_stacked) {
    const Desktop desktop(shot_in("survey") + "survey = { shots = 8, step = [25, 0], tow = true }",
                          {"--size", "1366x768"});
    ASSERT_TRUE(eventually([&] { return desktop.shows("semblance") && !desktop.shows("scan progress"); }));
    desktop.drag_slider("NMO", 0.6);
    EXPECT_TRUE(processing_of(desktop.saved()).has(key::processing::nmo));

    desktop.click("Auto");
    const Record picked = processing_of(desktop.saved());
    EXPECT_FALSE(picked.has(key::processing::nmo));
    ASSERT_EQ(picked[key::processing::speeds].size(), 1);
    EXPECT_NEAR(picked[key::processing::speeds][0].x, 0.3, 0.01);
    EXPECT_NEAR(picked[key::processing::speeds][0].z, 2000, 60);
    desktop.click(within(desktop.area("semblance"), 0.75, 0.85));
    const Points speeds = processing_of(desktop.saved())[key::processing::speeds];
    ASSERT_EQ(speeds.size(), 2);
    EXPECT_NEAR(speeds[1].z, 2600, 30);
    EXPECT_TRUE(desktop.shows("NMO by the picks"));

    desktop.click("choice");  // of the sort, which has no label
    desktop.click("Shot", "item");
    desktop.click(within(desktop.area("stacking chart"), 0.02, 0.9));
    EXPECT_TRUE(eventually([&] { return desktop.shows("Shot 1"); }));
    desktop.click("Stack");
    EXPECT_TRUE(eventually([&] { return !desktop.screenshot().find(desktop.area("stack"), is_vivid).empty(); }));
    EXPECT_FALSE(desktop.shows_error());
}

}  // namespace
}  // namespace wt::test::seismic_window_test
