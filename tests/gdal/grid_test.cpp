// Grids that GDAL reads, and all that they may say about themselves.
#include "engine/model/heights.hpp"
#include "tests/gdal/writers.hpp"
#include "tests/support/sea.hpp"

namespace wt::test::grid_test {
namespace {

// 4 x 3 nodes from 10°E, 32°N, a degree apart.
float height_at(double longitude, double latitude) {
    return static_cast<float>(-1000 - 10 * longitude - 100 * latitude);
}
const Dimension lon{"lon", {10, 11, 12, 13}, "degrees_east"}, lat{"lat", {32, 33, 34}, "degrees_north"};

std::vector<float> stored(const Dimension& slow, const Dimension& fast, double factor = 1) {
    std::vector<float> values;
    const bool is_by_rows = fast.places.size() == lon.places.size();
    for (const double a : slow.places) {
        for (const double b : fast.places)
            values.push_back(static_cast<float>(factor * (is_by_rows ? height_at(b, a) : height_at(a, b))));
    }
    return values;
}

class Grids : public testing::Test {
protected:
    GeoGrid read(const std::string& name, std::string_view bytes) const {
        write_text(folder / name, bytes);
        return read_geographic({folder / name}).grid;
    }
    GeoGrid elevations(const std::string& name, std::string_view bytes) const {
        write_text(folder / name, bytes);
        return read_elevations({folder / name});
    }
    // Of the scene's north-west node.
    float corner(const std::string& keys = "") const {
        const Simulation sea(
            scene_of(in_tsunami("medium.elevation = { file = 'a.nc'" + keys + " }"), {}, folder.path()), Backend::cpu);
        return sea.read({Observable::Kind::property, Tsunami::elevation}).front();
    }
    static void expect_the_floor(const GeoGrid& grid) {
        ASSERT_EQ((std::array{grid.west, grid.east(), grid.south(), grid.north}),
                  (std::array<double, 4>{10, 13, 32, 34}));
        for (int i = 0; i < 12; ++i)
            EXPECT_NEAR(grid.values.at(i), height_at(10 + i % 4, 34 - std::floor(i / 4.0)), 1e-2) << i;
    }

    TempFolder folder;
};

TEST_F(Grids, netcdf_reads_alike_in_any_order_and_direction_of_its_axes) {
    const Dimension westward{"lon", {13, 12, 11, 10}, "degrees_east"}, southward{"lat", {34, 33, 32}, "degrees_north"},
        x{"x", lon.places}, y{"y", lat.places}, row{"row", lat.places, "degrees_north"};
    for (const char* format : {"NC", "NC4"}) {
        for (const auto& [slow, fast] : {std::pair(lat, lon),
                                         {lon, lat},
                                         {southward, lon},
                                         {lon, southward},
                                         {lat, westward},
                                         {westward, southward},
                                         {y, x},
                                         {x, y},
                                         {lon, row}}) {
            SCOPED_TRACE(fmt::format("{} {} {}, {} {}", format, slow.name, slow.places[0], fast.name, fast.places[0]));
            write_netcdf(folder / "a.nc", format, {slow, fast}, {{"z", stored(slow, fast)}});
            expect_the_floor(read_elevations({folder / "a.nc"}));
        }
    }
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1) << "a sidecar was written";
}

TEST_F(Grids, the_unit_and_the_direction_of_heights_are_honoured_once) {
    const auto write = [&](double factor, const std::map<std::string, std::string>& attributes) {
        write_netcdf(folder / "a.nc", "NC", {lat, lon}, {{"z", stored(lat, lon, factor), attributes}});
    };
    const float expected = height_at(10, 34);
    for (const auto& [unit, metres] :
         {std::pair("fathoms", 1.8288), {"Feet", 0.3048}, {"cm", 0.01}, {"meters above sea level", 1}}) {
        write(1 / metres, {{"units", unit}});
        EXPECT_NEAR(corner(), expected, 0.01) << unit;
        EXPECT_NEAR(corner(fmt::format(", scale = {}", metres)), expected, 0.01) << unit;
    }
    write(-1, {{"positive", "down"}});
    EXPECT_EQ(corner(), expected);
    EXPECT_EQ(corner(", scale = -1"), expected);
    write(2, {{"units", "cubits"}});
    EXPECT_TRUE(mentions(refusal([&] { corner(); }), {"cubits", "scale"}));
    EXPECT_EQ(corner(", scale = 0.5"), expected);
}

TEST_F(Grids, axes_in_kilometres_are_not_taken_for_degrees) {
    write_netcdf(folder / "a.nc", "NC", {Dimension{"y", lat.places, "km"}, Dimension{"x", lon.places, "km"}},
                 {{"z", stored(lat, lon)}});
    EXPECT_TRUE(mentions(refusal([&] { corner(); }), {"projected"}));
}

TEST_F(Grids, blanks_come_from_a_sidecar_or_a_mask) {
    const auto blanks = [&](const char* name) {
        return std::ranges::count_if(read_geographic({folder / name}).grid.values,
                                     [](float value) { return std::isnan(value); });
    };
    const std::string sidecar =
        R"(<PAMDataset><PAMRasterBand band="1"><NoDataValue>-9999</NoDataValue></PAMRasterBand></PAMDataset>)";
    write_tiff(folder / "a.tif", {-1, -9999, -9999, -4});
    EXPECT_EQ(blanks("a.tif"), 0);
    write_text(folder / "a.tif.aux.xml", sidecar);
    EXPECT_EQ(blanks("a.tif"), 2);
    EXPECT_EQ(read_text(folder / "a.tif.aux.xml"), sidecar);

    write_tiff(folder / "b.tif", {-1, -2, -3, -4}, {255, 0, 255, 255});
    EXPECT_EQ(blanks("b.tif"), 1);
    write_text(folder / "c.asc", "ncols 2\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 1\n-1 -9999\n-3 -4\n");
    write_text(folder / "c.asc.aux.xml", sidecar);
    EXPECT_EQ(blanks("c.asc"), 1);
}

TEST_F(Grids, geoclaw_topography_lies_where_its_header_says) {
    const std::vector<float> values = stored({"lat", {34, 33, 32}}, lon);
    const std::string rows =
        fmt::format("{}\n{}\n{}\n", fmt::join(std::span(values).first(4), " "),
                    fmt::join(std::span(values).subspan(4, 4), " "), fmt::join(std::span(values).last(4), " "));
    for (const auto& [name, text] : std::initializer_list<std::pair<const char*, std::string>>{
             {"a.asc", "ncols 4\nnrows 3\nxlower 10\nylower 32\ncellsize 1\nnodata_value -99999\n" + rows},
             {"mixed.asc", "NCOLS 4\nNROWS 3\nXLLCORNER 9.5\nYLLCENTER 32\nCELLSIZE 1\n" + rows},
             {"a.txt", "4 ncols\n3 nrows\n10.0 xlower\n32.0 ylower\n1.0 cellsize\n-99999 nodata_value\n" + rows},
             {"corner.tt3", "4 mx\n3 my\n9.5 xllcorner\n31.5 yllcorner\n1 1 cellsize\n-9999 nodataval\n" + rows},
             {"bare.tt2", fmt::format("4\n3\n10\n32\n1\n-9999\n{}\n", fmt::join(values, "\n"))}}) {
        SCOPED_TRACE(name);
        for (const std::string& spelling : spellings_of(text)) expect_the_floor(read(name, spelling));
    }
    EXPECT_TRUE(mentions(refusal([&] { read("a.asc", "ncols 4\nnrows 3\nx0 10\ny0 32\ncellsize 1\n" + rows); }),
                         {"a.asc:3", "x0"}));
    EXPECT_TRUE(
        mentions(refusal([&] { read("a.asc", "ncols 4\nnrows 3\ncellsize 1\n" + rows); }), {"llcenter in its header"}));
    EXPECT_TRUE(mentions(refusal([&] { read("a.asc", "ncols 3\nnrows 3\nxlower 0\nylower 0\ncellsize 1\n" + rows); }),
                         {"12 values for 9"}));
}

TEST_F(Grids, an_esri_grid_keeps_its_corner_and_its_blanks) {
    const std::string text =
        "ncols 3\r\nnrows 2\r\nxllcorner 350\r\nyllcorner -10\r\ncellsize 0.5\r\nNODATA_value -9999\r\n-1 -2 "
        "-9999\r\n-4 -5 -6.5\r\n";
    for (const std::string& bytes : {text, "\xEF\xBB\xBF" + text}) {
        const GeoGrid grid = read("mer é.asc", bytes);
        EXPECT_EQ((Point{grid.west, grid.north}), (Point{350.25, -9.25}));
        EXPECT_EQ(grid.at(2, 1), -6.5);
        EXPECT_TRUE(std::isnan(grid.at(2, 0)));
    }
    EXPECT_TRUE(mentions(refusal([&] { read("a.asc", text.substr(0, text.size() - 12)); }), {"cut short"}));
    EXPECT_TRUE(mentions(refusal([&] { read("a.asc", text.substr(0, text.size() - 6) + "x\n"); }),
                         {"a.asc:8:7", "not a number"}));
    EXPECT_TRUE(mentions(
        refusal([&] { read("a.asc", "ncols 900000\nnrows 900000\nxllcorner 0\nyllcorner 0\ncellsize 1e-5\n1 2\n"); }),
        {"a.asc"}));
    EXPECT_TRUE(mentions(refusal([&] {
                             elevations("a.asc",
                                        "ncols 2\nnrows 2\nxllcorner 5e5\nyllcorner 4e6\ncellsize 30\n1 2\n3 4\n");
                         }),
                         {"reproject"}));
}

TEST_F(Grids, a_download_that_was_cut_short_is_refused) {
    if (reference_data("bathymetry").empty()) GTEST_SKIP() << "no reference data";
    for (const std::string name :
         {"gebco_2014_atlantic.nc", "etopo5_chile.nc", "gebco_2014_hebrides.tif", "etopo60.cdf", "hebrides_xy.nc"}) {
        const std::string whole = read_text(reference_data("bathymetry/" + name));
        EXPECT_TRUE(mentions(refusal([&] { read(name, whole.substr(0, whole.size() * 9 / 10)); }), {"cut short"}))
            << name;
    }
}

}  // namespace
}  // namespace wt::test::grid_test
