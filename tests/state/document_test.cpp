#include <gtest/gtest.h>

#include "app/state/workspace.hpp"
#include "engine/model/library.hpp"
#include "tests/support/files.hpp"

namespace wt::test {
namespace {

class OpenScene : public testing::Test {
protected:
    void set_title(const std::string& title) {
        workspace.document.set(workspace.scene().top(), key::top::title, title);
    }
    std::string title() const { return workspace.scene().top()[key::top::title]; }
    Record add_receiver() {
        const Record receiver = Record(workspace.scene().schema().section("receiver"))
                                    .set(key::place::at, workspace.simulation().grid().centre());
        const Address address = workspace.add(receiver, "new");
        workspace.document.control(&Player::end_gesture);
        workspace.commit();
        return record_at(workspace.scene(), address);
    }

    Workspace workspace{{built_in_scene("double-slit"), "double-slit"}, Backend::cpu, std::nullopt};
};

TEST_F(OpenScene, edits_wait_for_the_commit_and_keep_their_order) {
    const std::string before = title();
    set_title("first");
    set_title("second");
    EXPECT_EQ(title(), before);
    EXPECT_FALSE(workspace.files.has_unsaved_changes());
    workspace.commit();
    EXPECT_EQ(title(), "second");
    EXPECT_TRUE(workspace.files.has_unsaved_changes());
}

TEST_F(OpenScene, a_refused_edit_becomes_a_message_and_changes_nothing) {
    const Scene before = workspace.scene();
    workspace.document.edit({set_value(before.top(), key::top::title, std::string("lost")),
                             set_value(before.top(), key::top::duration, -1.0)});
    workspace.commit();
    EXPECT_TRUE(workspace.scene() == before);
    ASSERT_EQ(workspace.messages.all().size(), 1U);
    EXPECT_TRUE(workspace.messages.all().front().is_error);
    EXPECT_NE(workspace.messages.all().front().text.find("duration"), std::string::npos);
}

TEST_F(OpenScene, changes_to_a_scene_without_a_file_are_left_behind_unasked) {
    set_title("mine");
    workspace.commit();
    workspace.opener.open("lens", true);
    workspace.commit();
    EXPECT_EQ(workspace.files.name(), "lens");
    ASSERT_TRUE(workspace.opener.left_behind);
    EXPECT_EQ(workspace.opener.left_behind->scene.top()[key::top::title], "mine");
}

TEST_F(OpenScene, leaving_a_file_with_unsaved_changes_waits_for_an_answer) {
    const TempFolder folder;
    workspace.files.save(folder / "kept.toml");
    set_title("mine");
    workspace.commit();
    for (const bool goes_on : {false, true}) {
        workspace.opener.open("lens", true);
        workspace.commit();
        ASSERT_TRUE(workspace.opener.is_leaving());
        EXPECT_EQ(title(), "mine");
        goes_on ? workspace.opener.go_on_leaving() : workspace.opener.stay();
        workspace.commit();
        EXPECT_EQ(workspace.files.name(), goes_on ? "lens" : "kept");
    }
}

TEST_F(OpenScene, the_selection_holds_several_items_and_the_latest_leads) {
    const Record first = add_receiver(), second = add_receiver();
    EXPECT_EQ(workspace.selection.items(workspace.scene()).size(), 1U);
    workspace.selection.add(first);
    workspace.selection.add(first);
    EXPECT_EQ(workspace.selection.items(workspace.scene()).size(), 2U);
    EXPECT_TRUE(*workspace.selected() == first);
    EXPECT_FALSE(workspace.selection.contains("source", first[key::name]));
    workspace.selection.remove(first);
    EXPECT_TRUE(*workspace.selected() == second);
}

TEST_F(OpenScene, the_selection_follows_edits_and_undo_but_not_another_scene) {
    const Record item = add_receiver();
    const Point moved = item[key::place::at] * 0.5;
    workspace.document.set(item, key::place::at, moved);
    workspace.document.control(&Player::end_gesture);
    workspace.commit();
    EXPECT_TRUE((*workspace.selected())[key::place::at] == moved);
    workspace.document.edit({Remove{address_of(item)}});
    workspace.commit();
    EXPECT_EQ(workspace.selected(), nullptr);
    workspace.document.control(&Player::undo);
    workspace.commit();
    EXPECT_NE(workspace.selected(), nullptr);
    workspace.opener.open("double-slit", true);
    workspace.commit();
    EXPECT_FALSE(workspace.selection.contains("receiver", item[key::name]));
}

}  // namespace
}  // namespace wt::test
