// Regions, the ground in them, and the files that go in and come out.
#include "engine/model/sea_floor.hpp"

#include "engine/model/complete.hpp"
#include "engine/model/library.hpp"
#include "engine/model/receiver_files.hpp"
#include "engine/scene/edit.hpp"
#include "engine/scene/toml.hpp"
#include "engine/studies/simulate.hpp"
#include "tests/support/sea.hpp"

namespace wt::test::sea_floor_test {
namespace {

WT_SUITE_ON_EACH_BACKEND(SeaFloorFile);

// 3 x 5, with land in the south-west corner alone.
constexpr std::string_view marked =
    "DSAA\n3 5\n10 12\n-42 -40\n-9 9\n7 -2 -3\n-4 -5 -6\n-7 -8 -9\n-10 -11 -12\n-13 -14 -15\n";

const std::string on_file = in_tsunami(R"(
    duration = 20000
    medium.elevation.file = "floor.grd"
    edges = { top = "rigid", bottom = "rigid", left = "rigid", right = "rigid" }
    source = { kind = "hump", at = [12, -40], radius = "100 km" }
)");

TEST_P(SeaFloorFile, marked_corner_stays_through_reading_the_model_and_writing_in_both_forms) {
    for (const bool as_text : {true, false}) {
        const TempFolder folder;
        write_text(folder / "floor.grd", marked);
        if (!as_text) write_surfer(folder / "floor.grd", read_surfer(folder / "floor.grd"), true);
        const Scene scene = scene_of(on_file, {with("output.text_grids", as_text)}, folder.path());
        const Simulation simulation(scene, GetParam());
        EXPECT_EQ(simulation.read({Observable::Kind::property, Tsunami::elevation}),
                  (std::vector<float>{-13, -14, -15, -10, -11, -12, -7, -8, -9, -4, -5, -6, 7, -2, -3}));
        EXPECT_EQ(value_near(simulation.grid(), simulation.read(land), {10, -42}), 1);

        run_into_folder(scene, GetParam(), folder.path());
        for (const char* name : {"uplift.grd", "highest.grd", "arrival.grd"}) {
            SCOPED_TRACE(name);
            EXPECT_TRUE(read_text(folder / name).starts_with(as_text ? "DSAA\n3 5\n10 12\n-42 -40\n" : "DSBB"));
            const GeoGrid map = read_surfer(folder / name);
            EXPECT_EQ((std::array{map.west, map.east(), map.south(), map.north}),
                      (std::array<double, 4>{10, 12, -42, -40}));
            ASSERT_EQ(map.values.size(), 15);
            for (int i = 0; i < 15; ++i) EXPECT_EQ(std::isnan(map.values[i]), i == 12) << i;
        }
        EXPECT_EQ(read_surfer(folder / "uplift.grd").at(2, 0), 1);
    }
}

TEST(SeaFloor, depth_given_for_elevation_is_refused_with_the_fix) {
    EXPECT_TRUE(mentions(refusal_of(in_tsunami("grid.region = [0, 5, 0, 5]\nmedium.elevation = 4000")),
                         {"test.toml:3", "elevation = -4000"}));

    // A coast, whose land has negative depths.
    const TempFolder folder;
    GeoGrid coast{121, 121, -78, -30, 1.0 / 12, 1.0 / 12};
    for (int y = 0; y < coast.ny; ++y) {
        for (int x = 0; x < coast.nx; ++x)
            coast.values.push_back(static_cast<float>(-value_at(built_in_world(), {-78 + x / 12.0, -30 - y / 12.0})));
    }
    for (const GeoGrid& depths : {coast, GeoGrid{3, 3, 0, 2, 1, 1, std::vector<float>(9, 50)}}) {
        write_surfer(folder / "floor.grd", depths, true);
        const std::string text = in_tsunami("medium.elevation.file = 'floor.grd'");
        EXPECT_TRUE(
            mentions(refusal([&] { scene_of(text, {}, folder.path()); }), {"test.toml:2", "depths", "scale = -1"}));
        Simulation simulation(scene_of(text, {"medium.elevation.scale=-1"}, folder.path()), Backend::cpu);
        EXPECT_TRUE(mentions(refusal([&] { simulation.edit({setting(simulation, "medium.elevation.scale", 1.0)}); }),
                             {"scale = -1"}));
    }
}

TEST(SeaFloor, impossible_region_is_refused_with_the_cause_and_the_fix) {
    const auto refused = [](const char* region) { return refusal_of(in_tsunami(with("grid.region", region))); };
    EXPECT_TRUE(mentions(refused("[80, 95, 30, 40]"), {"test.toml:2", "no sea", "move it"}));
    EXPECT_TRUE(mentions(refused("[0, 40, 70, 90]"), {"test.toml:2", "pole", "85°N"}));
    EXPECT_TRUE(mentions(refused("[0, 40, -90, -60]"), {"pole", "85°S"}));
    EXPECT_TRUE(mentions(refused("[0, 40, 20, 10]"), {"south below north"}));
}

TEST(SeaFloor, file_that_is_not_in_degrees_or_does_not_cover_the_region_is_refused) {
    const TempFolder folder;
    const auto refused = [&](const Settings& settings) {
        return refusal([&] { scene_of(on_file, settings, folder.path()); });
    };
    write_text(folder / "floor.grd", marked);
    EXPECT_TRUE(mentions(refused({"grid.region=[10, 13, -42, -40]"}), {"leaves the file", "[10, 12, -42, -40]"}));
    write_text(folder / "floor.grd", "DSAA 2 2 500000 510000 0 10000 0 0 -1 -1 -1 -1");
    EXPECT_TRUE(mentions(refused({}), {"not degrees", "reproject"}));
}

TEST(TsunamiScene, built_in_ones_come_back_from_the_writer) {
    for (const std::string& name : built_in_scenes()) {
        const Scene scene = built_in_scene(name);
        if (scene.physics().traits().name == "tsunami") {
            EXPECT_TRUE(scene_of(scene_to_toml(scene)) == scene) << name;
        }
    }
}

TEST(TsunamiScene, saved_in_another_folder_finds_all_its_files_and_repeats_the_run) {
    const TempFolder folder;
    write_text(folder / "floor.grd", marked);
    write_text(folder / "a.flt", "-location 11 -41 30 -strike 10 -dip 12 -rake 90 -mw 8");
    write_text(folder / "lift.grd", "DSAA 2 2 10 11 -41 -40 0 0 1 2 3 4");
    write_text(folder / "a.poi", "a 11 -40.5");
    write_text(folder / "a.csv", "0,0\n60,1");
    const Scene scene = scene_of(in_tsunami(R"(
        duration = 5000
        medium.elevation.file = "floor.grd"
        source = [{ file = "a.flt" }, { kind = "uplift", file = "lift.grd" }]
        receiver = [{ file = "a.poi" }, { at = [11, -41], observed = "a.csv" }])"),
                                 {}, folder.path());
    run_into_folder(scene, Backend::cpu, folder / "first");
    const Scene saved = open_scene(folder / "first/simulated.toml");
    EXPECT_EQ(observations_of(saved.receivers()[1])->size(), 2);
    run_into_folder(saved, Backend::cpu, folder / "second/deeper");
    for (const char* name : {"traces.csv", "gauges.csv", "highest.grd"})
        EXPECT_EQ(read_text(folder / "first" / name), read_text(folder / "second/deeper" / name)) << name;
    EXPECT_EQ(refusal([&] { open_scene(folder / "second/deeper/simulated.toml"); }), "accepted");
}

}  // namespace
}  // namespace wt::test::sea_floor_test
