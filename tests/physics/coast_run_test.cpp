// What holds of any flood, whatever is built in it; what is refused; and what is written.
#include <numeric>

#include "engine/scene/toml.hpp"
#include "engine/studies/simulate.hpp"
#include "kernels/processors.hpp"
#include "tests/support/random.hpp"
#include "tests/support/shore.hpp"

namespace wt::test::coast_run_test {
namespace {

WT_SUITE_ON_EACH_BACKEND(CoastRun);

// With a cliff, a pond of one cell, a pit of one cell, houses, and a wall that just breaks the surface.
const std::string rough_shore = in_coast(R"(
    grid = { size = [160, 100], spacing = 2 }
    medium = { elevation = -4, slope = 0.05, shore = 100, bumps = 0.6 }
    shape = [{ at = [100, 15], size = [60, 30], elevation = 2 }, { at = [111, 11], size = [2, 2], elevation = -1 },
             { at = [41, 61], size = [2, 2], elevation = -15 }, { at = [130, 70], size = [30, 40], height = 3, houses = 8 },
             { name = "wall", kind = "stroke", points = [[60, 50], [80, 90]], width = 1, elevation = 0.01 }]
)");

double largest_of(const Simulation& simulation, Observable observable) {
    return simulation.solver().largest(observable);
}

TEST_P(CoastRun, still_sea_stays_still_to_the_bit_whatever_is_built_in_it) {
    for (const double tide : {0.0, 0.37}) {
        Simulation simulation = start(rough_shore, {with("medium.tide", tide)});
        const std::vector<float> before = simulation.read(water_surface);
        simulation.advance(300);
        EXPECT_EQ(simulation.read(water_surface), before);
        simulation.edit({adding(simulation.now(), "shape", "at = [30, 50], size = [3, 100], elevation = 5"),
                         adding(simulation.now(), "shape", "at = [10, 50], size = [8, 30], elevation = -5")});
        simulation.advance(300);
        EXPECT_EQ(largest_of(simulation, {Observable::Kind::map, Coast::fastest}), 0);
        EXPECT_EQ(inundation_of(simulation).area, 0);
    }
}

TEST_P(CoastRun, violent_flood_keeps_its_volume_and_no_depth_is_negative) {
    Simulation simulation =
        start(rough_shore + "source = { kind = 'dam', level = 6, from = [30, 0], to = [30, 100], direction = [1, 0] }",
              {in_a_tank});
    const double volume = mean_of(depths_of(simulation));
    for (int look = 0; look < 40; ++look) {
        simulation.advance(50);
        ASSERT_GE(std::ranges::min(depths_of(simulation)), 0);
    }
    expect_below("change of volume", std::abs(mean_of(depths_of(simulation)) / volume - 1), 1e-5);
    // Nothing runs faster than the tip of a flood from the top of the reservoir.
    expect_below("speed", largest_of(simulation, {Observable::Kind::map, Coast::fastest}), 2 * std::sqrt(9.81 * 10.6));
    EXPECT_GT(inundation_of(simulation).area, 4000);
}

TEST_P(CoastRun, volume_is_kept_on_the_sphere_too) {
    Simulation simulation = start(in_coast(R"(
        grid = { region = [0, 20, 50, 70], spacing = 0.25 }
        medium.elevation = -50
        shape = { kind = "ellipse", at = [12, 62], size = [6, 4], feather = 5, elevation = 5 }
        source = { at = [6, 64], amplitude = 30, radius = "150 km" })"),
                                  {in_a_tank});
    const std::vector<float> areas = sampled(simulation.grid(), [](Point p) { return std::cos(radians(p.z)); });
    const auto volume = [&] {
        return std::inner_product(areas.begin(), areas.end(), depths_of(simulation).begin(), 0.0);
    };
    const double before = volume();
    simulation.advance(1500);
    expect_below("change of volume", std::abs(volume() / before - 1), 1e-5);
}

TEST_P(CoastRun, step_follows_a_flow_that_is_far_faster_than_the_still_sea) {
    const std::string hump = in_coast(R"(
        duration = 3
        output.interval = 0.2
        grid = { size = [200, 200], spacing = 1 }
        medium.elevation = -0.5
        source = { amplitude = 20, radius = 15 })");
    Simulation usual = start(hump), careful = start(hump, {with("time_step", 0.025)});
    ASSERT_GE(usual.time_step(), 0.2);
    record(usual);
    record(careful);
    const std::vector<double> depths = depths_of(usual);
    std::vector<double> errors = depths_of(careful);
    std::ranges::transform(errors, depths, errors.begin(), [](double a, double b) { return std::abs(a - b); });
    expect_below("difference from short steps", mean_of(errors) / mean_of(depths), 0.01);
}

TEST_P(CoastRun, thin_wall_at_any_angle_holds_until_it_is_overtopped) {
    for (const double top : {2.5, 0.3}) {
        Simulation simulation = start(in_coast(R"(
            duration = 40
            grid = { size = [200, 100], spacing = 2 }
            medium.elevation = -3
            shape = { kind = "stroke", points = [[110, -5], [173, 105]], width = 0.2, elevation = 1 }
            source = { kind = "solitary", at = [50, 50], amplitude = 0.5 }
            receiver = { name = "behind", at = [170, 40] })"),
                                      {with("shape.0.elevation", top)});
        const double behind = record(simulation).at("behind.height").largest();
        top > 1 ? expect_close("behind a high wall", behind, 0, 1e-6)
                : expect_close("behind a low one", behind, 0.08, 0.06);
    }
}

TEST_P(CoastRun, tide_moves_the_sea_at_once_and_a_channel_fills_from_it) {
    Simulation simulation = start(in_coast(R"(
        grid = { size = [200, 40], spacing = 2 }
        medium = { elevation = -3, slope = 0.05, shore = 100 }
        receiver = [{ name = "sea", at = [20, 20] }, { name = "land", at = [161, 21], flow = true }])"));
    Recording traces;
    record(simulation, 5, traces);
    simulation.edit({setting(simulation, "medium.tide", 0.5),
                     adding(simulation.now(), "shape", "at = [130, 20], size = [80, 8], elevation = -1")});
    record(simulation, 600, traces);
    EXPECT_EQ(traces.at("sea.height")(6), 0.5);
    EXPECT_EQ(traces.at("land.depth")(6), 0);
    EXPECT_NEAR(traces.at("land.height")(4), 3.05, 1e-4);
    // It still sloshes.
    EXPECT_NEAR(mean_of(traces.at("land.depth").between(300, 600).values), 1.5, 0.02);
}

TEST_P(CoastRun, sea_settles_at_the_tide_after_an_edit_that_reaches_an_open_edge) {
    for (const std::string_view edit : {"remove = ['shape.dike']", "set.medium.tide = 2",
                                        "add.shape = { at = [300, 50], size = [240, 20], elevation = -3 }"}) {
        Simulation simulation = start(in_coast(fmt::format(R"(
            duration = 1500
            grid = {{ size = [400, 100], spacing = 4 }}
            medium.profile = [[0, -5], [200, 0.5], [400, 0.5]]
            shape = {{ name = "dike", at = [0, 90], size = [20, 40], elevation = 3 }}
            receiver = {{ name = "r", at = [100, 70], flow = true }}
            event = {{ time = 5, {} }})",
                                                           edit)));
        const Recording traces = record(simulation);
        expect_close(fmt::format("level after {}", edit), traces.at("r.height")(1499),
                     number_at(simulation.now(), "medium.tide"), 0.005);
        expect_below("current", traces.at("r.speed")(1499), 0.1);
    }
}

TEST_P(CoastRun, taking_a_breakwater_out_of_the_sea_makes_no_wave) {
    Simulation simulation = start(rough_shore);
    simulation.advance(10);
    simulation.edit({removal(simulation, "shape.wall")});
    simulation.advance(100);
    EXPECT_EQ(largest_of(simulation, water_speed), 0);
}

TEST_P(CoastRun, low_wave_gets_neither_onto_a_plateau_nor_up_a_steep_slope_at_an_edge) {
    for (const std::string_view top : {"[302, 1], [400, 1]", "[312, 11]"}) {
        Simulation simulation = start(in_coast(R"(
            duration = 200
            grid.spacing = 4
            edges.right = "rigid"
            source = { kind = "swell", amplitude = 0.2, period = 30 })"),
                                      {fmt::format("medium.profile=[[0, -11], [290, -11], {}]", top),
                                       with("grid.size", Point{top.size() > 10 ? 400.0 : 304.0, 12})});
        record(simulation);
        EXPECT_EQ(inundation_of(simulation).area, 0) << top;
    }
}

TEST_P(CoastRun, floats_drift_with_the_water_and_a_bore_leaves_foam) {
    Simulation simulation = start(in_coast(R"(
        grid = { size = [40, 2], spacing = 0.1 }
        medium = { elevation = -0.1, manning = 0 }
        source = { kind = "dam", level = 0.9, from = [15, 0], to = [15, 2] })"));
    const auto floats = [&] {
        std::vector<float> places(Coast::float_count);
        simulation.solver().read({Observable::Kind::derived, Coast::float_x}, {{0, 0, Coast::float_count, 1}}, places);
        return places;
    };
    const std::vector<float> before = floats();
    simulation.advance(std::lround(3 / simulation.time_step()));
    const auto first = std::ranges::min_element(before, {}, [](float x) { return std::abs(x - 170); }) - before.begin();
    const double afloat = simulation.time() - (before[first] / 10 - 15) / 3.1051;
    expect_close("drift", (floats()[first] - before[first]) / 10, 2.3214 * afloat, 0.1);
    const std::vector<float> foam = simulation.read({Observable::Kind::field, Coast::foam});
    EXPECT_GT(foam[238], 0.7);
    EXPECT_EQ(std::ranges::max(std::span(foam).first(140)), 0);
    EXPECT_EQ(foam[260], 0);
}

TEST_P(CoastRun, random_edits_blow_nothing_up_and_the_sea_calms_after_them) {
    for_all(25, [&] {
        Simulation simulation =
            start(rough_shore + "source = { kind = 'solitary', at = [30, 50], amplitude = 1 }",
                  {with("edges.top", pick(2) == 0 ? "open" : "rigid"), with("medium.manning", 0.03 * pick(2))});
        const Scales scales(simulation.model());
        for (int turn = 0; turn < 25; ++turn) {
            refusal([&] { simulation.edit({random_edit(simulation.now(), scales)}); });
            simulation.advance(pick(60));
        }
        while (!simulation.now().sources().empty()) simulation.edit({removal(simulation, "source.0")});
        simulation.advance(1500);
        const double fastest = largest_of(simulation, {Observable::Kind::map, Coast::fastest}),
                     now = largest_of(simulation, water_speed);
        require(fastest < 40 && now < 15 && std::ranges::min(depths_of(simulation)) >= 0 && !simulation.runaway(),
                fmt::format("speeds of {} and {} in\n{}", fastest, now, scene_to_toml(simulation.start())));
    });
}

TEST(CoastBackends, both_back_ends_give_one_flood) {
    if (!cuda_info().usable()) GTEST_SKIP() << cuda_info().problem;
    const Scene scene =
        scene_of(rough_shore + "source = { kind = 'swell', amplitude = 0.5 }", {with("grid.detail", 4)});
    Simulation cpu(scene, Backend::cpu), cuda(scene, Backend::cuda);
    cpu.advance(700);
    cuda.advance(700);
    std::vector<double> errors = depths_of(cpu);
    std::ranges::transform(errors, depths_of(cuda), errors.begin(), [](double a, double b) { return std::abs(a - b); });
    expect_below("mean difference in metres", mean_of(errors), 1e-4);
}

std::string start_refused(std::string_view text, const Settings& settings = {}) {
    return refusal([&] { const Simulation simulation(scene_of(in_coast(text), settings), Backend::cpu); });
}

std::string warnings_of(std::string_view text, const Settings& settings = {}) {
    return fmt::format("{}", fmt::join(Simulation(scene_of(in_coast(text), settings), Backend::cpu).warnings(), "\n"));
}

TEST(CoastScene, says_why_it_cannot_run) {
    EXPECT_TRUE(mentions(start_refused("medium.elevation = 4"), {"test.toml:2", "no water", "4 m", "negative"}));
    EXPECT_TRUE(mentions(start_refused("grid.region = [10, 11, 48, 49]"), {"no water"}));
    EXPECT_TRUE(mentions(start_refused("source.kind = 'swell'\nedges.left = 'rigid'"), {"rigid", "edges.left"}));
    EXPECT_TRUE(mentions(start_refused("source.kind = 'incident'"), {"needs \"file\""}));
    EXPECT_TRUE(mentions(start_refused("source = { kind = 'dam', from = [1, 1], to = [9, 9] }"), {"needs \"level\""}));
    EXPECT_TRUE(mentions(start_refused("source = { kind = 'solitary', direction = [0, 0] }"), {"direction"}));
    EXPECT_TRUE(mentions(start_refused("medium.profile = [[9, -1], [0, 1]]"), {"from left to right"}));
    EXPECT_TRUE(mentions(start_refused("shape = { size = [900, 500], height = 1, houses = 0.1 }"), {"too many"}));
    EXPECT_TRUE(mentions(warnings_of("medium.slope = 0.02\nsource.at = [900, 300]"), {"on land"}));
    EXPECT_TRUE(
        mentions(warnings_of("medium.slope = 0.02\nsource = { kind = 'swell', edge = 'right' }"), {"all land"}));
}

TEST(CoastScene, says_what_is_wrong_with_a_record) {
    const TempFolder folder;
    const auto with_rows = [&](std::string_view rows) {
        write_text(folder / "wave.csv", fmt::format("time,height\n{}", rows));
        return Settings{with("source.0.file", (folder / "wave.csv").string())};
    };
    constexpr std::string_view scene = "duration = 100\nsource.kind = 'incident'";
    EXPECT_TRUE(mentions(start_refused(scene, with_rows("0,1\n")), {"wave.csv", "fewer than two rows"}));
    EXPECT_TRUE(mentions(start_refused(scene, with_rows("0,0\n5,9999\n")), {"no value"}));
    EXPECT_TRUE(mentions(warnings_of(scene, with_rows("0,0\n10,1\n20,0\n")), {"too short", "20 s of 100 s"}));
    EXPECT_TRUE(mentions(warnings_of(scene, with_rows("3600,0\n3700,1\n")), {"delay = -3600"}));
    EXPECT_TRUE(mentions(warnings_of(scene, with_rows("0,0\n100,150\n")), {"not in metres"}));
    EXPECT_TRUE(mentions(warnings_of(scene, with_rows("0,2\n100,3\n")), {"datum = 2"}));
    EXPECT_EQ(warnings_of(scene, with_rows("0,0\n50,1\n100,0\n")), "");
}

TEST(CoastScene, is_in_degrees_if_its_ground_is_and_opens_again_as_it_was_saved) {
    const TempFolder folder;
    for (const bool is_map : {true, false}) {
        write_text(folder / "ground.grd",
                   fmt::format("DSAA\n4 3\n{}\n-9 2\n-9 -5 -1 2\n-8 -5 -1 2\n-7 -5 -1 2\n",
                               is_map ? "10 10.003\n54 54.002" : "500000 500030\n6000000 6000020"));
        const Scene scene = scene_of(in_coast("medium.elevation.file = 'ground.grd'"), {}, folder.path());
        const Simulation simulation(scene, Backend::cpu);
        EXPECT_EQ(simulation.grid().is_geographic(), is_map);
        EXPECT_NEAR(simulation.grid().spacing, is_map ? 0.001 : 10, 1e-9);
        EXPECT_EQ(simulation.read(ground_level), (std::vector<float>{-7, -5, -1, 2, -8, -5, -1, 2, -9, -5, -1, 2}));
        EXPECT_EQ(&scene_of(scene_to_toml(scene), {}, folder.path()).schema(), &scene.schema());
    }
}

TEST(CoastScene, asks_whether_a_tank_is_in_metres_and_keeps_a_lake_out_of_the_blanks_of_its_file) {
    const TempFolder folder;
    const auto open = [&](std::string_view limits, const Settings& settings) {
        write_text(folder / "ground.grd",
                   fmt::format("DSAA\n3 3\n{}\n290 291\n290 290 291\n290 290 1.70141e38\n290 290 291\n", limits));
        return Simulation(
            scene_of(in_coast("medium = { tide = 300, elevation.file = 'ground.grd' }\nsource.kind = 'solitary'"),
                     settings, folder.path()),
            Backend::cpu);
    };
    EXPECT_TRUE(mentions(refusal([&] { open("0 20\n0 20", {}); }), {"too flat", "grid.size = [30, 30]"}));
    const Simulation lake = open("10 10.002\n54 54.002", {});
    EXPECT_EQ(lake.read(water_depth)[5], 0);
    EXPECT_EQ(number_at(lake.now(), "source.0.amplitude"), 1);
}

TEST(CoastScene, simulate_writes_what_each_place_has_seen_with_gaps_where_it_stayed_dry) {
    const TempFolder folder;
    run_into_folder(scene_of(in_coast(R"(
        duration = 80
        grid = { size = [400, 10], spacing = 1 }
        medium = { elevation = -4, slope = 0.05, shore = 340 }
        source = { kind = "solitary", at = [100, 5], amplitude = 0.2 }
        receiver = { name = "r", at = [180.5, 4.5], flow = true })")),
                    Backend::cpu, folder.path());
    const Table traces = read_table(folder / "traces.csv"), flood = read_table(folder / "flood.csv");
    const auto row = [&](const std::string& stem) { return read_npy(folder / (stem + ".npy")).values; };
    EXPECT_NEAR(row("highest")[180], std::ranges::max(traces["r.height"]), 1e-5);
    EXPECT_NEAR(row("deepest")[180], std::ranges::max(traces["r.depth"]), 1e-5);
    EXPECT_NEAR(row("fastest")[180], std::ranges::max(traces["r.speed"]), 1e-4);
    const auto risen = std::ranges::find_if(traces["r.height"], [](double height) { return height > 0.002; });
    EXPECT_NEAR(row("arrival")[180], traces["time"][risen - traces["r.height"].begin()], 0.11);

    const auto limit = static_cast<std::size_t>(flood["x"][0]);
    EXPECT_NEAR(flood["run_up"][0], row("highest")[limit], 1e-5);
    EXPECT_EQ(flood["flooded_area"][0], 10.0 * static_cast<double>(limit - 339));
    for (const char* stem : {"highest", "deepest", "fastest", "arrival"})
        EXPECT_TRUE(std::isnan(row(stem)[limit + 1]) && row(stem)[limit] > 0) << stem;
}

}  // namespace
}  // namespace wt::test::coast_run_test
