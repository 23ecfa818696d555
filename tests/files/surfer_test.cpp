// Surfer grids, in and out.
#include "engine/files/surfer.hpp"

#include "engine/files/format.hpp"
#include "tests/support/sea.hpp"

namespace wt::test::surfer_test {
namespace {

class Surfer : public testing::Test {
protected:
    GeoGrid read(std::string_view bytes) const {
        write_text(folder / "a.grd", bytes);
        return read_surfer(folder / "a.grd");
    }
    std::string refused(std::string_view bytes) const {
        return refusal([&] { read(bytes); });
    }

    TempFolder folder;
    const std::string text = "DSAA\n3 2\n10 12\n-1 1\n1 6\n1 2 3\n4 5 6\n";
};

TEST_F(Surfer, text_starts_in_the_south_however_it_was_saved) {
    for (const std::string& spelling : spellings_of(text)) {
        const GeoGrid grid = read(spelling);
        EXPECT_EQ(grid.values, (std::vector<float>{4, 5, 6, 1, 2, 3}));
        EXPECT_EQ((std::array{grid.west, grid.east(), grid.south(), grid.north}),
                  (std::array<double, 4>{10, 12, -1, 1}));
        EXPECT_EQ(format_of({folder / "a.grd"}), FileFormat::surfer);
    }
}

TEST_F(Surfer, text_that_is_cut_short_or_lies_is_refused) {
    for (std::size_t size = 0; size + 1 < text.size(); ++size)
        EXPECT_TRUE(mentions(refused(text.substr(0, size)), {"a.grd"}));
    EXPECT_TRUE(mentions(refused(text + "7"), {"more values"}));
    EXPECT_TRUE(mentions(refused("DSAA 30000 30000 0 1 0 1 0 1 5"), {"cut short"}));
    EXPECT_TRUE(mentions(refused("DSAA 2 2 1 0 0 1 0 1 1 2 3 4"), {"do not rise"}));
    EXPECT_TRUE(mentions(refused("DSAA 2 2 0 1 0 1 0 1\n1 2 x 4"), {"\"x\"", "line 2"}));
    for (const char* counts : {"-2 -2", "1 4", "2.5 2", "1e9 1e9", "nan 2"})
        EXPECT_TRUE(mentions(refused(fmt::format("DSAA {} 0 1 0 1 0 1 1 2 3 4", counts)), {"claims"}));
    EXPECT_TRUE(mentions(refused("DSXX...."), {"not a Surfer grid"}));
}

TEST_F(Surfer, binary_that_is_cut_short_or_lies_is_refused) {
    write_surfer(folder / "b.grd", read(text), true);
    std::string bytes = read_text(folder / "b.grd");
    ASSERT_EQ(bytes.size(), 56 + 6 * 4);
    for (std::size_t size = 4; size < bytes.size(); ++size)
        EXPECT_TRUE(mentions(refused(bytes.substr(0, size)), {"cut short"}));
    bytes[4] = 4;
    EXPECT_TRUE(mentions(refused(bytes), {"cut short"}));
    bytes[4] = 2;
    EXPECT_TRUE(mentions(refused(bytes), {"more values"}));
    bytes[5] = '\xFF';
    EXPECT_TRUE(mentions(refused(bytes), {"claims"}));
}

TEST_F(Surfer, samples_are_read) {
    const auto samples = reference_data("samples");
    if (samples.empty()) GTEST_SKIP() << "no reference data";
    const GeoGrid plain = read_surfer(samples / "simple_surfer.grd"),
                  masked = read_surfer(samples / "simple_surfer_masked.grd");
    ASSERT_EQ(std::pair(plain.nx, plain.ny), std::pair(11, 3));
    for (int i = 0; i < 33; ++i) {
        EXPECT_EQ(plain.values[i], (std::array{2, 1, -1}[i / 11]));
        EXPECT_TRUE(i == 10 || i == 24 ? std::isnan(masked.values[i]) : masked.values[i] == plain.values[i]) << i;
    }
    const auto [low, high] = std::ranges::minmax(read_surfer(samples / "easywave_output_dsbb.grd").values);
    EXPECT_NEAR(low, -4.703, 1e-3);
    EXPECT_NEAR(high, 5.090, 1e-3);
}

TEST_F(Surfer, both_forms_of_the_hebrides_make_the_same_sea_floor) {
    const auto data = reference_data("bathymetry");
    if (data.empty()) GTEST_SKIP() << "no reference data";
    for (const char* name : {"hebrides_surfer_ascii.grd", "hebrides_surfer6.grd"}) {
        const Simulation simulation(scene_of(in_tsunami(fmt::format("medium.elevation.file = '{}'", name)), {}, data),
                                    Backend::cpu);
        const std::vector<float> floor = simulation.read({Observable::Kind::property, Tsunami::elevation});
        EXPECT_EQ(simulation.grid().cells(), (Rect{0, 0, 480, 60}));
        EXPECT_EQ(std::ranges::min(floor), -1699);
        EXPECT_EQ(std::ranges::max(floor), 781);
        EXPECT_EQ(value_near(simulation.grid(), floor, {-8.4958, 56.5708}), -166);
        EXPECT_EQ(floor, read_surfer(data / "hebrides_surfer6.grd").values);
    }
}

}  // namespace
}  // namespace wt::test::surfer_test
