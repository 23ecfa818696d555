// From the ocean to the coast: the record of a box, and the finer grid that it drives.
#include "engine/files/geographic.hpp"
#include "engine/files/npy.hpp"
#include "engine/files/npz.hpp"
#include "engine/files/ocean_record.hpp"
#include "engine/files/series.hpp"
#include "engine/model/library.hpp"
#include "engine/physics/coast/keys.hpp"
#include "engine/physics/tsunami/box_recorder.hpp"
#include "engine/studies/import/import.hpp"
#include "engine/studies/simulate.hpp"
#include "kernels/equations/coast.hpp"
#include "tests/support/sea.hpp"

namespace wt::test::nesting_test {
namespace {

namespace fs = std::filesystem;

// A ring of waves from the south-west crosses the box at about 35 degrees, far enough north for its cells to be narrow.
constexpr std::string_view ocean = R"(
    physics = "tsunami"
    duration = 3600
    grid = { region = [175, 185, 37, 44], spacing = 0.04 }
    medium.elevation = -4000
    source = { kind = "hump", at = [177.5, 39.4], radius = "50 km", amplitude = 1 }
    output.box = [179.4, -179, 40.4, 41.6]
)";
constexpr std::string_view gauges = R"(
    receiver = [{ name = "a", at = [179.6, 40.6] }, { name = "b", at = [180.2, 41] }, { name = "c", at = [180.8, 41.4] },
                { name = "d", at = [179.6, 41.4] }, { name = "e", at = [180.8, 40.6] }]
)";
constexpr std::string_view coast = R"(
    physics = "coast"
    grid = { region = [179.4, 181, 40.4, 41.6], spacing = 0.01 }
    medium = { elevation = -4000, manning = 0 }
    source = { kind = "ocean", file = "ocean.npz" }
)";

class Nesting : public testing::Test {
protected:
    // As `simulate` does. Returns its warnings.
    std::string record_ocean(const Settings& settings = {}) const {
        std::string warnings;
        run_into_folder(scene_of(fmt::format("{}{}", ocean, gauges), settings), Backend::cpu, folder.path(),
                        {.warning = [&](const std::string& text) { warnings += text; }});
        return warnings;
    }
    Scene coast_scene(const Settings& settings = {}) const {
        return scene_of(fmt::format("{}{}", coast, gauges), settings, folder.path());
    }
    std::string coast_warnings(const Settings& settings) const {
        return fmt::format("{}", fmt::join(Simulation(coast_scene(settings), Backend::cpu).warnings(), " "));
    }

    // The largest difference at any gauge and time, as a share of the highest wave at that gauge.
    double disagreement(const Settings& settings = {}) const {
        const Table traces = read_table(folder / "traces.csv");
        Simulation simulation(coast_scene(settings), Backend::cpu);
        const double delay = simulation.now().sources().front()[key::surge::delay];
        double worst = 0;
        for (const auto& [name, own] : record(simulation)) {
            const Trace theirs{traces.columns[0][0] + delay, traces.columns[0][1] - traces.columns[0][0], traces[name]};
            const Trace both = own.between(own.interval, simulation.now().duration() - theirs.interval);
            worst = std::max(worst, both.largest_difference(theirs) / theirs.largest());
        }
        return worst;
    }

    // Of a shelf that rises to a shore in the east.
    fs::path shelf(double west, double south, double spacing) const {
        GeoGrid grid{41, 41, west, south + 40 * spacing, spacing, spacing};
        for (int i = 0; i < 41 * 41; ++i) grid.values.push_back(static_cast<float>(2 * (i % 41) - 60));
        write_surfer(folder / "shelf.grd", grid, false);
        return folder / "shelf.grd";
    }

    TempFolder folder;
};

TEST_F(Nesting, in_deep_water_a_coast_agrees_with_the_ocean_that_drives_it) {
    EXPECT_EQ(record_ocean(), "");
    EXPECT_GT(read_ocean_record({folder / "ocean.npz"}).start, 60) << "the calm before the wave is left out";
    expect_below("difference from the ocean", disagreement(), 0.03);
    expect_below("started with the wave in the box", disagreement({"source.0.delay=-1300"}), 0.03);
}

TEST_F(Nesting, so_it_does_when_the_source_is_in_the_box) {
    record_ocean({"source.0.at=[180, 40.9]", "duration=1500"});
    expect_below("difference from the ocean", disagreement(), 0.03);
}

TEST_F(Nesting, a_box_may_lie_on_the_seam_of_the_world) {
    const auto recorded = [](std::string_view region) {
        const Scene world = scene_of(ocean, {with("grid.region", region), "grid.spacing=0.5", "source.0.radius=2e5"});
        BoxStudy study(world, Backend::cpu, world.table("output")[key::output::box]);
        study.finish([] {});
        return std::move(study.recorder()).finish();
    };
    const OceanRecord split = recorded("[180, 540, 30, 50]"), whole = recorded("[0, 360, 30, 50]");
    ASSERT_EQ(split.height.size(), whole.height.size());
    EXPECT_EQ(split.depth.west, whole.depth.west);
    EXPECT_LT(mismatch(split.height, whole.height), 1e-4);
    EXPECT_LT(mismatch(split.east, whole.east), 1e-4);
}

// The ocean has land all over the coast's grid, and a sea of another depth beside it.
TEST_F(Nesting, a_slow_rise_of_the_ocean_is_the_same_in_a_shallow_bay_that_it_lacks) {
    OceanRecord rise{{3, 2, 179, 42, 2, 2, {1000, 0, 0, 1000, 0, 0}}, 0, 100};
    for (int i = 0; i < 6 * 60; ++i)
        rise.height.push_back(static_cast<float>(0.5 - 0.5 * std::cos(pi * std::min(i / 6, 40) / 40)));
    rise.east = rise.north = std::vector<float>(rise.height.size());
    write_ocean_record(folder / "ocean.npz", rise);
    Simulation simulation(
        scene_of(coast, {"grid.region=[181, 181.02, 41, 41.02]", "grid.spacing=0.001", "medium.elevation=-30"},
                 folder.path()),
        Backend::cpu);
    record(simulation);
    expect_close("level of the bay", mean_of(values_of(simulation, {Observable::Kind::field, 0})), 1, 0.02);
}

// A shelf that is a quarter of a wave wide rings, and is then higher than the ocean by the ratio of their speeds.
TEST_F(Nesting, a_shelf_behind_a_step_rings_as_lambs_law_says) {
    const double width = 0.1 * metres_per_degree, period = 4 * width / long_wave_speed(30);
    OceanRecord swell{{2, 2, -1, 1, 2, 2, {270, 270, 270, 270}}, 0, period / 20};
    for (int i = 0; i < 4 * 200; ++i)
        swell.height.push_back(static_cast<float>(0.01 * std::sin(pi * (i - i % 4) / 40)));
    swell.east = swell.north = std::vector<float>(swell.height.size());
    write_ocean_record(folder / "ocean.npz", swell);
    Simulation simulation(
        scene_of(coast,
                 {"grid.region=[0.0005, 0.0995, 0, 0.003]", "grid.spacing=0.001", "medium.elevation=-30",
                  "edges.top=rigid", "edges.bottom=rigid", "edges.right=rigid"},
                 folder.path()),
        Backend::cpu);
    record(simulation);
    expect_close("gain at the shore", std::sqrt(simulation.solver().largest(highest_squared)) / 0.01, 3, 0.09);
}

TEST_F(Nesting, the_steps_may_be_grouped_in_any_way) {
    record_ocean({"duration=1500"});
    Simulation whole(coast_scene({"grid.spacing=0.04"}), Backend::cpu), parts(whole.start(), Backend::cpu);
    whole.advance(60);
    for (const int steps : {1, 22, 37}) parts.advance(steps);
    EXPECT_GT(whole.solver().largest(wavefield), 1e-3);
    EXPECT_EQ(whole.read(wavefield), parts.read(wavefield));
}

TEST_F(Nesting, a_record_that_does_not_suit_the_coast_is_told_of) {
    record_ocean({"duration=1500"});
    const auto refused = [&](const Settings& settings) { return refusal([&] { coast_scene(settings); }); };
    EXPECT_TRUE(mentions(refused({"grid.region=[179, 182, 40, 42]"}), {"ocean.npz", "covers only", "grid.region"}));
    EXPECT_TRUE(mentions(refused({"source.0.file=traces.csv"}), {"not a record of an ocean", "output.box"}));
    EXPECT_TRUE(mentions(refusal_of("physics = 'coast'\nsource = { kind = 'ocean', file = 'a.npz' }"), {"in degrees"}));
    EXPECT_EQ(coast_warnings({}), "");
    EXPECT_TRUE(mentions(coast_warnings({"duration=3000"}), {"too short"}));
    EXPECT_TRUE(mentions(coast_warnings({"source.0.delay=-9000", "duration=100"}), {"misses the run"}));
    EXPECT_TRUE(
        mentions(coast_warnings({"edges.top=rigid", "edges.bottom=rigid", "edges.left=rigid", "edges.right=rigid"}),
                 {"no open edge"}));
}

TEST_F(Nesting, so_is_a_box_that_cannot_be_recorded) {
    const auto refused = [&](const Settings& settings) { return refusal([&] { record_ocean(settings); }); };
    EXPECT_TRUE(mentions(refused({"output.box=[170, 180, 40, 41]"}), {"leaves the map"}));
    EXPECT_TRUE(mentions(refused({"output.box=[179, 180, 41, 40]"}), {"south below north"}));
    EXPECT_TRUE(mentions(refused({"output.box=[175, 185, 37, 44]", "duration=1e5"}), {"smaller box"}));
    EXPECT_TRUE(mentions(record_ocean({"duration=60"}), {"has not reached"}));
}

TEST_F(Nesting, a_record_from_another_model_may_run_north_and_have_no_values_on_land) {
    const std::vector<float> longitude{10, 11}, latitude{50, 51}, depth{5, NAN, 7, 8},
        moving{1, NAN, 3, 4, 5, NAN, 7, 8};
    const auto read = [&](const std::vector<float>& time, const std::string& shape) {
        write_npz(folder / "own.npz", {{"longitude", npy_header({2}), longitude},
                                       {"latitude", npy_header({2}), latitude},
                                       {"time", npy_header({static_cast<int>(time.size())}), time},
                                       {"depth", npy_header({2, 2}), depth},
                                       {"height", shape, moving},
                                       {"east", shape, moving},
                                       {"north", shape, moving}});
        return read_ocean_record({folder / "own.npz"});
    };
    const OceanRecord own = read({30, 90}, npy_header({2, 2, 2}));
    EXPECT_EQ(own.depth.north, 51);
    EXPECT_EQ(own.depth.values, (std::vector<float>{7, 8, 5, 0}));
    EXPECT_EQ(own.height, (std::vector<float>{3, 4, 1, 0, 7, 8, 5, 0}));
    EXPECT_EQ(own.end(), 90);
    EXPECT_TRUE(mentions(refusal([&] { read({0, 1, 5}, npy_header({2, 2, 2})); }), {"time", "even steps"}));
    EXPECT_TRUE(mentions(refusal([&] { read({0, 1}, npy_header({4, 2})); }), {"height", "(2, 2, 2)"}));
}

TEST_F(Nesting, a_fine_grid_opens_as_a_coast_and_a_coarse_one_as_an_ocean) {
    const auto opened = [&](double spacing, const Answers& answers) {
        const Proposal proposal = Import(shelf(10, 40, spacing)).propose(answers, nullptr);
        if (!proposal.scene) return proposal.problem;
        save_scene(*proposal.scene, folder / "saved.toml");
        Simulation simulation(open_scene(folder / "saved.toml"), Backend::cpu);
        simulation.advance(50);
        EXPECT_GT(simulation.solver().largest(simulation.physics().display(simulation.now().view()).observable), 0);
        return std::string(simulation.physics().traits().name);
    };
    EXPECT_EQ(opened(1e-4, {}), "coast");
    EXPECT_EQ(opened(1e-4, {{"physics", "tsunami"}}), "tsunami");
    EXPECT_EQ(opened(0.1, {}), "tsunami");
    EXPECT_EQ(opened(0.1, {{"physics", "coast"}}), "coast");
}

TEST_F(Nesting, a_grid_that_is_dropped_on_a_box_awaits_the_wave_over_what_they_share) {
    const Scene open = scene_of(ocean);
    const Import import(shelf(-179.2, 41, 0.01));
    const Proposal first = import.propose({}, &open);
    ASSERT_TRUE(first.awaited) << first.problem;
    EXPECT_EQ(*first.awaited, (Points{{-179.2, -179}, {41, 41.4}}));

    BoxStudy study(open, Backend::cpu, *first.awaited);
    study.finish([] {});
    write_ocean_record(folder / "ocean.npz", std::move(study.recorder()).finish());
    const Proposal second = import.propose({}, &open, folder / "ocean.npz");
    ASSERT_TRUE(second.scene) << second.problem;
    EXPECT_FALSE(second.awaited);
    EXPECT_EQ(second.scene->sources().front()[key::surge::kind], SurgeKind::ocean);
    EXPECT_TRUE(Simulation(*second.scene, Backend::cpu).warnings().empty());
    EXPECT_FALSE(import.propose({{"wave", "a swell"}}, &open).awaited);
    EXPECT_FALSE(Import(shelf(10, 40, 1e-4)).propose({}, &open).awaited) << "it is off the map";
}

TEST_F(Nesting, a_record_opens_by_itself_or_joins_the_coast_that_is_open) {
    record_ocean({"duration=1500"});
    const Import import(folder / "ocean.npz");
    const Proposal alone = import.propose({}, nullptr);
    ASSERT_TRUE(alone.scene) << alone.problem;
    EXPECT_TRUE(grid_of(*alone.scene).contains({180, 41}));
    const Scene open = coast_scene();
    EXPECT_EQ(import.propose({}, &open).edits.size(), 1);
}

// The sum of the squared errors over that of the squared model, for the two hours that SWALS is tested on.
double squared_misfit(const Trace& own, const fs::path& file, double delay, double datum) {
    double error = 0, signal = 0;
    for (const Sample& sample : read_series({file}, Unit::metre, true)) {
        const double time = sample.time + delay;
        if (time < 1736 || time > 9236) continue;
        error += std::pow(own(time) - (sample.value - datum), 2);
        signal += std::pow(own(time), 2);
    }
    return error / signal;
}

TEST(Hilo, the_example_follows_the_tide_gauge_of_2011) {
    const fs::path data = reference_data("hilo");
    if (data.empty()) GTEST_SKIP() << "no reference data";
    if (refusal([] { require_gdal({}); }) != "accepted") GTEST_SKIP() << "no GDAL to read it";
    Simulation simulation(
        scene_of(read_text(project_root() / "docs/examples/hilo.toml"), {"grid.detail=0.5", "duration=9300"}, data),
        Backend::cpu);
    EXPECT_EQ(simulation.warnings(), Texts{});
    const Recording heard = record(simulation);
    const std::vector<float> fastest = simulation.read({Observable::Kind::map, Coast::fastest});
    expect_below("current in the edge", std::ranges::max(std::span(fastest).first(simulation.grid().nx())), 4);
    expect_below("control point", squared_misfit(heard.at("control.height"), data / "hilo_incident.csv", -28464, -0.13),
                 0.07);
    expect_below("tide gauge", squared_misfit(heard.at("tide-gauge.height"), data / "hilo_tide_gauge.csv", -27000, 0),
                 0.5);
}

}  // namespace
}  // namespace wt::test::nesting_test
