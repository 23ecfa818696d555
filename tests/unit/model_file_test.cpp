// Earth models in each format, and what is wrong with broken ones.
#include <random>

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

TEST_F(ModelFiles, segy_reads_alike_in_any_byte_order_and_format) {
    for (const int format : {1, 2, 3, 5}) {
        for (const bool little_endian : {false, true}) {
            const Samples samples =
                read_samples(file("no extension", segy_file(by_columns, nz, format, little_endian)));
            EXPECT_EQ(samples.raster().values, by_rows) << samples.format;
            EXPECT_EQ(samples.across().step, 20);
            EXPECT_EQ(samples.down().step, 10);
        }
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
    EXPECT_LT(mismatch(simulation.read({Layer::Kind::property}), by_rows), 1e-6);
    EXPECT_TRUE(simulation.warnings().empty());
}

TEST_F(ModelFiles, feet_are_refused_until_they_are_named_and_then_measure_the_header_too) {
    file("a.H", "n1=2 n2=1 n3=2 d1=80 d3=80 data_format=native_float\n\x0C\x0C\x04" +
                    encoded(std::array{5000.0F, 5000.0F, 14700.0F, 9000.0F}));
    EXPECT_TRUE(mentions(refusal([&] { with_vp("file = 'a.H'"); }), {"test.toml:2", R"(add unit = "ft/s")"}));
    const Simulation simulation = with_vp("file = 'a.H', unit = 'ft/s'");
    EXPECT_NEAR(simulation.census().slowest, 1524, 1e-3);
    EXPECT_NEAR(simulation.grid().spacing, 24.384, 1e-9);
    EXPECT_TRUE(mentions(simulation.warnings().at(0), {"names no unit of length", "24.38 m"}));
}

TEST_F(ModelFiles, a_guessed_axis_is_said_aloud) {
    file("a.npy", npy_file(by_columns, "42, 25"));
    EXPECT_TRUE(mentions(with_vp("file = 'a.npy', spacing = 5").warnings().at(0), {"42 across and 25 down"}));
    EXPECT_TRUE(with_vp("file = 'a.npy', spacing = 5, fastest = 'z'").warnings().empty());
    EXPECT_EQ(with_vp("file = 'a.npy', spacing = 5, shape = [25, 42]").grid().nx(), 25);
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
    EXPECT_TRUE(mentions(fault_in("a.npz", "PK\3\4...."), {"zip"}));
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
