// Gauges, and lists of them.
#include "engine/studies/simulate.hpp"
#include "tests/support/sea.hpp"

namespace wt::test::gauge_test {
namespace {

// Land lies east of 3.05°.
const std::string shore = in_tsunami(R"(
    duration = 2000
    grid = { region = [0, 8, 0, 4], spacing = 0.1 }
    medium.elevation = -4096
    shape = { at = [8.05, 2], size = [10, 10], elevation = 10 }
    source = { kind = "hump", at = [1, 2] }
)");

class Gauges : public testing::Test {
protected:
    Scene listing(std::string_view text) const {
        write_text(folder / "a.poi", text);
        return scene_of(shore + "receiver = { file = 'a.poi', green = true }", {}, folder.path());
    }

    TempFolder folder;
};

TEST_F(Gauges, sample_lists_are_read) {
    const auto samples = reference_data("samples");
    if (samples.empty()) GTEST_SKIP() << "no reference data";
    const auto read = [&](const char* name) {
        return channels_of(
            scene_of(in_tsunami(fmt::format("grid.spacing = 2\nreceiver.file = '{}'", name)), {}, samples));
    };
    EXPECT_EQ(read("Sumatra2004.poi").size(), 35);
    EXPECT_EQ(read("Sumatra2004.poi").at(1).at, (Point{79.83, 6.93}));
    EXPECT_EQ(read("Pisagua2014.poi").size(), 24);
    EXPECT_EQ(read("Pisagua2014.poi").at(0).name, "Arica.height");
}

TEST_F(Gauges, list_reads_alike_however_it_was_saved) {
    const std::string text = "; name lon lat\na 01.5 02\n\nb 2 3 0\n";
    const std::vector<Channel> channels = channels_of(listing(text));
    ASSERT_EQ(channels.size(), 3);
    EXPECT_EQ(channels[0].at, (Point{1.5, 2}));
    for (const std::string& spelling : spellings_of(text)) EXPECT_EQ(channels_of(listing(spelling)), channels);
}

TEST_F(Gauges, words_after_a_place_are_a_remark_as_in_easywave) {
    EXPECT_EQ(channels_of(listing("a 1.5 2 1 West Sumatra\nb 2 3 0 ; offshore\nc 2 1 harbour\n")),
              channels_of(listing("a 1.5 2\nb 2 3 0\nc 2 1\n")));
    EXPECT_TRUE(mentions(refusal([&] { listing("DART 21 2.5 1.5"); }), {"a.poi:1", "no space in the name"}));
}

TEST_F(Gauges, index_counts_up_each_column_from_the_south_west) {
    const Point place = channels_of(listing(fmt::format("a {}", 12 * 41 + 7))).at(0).at;
    EXPECT_NEAR(place.x, 1.2, 1e-9);
    EXPECT_NEAR(place.z, 0.7, 1e-9);
}

TEST_F(Gauges, mistake_in_a_list_is_refused_with_its_line) {
    EXPECT_TRUE(mentions(refusal([&] { listing("a 1 2\nPort Blair 1 2"); }), {"a.poi:2", "Blair"}));
    EXPECT_TRUE(mentions(refusal([&] { listing("a 2 100"); }), {"a.poi:1", "longitude comes first"}));
    EXPECT_TRUE(mentions(refusal([&] { listing("a 50 50"); }), {"off the grid"}));
}

TEST_F(Gauges, line_across_the_date_line_stays_in_its_region) {
    const auto middle_of = [](const char* region, const char* end) {
        const std::vector<Channel> channels = channels_of(scene_of(in_tsunami(R"(
            grid.spacing = 1
            receiver = { from = [170, 0], to = [0, 0], count = 3 })"),
                                                                   {region, end}));
        EXPECT_EQ(channels.size(), 3);
        return channels.at(1).at.x;
    };
    EXPECT_EQ(middle_of("grid.region=[160, -150, -10, 10]", "receiver.0.to=[-160, 0]"), 185);
    EXPECT_EQ(middle_of("grid.region=[160, -150, -10, 10]", "receiver.0.to=[200, 0]"), 185);
    EXPECT_EQ(middle_of("grid.region=[-180, 180, -10, 10]", "receiver.0.to=[200, 0]"), 185);
    EXPECT_EQ(middle_of("grid.region=[-180, 180, -10, 10]", "receiver.0.to=[-160, 0]"), 5);
}

TEST_F(Gauges, greens_law_adds_a_column_and_keeps_the_raw_one) {
    run_into_folder(listing("a 2 2\nraw 2 2 0\nbeach 3.2 2\ninland 6 2\n"), Backend::cpu, folder.path());
    const Table traces = read_table(folder / "traces.csv");
    EXPECT_EQ(traces["a.height"], traces["raw.height"]);
    EXPECT_EQ(std::ranges::count(traces.names, "raw.coast"), 0);
    for (std::size_t i = 0; i < traces.rows(); ++i) EXPECT_NEAR(traces["a.coast"][i], 8 * traces["a.height"][i], 1e-6);
    const std::vector<Row> rows = read_rows(folder / "gauges.csv");
    ASSERT_EQ(rows.size(), 4);
    EXPECT_NEAR(rows[0]["peak"], std::ranges::max(traces["a.height"]), 1e-5);
    EXPECT_NEAR(rows[0]["peak_by_greens_law"], 8 * rows[0]["peak"], 1e-4);
    EXPECT_EQ(rows[1].fields.at("peak_by_greens_law"), "");
    EXPECT_NEAR(rows[2]["node_longitude"], 3, 1e-6);
    EXPECT_NEAR(rows[2]["moved"], 0.2 * metres_per_degree * std::cos(pi / 90), 1);
    EXPECT_EQ(rows[3].fields.at("peak"), "");
}

TEST_F(Gauges, trace_starts_from_the_lifted_sea) {
    run_into_folder(listing("a 1 2"), Backend::cpu, folder.path());
    const Table traces = read_table(folder / "traces.csv");
    EXPECT_NEAR(traces["a.height"].front(), 1, 1e-6);
    EXPECT_NEAR(traces["a.coast"].front(), 8, 1e-5);
}

TEST_F(Gauges, far_inland_is_refused_with_a_place_that_works) {
    const std::string chile =
        in_tsunami("grid.region = [-80, -60, -40, -30]\nreceiver = { name = 'g', at = [-68, -33] }");
    const std::string message = refusal_of(chile);
    ASSERT_TRUE(mentions(message, {"test.toml:3", "on land", "km from water", "move it to (", "reach"}));
    const double west = std::stod(message.substr(message.rfind('(') + 1)),
                 south = std::stod(message.substr(message.rfind("W, ") + 3));
    EXPECT_EQ(refusal_of(chile, {with("receiver.g.at", Point{-west, -south})}), "accepted");
    EXPECT_EQ(refusal_of(chile, {"receiver.g.reach=500 km"}), "accepted");
}

}  // namespace
}  // namespace wt::test::gauge_test
