#include <gtest/gtest.h>

#include "app/panels/physics_ui.hpp"
#include "app/physics/elastic/scan_run.hpp"
#include "engine/model/library.hpp"
#include "tests/state/rig.hpp"

namespace wt::test {
namespace {

Point at_share(const Rig& rig, double across, double down) {
    const Point size = rig.workspace.simulation().grid().size;
    return {across * size.x, down * size.z};
}

double pixels_between(const Rig& rig, Point a, Point b) { return (a - b).length() * rig.camera().pixels_per_metre(); }

std::string keys_of(const std::string& scene) {
    std::string keys;
    for (const Tool& tool : tool_facet(built_in_scene(scene)).tools) keys += tool.key;
    return keys;
}

TEST(Tools, each_physics_has_its_own_toolbar) {
    register_built_in_uis();
    EXPECT_EQ(keys_of("double-slit"), "VSTBEXOPMAH");
    EXPECT_EQ(keys_of("angle-beam"), "VSTUWBEXOPMAH");
    EXPECT_EQ(keys_of("first-motion"), "VSTXOBMAH");
}

TEST(Tools, a_box_is_dragged_out_moved_and_undone) {
    Rig rig(built_in_scene("double-slit"));
    const Scene before = rig.workspace.scene();
    rig.workspace.ui.snaps = false;
    rig.workspace.ui.tool = tool::box;
    rig.drag(at_share(rig, 0.6, 0.1), at_share(rig, 0.8, 0.3));
    ASSERT_EQ(rig.workspace.scene().shapes().size(), before.shapes().size() + 1);
    EXPECT_LT(pixels_between(rig, (*rig.workspace.selected())[key::shape::size], at_share(rig, 0.2, 0.2)), 3);
    rig.workspace.ui.tool = tool::select;
    rig.drag(at_share(rig, 0.7, 0.2), at_share(rig, 0.7, 0.7));
    EXPECT_LT(pixels_between(rig, (*rig.workspace.selected())[key::shape::at], at_share(rig, 0.7, 0.7)), 3);
    rig.workspace.document.control(&Player::undo);
    rig.workspace.document.control(&Player::undo);
    rig.frame();
    EXPECT_TRUE(rig.workspace.scene() == before);
}

TEST(Tools, a_probe_lands_on_the_surface_and_an_edit_ends_its_scan) {
    Rig rig(built_in_scene("angle-beam"));
    Workspace& workspace = rig.workspace;
    workspace.ui.tool = "Probe";
    rig.click(at_share(rig, 0.85, 0.05));
    ASSERT_NE(workspace.selected(), nullptr);
    const Record probe = *workspace.selected();
    EXPECT_EQ(probe[key::source::kind], "contact");
    EXPECT_EQ(probe[key::place::at].z, 0);

    workspace.document.set(workspace.scene().table("scan"), key::scan::kind, std::string("b"));
    workspace.runs.start_side_run([](const Simulation& live) { return std::make_unique<ScanRun>(live, ""); });
    workspace.document.set(workspace.scene().view(), key::view::gain, 3.0);
    rig.frame();
    ASSERT_TRUE(workspace.runs.is_aside());
    EXPECT_EQ(workspace.runs.shown().now().view()[key::view::gain], 3.0);
    workspace.document.edit({Remove{address_of(probe)}});
    rig.frame();
    EXPECT_FALSE(workspace.runs.is_aside());

    workspace.opener.open("double-slit", true);
    rig.frame();
    rig.frame();
    EXPECT_EQ(workspace.ui.tool, tool::source);
    EXPECT_EQ(workspace.runs.side_run(), nullptr);
}

}  // namespace
}  // namespace wt::test
