// The desktop's file dialogs, as scripts that answer, are cancelled or fail.
#include <gmock/gmock.h>

#include "tests/app/desktop.hpp"

namespace wt::test::dialog_test {
namespace {

using testing::HasSubstr;

const std::string gtk_chatter = "echo '(zenity:7): Gtk-WARNING **: Theme parsing error' >&2\n";

class Dialogs : public testing::Test {
protected:
    Dialogs() {
        write_text(chosen, "physics = 'ripple'");
        write_text(folder / "answer", chosen.string() + "\n");
    }

    bool has_opened() const { return desktop.comes_to_be_titled("it's $new"); }

    const std::string answer = "/bin/cat \"${0%/*}/answer\"";
    TempFolder folder;
    std::filesystem::path chosen = folder / "it's $new.toml";
    Desktop desktop{"physics = 'acoustic'\nview.colours = 'paper'", {}, {"PATH=" + folder.path().string()}};
};

TEST_F(Dialogs, the_file_that_one_names_is_opened_and_saved_to) {
    write_script(folder / "zenity", gtk_chatter + answer);
    desktop.press("ctrl+o");
    ASSERT_TRUE(has_opened());
    desktop.press("ctrl+s");
    EXPECT_TRUE(eventually([&] { return read_text(chosen).starts_with("format = 2\nphysics = \"ripple\""); }));
}

TEST_F(Dialogs, kdialog_is_tried_when_zenity_fails) {
    write_script(folder / "zenity", "exit 127");
    write_script(folder / "kdialog", answer);
    desktop.press("ctrl+o");
    EXPECT_TRUE(has_opened());
}

TEST_F(Dialogs, a_path_is_typed_when_none_works) {
    for (const char* failure : {"exit 255", "kill -ABRT $$", "exit 0", "echo 'Unknown option --save' >&2; exit 1",
                                "echo '(zenity:7): Gtk-WARNING **: cannot open display: :0' >&2; exit 1"}) {
        write_script(folder / "zenity", failure);
        desktop.press("ctrl+o");
        ASSERT_TRUE(eventually([&] { return desktop.shows("path"); })) << failure;
        desktop.press("Escape");
        ASSERT_TRUE(eventually([&] { return !desktop.shows("path"); }));
    }
    desktop.press("ctrl+o");
    desktop.enter_path(chosen);
    EXPECT_TRUE(has_opened());
}

TEST_F(Dialogs, cancel_asks_nothing_more) {
    write_script(folder / "zenity", gtk_chatter + ": >\"${0%/*}/cancelled\"; exit 1");
    write_script(folder / "kdialog", ": >\"${0%/*}/asked-again\"");
    desktop.press("ctrl+o");
    ASSERT_TRUE(eventually([&] { return exists(folder / "cancelled"); }));
    // A prompt would take these keys, and stay.
    write_script(folder / "zenity", answer);
    EXPECT_TRUE(eventually([&] {
        desktop.press("ctrl+o");
        return desktop.title().starts_with("it's $new");
    }));
    EXPECT_FALSE(exists(folder / "asked-again"));
}

TEST(Doctor, names_a_dialog_program_that_does_not_start) {
    const TempFolder folder;
    const VirtualDisplay display;
    write_script(folder / "zenity", "echo 'libgtk-4.so.1: cannot open shared object file' >&2; exit 127");
    Arguments environment = display.environment();
    environment.push_back(first_on_path(folder.path()));
    EXPECT_THAT(Running(wavetank_command({"doctor"}), environment).wait().output, HasSubstr("zenity says \"libgtk-4"));
}

}  // namespace
}  // namespace wt::test::dialog_test
