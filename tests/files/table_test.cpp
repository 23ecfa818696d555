// Receivers from tables, as spreadsheets save them.
#include "engine/files/table.hpp"

#include "engine/files/places.hpp"
#include "tests/support/files.hpp"
#include "tests/support/lab.hpp"

namespace wt::test::table_test {
namespace {

class Tables : public testing::Test {
protected:
    std::vector<Channel> channels(std::string_view text, const std::string& more = "physics = 'acoustic'") const {
        write_text(folder / "récepteurs 1.csv", text);
        return channels_of(scene_of(more + "\n[[receiver]]\nname = 'r'\nfile = 'récepteurs 1.csv'", {}, folder.path()));
    }
    std::string fault_in(std::string_view text) const {
        return refusal([&] { channels(text); });
    }

    TempFolder folder;
};

TEST_F(Tables, read_alike_however_they_were_saved) {
    const std::vector<Channel> clean = channels("name,x,z\nnear,250.5,20\nfar,1250,35.25\n");
    ASSERT_EQ(clean.size(), 2);
    EXPECT_EQ(clean[1].name, "far.p");
    EXPECT_EQ(clean[1].at, (Point{1250, 35.25}));
    for (const std::string_view text :
         {"\xEF\xBB\xBFName,X,Z\r\nnear,250.5,20\r\nfar,1250,35.25\r\n",
          "sep=;\r\nNAME;X;Z\r\nnear;250,5;20\r\n;;\r\n\r\nfar;1250;35,25",
          "Survey of 2026, line 7;;\n\nStation;x (m);Depth [m];;\nnear;250,5;20;;\nfar;1250;35,25;;\n;;;;\n",
          ",,,\n,z,x_km,name,note\n,20,0.2505,near,\"two\nlines\"\n,35.25,1.25,far,\n",
          "name\tx\tz\n\tm\tm\nnear\t250.5\t20\nfar\t1.25E+03\t35.25\n",
          "\"name\",\"x\",\"z\"\r\"near\",\"250,5\",\"20\"\r\"far\",\"1250\",\"35,25\"\r",
          "# name x z\nnear  250.5 20\n# moved\nfar 1250 35.25\n", "near, 250.5, 20\nfar, 1250, 35.25\n",
          "name,x_kilometres,Depth in Meters\nnear,0.2505,20\nfar,1.25,35.25\n",
          "name,x/km,z_error,z\nnear,0.2505,1,20\nfar,1.25,1,35.25\n",
          "name,x (km),z\nnear,250.5 m,2000cm\nfar,1.25,35.25\n",
          "# name x z\n# - km m\nnear 0.2505 20\n#moved\nfar 1.25 35.25\n",
          "Line 7\n\nnear,250.5,20\n# lost,1,2\nfar,1250,35.25\n"})
        EXPECT_EQ(refusal([&] { EXPECT_EQ(channels(text), clean) << text; }), "accepted") << text;
}

TEST_F(Tables, what_could_be_read_two_ways_is_refused_with_the_cause) {
    EXPECT_TRUE(mentions(fault_in("x,z\n\"1,250\",20\n"), {".csv:2", "thousands"}));
    EXPECT_TRUE(mentions(fault_in("x;z\n1.250;20,5\n"), {".csv:2", "thousands"}));
    EXPECT_TRUE(mentions(fault_in("x,z\n250,5,20,5\n"), {".csv:2", "semicolons"}));
    EXPECT_TRUE(mentions(fault_in("1,250,20\n2,500,20\n"), {"3 columns", "no header"}));
    EXPECT_TRUE(mentions(fault_in("x,elevation\n250,20\n"), {".csv:1", "z or depth"}));
    EXPECT_TRUE(mentions(fault_in("x (yd),z\n250,20\n"), {"x (yd)", "not known"}));
    EXPECT_TRUE(mentions(fault_in("x_yards,z\n250,20\n"), {".csv:1", "x_yards", "not known"}));
    EXPECT_TRUE(mentions(fault_in("x (ms),z\n250,20\n"), {".csv:1", "x (ms)"}));
    EXPECT_TRUE(mentions(fault_in("x,z\nyd,yd\n250,20\n"), {".csv:2", "yd"}));
    EXPECT_TRUE(mentions(fault_in("x_km,z\nm,m\n250,20\n"), {".csv:2", "x_km"}));
    EXPECT_TRUE(mentions(fault_in("x,z\n250,20\n500,2 s\n"), {".csv:3", "does not fit"}));
    EXPECT_TRUE(mentions(fault_in("Name;X;Z\nA;1.200;140\nB;2.600;150\n"), {".csv:2", "1.200", "ambiguous"}));
    EXPECT_TRUE(mentions(fault_in("x,z,depth\n250,20,30\n"), {".csv:1", "both", "depth"}));
    EXPECT_TRUE(mentions(fault_in("x,water depth\n250,20\n"), {".csv:1", "z or depth"}));
    EXPECT_TRUE(mentions(fault_in("x z\n250 0.02 km\n"), {".csv:2", "more cells"}));
    EXPECT_TRUE(mentions(fault_in("gain x z\n1 250 20\n500 20\n"), {".csv:3", "fewer cells"}));
    EXPECT_TRUE(mentions(refusal([&] { channels("x,y,z_yards\n1,2,3\n", "physics = 'quake'"); }), {"z_yards"}));
}

TEST_F(Tables, no_row_is_dropped_unsaid) {
    EXPECT_EQ(channels("name,x,z,type\nA,120,140,geophone\n#2,260,150,geophone\n").at(1).name, "#2.p");
    EXPECT_EQ(channels("name,x,z\n#1,120,140\n#2,260,150\n").size(), 2);
    for (const std::string first : {"A,,", "S,,", "#1,,", "A,n/a,n/a", "A,120,"})
        EXPECT_TRUE(mentions(fault_in("name,x,z\n" + first + "\nB,260,150\n"), {".csv:2", "must be a number"}))
            << first;
    EXPECT_TRUE(mentions(fault_in("A,,\nB,260,150\n"), {".csv:1", "must be a number"}));
    EXPECT_TRUE(mentions(fault_in("name,x,z,note\nA,1,2,\"moved\nB,3,4,\n"), {".csv:2", "never closes"}));
    EXPECT_TRUE(mentions(fault_in("name,x,z\nA,10,20\nB,30,40\nTotal,40,60\n"), {".csv:4", "total"}));
}

TEST_F(Tables, a_slip_is_refused_with_its_line) {
    EXPECT_TRUE(mentions(fault_in("name,x,z\na,25O,20\nb,500,20\n"), {".csv:2", "25O"}));
    EXPECT_TRUE(mentions(fault_in("name,z\na,20\n"), {".csv:1", "no column is headed x"}));
    EXPECT_TRUE(mentions(fault_in("x,z\n,20\n500,20\n"), {".csv:2", "must be a number"}));
    EXPECT_TRUE(mentions(fault_in("name,x,z\na,250,20\nb,500,\n"), {".csv:3", "the z must be"}));
    EXPECT_TRUE(mentions(fault_in("name,x,z\na,250,20\na,500,20\n"), {".csv:3", "another row"}));
    EXPECT_TRUE(mentions(fault_in("name,x,z\na,250,20\n\nb,500,-20\n"), {".csv:4", "off the grid"}));
    EXPECT_TRUE(mentions(fault_in("name,x,z\nG\xE9o,250,20\n"), {".csv:2", "UTF-8"}));
    EXPECT_TRUE(mentions(fault_in(std::string("\xFF\xFEx\0,\0z\0", 8)), {"UTF-16"}));
}

TEST_F(Tables, each_physics_takes_its_own_coordinates) {
    EXPECT_EQ(channels("station,north_km,east_km\nA,2,3\n", "physics = 'quake'").at(0).at, Point::xyz(3000, 2000, 0));
    const std::string sea = "physics = 'tsunami'\ngrid.region = [0, 8, 0, 4]\nmedium.elevation = -100";
    EXPECT_EQ(channels("Name;Latitude;Longitude\nPort Blair;1,5;6\n", sea).at(0),
              (Channel{"Port Blair.height", "r", false, {6, 1.5}}));
}

TEST_F(Tables, an_even_row_of_receivers_is_a_line_and_can_be_towed) {
    std::string text;
    for (int i = 0; i < 10; ++i) text += fmt::format("{},20\n", 100 * i);
    EXPECT_TRUE(channels(text).at(9).in_line);
    EXPECT_FALSE(channels(text + "3000,20\n").at(9).in_line);
    channels(text);
    const Scene scene = scene_of(
        "physics = 'acoustic'\nsurvey = { shots = 2, step = [50, 0], tow = true }\nreceiver.file = 'récepteurs 1.csv'",
        {}, folder.path());
    EXPECT_EQ(channels_of(placed_for_shot(scene, 1)).at(9),
              (Channel{"r1_10.p", "r1", true, {950, 20}, channels_of(scene)[0].field}));
}

TEST_F(Tables, too_many_rows_are_refused) {
    std::string text;
    for (std::size_t i = 0; i <= most_places; ++i) text += "1,1\n";
    EXPECT_TRUE(mentions(fault_in(text), {"limit is 100000"}));
    EXPECT_TRUE(mentions(fault_in("x,z\n1,1\n" + std::string(200'000, ',')), {".csv:3", "100000 cells"}));
}

}  // namespace
}  // namespace wt::test::table_test
