// No command writes over what it was given.
#include <gmock/gmock.h>

#include "tests/app/program.hpp"
#include "tests/support/data_files.hpp"

namespace wt::test::overwrite_test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

class Overwrite : public testing::Test {
protected:
    void expect_kept(const fs::path& file, const Arguments& arguments, const std::string& cause = "input") const {
        const auto count_files = [&] { return std::distance(fs::directory_iterator(folder.path()), {}); };
        const std::string bytes = read_text(file);
        const auto count = count_files();
        const Outcome outcome = wavetank(arguments);
        EXPECT_EQ(outcome.status, 2);
        EXPECT_THAT(outcome.errors, testing::AllOf(HasSubstr(file.filename()), HasSubstr(cause)));
        EXPECT_TRUE(read_text(file) == bytes);
        EXPECT_EQ(count_files(), count);
    }

    TempFolder folder;
};

TEST_F(Overwrite, render_keeps_a_picture_from_a_still_a_frame_and_a_video) {
    const fs::path picture = folder / "tank-0001.png";
    write_text(picture, png_file(40, 30, [](int x, int /*z*/) { return x == 30 ? 0U : 0xFFFFFFU; }));
    expect_kept(picture, {"render", picture, "-o", picture});
    expect_kept(picture, {"render", picture, "-o", folder / "tank.png", "--seconds", "1"});
    fs::create_symlink(picture, folder / "tank.mp4");
    expect_kept(picture, {"render", picture, "-o", folder / "tank.mp4"});
}

TEST_F(Overwrite, render_keeps_its_scene_and_a_read_only_file) {
    write_text(folder / "a.toml", "physics = 'ripple'");
    fs::create_hard_link(folder / "a.toml", folder / "a.png");
    expect_kept(folder / "a.toml", {"render", folder / "a.toml", "-o", folder / "a.png"});
    fs::permissions(folder / "a.png", fs::perms::owner_read);
    expect_kept(folder / "a.png", {"render", "lens", "-o", folder / "a.png"}, "read-only");
}

TEST_F(Overwrite, simulate_keeps_a_data_file_even_if_set_puts_another_in_its_place) {
    const fs::path model = folder / "vp.npy", scene = folder / "a.toml";
    for (const fs::path& path : {model, folder / "other.npy"})
        write_text(path, npy_file(earth(42, 25, false), "25, 42"));
    expect_kept(model, {"simulate", model, "-o", folder.path(), "--set", "output.model=true"});
    write_text(scene, "physics = 'acoustic'\nmedium.vp = { file = 'vp.npy', spacing = 10 }\noutput.model = true");
    expect_kept(model, {"simulate", scene, "-o", folder.path(), "--set", "medium.vp.file=other.npy"});
}

TEST_F(Overwrite, simulate_repeats_a_run_in_place_but_does_not_change_its_scene) {
    const fs::path scene = folder / "simulated.toml";
    ASSERT_EQ(wavetank({"simulate", "lens", "-o", folder.path(), "--set", "duration=0.01"}).status, 0);
    EXPECT_EQ(wavetank({"simulate", scene, "-o", folder.path()}).status, 0);
    expect_kept(scene, {"simulate", scene, "-o", folder.path(), "--set", "duration=0.02"});
}

}  // namespace
}  // namespace wt::test::overwrite_test
