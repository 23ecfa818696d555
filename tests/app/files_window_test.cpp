// Opening, exporting and not losing work, in the window.
#include <gmock/gmock.h>

#include <csignal>

#include "engine/model/library.hpp"
#include "kernels/processors.hpp"
#include "tests/app/desktop.hpp"
#include "tests/support/data_files.hpp"

namespace wt::test::files_window_test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

constexpr std::string_view pond = R"(
    physics = "ripple"
    grid = { size = [0.3, 0.15], spacing = 0.001 }
    view = { colours = "paper", markers = false }
    source = { at = [0.15, 0.075], wavelet = "sine", frequency = 8 }
    receiver.at = [0.2, 0.075]
)";

bool has_copy(const Desktop& desktop) {
    std::error_code ignored;
    return std::ranges::any_of(fs::directory_iterator(desktop.home() / "wavetank/unsaved", ignored),
                               [](const auto& entry) { return fs::exists(entry.path() / "scene.toml"); });
}

void add_a_source(const Desktop& desktop) {
    desktop.click(desktop.at(0.2, 0.3));
    ASSERT_TRUE(desktop.comes_to_be_titled("scene *"));
}

TEST(FilesWindow, a_dropped_model_is_previewed_and_becomes_a_scene_to_save) {
    const Desktop desktop(pond);
    const fs::path model = desktop.file().replace_filename("earth.npy"),
                   saved = desktop.file().replace_filename("new.toml");
    write_text(model, npy_file(earth(42, 25, true), "42, 25"));
    desktop.drop(model);
    EXPECT_TRUE(eventually([&] { return desktop.shows("import"); }));
    desktop.press("Return");
    ASSERT_TRUE(desktop.comes_to_be_titled("earth"));
    desktop.press("ctrl+s");
    desktop.enter_path(saved);
    ASSERT_TRUE(desktop.comes_to_be_titled("new"));
    EXPECT_THAT(read_text(saved), HasSubstr("file = \"earth.npy\""));
    EXPECT_EQ(open_scene(saved).sources().size(), 1);
}

TEST(FilesWindow, a_broken_file_changes_nothing_and_a_table_joins_the_scene) {
    const Desktop desktop(pond);
    const fs::path table = desktop.file().replace_filename("probes.csv"),
                   broken = desktop.file().replace_filename("a.npy");
    write_text(table, "Name;x (mm);z (mm)\r\nedge;20,5;30\r\n");
    write_text(broken, npy_file({}, "900000, 900000"));
    desktop.drop(broken);
    desktop.drop(table);
    ASSERT_TRUE(eventually([&] { return desktop.shows("probes.csv"); }));
    desktop.press("Return");
    EXPECT_EQ(desktop.saved().receivers().back().value_or(key::receiver::file, {}), "probes.csv");
}

TEST(FilesWindow, closing_asks_about_unsaved_changes) {
    Desktop desktop(pond);
    add_a_source(desktop);
    desktop.ask_to_close();
    desktop.press("Escape");
    desktop.click(desktop.at(0.8, 0.3));
    desktop.ask_to_close();
    desktop.press("Return");
    EXPECT_EQ(desktop.wait().status, 0);
    EXPECT_EQ(open_scene(desktop.file()).sources().size(), 3);
    EXPECT_FALSE(has_copy(desktop));
}

TEST(FilesWindow, opening_another_scene_asks_and_the_first_is_then_a_recent_file) {
    const Desktop desktop(pond);
    const fs::path other = desktop.file().replace_filename("other.toml");
    write_text(other, pond);
    add_a_source(desktop);
    desktop.drop(other);
    EXPECT_THAT(desktop.title(), testing::StartsWith("scene *"));
    desktop.press("d");
    ASSERT_TRUE(desktop.comes_to_be_titled("other"));
    EXPECT_EQ(read_text(desktop.file()), pond);
    desktop.click("File", "menu");
    desktop.click("Recent");
    desktop.click("scene.toml");
    EXPECT_TRUE(desktop.comes_to_be_titled("scene -"));
}

TEST(FilesWindow, after_a_crash_the_scene_is_offered_back_and_the_settings_are_kept) {
    Desktop desktop(pond);
    desktop.press("l");
    add_a_source(desktop);
    ASSERT_TRUE(eventually([&] { return has_copy(desktop); }));
    desktop.end_with(SIGKILL);
    desktop.reopen({desktop.file(), "--size", "1100x700"});
    ASSERT_TRUE(eventually([&] { return desktop.has_light_theme(); }));
    desktop.click("Restore them");
    ASSERT_TRUE(desktop.comes_to_be_titled("scene *"));
    EXPECT_EQ(desktop.saved().sources().size(), 2);
    EXPECT_TRUE(eventually([&] { return !has_copy(desktop); }));
}

TEST(FilesWindow, settings_from_a_newer_version_are_left_alone) {
    Desktop desktop(pond);
    const fs::path settings = desktop.home() / "wavetank/settings.json";
    write_text(settings, R"({"format": 2})");
    desktop.press("l");
    desktop.press("ctrl+q");
    EXPECT_EQ(desktop.wait().status, 0);
    EXPECT_EQ(read_text(settings), R"({"format": 2})");
}

// On a GPU the failure is a real one.
TEST(FilesWindow, a_lost_gpu_leaves_the_scene_open_and_offers_the_cpu) {
    Desktop desktop(pond, {"--stats"}, {"WAVETANK_FAIL_GPU=1"});
    desktop.click(desktop.at(0.2, 0.3));
    Rect above_offer = desktop.model();
    above_offer.z1 = desktop.area("failure").z0;
    EXPECT_TRUE(has_copy(desktop));
    EXPECT_EQ(desktop.saved().sources().size(), 2);
    EXPECT_TRUE(desktop.comes_to_be_titled("scene -"));
    const auto vivid = [&] { return desktop.screenshot().find(above_offer, is_vivid).size(); };
    EXPECT_EQ(vivid(), 0);
    desktop.click("Go on with the CPU");
    EXPECT_TRUE(eventually([&] { return vivid() > 500; }));
    const Outcome outcome = desktop.end_with(SIGTERM);
    EXPECT_THAT(outcome.errors, HasSubstr(cuda_info().usable() ? "CUDA failed" : "drill"));
    EXPECT_THAT(outcome.output, HasSubstr("path: CPU"));
}

TEST(FilesWindow, export_writes_the_traces_the_field_and_the_scene) {
    const Desktop desktop(pond);
    desktop.press("ctrl+d");
    desktop.enter_path();
    const fs::path folder = desktop.file().replace_filename("scene-data");
    ASSERT_TRUE(eventually([&] { return fs::exists(folder / "model.vti"); }));
    for (const char* name : {"traces.csv", "traces.sgy", "traces.npy", "snapshot.npy", "speed.npy", "simulated.toml"})
        EXPECT_TRUE(fs::exists(folder / name)) << name;
}

}  // namespace
}  // namespace wt::test::files_window_test
