#include <gmock/gmock.h>

#include "engine/physics/elastic/keys.hpp"
#include "tests/app/desktop.hpp"

namespace wt::test::ultrasound_window_test {
namespace {

constexpr std::string_view steel = R"(
    physics = "elastic"
    duration = "12 us"
    grid = { size = ["50 mm", "25 mm"], spacing = "0.25 mm" }
    edges = { top = "free", bottom = "free" }
    medium.material = "steel"
    view = { colours = "paper", shading = 0, beam = false }
)";
const std::string steel_with_probe =
    std::string(steel) + R"(source = { kind = "contact", at = ["15 mm", 0], frequency = "0.8 MHz", cycles = 2 })";

TEST(UltrasoundWindow, a_clicked_probe_snaps_to_the_nearest_surface_and_fires) {
    const Desktop desktop(steel);
    desktop.press("u");
    desktop.click(desktop.at(0.3, 0.8));
    const Scene scene = desktop.saved();
    ASSERT_EQ(scene.sources().size(), 1);
    EXPECT_EQ(scene.sources()[0][key::probe::kind], ProbeKind::contact);
    EXPECT_NEAR(scene.sources()[0][key::place::at].x, 0.015, 2.5e-4);
    EXPECT_EQ(scene.sources()[0][key::place::at].z, 0.025);
    EXPECT_TRUE(eventually([&] { return desktop.shows("gate") && desktop.area("picture") != desktop.model(); }))
        << "the A-scan opens";
}

TEST(UltrasoundWindow, a_dragged_probe_slides_along_its_surface) {
    const Desktop desktop(steel_with_probe);
    desktop.drag(desktop.at(0.3, -0.03), desktop.at(0.7, 0.2));  // by its body, which stands on the model
    const Scene scene = desktop.saved();
    ASSERT_EQ(scene.sources().size(), 1);
    EXPECT_NEAR(scene.sources()[0][key::place::at].x, 0.035, 2.5e-4);
    EXPECT_EQ(scene.sources()[0][key::place::at].z, 0);
}

TEST(UltrasoundWindow, the_end_of_the_gate_can_be_dragged) {
    const Desktop desktop(steel_with_probe + "\ngate = { from = 4e-6, to = 8e-6 }");
    const Rect gate = desktop.area("gate");
    ASSERT_GT(gate.width(), 100);
    desktop.drag({gate.x1, gate.z0}, {gate.x1 + gate.width() / 2, gate.z0});
    const Record saved = desktop.saved().table("gate");
    EXPECT_EQ(saved[key::gate::from], 4e-6);
    EXPECT_NEAR(saved[key::gate::to], 10e-6, 0.1e-6);
}

TEST(UltrasoundWindow, a_dragged_hole_shows_and_is_undone_in_one_step) {
    const Desktop desktop(steel);
    const auto is_dark = [&] { return desktop.screenshot().at(desktop.at(0.5, 0.5)).r < 40; };
    desktop.press("w");
    desktop.drag(desktop.at(0.5, 0.5), desktop.at(0.6, 0.5));
    EXPECT_TRUE(eventually(is_dark));
    EXPECT_NEAR(desktop.saved().records("flaw")[0][key::flaw::diameter], 0.01, 5e-4);
    desktop.press("ctrl+z");
    EXPECT_TRUE(eventually(std::not_fn(is_dark)));
}

TEST(UltrasoundWindow, a_hidden_flaw_cannot_be_picked) {
    const Desktop desktop(std::string(steel) + R"(flaw = { diameter = "8 mm", hidden = true })");
    desktop.press("v");
    desktop.click(desktop.at(0.5, 0.5));
    desktop.press("Delete");
    EXPECT_EQ(desktop.saved().records("flaw").size(), 1);
}

TEST(UltrasoundWindow, a_scan_shows_its_progress_and_escape_cancels_it) {
    std::string scene = steel_with_probe + "\nscan = { kind = 'b', shots = 2000 }";
    scene.insert(scene.find("beam"), "drawer = 'scan', ");
    const Desktop desktop(scene);
    const auto is_scanning = [&] { return desktop.shows("scan progress") && desktop.shows("Cancel the scan"); };
    ASSERT_FALSE(is_scanning());
    desktop.click("Run B-scan");
    EXPECT_TRUE(eventually(is_scanning));
    EXPECT_TRUE(eventually([&] { return !desktop.screenshot().find(desktop.area("drawer"), is_vivid).empty(); }));
    desktop.press("Escape");
    EXPECT_TRUE(eventually(std::not_fn(is_scanning)));
}

}  // namespace
}  // namespace wt::test::ultrasound_window_test
