// What is written besides CSV, read back byte by byte.
#include <cstring>

#include "engine/files/geographic.hpp"
#include "engine/files/samples.hpp"
#include "engine/model/library.hpp"
#include "engine/studies/output/export.hpp"
#include "engine/studies/simulate.hpp"
#include "tests/support/files.hpp"
#include "tests/support/lab.hpp"

namespace wt::test::export_test {
namespace {

constexpr std::string_view shot = R"(
    physics = "acoustic"
    duration = 0.2
    grid = { size = [400, 250], spacing = 10 }
    shape = { kind = "layer", top = 120, vp = 3000 }
    source = { at = [100, 20], frequency = 15 }
    receiver = { from = [50, 30], to = [350, 30], count = 4 }
    output = { formats = ["segy", "npy", "raw", "vtk"], snapshots = 0.1, model = true }
)";

class Export : public testing::Test {
protected:
    void simulate(std::string_view text, const Settings& settings = {}) {
        run_into_folder(scene_of(text, settings), Backend::cpu, folder.path(),
                        {.warning = [&](const std::string& own) { warnings += own; }});
    }
    int number_in_segy(const std::string& name, int byte, int length) const {
        const std::string bytes = read_text(folder / name);
        int value =
            static_cast<signed char>(bytes.at(byte - 1));  // NOLINT(bugprone-signed-char-misuse): it is the sign
        for (int i = 1; i < length; ++i) value = value * 256 + static_cast<unsigned char>(bytes.at(byte - 1 + i));
        return value;
    }
    std::vector<float> first_array_in(const std::string& name) const {
        const std::string bytes = read_text(folder / name);
        const char* start = &bytes.at(bytes.find("\n_") + 2);
        std::uint64_t size = 0;
        std::memcpy(&size, start, sizeof size);
        std::vector<float> values(size / sizeof(float));
        std::memcpy(values.data(), start + sizeof size, size);
        return values;
    }

    TempFolder folder;
    std::string warnings;
};

TEST_F(Export, segy_and_numpy_hold_the_traces_of_the_csv) {
    simulate(shot);
    const Table csv = read_table(folder / "traces.csv");
    const Samples segy = read_samples({folder / "traces.sgy"});
    const Array npy = read_npy(folder / "traces.npy");
    ASSERT_EQ(segy.down().count, csv.rows());
    ASSERT_EQ(npy.values.size(), 5 * csv.rows());
    for (int row = 0; row < npy.rows; ++row) {
        for (int column = 0; column < 5; ++column)
            EXPECT_EQ(npy.values[row * 5 + column], static_cast<float>(csv.columns[column][row]));
        for (int trace = 0; trace < 4; ++trace)
            EXPECT_EQ(segy.at(trace, row), static_cast<float>(csv.columns[trace + 1][row]));
    }
    EXPECT_NEAR(number_in_segy("traces.sgy", 3217, 2), 1e6 * csv["time"][1], 1e-6);
    EXPECT_EQ(number_in_segy("traces.sgy", 3600 + 37, 4), -50);
    EXPECT_EQ(number_in_segy("traces.sgy", 3600 + 81, 4) / -number_in_segy("traces.sgy", 3600 + 71, 2), 50);
    EXPECT_EQ(warnings, "");
}

TEST_F(Export, a_step_that_segy_cannot_hold_is_resampled_aloud) {
    simulate(shot, {"time_step=0.0002505"});
    const Table csv = read_table(folder / "traces.csv");
    EXPECT_EQ(number_in_segy("traces.sgy", 3217, 2), 251);
    EXPECT_TRUE(mentions(warnings, {"resampled"}));
    const double expected = csv.columns[1][502];  // 502 x 250.5 = 501 x 251
    EXPECT_NEAR(read_samples({folder / "traces.sgy"}).at(0, 501), expected, 1e-6 * std::abs(expected));
    EXPECT_NEAR(read_samples({folder / "traces.sgy"}).at(0, 400),
                std::lerp(csv.columns[1][400], csv.columns[1][401], 400 / 501.0),
                1e-3 * std::ranges::max(csv.columns[1]));
}

TEST_F(Export, ultrasound_counts_nanoseconds_and_says_so) {
    simulate(
        "physics = 'elastic'\nduration = 1e-6\ntime_step = 8e-9\ngrid = { size = [0.004, 0.004], spacing = 1e-4 "
        "}\nsource = {}\nreceiver = {}\noutput.formats = 'segy'");
    EXPECT_EQ(number_in_segy("traces-vz.sgy", 3217, 2), 8);
    EXPECT_TRUE(mentions(warnings, {"nanoseconds"}));
}

TEST_F(Export, each_shot_of_a_survey_has_its_own_number_and_place) {
    simulate(shot, {"survey.shots=2", "survey.step=[30, 0]"});
    EXPECT_EQ(number_in_segy("gathers/shot-0002.sgy", 3600 + 9, 4), 2);
    EXPECT_EQ(number_in_segy("gathers/shot-0002.sgy", 3600 + 37, 4), -80);
    EXPECT_EQ(read_text(folder / "traces.sgy"), read_text(folder / "gathers/shot-0001.sgy"));
}

TEST_F(Export, the_line_has_midpoints_a_round_interval_and_time_zero_at_the_peak) {
    simulate(shot, {"survey.shots=3", "survey.step=[100, 0]", "source.0.delay=0.083"});
    const Samples line = read_samples({folder / "line.sgy"});
    ASSERT_EQ(line.across().count, 12);
    EXPECT_EQ(number_in_segy("line.sgy", 3217, 2), 2000);
    const int samples = number_in_segy("line.sgy", 3221, 2);
    const auto header = [&](int byte, int length) {
        return number_in_segy("line.sgy", 3600 + 7 * (240 + 4 * samples) + byte, length);
    };
    // The second shot is at 200 m, and its last receiver at 350 m. The first midpoint is at 75 m.
    EXPECT_EQ(header(1, 4), 8);
    EXPECT_EQ(header(9, 4), 2);
    EXPECT_EQ(header(21, 4), 5);
    EXPECT_EQ(header(37, 4), 150);
    EXPECT_EQ(header(181, 4) / -header(71, 2), 275);
    ASSERT_EQ(header(109, 2), -84);
    const Table csv = read_table(folder / "gathers/shot-0002.csv");
    const Trace recorded{-0.083, csv["time"][1], csv.columns[4]};
    for (int i = 1; i < samples; ++i)
        EXPECT_NEAR(line.at(7, i), recorded(-0.084 + 0.002 * i), 3e-3 * recorded.largest());
}

TEST_F(Export, a_raw_model_opens_again_as_it_was) {
    simulate(shot);
    const Simulation again(scene_of("physics = 'acoustic'\nmedium.vp.file = 'vp.rsf'", {}, folder.path()),
                           Backend::cpu);
    EXPECT_EQ(again.grid().size, (Point{400, 250}));
    EXPECT_EQ(again.read({Observable::Kind::property}), read_npy(folder / "vp.npy").values);
    EXPECT_EQ(read_text(folder / "snapshots/0001.bin"), read_text(folder / "snapshots/0001.npy").substr(128));
}

TEST_F(Export, paraview_gets_the_whole_volume_from_the_bottom_up) {
    simulate(R"(
        physics = "quake"
        duration = 0.4
        grid = { size = [1200, 1000, 800], spacing = 100 }
        shape = { kind = "layer", top = 700, vp = 7000 }
        source.frequency = 4
        output = { formats = "vtk", snapshots = 0.4, model = true })");
    EXPECT_TRUE(mentions(read_text(folder / "model.vti").substr(0, 300),
                         {R"(WholeExtent="0 11 0 9 0 7" Origin="50 50 -750")"}));
    EXPECT_EQ(first_array_in("model.vti").at(119), 7000);
    EXPECT_EQ(first_array_in("model.vti").at(120), 6000);
    const std::vector<float> velocity = first_array_in("snapshots/0001.vti");
    EXPECT_EQ(velocity.size(), 3 * 12 * 10 * 8);
    EXPECT_GT(std::ranges::max(velocity), 0);
    EXPECT_TRUE(mentions(read_text(folder / "snapshots.pvd"), {R"(file="snapshots/0001.vti")"}));
}

TEST_F(Export, a_geotiff_holds_the_surfer_map) {
    if (refusal([] { require_gdal({}); }) != "accepted") GTEST_SKIP() << "built without GDAL";
    simulate(
        "physics = 'tsunami'\nduration = 900\ngrid = { region = [170, 178, -4, 0], spacing = 0.1 }\nmedium.elevation = "
        "-4000\nsource = { kind = 'hump', at = [172, -1] }\noutput.formats = 'geotiff'");
    const GeoGrid tiff = read_geographic({folder / "highest.tif"}).grid, surfer = read_surfer(folder / "highest.grd");
    EXPECT_EQ(tiff.values, surfer.values);
    EXPECT_LT((Point{tiff.east(), tiff.south()} - Point{178, -4}).length(), 1e-9);
    EXPECT_TRUE(std::isnan(read_geographic({folder / "arrival.tif"}).grid.at(80, 40)));
}

TEST_F(Export, the_scene_beside_a_live_export_repeats_its_traces) {
    Player player(scene_of(shot), Backend::cpu);
    player.advance(40);
    player.edit({setting(player, "medium.vp", 1700.0)});
    player.advance(60);
    export_run(player, {folder / "live", {"segy"}});
    run_into_folder(open_scene(folder / "live/simulated.toml"), Backend::cpu, folder / "again");
    const std::string live = read_text(folder / "live/traces.csv");
    EXPECT_EQ(std::ranges::count(live, '\n'), 102);
    EXPECT_EQ(live, read_text(folder / "again/traces.csv").substr(0, live.size()));
    EXPECT_EQ(read_npy(folder / "live/snapshot.npy").values, player.simulation().read(wavefield));
    EXPECT_EQ(read_samples({folder / "live/traces.sgy"}).down().count, 101);
}

TEST_F(Export, names_stay_text_and_lead_nowhere) {
    run_into_folder(scene_of(R"(
        physics = "acoustic"
        title = "../x"
        duration = 0.01
        grid = { size = [200, 200], spacing = 10 }
        receiver = [{ name = "=1+1" }, { name = 'a,"b"' }, { name = "../../out" }]
        output.formats = ["segy", "npy"])"),
                    Backend::cpu, folder / "a/b/c");
    EXPECT_TRUE(read_text(folder / "a/b/c/traces.csv").starts_with(R"(time,'=1+1.p,"a,""b"".p",../../out.p)"));
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder.path()))
        EXPECT_TRUE(entry.is_directory() || entry.path().parent_path() == folder / "a/b/c") << entry.path();
}

}  // namespace
}  // namespace wt::test::export_test
