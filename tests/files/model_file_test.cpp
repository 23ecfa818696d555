// Earth models in each format, and what is wrong with broken ones.
#include <random>

#include "engine/model/complete.hpp"
#include "engine/model/model_file.hpp"
#include "engine/scene/edit.hpp"
#include "tests/fuzz/targets.hpp"
#include "tests/support/data_files.hpp"
#include "tests/support/files.hpp"
#include "tests/support/lab.hpp"

namespace wt::test::model_file_test {
namespace {

constexpr int nx = 42, nz = 25;
const std::vector<float> by_columns = earth(nx, nz, true), by_rows = earth(nx, nz, false);

class ModelFiles : public testing::Test {
protected:
    Input file(const std::string& name, std::string_view bytes) const {
        write_text(folder / name, bytes);
        return {folder / name};
    }
    Simulation with_vp(const std::string& keys) const {
        return {scene_of("physics = 'acoustic'\nmedium.vp = { " + keys + " }", {}, folder.path()), Backend::cpu};
    }
    std::string fault_in(const std::string& name, std::string_view bytes, const std::string& keys = "") const {
        file(name, bytes);
        return refusal([&] { with_vp(fmt::format("file = '{}', spacing = 10{}", name, keys)); });
    }

    TempFolder folder;
};

TEST_F(ModelFiles, numpy_reads_alike_in_any_order_and_type) {
    for (const std::string_view type : {"<f4", ">f4", "<f8", ">f8", "<i2", ">i4"}) {
        for (const std::string& bytes :
             {npy_file(by_columns, "42, 25", type), npy_file(by_rows, "25, 42", type),
              npy_file(by_rows, "42, 25", type, true), npy_file(by_columns, "25, 42", type, true),
              npy_file(by_rows, "1, 25, 42", type)})
            EXPECT_EQ(read_samples(file("no extension", bytes)).raster().values, by_rows) << bytes.substr(10, 70);
    }
}

TEST_F(ModelFiles, headers_read_alike_wherever_their_data_is) {
    file("by columns é.bin", encoded(by_columns));
    file("rows@", encoded(by_rows, ">f4"));
    for (const auto& [name, text] : std::initializer_list<std::pair<const char*, std::string>>{
             {"a.rsf", "\xEF\xBB\xBFn1=25\r\nn2=42\r\nin=\"./by columns é.bin\"\r\n"},
             {"moved.rsf", "n1=3 in=old\nsfwindow: me@here\n\tn1=25 n2=42 in=\"/data/elsewhere/by columns é.bin\""},
             {"whole", "n1=25 n2=42 data_format=native_float in=\"stdin\"\n\x0C\x0C\x04" + encoded(by_columns)},
             {"cube.H", "n1=42 n2=1 n3=25 in=rows@"},
             {"labelled.H", "n1=42 n2=25 label2=\"Depth\" data_format=\"xdr_float\" in=rows@"}})
        EXPECT_EQ(read_samples(file(name, text)).raster().values, by_rows) << name;
}

TEST_F(ModelFiles, the_shape_of_a_raw_file_is_found_but_never_assumed_by_a_scene) {
    for (const std::vector<float>& values : {by_columns, by_rows})
        EXPECT_EQ(read_samples(file("a.bin", encoded(values))).raster().values, by_rows);
    EXPECT_TRUE(mentions(fault_in("a.bin", encoded(by_rows)), {"needs shape", R"([42, 25] with fastest = "x")"}));
}

TEST_F(ModelFiles, a_header_gives_the_scene_its_size_and_unit) {
    std::vector<float> values = by_columns;
    for (float& value : values) value /= 1000;
    file("a.rsf", "n1=25 d1=0.005 unit1=km n2=42 d2=5 unit2=m unit=\"km/sec\"\n\x0C\x0C\x04" + encoded(values));
    const Simulation simulation = with_vp("file = 'a.rsf'");
    EXPECT_EQ(simulation.grid().size, (Point{210, 125}));
    EXPECT_LT(mismatch(simulation.read({Observable::Kind::property}), by_rows), 1e-6);
    EXPECT_TRUE(simulation.warnings().empty());
}

TEST_F(ModelFiles, feet_are_refused_until_they_are_named_and_then_measure_the_header_too) {
    file("a.H", "n1=2 n2=1 n3=2 d1=80 d3=80 data_format=native_float\n\x0C\x0C\x04" +
                    encoded(std::array{5000.0F, 5000.0F, 14700.0F, 9000.0F}));
    EXPECT_TRUE(mentions(refusal([&] { with_vp("file = 'a.H'"); }), {"test.toml:2", R"(add unit = "ft/s")"}));
    const Simulation simulation = with_vp("file = 'a.H', unit = 'ft/s'");
    EXPECT_NEAR(simulation.stats().slowest, 1524, 1e-3);
    EXPECT_NEAR(simulation.grid().spacing, 24.384, 1e-9);
    EXPECT_TRUE(mentions(simulation.warnings().at(0), {"names no unit of length", "24.38 m"}));
}

TEST_F(ModelFiles, a_guessed_axis_is_said_aloud) {
    file("a.npy", npy_file(by_columns, "42, 25"));
    EXPECT_TRUE(mentions(with_vp("file = 'a.npy', spacing = 5").warnings().at(0), {"42 across and 25 down"}));
    EXPECT_TRUE(with_vp("file = 'a.npy', spacing = 5, fastest = 'z'").warnings().empty());
    EXPECT_EQ(with_vp("file = 'a.npy', spacing = 5, shape = [25, 42]").grid().nx(), 25);
}

TEST_F(ModelFiles, the_files_of_a_scene_share_one_guess_of_their_axes) {
    // The density trends sideways, so by itself it would be turned.
    constexpr int side = 30;
    std::vector<float> by_row(side * side), by_column(side * side);
    for (int i = 0; i < side * side; ++i)
        by_row[i] = i % side < 10 ? 1000 : 2500, by_column[i] = i / side < 10 ? 1000 : 2500;
    file("vp.npy", npy_file(earth(side, side, false), "30, 30"));
    for (const std::string& density : {npy_file(by_row, "30, 30"), npy_file(by_column, "30, 30", "<f4", true)}) {
        file("rho.npy", density);
        Simulation simulation =
            with_vp("file = 'vp.npy', spacing = 10 }\nmedium.density = { file = 'rho.npy', spacing = 10");
        const auto densities = [&] { return stored_values(simulation.start(), "density"); };
        EXPECT_EQ(densities(), by_row);
        const Scene told =
            complete(edited(simulation.start(), {setting(simulation.start(), "medium.vp.fastest", std::string("z"))}));
        EXPECT_EQ(stored_values(told, "density"), by_column);
    }
}

TEST_F(ModelFiles, an_archive_gives_each_property_the_array_of_its_name) {
    std::vector<float> heavy = by_rows;
    for (float& value : heavy) value += 100;
    const std::string speeds = npy_file(by_rows, "25, 42"), axis = npy_file(std::array{1.0F, 2.0F}, "2,");
    file("a.npz", npz_file({{"x", axis}, {"rho", npy_file(heavy, "25, 42", "<f8")}, {"Vp", speeds}}));
    const Scene scene =
        with_vp("file = 'a.npz', spacing = 5 }\nmedium.density = { file = 'a.npz', spacing = 5").start();
    EXPECT_EQ(stored_values(scene, "vp"), by_rows);
    EXPECT_EQ(stored_values(scene, "density"), heavy);
    EXPECT_EQ(stored_values(with_vp("file = 'a.npz', spacing = 5, variable = 'rho'").start(), "vp"), heavy);
    EXPECT_EQ(fault_in("one.npz", npz_file({{"x", axis}, {"arr_0", speeds}})), "accepted");
    EXPECT_TRUE(
        mentions(fault_in("two.npz", npz_file({{"a", speeds}, {"b", speeds}})), {"choose a variable among a, b"}));
}

TEST_F(ModelFiles, a_vacuum_of_zeros_is_a_free_surface) {
    const auto traces_under = [&](float vp_above, float density_above) {
        for (const auto& [name, above, below] :
             {std::tuple("vp", vp_above, 3000.0F), {"vs", 0, 1700}, {"density", density_above, 2200}}) {
            std::vector<float> values(40UL * 30, below);
            std::fill_n(values.begin(), 40, above);
            file(fmt::format("{}.npy", name), npy_file(values, "30, 40"));
        }
        Simulation simulation(scene_of(R"(
            physics = "elastic"
            duration = 0.04
            source = { at = [30, 12], frequency = 80 }
            receiver = { name = "r", at = [55, 4] }
            [medium]
            vp = { file = "vp.npy", spacing = 2, fastest = "x" }
            vs = { file = "vs.npy", spacing = 2, fastest = "x" }
            density = { file = "density.npy", spacing = 2, fastest = "x" })",
                                       {}, folder.path()),
                              Backend::cpu);
        return record(simulation).at("r.vz");
    };
    const Trace vacuum = traces_under(0, 0);
    EXPECT_GT(vacuum.largest(), 0);
    expect_below("misfit to air", vacuum.misfit(traces_under(343, 1.2F)), 1e-5);
    EXPECT_TRUE(mentions(refusal([&] { traces_under(0, 1000); }), {"vp = 0", "outside"}));
}

TEST_F(ModelFiles, a_format_that_is_not_read_is_named_with_the_way_to_convert_it) {
    using namespace std::string_literals;
    const std::string rest(400, '\1'), record = "\x40\0\0\0"s + encoded(std::span(by_rows).first(16)) + "\x40\0\0\0"s;
    for (const auto& [name, bytes, advice] : std::initializer_list<std::tuple<const char*, std::string, const char*>>{
             {"a.xlsx", "PK\3\4" + std::string(26, '\0') + "[Content_Types].xml",
              "workbook, or another Office file; save it as CSV"},
             {"a.zip", "PK\3\4" + rest, "unzip"},
             {"a.bz2", "BZh91AY&SY" + rest, "bunzip2"},
             {"a.grb", "GRIB" + rest, "gdal_translate"},
             {"a.mseed", rest, "miniSEED"},
             {"a.flt", rest, "gdal_translate"},
             {"a.dat", record + record, "Fortran"}})
        EXPECT_TRUE(mentions(fault_in(name, bytes), {name, advice}));
}

TEST_F(ModelFiles, a_path_from_windows_is_followed) {
    std::filesystem::create_directory(folder / "my models");
    file("my models/é.sgy", segy_file(by_columns, nz, 5));
    EXPECT_EQ(with_vp("file = 'my models\\é.sgy'").grid().size, (Point{840, 250}));
}

TEST_F(ModelFiles, what_is_broken_is_refused_with_the_cause) {
    std::vector<float> holed = by_columns;
    holed[2 * nz + 3] = NAN;
    const std::string npy = npy_file(by_columns, "42, 25"), segy = segy_file(by_columns, nz, 5);
    EXPECT_TRUE(mentions(fault_in("a.npy", npy.substr(0, 999)), {"test.toml:2", "cut short"}));
    EXPECT_TRUE(mentions(fault_in("a.sgy", segy.substr(0, 5000)), {"cut short", "4 traces"}));
    EXPECT_TRUE(mentions(fault_in("a.npy", npy_file(holed, "42, 25"), ", fastest = 'z'"),
                         {"column 2, row 3", "not a finite number"}));
    EXPECT_TRUE(mentions(fault_in("a.sgy", segy_file(holed, nz, 5)), {"column 2, row 3", "not a finite number"}));
    EXPECT_TRUE(mentions(fault_in("a.npy", npy_file({}, "900000, 900000")), {"claims 900000 x 900000", "limit"}));
    EXPECT_TRUE(mentions(fault_in("a.rsf", "n1=1e7 n2=1e7 in=a.npy"), {"claims", "limit"}));
    EXPECT_TRUE(mentions(fault_in("a.rsf", "n1=2 n2=2 in=gone.bin"), {"gone.bin"}));
    EXPECT_TRUE(mentions(fault_in("a.npy", npy_file({}, "2, 2", "<c8")), {"<c8", "float32"}));
    EXPECT_TRUE(mentions(fault_in("a.npy", npy_file(by_rows, "6, 7, 25")), {"three axes"}));
    EXPECT_TRUE(mentions(fault_in("a.npy", npy, ", shape = [50, 21]"), {"holds 42 x 25"}));
    EXPECT_TRUE(mentions(fault_in("a.npz", npz_file({{"vp", npy}}).substr(0, 999)), {"cut short"}));
    EXPECT_TRUE(mentions(fault_in("a.npz", npz_file({{"vp", npy}}).replace(999, 1, "!")), {"damaged"}));
    EXPECT_TRUE(mentions(fault_in("a.bin", ""), {"empty"}));
}

// tests/fuzz/run does the same at length.
TEST_F(ModelFiles, no_damage_to_any_kind_of_file_gets_past_a_refusal) {
    std::mt19937 random(8);
    for (const auto& sample : sample_files()) {
        const auto outcome = [&](const std::string& bytes) {
            return refusal([&] { parse(file(sample.first, bytes)); });
        };
        EXPECT_EQ(outcome(sample.second), "accepted") << sample.first;
        int refused = 0;
        for (int trial = 0; trial < 200; ++trial) {
            std::string bytes = sample.second;
            bytes[random() % bytes.size()] = static_cast<char>(random());
            if (trial % 2 == 0) bytes.resize(random() % bytes.size());
            refused += outcome(bytes) != "accepted" ? 1 : 0;
        }
        EXPECT_GT(refused, 20) << sample.first;
    }
}

}  // namespace
}  // namespace wt::test::model_file_test
