// Grids that are rows of a place and a height.
#include <random>

#include "engine/files/format.hpp"
#include "engine/model/heights.hpp"
#include "tests/support/sea.hpp"

namespace wt::test::xyz_test {
namespace {

constexpr int nx = 12, ny = 9;

// An arc minute apart from 142°E, 36°N, which four decimals do not hold exactly.
Texts rows_as(std::string_view form, double factor = 1) {
    Texts rows;
    for (int y = 0; y < ny; ++y) {
        for (int x = 0; x < nx; ++x)
            rows.push_back(
                fmt::format(fmt::runtime(form), 142 + x / 60.0, 36 + y / 60.0, factor * (-4000 + 20 * x + 500 * y)));
    }
    return rows;
}

class Xyz : public testing::Test {
protected:
    GeoGrid read(const std::string& header, const Texts& rows) const {
        write_text(folder / "floor.txt", fmt::format("{}{}\n", header, fmt::join(rows, "\n")));
        return read_elevations({folder / "floor.txt"});
    }

    TempFolder folder;
};

TEST_F(Xyz, reads_alike_in_any_order_of_rows_and_columns) {
    Texts rows = rows_as("{:.4f} {:.4f} {}");
    const GeoGrid plain = read("", rows);
    EXPECT_EQ(format_of({folder / "floor.txt"}), FileFormat::xyz);
    EXPECT_LT((Point{plain.west, plain.north} - Point{142, 36 + 8 / 60.0}).length(), 1e-4);
    ASSERT_EQ(std::pair(plain.nx, plain.ny), std::pair(nx, ny));
    EXPECT_EQ(plain.at(3, 0), -4000 + 60 + 4000);
    std::ranges::shuffle(rows, std::mt19937(3));
    EXPECT_EQ(read("", rows).values, plain.values);
    EXPECT_EQ(read("lat,lon,elevation (km)\n", rows_as("{1},{0},{2}", 1e-3)).values, plain.values);
}

TEST_F(Xyz, a_missing_node_is_blank_and_a_stray_one_is_refused) {
    Texts rows = rows_as("{} {} {}");
    rows.erase(rows.begin() + 1);
    EXPECT_TRUE(std::isnan(read("", rows).at(1, ny - 1)));
    rows.push_back(rows.front());
    EXPECT_TRUE(mentions(refusal([&] { read("", rows); }), {"floor.txt:108", "this place too"}));
    rows.back() = "142.007 36 -5";
    EXPECT_TRUE(mentions(refusal([&] { read("", rows); }), {"not evenly spaced in longitude", "gdal_grid"}));
}

}  // namespace
}  // namespace wt::test::xyz_test
