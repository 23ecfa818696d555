#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "tests/app/program.hpp"
#include "tests/support/data_files.hpp"

namespace wt::test::inspect_test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

json inspect(const std::filesystem::path& path, Arguments options = {}) {
    options.insert(options.begin(), {"inspect", path, "--json"});
    const Outcome outcome = wavetank(options);
    EXPECT_EQ(outcome.status, 0) << outcome.errors;
    return json::parse(outcome.output);
}

struct Answer {
    const char* name;
    int across, down;
    double min, max;
    Arguments place;
    double value;
};

void expect_answers(const std::string& folder, std::initializer_list<Answer> answers) {
    for (const Answer& answer : answers) {
        const json report = inspect(reference_data(folder) / answer.name, answer.place);
        EXPECT_EQ(report["shape"], json({answer.across, answer.down})) << answer.name;
        for (const auto& [key, value] : {std::pair("min", answer.min), {"max", answer.max}, {"value", answer.value}})
            EXPECT_NEAR(report[key], value, 5e-6 * std::abs(value)) << answer.name << " " << key;
    }
}

TEST(Inspect, gives_the_known_answers_for_real_models_and_traces) {
    if (reference_data("models").empty() || reference_data("segy").empty()) GTEST_SKIP() << "no reference data";
    expect_answers(
        "models", {{"marmvz.bin", 737, 240, 1500, 5500, {"--at", "245,120"}, 3777.5},
                   {"marmeta.bin", 737, 240, 0, 0.273988, {"--at", "245,120"}, 0},
                   {"marmvz.rsf", 737, 240, 1500, 5500, {"--at", "3062.5,1500"}, 3777.5},
                   {"marmousi_II_marine.vp", 500, 174, 1500, 4766.6, {"--spacing", "20", "--at", "3320,1740"}, 3060.03},
                   {"marmousi_II_marine.vs", 500, 174, 0, 2752, {"--sample", "166,87"}, 1766.71},
                   {"marmousi_II_marine.rho", 500, 174, 1010, 2627, {"--sample", "166,87"}, 2230.86},
                   {"marmousi_II_vp.sgy", 500, 174, 1500, 4766.6, {"--at", "3.32 km,1740 m"}, 3060.03},
                   {"marmousi2_vp.npy", 481, 141, 1132.75, 4700, {"--at", "160,70"}, 2462.93},
                   {"seg_salt/vp.H", 645, 150, 5000, 14700, {"--at", "17200,6000"}, 9201}});
    EXPECT_NEAR(inspect(reference_data("models/eseishyper0.rsf"))["min"], -1.0036, 1e-5);
    expect_answers("segy",
                   {{"small.sgy", 25, 50, 1.2, 5.24049, {"--at", "0,1"}, 1.200009},
                    {"small-lsb.sgy", 25, 50, 1.2, 5.24049, {"--at", "0,2"}, 1.20002},
                    {"f3.sgy", 414, 75, -10239, 10827, {"--at", "0,19"}, -2610},
                    {"Format5msb.sgy", 414, 75, -10239, 10827, {"--at", "0,80 ms"}, -3936},
                    {"example.y_first_trace", 1, 500, -5825, 8977, {"--at", "0,19"}, 765},
                    {"1.sgy_first_trace", 1, 8000, -134871, 120560, {"--at", "0,2"}, -40},
                    {"00001034.sgy_first_trace", 1, 2001, -2.065411e-9, 1.827703e-9, {"--at", "0,0"}, -2.845019e-11}});
}

TEST(Inspect, gives_the_known_answers_for_real_sea_floors) {
    if (reference_data("bathymetry").empty()) GTEST_SKIP() << "no reference data";
    const Arguments south{"--at", "-8.4958,56.5708"}, north{"--at", "351.5042,56.7292"};
    expect_answers("bathymetry", {{"hebrides_surfer_ascii.grd", 480, 60, -1699, 781, south, -166},
                                  {"hebrides_surfer6.grd", 480, 60, -1699, 781, north, -123}});
    if (wavetank({"inspect", reference_data("bathymetry/hebrides_xy.nc")}).errors.find("need GDAL") !=
        std::string::npos)
        GTEST_SKIP() << "built without GDAL";
    expect_answers("bathymetry",
                   {{"gebco_2014_atlantic.nc", 301, 240, -2320, -169, {"--at", "-10.8792,58.6708"}, -1861},
                    {"gebco_2014_hebrides.tif", 480, 60, -1699, 781, north, -123},
                    {"mobile_bay.asc", 459, 192, -113, 86, {"--at", "-88.3396,30.5688"}, 41},
                    {"etopo1_bohai.nc", 375, 266, -126, 1820, {"--at", "118.7167,38.3"}, -11},
                    {"etopo60.cdf", 360, 180, -7473.22, 5731.15, {"--at", "110.5,-29.5"}, -5630.92},
                    {"etopo5_chile.nc", 361, 421, -7441, 5486, {"--at", "-87.5,-33.3333"}, -3796},
                    {"hebrides_north_first.nc", 480, 60, -1699, 781, north, -123},
                    {"hebrides_xy.nc", 480, 60, -1699, 781, south, -166}});
}

TEST(Inspect, counts_what_real_lists_hold) {
    if (reference_data("samples").empty()) GTEST_SKIP() << "no reference data";
    for (const auto& [name, count] : {std::pair("Sumatra2004.flt", 2),
                                      {"Illapel2015_shiva.flt", 456},
                                      {"Pisagua2014_Wei.flt", 304},
                                      {"Sumatra2004.poi", 35},
                                      {"Pisagua2014.poi", 24}})
        EXPECT_EQ(inspect(reference_data("samples") / name)["count"], count) << name;
    const json source = inspect(reference_data("samples/awp_source.bin"));
    EXPECT_EQ(source["shape"], json({1, 101}));
    EXPECT_EQ(source["first_node"], json({40, 40, 46}));
    EXPECT_EQ(source["max"], 1e17);
    EXPECT_EQ(inspect(reference_data("samples/simple_surfer_masked.grd"))["blanks"], 2);
}

TEST(Inspect, reports_on_every_kind_of_file_and_marks_its_guesses) {
    const TempFolder folder;
    for (const auto& [name, bytes] : sample_files()) {
        write_text(folder / name, bytes);
        EXPECT_TRUE(inspect(folder / name).contains("format")) << name;
    }
    EXPECT_EQ(inspect(folder / "model.bin")["guessed"], json({"shape", "fastest"}));
    const json told = inspect(folder / "model.bin", {"--shape", "6x5", "--fastest", "z", "--at", "4,3"});
    EXPECT_FALSE(told.contains("guessed"));
    EXPECT_EQ(told["value"], earth_at(4, 3));
    EXPECT_EQ(inspect(folder / "model.rsf", {"--at", "80,30"})["value"], earth_at(4, 3));
    const Outcome outside = wavetank({"inspect", folder / "model.rsf", "--at", "80,300"});
    EXPECT_EQ(outside.status, 2);
    EXPECT_THAT(outside.errors, HasSubstr("outside the file"));
}

TEST(Inspect, a_data_file_can_be_simulated_as_it_is) {
    const TempFolder folder;
    write_text(folder / "a.bin", encoded(earth(42, 25, true)));
    const Outcome outcome =
        wavetank({"simulate", folder / "a.bin", "--spacing", "5", "--set", "duration=0.01", "-o", folder / "out"});
    EXPECT_THAT(outcome.errors, HasSubstr("shape is taken to be 42 x 25"));
    EXPECT_THAT(read_text(folder / "out/simulated.toml"),
                HasSubstr("file = \"../a.bin\"\nshape = [42, 25]\nfastest = \"z\"\nspacing = 5\n"));
    EXPECT_EQ(wavetank({"simulate", folder / "a.bin", "--unit", "mph", "-o", folder / "out"}).status, 2);
}

}  // namespace
}  // namespace wt::test::inspect_test
