// Long waves against closed forms.
#include <numeric>

#include "tests/support/sea.hpp"

namespace wt::test::tsunami_wave_test {
namespace {

WT_SUITE_ON_EACH_BACKEND(TsunamiWave);

constexpr double planet_radius = 6'384'000, degree = pi / 180;
const std::string closed = "edges={ top = 'rigid', bottom = 'rigid', left = 'rigid', right = 'rigid' }";

double great_circle(Point a, Point b) {
    return planet_radius * std::acos(std::sin(a.z * degree) * std::sin(b.z * degree) +
                                     std::cos(a.z * degree) * std::cos(b.z * degree) * std::cos((a.x - b.x) * degree));
}

// Along the great circle that sets off due east from longitude 0.
Point east_of(double latitude, double arc) {
    return {std::atan(std::tan(arc * degree) / std::cos(latitude * degree)) / degree,
            std::asin(std::sin(latitude * degree) * std::cos(arc * degree)) / degree};
}

TEST_P(TsunamiWave, crest_has_the_long_wave_speed_east_and_north_at_any_latitude_and_shape_of_cell) {
    for (const auto& [latitude, spacing_north] :
         {std::pair(0.0, 0.1), {50.0, 0.1}, {60.0, 0.1}, {0.0, 0.05}, {50.0, 0.05}}) {
        const Point origin{0, latitude};
        const double stretch = 1 / std::cos(latitude * degree);
        Simulation simulation =
            start(in_tsunami(R"(
                duration = 7500
                medium.elevation = -4000
                source = { kind = "hump", radius = "100 km" }
                receiver = [{ name = "east1", at = [0, 0] }, { name = "east2", at = [0, 0] },
                            { name = "north1", at = [0, 0] }, { name = "north2", at = [0, 0] }])"),
                  {fmt::format("grid={{ region = [{}, {}, {}, {}], spacing = 0.1, spacing_north = {} }}",
                               std::round(-6 * stretch), std::round(15 * stretch), latitude - 7, latitude + 15,
                               spacing_north),
                   with("source.0.at", origin), with("receiver.east1.at", east_of(latitude, 5)),
                   with("receiver.east2.at", east_of(latitude, 12)), with("receiver.north1.at", Point{0, latitude + 5}),
                   with("receiver.north2.at", Point{0, latitude + 12})});
        const Recording traces = record(simulation);
        for (const std::string way : {"east", "north"}) {
            const double distance = great_circle(origin, water_node_of(simulation, way + "2").at) -
                                    great_circle(origin, water_node_of(simulation, way + "1").at);
            expect_close(fmt::format("speed {} at latitude {}, cells 0.1 x {}", way, latitude, spacing_north),
                         distance / (traces.at(way + "2").peak().time - traces.at(way + "1").peak().time),
                         long_wave_speed(4000), 0.01 * long_wave_speed(4000));
        }
    }
}

TEST_P(TsunamiWave, closed_basin_keeps_its_volume) {
    for (const bool turns : {false, true}) {
        Simulation simulation = start(in_tsunami(R"(
            grid = { region = [-15, 15, 45, 70], spacing = 0.25 }
            source = { kind = "hump", at = [-5, 64], radius = "200 km" })"),
                                      {closed, with("medium.coriolis", turns)});
        const std::vector<float> areas = sampled(simulation.grid(), [](Point p) { return std::cos(p.z * degree); });
        const auto volume = [&] {
            const std::vector<double> heights = values_of(simulation);
            return std::inner_product(heights.begin(), heights.end(), areas.begin(), 0.0);
        };
        const double before = volume();
        simulation.advance(3000);
        expect_below(turns ? "change of volume with Coriolis" : "change of volume", std::abs(volume() / before - 1),
                     1e-5);
    }
}

// A hundred cells between walls, with a gauge in the first.
const std::string channel = in_tsunami(R"(
    duration = 60000
    grid = { region = [0.05, 9.95, -0.1, 0.1], spacing = 0.1 }
    medium.elevation = -4000
    receiver = { name = "end", at = [0.05, 0] })");
const double seiche_period = 2 * 10 * degree * planet_radius / long_wave_speed(4000);

Trace seiche_in(Simulation simulation) {
    simulation.solver().write(Tsunami::height,
                              sampled(simulation.grid(), [](Point p) { return std::cos(pi * p.x / 10); }));
    return record(simulation).at("end").between(1, INFINITY);
}

TEST_P(TsunamiWave, narrow_channel_has_the_period_of_its_seiche) {
    expect_close("period", 1 / seiche_in(start(channel, {closed})).frequency(), seiche_period, 0.005 * seiche_period);
}

TEST_P(TsunamiWave, damping_takes_half_its_rate_from_the_height) {
    constexpr double rate = 3e-5;
    const Peak fifth =
        seiche_in(start(channel, {closed, with("medium.damping", rate)})).around(5 * seiche_period, 2000).peak();
    expect_close("rate of decay over K / 2", -std::log(fifth.value) / fifth.time / (rate / 2), 1, 0.01);
}

const std::string strait = in_tsunami(R"(
    duration = 28000
    grid = { region = [0, 50, -0.02, 0.02], spacing = 0.02 }
    edges = { top = "rigid", bottom = "rigid" }
    medium.elevation = -4000
    shape = { at = [50, 0], size = [50, 80], elevation = -1000 }
    source = { kind = "hump", from = [10, -0.02], to = [10, 0.02], radius = "100 km", amplitude = 2 }
    receiver = [{ name = "deep", at = [15, 0] }, { name = "shallow", at = [30, 0] }])");

TEST_P(TsunamiWave, step_transmits_and_reflects_by_the_ratio_of_speeds) {
    const Recording traces = run(strait);
    const double deep = long_wave_speed(4000), shallow = long_wave_speed(1000),
                 at_step = 15 * degree * planet_radius / deep,
                 incident = traces.at("deep").between(0, at_step).peak().value;
    const double transmitted = 2 * deep / (deep + shallow), reflected = transmitted - 1;
    expect_close("transmitted", traces.at("shallow").peak().value / incident, transmitted, 0.02 * transmitted);
    expect_close("reflected", traces.at("deep").between(at_step, INFINITY).peak().value / incident, reflected,
                 0.02 * reflected);
}

TEST_P(TsunamiWave, gentle_slope_follows_greens_law) {
    Simulation simulation =
        start(strait, {"duration=45000", "shape.0.feather=18", "shape.0.elevation=-500", "source.0.from=[5, -0.02]",
                       "source.0.to=[5, 0.02]", "receiver.deep.at=[10, 0]", "receiver.shallow.at=[36, 0]",
                       "source.0.radius=60 km"});
    const Recording traces = record(simulation);
    const double gain =
        std::pow(water_node_of(simulation, "deep").depth / water_node_of(simulation, "shallow").depth, 0.25);
    EXPECT_GT(gain, 1.6);
    expect_close("gain", traces.at("shallow").peak().value / traces.at("deep").peak().value, gain, 0.05 * gain);
}

// The same sea with its edges out of reach gives the wave with no echo.
TEST_P(TsunamiWave, edges_return_little_of_a_ring) {
    const std::string sea = in_tsunami(R"(
        duration = 9000
        time_step = 30
        grid = { region = [-6, 6, -6, 6], spacing = 0.125 }
        medium.elevation = -4000
        source = { kind = "hump", at = [0, 0], radius = "80 km" }
        receiver = { name = "r", at = [4, 2] })");
    const Trace alone = run(sea, {"grid.region=[-13, 13, -13, 13]"}).at("r");
    for (const auto& [edge, bound] : {std::pair("open", 0.1), {"absorbing", 0.01}}) {
        const Trace trace = run(sea, {with("edges.top", edge), with("edges.bottom", edge), with("edges.left", edge),
                                      with("edges.right", edge)})
                                .at("r");
        expect_below(fmt::format("echo of {} edges", edge), trace.largest_difference(alone) / alone.largest(), bound);
    }
}

// The sea is so shallow that no wave from its edges reaches the middle.
TEST_P(TsunamiWave, current_turns_right_in_the_north_and_left_in_the_south_with_the_inertial_period) {
    for (const double latitude : {45.0, -30.0}) {
        Simulation simulation =
            start(in_tsunami("time_step = 300\nmedium = { elevation = -1, least_depth = 1, coriolis = true }"),
                  {fmt::format("grid={{ region = [-12, 12, {}, {}], spacing = 0.5 }}", latitude - 10, latitude + 10)});
        const Grid& grid = simulation.grid();
        simulation.solver().write(Tsunami::flow_x,
                                  sampled(grid, [](Point p) { return std::abs(p.x) < 11 ? 1e-3 : 0; }));
        const double spin = 2 * 7.29e-5 * std::sin(latitude * degree), period = 2 * pi / std::abs(spin);
        Trace southward{300, 300};
        while (simulation.time() < 2.8 * period) {
            simulation.advance(1);
            const std::vector<float> flow = simulation.read({Observable::Kind::field, Tsunami::flow_z});
            southward.values.push_back(value_near(grid, flow, {0, latitude}) +
                                       value_near(grid, flow, {0, latitude + 0.5}));
        }
        EXPECT_GT(southward(period / 4) * latitude, 0);
        expect_close(fmt::format("inertial period at {}", latitude), 1 / southward.frequency(), period, 0.01 * period);
    }
}

}  // namespace
}  // namespace wt::test::tsunami_wave_test
