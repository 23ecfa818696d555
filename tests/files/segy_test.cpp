// SEG-Y and Seismic Unix. Bytes are numbered as the standard numbers them.
#include "engine/files/samples.hpp"
#include "tests/support/data_files.hpp"
#include "tests/support/files.hpp"
#include "tests/support/lab.hpp"

namespace wt::test::segy_test {
namespace {

// A trace then takes 400 bytes, so that a text header is a whole number of them and cannot give itself away.
constexpr int nx = 42, nz = 40, trace_bytes = 400;
const std::vector<float> by_columns = earth(nx, nz, true), by_rows = earth(nx, nz, false);

void put(std::string& bytes, int byte, int length, std::int64_t value) {
    for (int i = length - 1; i >= 0; --i, value >>= 8) bytes.at(byte - 1 + i) = static_cast<char>(value & 0xFF);
}

class Segy : public testing::Test {
protected:
    void in_each_trace(int byte, int length, const std::function<std::int64_t(int)>& value) {
        for (int trace = 0; trace < nx; ++trace) put(bytes, 3600 + trace * trace_bytes + byte, length, value(trace));
    }
    Samples read(const std::string& name = "no extension") const {
        write_text(folder / name, bytes);
        return read_samples({folder / name});
    }
    Simulation as_vp(const std::string& keys = "") const {
        write_text(folder / "a.sgy", bytes);
        return {scene_of("physics = 'acoustic'\nmedium.vp = { file = 'a.sgy'" + keys + " }", {}, folder.path()),
                Backend::cpu};
    }

    TempFolder folder;
    std::string bytes = segy_file(by_columns, nz, 5);
};

TEST_F(Segy, reads_alike_in_any_byte_order_and_format) {
    for (const int format : {1, 2, 3, 5}) {
        for (const bool little_endian : {false, true}) {
            bytes = segy_file(by_columns, nz, format, little_endian);
            const Samples samples = read();
            EXPECT_EQ(samples.raster().values, by_rows) << samples.format;
            EXPECT_EQ(samples.across().step, 20);
            EXPECT_EQ(samples.down().step, 10);
        }
    }
}

TEST_F(Segy, extended_text_headers_are_passed_over_in_any_revision) {
    const std::string plain = bytes;
    for (const auto& [revision, count] : {std::pair(0, 2), {1, 2}, {2, 2}, {1, -1}}) {
        bytes = plain;
        bytes.insert(3600, fmt::format("{:3200}{:3200}", "", "((SEG: EndText))"));
        put(bytes, 3501, 1, revision);
        put(bytes, 3505, 2, count);
        EXPECT_EQ(read().raster().values, by_rows) << revision << " " << count;
    }
    bytes = plain;
    put(bytes, 3505, 2, 12345);
    EXPECT_EQ(read().raster().values, by_rows) << "revision 0 may have anything there";
}

TEST_F(Segy, the_extra_headers_and_trailers_of_revision_2_are_passed_over) {
    for (int trace = nx - 1; trace >= 0; --trace) bytes.insert(3600 + trace * trace_bytes + 240, 240, '\1');
    bytes.append(3200, ' ');
    put(bytes, 3501, 1, 2);
    put(bytes, 3507, 4, 1);
    put(bytes, 3529, 4, 1);
    put(bytes, 3221, 2, 0);
    put(bytes, 3269, 4, nz);
    put(bytes, 3273, 8, std::bit_cast<std::int64_t>(100'000.0));
    EXPECT_EQ(read().raster().values, by_rows);
    EXPECT_EQ(read().down().step, 100);
}

TEST_F(Segy, coordinates_in_angles_give_a_spacing_in_metres) {
    // At 60°N a second of longitude is 15.4 m.
    for (const auto& [units, scalar, north, step] :
         {std::tuple(2, -100, 21'600'000, 100), {3, -10'000, 600'000, 3}, {4, 1, 600'000, 1}}) {
        in_each_trace(89, 2, [value = units](int) { return value; });
        in_each_trace(71, 2, [value = scalar](int) { return value; });
        in_each_trace(181, 4, [value = step](int trace) { return value * trace; });
        in_each_trace(185, 4, [value = north](int) { return value; });
        EXPECT_EQ(read().across().step, units == 3 ? 16.7 : 15.4) << units;
    }
}

TEST_F(Segy, a_model_in_feet_has_its_speeds_in_feet_and_says_so) {
    put(bytes, 3255, 2, 2);
    const Simulation simulation = as_vp();
    EXPECT_NEAR(simulation.grid().size.x, nx * 20 * 0.3048, 1e-3);
    EXPECT_NEAR(simulation.stats().slowest, 0.3048 * std::ranges::min(by_rows), 10);
    EXPECT_TRUE(mentions(simulation.warnings().at(0), {"measured in feet", "ft/s"}));
    EXPECT_NEAR(as_vp(", unit = 'm/s'").stats().slowest, simulation.stats().slowest / 0.3048, 0.01);
    EXPECT_NEAR(as_vp(", scale = 0.3048").stats().slowest, simulation.stats().slowest, 0.01);
}

TEST_F(Segy, a_cube_is_not_taken_for_a_line) {
    in_each_trace(181, 4, [](int trace) { return 20 * (trace % 7); });
    in_each_trace(185, 4, [](int trace) { return 20 * (trace / 7); });
    EXPECT_TRUE(mentions(refusal([&] { as_vp(); }), {"cube", "spacing"}));
    EXPECT_EQ(as_vp(", spacing = 20").grid().nx(), nx);
}

TEST_F(Segy, the_headers_of_a_shot_give_a_gather_away_whatever_its_values) {
    in_each_trace(73, 4, [](int) { return 400; });
    in_each_trace(81, 4, [](int trace) { return 20 * trace; });
    in_each_trace(37, 4, [](int trace) { return 20 * trace - 400; });
    EXPECT_TRUE(mentions(refusal([&] { as_vp(); }), {"shot gather"}));
}

TEST_F(Segy, seismic_unix_is_known_by_its_content_in_either_byte_order) {
    for (const bool little_endian : {false, true}) {
        for (const int samples : {nz, 257}) {
            bytes = seismic_unix_file(earth(nx, samples, true), samples, little_endian);
            EXPECT_EQ(read().raster().values, earth(nx, samples, false)) << little_endian << " " << samples;
            EXPECT_EQ(read().down().step, 10);
        }
    }
    bytes = seismic_unix_file(by_columns, nz, false);
    put(bytes, 181, 4, std::bit_cast<int>(4.0F));
    put(bytes, 189, 4, std::bit_cast<int>(12.5F));
    EXPECT_EQ((Point{read().across().step, read().down().step}), (Point{12.5, 4}));
    bytes.pop_back();
    EXPECT_TRUE(mentions(refusal([&] { read("a.su"); }), {"cut short"}));
}

}  // namespace
}  // namespace wt::test::segy_test
