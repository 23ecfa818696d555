// Floods against closed forms, laboratory tanks, and the linear long waves of the open ocean.
#include "tests/support/shore.hpp"

namespace wt::test::coast_wave_test {
namespace {

WT_SUITE_ON_EACH_BACKEND(CoastWave);

constexpr double g = 9.81;

// A scene whose ground is `elevation(place)`, from a file of so many cells.
std::string over_ground(const TempFolder& folder, int cells, double spacing,
                        const std::function<double(Point)>& elevation) {
    std::vector<float> values;
    for (int z = 0; z < cells; ++z) {
        for (int x = 0; x < cells; ++x)
            values.push_back(static_cast<float>(elevation(Point{x + 0.5, z + 0.5} * spacing)));
    }
    write_floats(folder / "ground.bin", values);
    return in_coast(
        fmt::format("medium.manning = 0\nmedium.elevation = {{ file = '{}', shape = [{}, {}], spacing = {} }}\n",
                    (folder / "ground.bin").string(), cells, cells, spacing));
}

double l1_error(const std::vector<double>& actual, const std::vector<float>& expected) {
    double error = 0, total = 0;
    for (std::size_t i = 0; i < actual.size(); ++i) error += std::abs(actual[i] - expected[i]), total += expected[i];
    return error / total;
}

TEST_P(CoastWave, water_circles_in_thackers_bowl) {
    constexpr double deepest = 0.1, shift = 0.5;
    const double omega = std::sqrt(2 * g * deepest), period = 2 * pi / omega;
    const auto bowl = [](Point p) { return deepest * (std::pow((p - Point{2, 2}).length(), 2) - 1); };
    const auto surface = [&](Point p, double time) {
        return shift * deepest * (2 * (p - Point{2, 2}).dot(Point{1, 0}.turned(omega * time)) - shift);
    };
    const TempFolder folder;
    Simulation simulation =
        start(over_ground(folder, 200, 0.02, bowl), {in_a_tank, with("output.interval", period / 4)});
    const Grid& grid = simulation.grid();
    simulation.solver().write(Coast::surface, sampled(grid, [&](Point p) { return surface(p, 0); }));
    simulation.solver().write(Coast::velocity_z,
                              sampled(grid, [&](Point p) { return surface(p, 0) > bowl(p) ? shift * omega : 0; }));
    for (int quarter = 1; quarter <= 4; ++quarter) {
        simulation.advance(std::lround(period / 4 / simulation.time_step()));
        const auto depth = [&](Point p) { return std::max(surface(p, simulation.time()) - bowl(p), 0.0); };
        expect_below(fmt::format("error in depth after {} quarters", quarter),
                     l1_error(depths_of(simulation), sampled(grid, depth)), 0.02);
    }
}

TEST_P(CoastWave, stokers_bore_has_its_depth_and_speed_along_the_grid_and_across_it) {
    for (const double angle : {0.0, 30.0, 45.0}) {
        const Point way = Point{1, 0}.turned(radians(angle)), middle{8, 8}, along = Point{-way.z, way.x} * 7.9;
        Simulation simulation =
            start(in_coast(R"(
            duration = 1.9
            grid = { size = [16, 16], spacing = 0.04 }
            medium = { elevation = -0.1, manning = 0 }
            source = { kind = "dam", level = 0.9, from = [1, 1], to = [2, 2], direction = [1, 0] }
            receiver = [{ name = "near", flow = true }, { name = "far" }])"),
                  {with("source.0.from", middle - along), with("source.0.to", middle + along),
                   with("receiver.near.at", middle + way * 1.5), with("receiver.far.at", middle + way * 5)});
        const Recording traces = record(simulation);
        const auto passing = [&](const Trace& trace) {
            const auto i =
                std::ranges::find_if(trace.values, [](double height) { return height > 0.148; }) - trace.values.begin();
            return trace.time(i) - trace.interval * (trace.values[i] - 0.148) / (trace.values[i] - trace.values[i - 1]);
        };
        const std::string at = fmt::format(" at {}°", angle);
        expect_close("depth" + at, traces.at("near.depth")(1.1), 0.39617, 0.0040);
        expect_close("current" + at, traces.at("near.speed")(1.1), 2.3214, 0.023);
        expect_close("speed of the bore" + at,
                     3.5 / (passing(traces.at("far.height")) - passing(traces.at("near.height"))), 3.1051, 0.031);
        expect_close("highest" + at, traces.at("far.height").largest() + 0.1, 0.39617, 0.0080);
    }
}

TEST_P(CoastWave, reservoir_empties_onto_a_dry_plain_as_ritter_says_and_through_open_edges) {
    Simulation simulation = start(in_coast(R"(
        grid = { size = [20, 0.5], spacing = 0.05 }
        medium = { elevation = 0.5, manning = 0 }
        source = { kind = "dam", level = 1.5, from = [8, 0], to = [8, 0.5] })"));
    for (const double time : {1.8, 5.0}) {
        simulation.advance(std::lround(time / simulation.time_step()) - simulation.step());
        const double speed = std::sqrt(g);
        const auto depth = [&](Point p) {
            return std::pow(std::clamp(2 * speed - (p.x - 8) / simulation.time(), 0.0, 3 * speed), 2) / (9 * g);
        };
        expect_below(fmt::format("error in depth at {} s", time),
                     l1_error(depths_of(simulation), sampled(simulation.grid(), depth)), 0.01);
    }
}

// Synolakis's beach, in water 1 m deep. The wave starts where it is a twentieth of its height at the toe.
Simulation on_the_beach(Backend backend, double height, double spacing, double manning) {
    const double toe = 80 - 19.85, crest = toe - std::acosh(std::sqrt(20.0)) / std::sqrt(0.75 * height);
    return {scene_of(
                in_coast(
                    "medium = { elevation = -1, slope = 1, shore = 80 }\nsource.kind = 'solitary'\nreceiver = { name = "
                    "'sea', at = [70.05, 0] }"),
                {with("grid.size", Point{95, 4 * spacing}), with("grid.spacing", spacing),
                 with("medium.slope", 1 / 19.85), with("medium.manning", manning), with("duration", 75 / std::sqrt(g)),
                 with("source.0.amplitude", height), with("source.0.at", Point{crest, 0})}),
            backend};
}

TEST_P(CoastWave, solitary_wave_runs_up_a_beach_as_synolakis_worked_out) {
    Simulation simulation = on_the_beach(GetParam(), 0.019, 0.025, 0);
    const Trace gauge = record(simulation).at("sea.height");
    expect_close("run-up", run_up_of(simulation), 0.0909, 0.03 * 0.0909);

    const auto path = reference_data("runup/beach_analytic_gauges.csv");
    if (path.empty()) GTEST_SKIP() << "WAVETANK_DATA has no runup/beach_analytic_gauges.csv";
    const Table table = read_table(path);
    double worst = 0;
    for (std::size_t i = 0; i < table.rows(); ++i) {
        const double time = table["t_over_tau"][i];
        if (table["x_over_d"][i] > 9 && time > 1 && time < 74)
            worst = std::max(worst, std::abs(gauge(time / std::sqrt(g)) - table["eta_over_d"][i]));
    }
    expect_below("largest error offshore, over the height", worst / 0.019, 0.03);
}

// His tank was 30 cm deep for the low wave and 15 cm for the high one, and Manning's n scales as depth^(-1/6). The high
// one ends as a sheet a few millimetres thick, whose reach depends on how smooth the tank is taken to be.
TEST_P(CoastWave, run_up_is_that_of_his_smooth_tank_whether_the_wave_breaks_or_not) {
    const auto run_up = [&](double height, double depth, double manning) {
        Simulation simulation = on_the_beach(GetParam(), height, 0.05, manning / std::pow(depth, 1.0 / 6));
        record(simulation);
        return run_up_of(simulation);
    };
    expect_close("run-up of the low wave", run_up(0.0185, 0.3, 0.01), 0.076, 0.05 * 0.076);
    expect_below("run-up of the high wave with n = 0.01", run_up(0.3, 0.15, 0.01), 0.55);
    expect_close("and with n = 0.008", run_up(0.3, 0.15, 0.008), 0.55, 0.1 * 0.55);
}

TEST_P(CoastWave, current_slows_by_mannings_law) {
    Simulation simulation =
        start(in_coast("grid = { size = [4000, 4000], spacing = 40 }\nmedium = { elevation = -2, manning = 0.04 }"));
    const std::size_t cells = simulation.grid().cells().area();
    simulation.solver().write(Coast::velocity_x, std::vector(cells, 0.8F));
    simulation.solver().write(Coast::velocity_z, std::vector(cells, 0.6F));
    simulation.advance(40);
    const double expected = 1 / (1 + g * 0.04 * 0.04 * simulation.time() / std::pow(2, 4.0 / 3));
    expect_close("speed", simulation.read(water_speed)[cells / 2 + 50], expected, 0.002 * expected);
}

TEST_P(CoastWave, monai_valley_is_flooded_as_in_the_tank) {
    const auto gauges = reference_data("runup/monai_gauges.csv");
    if (gauges.empty()) GTEST_SKIP() << "WAVETANK_DATA has no runup/monai_gauges.csv";
    // The file's first node is the centre of a cell, 7 mm from each edge.
    Simulation simulation{scene_of(in_coast(R"(
        duration = 25
        grid.spacing = 0.007
        edges = { top = "rigid", bottom = "rigid", right = "rigid" }
        medium = { manning = 0.01, elevation = { file = "monai_elevation.npy", spacing = 0.014 } }
        source = { kind = "incident", edge = "left", file = "monai_incident.csv" }
        receiver = [{ name = "g5", at = [4.528, 1.203] }, { name = "g7", at = [4.528, 1.703] }, { name = "g9", at = [4.528, 2.203] }])"),
                                   {}, gauges.parent_path()),
                          GetParam()};
    const Recording traces = record(simulation);
    const Table table = read_table(gauges);
    for (const std::string name : {"g5", "g7", "g9"}) {
        std::vector<double> squares;
        for (std::size_t i = 0; table["t_s"][i] < 25; ++i)
            squares.push_back(std::pow(traces.at(name + ".height")(table["t_s"][i]) - table[name + "_m"][i], 2));
        expect_below("RMS error at " + name, std::sqrt(mean_of(squares)), 0.0045);
    }
    expect_close("run-up", run_up_of(simulation), 0.0896, 0.00896);
    expect_below("distance of the highest from the gully",
                 (inundation_of(simulation).run_up.value().at - Point{5.1645, 1.887}).length(), 0.03);
}

TEST_P(CoastWave, in_deep_water_it_agrees_with_the_tsunami_physics) {
    constexpr std::string_view sea = R"(
        duration = 3600
        output.interval = 5
        grid = { region = [-12, 12, 42, 58], spacing = 0.06, spacing_north = 0.04 }
        medium.elevation = -4000
        shape = { kind = "ellipse", at = [3, 52], size = [4, 3], feather = 3, elevation = -1500 }
        source = { kind = "hump", at = [-1, 49.5], radius = "80 km", amplitude = 1 }
        receiver = [{ name = "shoal", at = [4.8, 53] }, { name = "south", at = [-5.4, 46] }, { name = "east", at = [6, 49] }])";
    const Recording linear = run(fmt::format("physics = 'tsunami'\n{}", sea)), flooding = run(in_coast(sea));
    for (const auto& [name, expected] : linear)
        expect_below("largest difference at " + name,
                     flooding.at(name + ".height").largest_difference(expected) / expected.largest(), 0.03);
}

TEST_P(CoastWave, ring_leaves_through_open_edges) {
    constexpr std::string_view pond = R"(
        duration = 100
        medium.manning = 0
        grid.spacing = 5
        source = { amplitude = 0.05, radius = 40 }
        receiver = [{ name = "corner" }, { name = "side" }])";
    const auto traces_in = [&](double size) {
        const Point middle{size / 2, size / 2};
        return run(in_coast(pond), {with("grid.size", middle * 2), with("receiver.corner.at", middle + Point{300, 300}),
                                    with("receiver.side.at", middle + Point{350, 100})});
    };
    const Recording small = traces_in(800), large = traces_in(1500);
    for (const auto& [name, expected] : large)
        expect_below("echo at " + name, small.at(name).largest_difference(expected) / expected.largest(), 0.04);
}

TEST_P(CoastWave, swell_keeps_its_height_and_period_between_open_edges_from_any_side) {
    for (const std::string edge : {"left", "right", "top", "bottom"}) {
        const Recording traces = run(in_coast(R"(
            duration = 150
            grid = { size = [400, 400], spacing = 5 }
            source = { kind = "swell", amplitude = 0.02, period = 20 }
            receiver = [{ name = "middle" }, { name = "corner", at = [390, 10] }])"),
                                     {with("source.0.edge", edge)});
        for (const auto& [name, trace] : traces) {
            expect_close(fmt::format("height at {} from the {}", name, edge), trace.between(70, 150).largest(), 0.02,
                         0.0006);
            expect_close("period", 1 / trace.between(70, 150).frequency(), 20, 0.05);
        }
    }
}

TEST_P(CoastWave, record_comes_in_whole_and_its_echo_leaves_though_the_record_goes_on) {
    const TempFolder folder;
    const auto pulse = [](double time) { return 0.01 * std::exp(-std::pow((time - 20) / 6, 2)); };
    std::string rows = "time,height (cm)\n";
    for (int i = 0; i <= 600; ++i) rows += fmt::format("{},{:.6f}\n", i / 2.0, 100 * pulse(i / 2.0) - 13);
    write_text(folder / "wave.csv", rows);
    for (const std::string kind : {"surface", "incoming"}) {
        const Trace trace = run(in_coast(R"(
            grid = { size = [400, 20], spacing = 2 }
            edges.right = "rigid"
            source = { kind = "incident", datum = "-13 cm" }
            receiver = { name = "r", at = [100, 10] })"),
                                {with("source.0.file", (folder / "wave.csv").string()), with("source.0.record", kind)})
                                .at("r.height");
        const double speed = std::sqrt(g * 10);
        EXPECT_NEAR(trace.time(trace.values.size()), 300, 1);
        expect_below("error as " + kind, trace.largest_difference([&](double time) {
            return pulse(time - 100 / speed) + pulse(time - 700 / speed);
        }) / 0.01,
                     0.04);
    }
}

}  // namespace
}  // namespace wt::test::coast_wave_test
