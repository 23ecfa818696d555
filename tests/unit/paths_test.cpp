// A scene that is written in one folder finds its files in another, whatever lies between them.
#include "engine/base/paths.hpp"

#include "engine/model/library.hpp"
#include "engine/studies/import/import.hpp"
#include "engine/studies/simulate.hpp"
#include "tests/support/data_files.hpp"
#include "tests/support/files.hpp"
#include "tests/support/lab.hpp"

namespace wt::test::paths_test {
namespace {

namespace fs = std::filesystem;

class Paths : public testing::Test {
protected:
    fs::path made(const fs::path& name) const {
        fs::create_directories(folder / name);
        return folder / name;
    }
    fs::path linked(const fs::path& name, const fs::path& target) const {
        fs::create_directory_symlink(made(target), folder / name);
        return folder / name;
    }
    static void write_model(const fs::path& path, float speed = 1234) {
        write_floats(path, std::vector<float>(400, speed));
    }
    static Scene scene_in(const fs::path& place, const std::string& model = "vp.bin") {
        write_text(place / "a.toml", fmt::format("physics = 'acoustic'\nduration = 0.01\n"
                                                 "medium.vp = {{ file = '{}', shape = [20, 20], spacing = 10 }}",
                                                 model));
        return open_scene(place / "a.toml");
    }
    static void expect_to_reopen(const Scene& scene, const fs::path& place) {
        save_scene(scene, place / "b.toml");
        run_into_folder(scene, Backend::cpu, place / "out");
        for (const char* name : {"b.toml", "out/simulated.toml"}) {
            for (const fs::path& path : {place / name, fs::canonical(place / name)})
                EXPECT_EQ(background_speed(open_scene(path)), 1234) << path;
        }
    }

    TempFolder folder;
};

TEST_F(Paths, lead_into_and_out_of_linked_folders) {
    const fs::path plain = made("plain"), link = linked("link", "far/away/down"), other = linked("other", "else/where");
    for (const fs::path& from : {plain, link}) {
        write_model(from / "vp.bin");
        for (const fs::path& to : {plain, link, other, link / ".."}) expect_to_reopen(scene_in(from), to);
    }
}

TEST_F(Paths, the_parent_of_a_link_is_that_of_its_target_if_the_file_is_there) {
    const fs::path link = linked("link", "far/away");
    write_model(folder / "vp.bin");
    expect_to_reopen(scene_in(link, "../vp.bin"), made("copies"));
    write_model(folder / "far/vp.bin", 2000);
    EXPECT_EQ(background_speed(scene_in(link, "../vp.bin")), 2000);
}

TEST_F(Paths, a_save_keeps_the_links_that_a_scene_goes_through) {
    const fs::path home = linked("home", "disk/home");
    write_model(linked("home/data", "big/store") / "blob");
    fs::create_symlink("blob", home / "data/vp.bin");
    expect_to_reopen(scene_in(home, "data/vp.bin"), home);
    EXPECT_TRUE(mentions(read_text(home / "b.toml"), {"\"data/vp.bin\""}));
    EXPECT_TRUE(mentions(read_text(home / "out/simulated.toml"), {"\"../data/vp.bin\""}));
}

TEST_F(Paths, any_name_of_a_folder_survives) {
    for (const char* name : {"a\\b", "caf\xE9", "café", "100%", "%41", "\xE9%41\\", "a \"b\"\n#", "\xED\xA0\x80"}) {
        const fs::path odd = made(name);
        write_model(odd / "vp.bin");
        expect_to_reopen(scene_in(odd), made("plain"));
        expect_to_reopen(open_scene(folder / "plain/b.toml"), odd);
        EXPECT_TRUE(mentions(read_text(odd / "b.toml"), {"\"vp.bin\""}));
    }
}

TEST_F(Paths, a_backslash_may_be_a_slash_or_itself) {
    write_model(made("a") / "vp.bin");
    write_model(made("c\\d") / "vp.bin");
    for (const char* name : {"a\\vp.bin", "c\\d/vp.bin"})
        expect_to_reopen(scene_in(folder.path(), name), made("copies"));
}

TEST_F(Paths, a_file_with_a_latin_1_name_is_imported_or_set_and_saved) {
    const fs::path model = folder / "mod\xE8le.npy";
    write_text(model, npy_file(std::vector<float>(400, 1234), "20, 20"));
    const Scene imported = Import(model).propose({{"spacing", "10"}}, nullptr).scene.value();
    EXPECT_EQ(imported.top()[key::top::title], "modèle.npy");
    expect_to_reopen(imported, made("copies"));
    expect_to_reopen(
        scene_of("physics = 'acoustic'\nduration = 0.01\nmedium.vp.spacing = 10", {"medium.vp.file=" + model.string()}),
        made("copies"));
}

TEST_F(Paths, the_steps_of_a_lesson_move_with_it) {
    write_text(folder / "a.toml", R"(
        physics = "acoustic"
        source.name = "s"
        step = [{ set.source.s.file = "w.csv" }, { open = "next.toml", set.source.s.file = "v.csv" }])");
    save_scene(open_scene(folder / "a.toml"), made("copies") / "b.toml");
    EXPECT_TRUE(mentions(read_text(folder / "copies/b.toml"), {"\"../w.csv\"", "\"../next.toml\"", "\"v.csv\""}));
}

}  // namespace
}  // namespace wt::test::paths_test
