// Saving scenes, and the ones that are built in.
#include "engine/model/complete.hpp"
#include "engine/model/library.hpp"
#include "engine/scene/edit.hpp"
#include "engine/scene/toml.hpp"
#include "tests/support/files.hpp"
#include "tests/support/lab.hpp"
#include "tests/support/random.hpp"

namespace wt::test::writer_test {
namespace {

TEST(Writer, any_scene_saved_and_opened_is_the_same) {
    const TempFolder folder;
    for_all(300, [&] {
        const Scene scene = random_scene(every_physics[pick(every_physics.size())], true);
        save_scene(scene, folder / "scene.toml");
        require(open_scene(folder / "scene.toml") == moved_to(scene, folder.path()), read_text(folder / "scene.toml"));
    });
}

TEST(Writer, any_earthquake_or_tsunami_saved_and_opened_is_the_same) {
    for_all(60, [&] {
        Scene scene = scene_of(
            pick(2) == 0
                ? "physics = 'quake'\nsource = {}"
                : "physics = 'tsunami'\ngrid.region = [0, 8, 0, 6]\nmedium.elevation = -4000\nsource.kind = 'hump'");
        const Scales scales{Model(scene)};
        for (int edits = pick(25); edits > 0; --edits)
            refusal([&] { scene = complete(edited(scene, {random_edit(scene, scales)})); });
        require(scene_of(scene_to_toml(scene)) == scene, scene_to_toml(scene));
    });
}

TEST(Writer, a_save_keeps_the_permissions_and_leaves_no_draft) {
    namespace fs = std::filesystem;
    const TempFolder folder;
    write_text(folder / "a.toml", "physics = 'ripple'");
    fs::permissions(folder / "a.toml", fs::perms::owner_read | fs::perms::owner_write);
    save_scene(open_scene(folder / "a.toml"), folder / "a.toml");
    EXPECT_EQ(fs::status(folder / "a.toml").permissions(), fs::perms::owner_read | fs::perms::owner_write);
    EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 1);
}

TEST(Writer, keys_keep_their_order_and_numbers_their_shortest_form) {
    const Scene scene =
        scene_of("physics = 'acoustic'\nduration = 2\nmedium = { delta = 0.1, epsilon = 0.2, vp = '3 km/s' }");
    EXPECT_EQ(scene_to_toml(scene),
              "format = 2\nphysics = \"acoustic\"\nduration = 2\n\n[medium]\nvp = 3000\nepsilon = 0.2\ndelta = 0.1\n");
}

TEST(Writer, awkward_text_survives) {
    const Scene scene = scene_of(R"(
        physics = "ripple"
        title = "a \"b\" \\ # c\nδ > ε"
        source.name = "it's no. 1"
        event = { caption = "", set.source.0.frequency = 7 })");
    EXPECT_TRUE(scene_of(scene_to_toml(scene)) == scene);
}

TEST(Writer, event_that_sets_one_value_by_index_and_by_name_is_refused) {
    EXPECT_TRUE(mentions(refusal_of(R"(
        physics = "ripple"
        source.name = "s"
        event.set = { "source.0.frequency" = 7, "source.s.frequency" = 8 })"),
                         {"test.toml:4:", "source.s.frequency twice"}));
}

TEST(Writer, file_with_comments_is_backed_up) {
    const TempFolder folder;
    const std::string text = "physics = 'ripple'  # mine\n";
    write_text(folder / "a.toml", text);
    EXPECT_TRUE(save_scene(open_scene(folder / "a.toml"), folder / "a.toml"));
    EXPECT_FALSE(save_scene(open_scene(folder / "a.toml"), folder / "a.toml"));
    EXPECT_EQ(read_text(folder / "a.toml.bak"), text);
}

TEST(Writer, no_backup_replaces_another_and_each_is_as_private_as_its_scene) {
    namespace fs = std::filesystem;
    const TempFolder folder;
    for (const auto& [name, mode] : {std::pair("a.toml.bak", 0600), std::pair("a.toml-2.bak", 0660)}) {
        write_text(folder / "a.toml", fmt::format("physics = 'ripple'  # for {}", name));
        fs::permissions(folder / "a.toml", static_cast<fs::perms>(mode));
        EXPECT_EQ(save_scene(open_scene(folder / "a.toml"), folder / "a.toml"), folder / name);
        EXPECT_EQ(fs::status(folder / name).permissions(), static_cast<fs::perms>(mode));
    }
    EXPECT_EQ(read_text(folder / "a.toml.bak"), "physics = 'ripple'  # for a.toml.bak");
}

TEST(Writer, only_comments_and_steps_are_worth_a_backup) {
    const TempFolder folder;
    const auto is_backed_up = [&](std::string_view old) {
        write_text(folder / "a.toml", old);
        return save_scene(scene_of("physics = 'ripple'"), folder / "a.toml").has_value();
    };
    EXPECT_FALSE(is_backed_up(R"(title = "it's \"#1\"")"));
    EXPECT_TRUE(is_backed_up(R"(title = "a\\" # mine)"));
    EXPECT_TRUE(is_backed_up(R"(title = 'a"' # mine)"));
    EXPECT_TRUE(is_backed_up(R"(title = """a"b""" # mine)"));
    EXPECT_TRUE(is_backed_up("[[step]]\ntitle = \"First\""));
}

TEST(Writer, neither_a_read_only_scene_nor_a_model_is_saved_over) {
    namespace fs = std::filesystem;
    const TempFolder folder;
    write_floats(folder / "vp.bin", std::vector<float>(4, 1500));
    write_text(folder / "a.toml",
               "physics = 'acoustic'  # mine\nmedium.vp = { file = 'vp.bin', shape = [2, 2], spacing = 10 }");
    fs::permissions(folder / "a.toml", fs::perms::owner_read);
    const Scene scene = open_scene(folder / "a.toml");
    EXPECT_TRUE(mentions(refusal([&] { save_scene(scene, folder / "a.toml"); }), {"a.toml", "read-only"}));
    EXPECT_TRUE(mentions(refusal([&] { save_scene(scene, folder / "vp.bin"); }), {"vp.bin", "input"}));
    EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 2);
}

TEST(Writer, scene_saved_elsewhere_still_finds_its_model) {
    const TempFolder folder;
    std::filesystem::create_directory(folder / "copies");
    write_floats(folder / "vp.bin", std::vector<float>(4, 1500));
    write_text(folder / "a.toml",
               "physics = 'acoustic'\nmedium.vp = { file = 'vp.bin', shape = [2, 2], spacing = 10 }");
    save_scene(open_scene(folder / "a.toml"), folder / "copies/b.toml");
    EXPECT_TRUE(mentions(read_text(folder / "copies/b.toml"), {"\"../vp.bin\""}));
    EXPECT_EQ(background_speed(open_scene(folder / "copies/b.toml")), 1500);
}

TEST(Writer, failure_to_write_is_reported) {
    const TempFolder folder;
    EXPECT_THROW(save_scene(scene_of("physics = 'ripple'"), folder / "missing/a.toml"), std::runtime_error);
}

TEST(Library, unknown_scene_is_refused_with_the_nearest_name) {
    const std::string name = built_in_scenes().at(0);
    EXPECT_TRUE(mentions(refusal([&] { open_scene(name + "x"); }), {fmt::format("did you mean \"{}\"", name)}));
    EXPECT_TRUE(mentions(refusal([] { open_scene("missing.toml"); }), {"cannot read missing.toml"}));
}

TEST(Library, default_scene_is_built_in) {
    EXPECT_EQ(refusal([] { open_scene(std::string(default_scene)); }), "accepted");
}

class BuiltInScene : public testing::TestWithParam<std::string> {};

TEST_P(BuiltInScene, is_described_and_runs_without_warnings) {
    const Scene scene = built_in_scene(GetParam());
    EXPECT_NE(scene.top()[key::top::title], "");
    EXPECT_NE(scene.top()[key::top::description], "");
    EXPECT_TRUE(scene_of(scene_to_toml(scene)) == scene);

    Simulation simulation(scene, Backend::cpu);
    EXPECT_EQ(simulation.warnings(), std::vector<std::string>{});
    simulation.advance(300);
    EXPECT_EQ(simulation.warnings(), std::vector<std::string>{});
    EXPECT_GT(simulation.solver().largest(wavefield), 0);
    EXPECT_TRUE(std::isfinite(simulation.solver().largest(wavefield)));
}

std::string scene_name(const testing::TestParamInfo<std::string>& info) {
    std::string name = info.param;
    std::replace(name.begin(), name.end(), '-', '_');
    return name;
}
INSTANTIATE_TEST_SUITE_P(, BuiltInScene, testing::ValuesIn(built_in_scenes()), scene_name);

}  // namespace
}  // namespace wt::test::writer_test
