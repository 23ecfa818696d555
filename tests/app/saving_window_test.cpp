// The window beside an editor, and saves that must lose nothing.
#include <gmock/gmock.h>

#include <csignal>

#include "engine/model/library.hpp"
#include "tests/app/desktop.hpp"

namespace wt::test::saving_window_test {
namespace {

namespace fs = std::filesystem;

const std::string pond = R"(
    physics = "ripple"
    grid = { size = [0.3, 0.15], spacing = 0.001 }
    view = { colours = "paper", markers = false }
    source = { at = [0.15, 0.075], wavelet = "sine", frequency = 8 }
)";
const std::string damped = pond + "medium.damping = 3\n";

std::string lesson(double damping) { return pond + "[[step]]\nset.medium.damping = " + std::to_string(damping); }

// A reload is seen by the shape of the tank.
std::string narrowed(std::string scene) { return scene.replace(scene.find("0.3,"), 3, "0.2"); }
bool comes_to_be_narrow(const Desktop& desktop) {
    return eventually([&] {
        const Rect model = paper_in(desktop.screenshot());
        return !model.empty() && model.width() < 1.5 * model.height();
    });
}

void add_a_source(const Desktop& desktop) {
    desktop.click(desktop.at(0.2, 0.3));
    ASSERT_TRUE(eventually([&] { return desktop.title().find('*') != std::string::npos; }));
}

Scene written_at(const fs::path& path) {
    EXPECT_TRUE(eventually([&] { return fs::exists(path) && fs::file_size(path) > 0; })) << path;
    return open_scene(path);
}

TEST(SavingWindow, a_scene_without_changes_follows_its_file_past_a_mistake_and_keeps_its_overrides) {
    const Desktop desktop(pond, {"--set", "source.0.frequency=9"});
    desktop.press("space");
    write_text(desktop.file(), "physics = ");
    ASSERT_TRUE(eventually([&] { return desktop.shows_error(); }));
    write_text(desktop.file(), narrowed(damped));
    ASSERT_TRUE(comes_to_be_narrow(desktop));
    const Scene scene = desktop.saved();
    EXPECT_EQ(scene.medium()[key::medium::damping], 3);
    EXPECT_EQ(scene.sources()[0][key::source::frequency], 9);
}

TEST(SavingWindow, a_change_on_disk_is_overwritten_only_when_asked_and_then_kept) {
    const Desktop desktop(pond);
    add_a_source(desktop);
    write_text(desktop.file(), damped);
    for (const char* key : {"ctrl+s", "Escape", "ctrl+s"}) desktop.press(key);
    EXPECT_EQ(read_text(desktop.file()), damped);
    desktop.press("o");
    ASSERT_TRUE(desktop.comes_to_be_titled("scene -"));
    EXPECT_EQ(open_scene(desktop.file()).sources().size(), 2);
    EXPECT_EQ(read_text(desktop.file().concat(".bak")), damped);
}

TEST(SavingWindow, closing_over_a_change_on_disk_saves_beside_it) {
    Desktop desktop(pond);
    add_a_source(desktop);
    write_text(desktop.file(), damped);
    for (const char* key : {"ctrl+q", "Return", "Return"}) desktop.press(key);
    desktop.enter_path();
    ASSERT_EQ(written_at(desktop.file().replace_filename("scene-mine.toml")).sources().size(), 2);
    EXPECT_EQ(desktop.wait().status, 0);
    EXPECT_EQ(read_text(desktop.file()), damped);
}

TEST(SavingWindow, each_reload_over_changes_puts_them_aside_in_a_copy_of_its_own) {
    const Desktop desktop(pond);
    for (const std::string& text : {damped, pond}) {
        add_a_source(desktop);
        write_text(desktop.file(), text);
        for (const char* key : {"ctrl+s", "r"}) desktop.press(key);
        ASSERT_TRUE(desktop.comes_to_be_titled("scene -"));
    }
    const fs::path left = desktop.home() / "wavetank/left";
    EXPECT_EQ(written_at(left / "scene-unsaved-2.toml").medium()[key::medium::damping], 3);
    EXPECT_EQ(written_at(left / "scene-unsaved.toml").medium()[key::medium::damping], 0);
}

TEST(SavingWindow, a_step_is_saved_beside_its_lesson_and_never_over_it) {
    const Desktop desktop(lesson(2));
    for (const char* key : {"Next", "ctrl+s"}) desktop.press(key);
    desktop.enter_path();
    EXPECT_EQ(written_at(desktop.file().replace_filename("scene-step-1.toml")).medium()[key::medium::damping], 2);
    EXPECT_EQ(read_text(desktop.file()), lesson(2));
}

TEST(SavingWindow, nothing_replaces_a_lesson_even_if_the_dialog_agrees) {
    const TempFolder programs;
    const Desktop desktop(lesson(2), {}, {first_on_path(programs.path())});
    const auto choose = [&](const char* keys, const fs::path& path) {
        write_script(programs / "zenity", "echo " + path.string());
        desktop.press(keys);
    };
    desktop.press("Next");
    for (const char* keys : {"ctrl+s", "ctrl+p"}) {
        choose(keys, desktop.file());
        ASSERT_TRUE(eventually([&] { return desktop.shows_error(); })) << keys;
        desktop.press("Escape");
    }
    choose("ctrl+s", programs / "step.toml");
    EXPECT_TRUE(written_at(programs / "step.toml").steps.empty());
    EXPECT_EQ(read_text(desktop.file()), lesson(2));
}

TEST(SavingWindow, a_lesson_that_is_edited_on_disk_stays_at_its_step) {
    const Desktop desktop(lesson(2));
    desktop.press("Next");
    write_text(desktop.file(), narrowed(lesson(4)));
    ASSERT_TRUE(comes_to_be_narrow(desktop));
    desktop.press("ctrl+s");
    desktop.enter_path();
    EXPECT_EQ(written_at(desktop.file().replace_filename("scene-step-1.toml")).medium()[key::medium::damping], 4);
}

TEST(SavingWindow, going_back_to_the_start_of_a_lesson_keeps_what_was_saved) {
    const Desktop desktop(lesson(2));
    add_a_source(desktop);
    for (const char* key : {"ctrl+s", "Next", "Prior"}) desktop.press(key);
    const Scene scene = desktop.saved();
    EXPECT_EQ(scene.sources().size(), 2);
    EXPECT_EQ(scene.steps.size(), 1);
}

TEST(SavingWindow, a_crash_is_recovered_through_a_linked_folder_and_knows_that_the_file_has_changed) {
    const TempFolder state;
    fs::create_directories(state / "far/away");
    fs::create_directory_symlink(state / "far/away", state / "link");
    Desktop desktop(pond);
    fs::remove_all(desktop.home() / "wavetank");
    fs::create_directory_symlink(state / "link", desktop.home() / "wavetank");
    const fs::path folder = desktop.file().replace_filename("caf\xE9\\"), file = folder / "odd.toml";
    fs::create_directory(folder);
    write_text(folder / "a.csv", "x,z\n0.1,0.1\n");
    write_text(file, pond + "receiver.file = 'a.csv'\n");
    const auto restart = [&] {
        desktop.end_with(SIGTERM);
        desktop.reopen({file, "--size", "1100x700"});
    };
    restart();
    add_a_source(desktop);
    write_text(file, damped);
    restart();
    desktop.click("Restore them");
    ASSERT_TRUE(desktop.comes_to_be_titled("odd *"));
    for (const char* key : {"ctrl+s", "o"}) desktop.press(key);
    ASSERT_TRUE(desktop.comes_to_be_titled("odd -"));
    EXPECT_EQ(open_scene(file).receivers()[0][key::receiver::file], "a.csv");
    EXPECT_EQ(read_text(folder / "odd.toml.bak"), damped);
    desktop.press("ctrl+shift+s");
    desktop.wait_for_prompt();
    for (const char* key : {"End", "2", "Return"}) desktop.press(key);
    EXPECT_EQ(written_at(folder / "odd.toml2").receivers().size(), 1);
}

}  // namespace
}  // namespace wt::test::saving_window_test
