// Editing the scene of a lesson, whose later steps must still be taken.
#include <gtest/gtest.h>

#include "app/tools/arranging.hpp"
#include "engine/model/library.hpp"
#include "engine/session/lesson_writing.hpp"
#include "tests/state/rig.hpp"
#include "tests/support/lab.hpp"

namespace wt::test::lesson_writing_test {
namespace {

constexpr std::string_view lesson = R"(
physics = "ripple"
grid = { size = [0.6, 0.4], spacing = 0.01 }
shape = { name = "post", at = [0.1, 0.1], size = [0.04, 0.02], wall = true }
step = [{ text = "Look" }, { highlight = "shape.post.angle", set = { "shape.post.angle" = 30 } },
        { add = { receiver = { name = "r1", at = [0.3, 0.3] } } }]
)";

struct Author : Rig {
    explicit Author(bool writes) : Rig(scene_of(lesson)) {
        if (writes) perform([&] { workspace.files.set_writing(true); });
    }
    void go_to(int step) {
        perform([&] { workspace.opener.go_to_step(step); });
    }
    void rename_post() {
        perform([&] { rename_item(workspace, workspace.scene().shapes().front(), "pier"); });
    }
    Lesson saved() {
        const TempFolder folder;
        perform([&] { workspace.files.save(folder / "lesson.toml"); });
        Lesson read(open_scene(folder / "lesson.toml"), 2);
        read.check();
        return read;
    }
};

TEST(LessonWriting, later_steps_follow_an_object_that_is_renamed) {
    for (const auto& [writes, step] : {std::pair(false, 0), std::pair(true, 0), std::pair(true, 1)}) {
        Author author(writes);
        if (step > 0) author.go_to(step);
        author.rename_post();
        const Lesson read = author.saved();
        EXPECT_EQ(number_at(read.scene_at(2), "shape.pier.angle"), 30);
        EXPECT_EQ((*read.step())[key::step::highlight], "shape.pier.angle");
    }
}

TEST(LessonWriting, a_lesson_still_plays_without_an_object_and_undo_restores_its_steps) {
    Author author(false);
    author.command("Select all");
    author.command("Delete");
    EXPECT_FALSE(author.workspace.messages.empty());
    EXPECT_TRUE(author.saved().scene_at(3).shapes().empty());
    author.command("Undo");
    EXPECT_EQ(number_at(author.saved().scene_at(2), "shape.post.angle"), 30);
}

TEST(LessonWriting, a_new_object_takes_no_name_that_a_step_brings) {
    Author author(true);
    author.workspace.ui.tool = tool::receiver;
    author.click({0.5, 0.3});
    EXPECT_EQ(author.saved().scene_at(3).records("receiver").size(), 2);
}

TEST(LessonWriting, undo_reaches_across_steps) {
    Author author(true);
    author.command("Select all");
    author.command("Delete");
    author.go_to(3);
    author.perform([&] { author.workspace.files.rewrite(without_step, true); });
    ASSERT_EQ(author.workspace.files.lesson().size(), 2);
    author.command("Undo");
    author.command("Undo");
    EXPECT_EQ(author.saved().cover().steps, scene_of(lesson).steps);
    EXPECT_EQ(author.workspace.scene().shapes().size(), 1);
}

TEST(LessonWriting, one_that_is_tried_before_it_is_saved_is_saved_whole) {
    Author author(true);
    author.perform([&] { author.workspace.files.rewrite(with_new_step, false); });
    author.perform([&] { author.workspace.files.set_writing(false); });
    author.rename_post();
    author.go_to(1);
    const Lesson read = author.saved();
    EXPECT_EQ(read.size(), 4);
    EXPECT_EQ(number_at(read.scene_at(3), "shape.pier.angle"), 30);
}

}  // namespace
}  // namespace wt::test::lesson_writing_test
