// Long runs, live edits and the two back ends, in three dimensions.
#include <numeric>
#include <random>

#include "engine/sim/time_step.hpp"
#include "kernels/processors.hpp"
#include "kernels/volume/picture.hpp"
#include "tests/support/quake.hpp"

namespace wt::test::quake_run_test {
namespace {

WT_SUITE_ON_EACH_BACKEND(QuakeRun);

// No side is a multiple of anything.
const std::string busy = in_rock(R"(
    duration = 1.5
    medium.qs = 60
    grid = { size = [2300, 1700, 1300], spacing = 100 }
    shape = [{ name = "slab", kind = "layer", top = 900, dip = 20, strike = 70, vp = 7000, vs = 4000 },
             { name = "basin", kind = "basin", at = [2000, 800, 0], size = [1500, 1200, 420], angle = 30, vp = 3000, vs = 1500, qs = 20 },
             { kind = "ellipsoid", at = [500, 500, 600], size = [500, 700, 400], density = 2000 }]
    source = [{ name = "fault", kind = "fault", at = [1100, 900, 500], strike = 40, dip = 50, rake = 70, frequency = 1.5 },
              { kind = "force", at = [0, 1700, 0], direction = [1, 2, 3], amplitude = 1e14, frequency = 1.2 }]
    receiver = [{ name = "line", from = [0, 0, 0], to = [2300, 1700, 1300], count = 4 }, { name = "town", at = [1900, 750, 0] }])");

TEST_P(QuakeRun, basin_that_reaches_the_absorber_stays_quiet) {
    Simulation simulation = start(in_rock(R"(
        grid = { size = [1000, 800, 900], spacing = 100 }
        edges.cells = 10
        shape = { kind = "basin", at = [900, 400, 0], size = [1400, 1600, 500], vp = 2000, vs = 800, density = 2000 }
        source = { at = [430, 520, 250], strike = 20, dip = 50, rake = 60, frequency = 0.8 })"));
    const auto largest_after = [&](int steps) {
        simulation.advance(steps - simulation.step());
        return simulation.solver().largest(observable_of(Motion::speed));
    };
    const double peak = largest_after(280), halfway = largest_after(25'000), last = largest_after(50'000);
    expect_below("after 50,000 steps, over the peak", last / peak, 1e-4);
    EXPECT_LT(last, halfway);
}

// With the thinnest absorber, as when the layer is made slow in mid-run.
TEST_P(QuakeRun, slow_layer_that_is_buried_stays_quiet) {
    Simulation simulation = start(in_rock(R"(
        grid = { size = [400, 400, 900], spacing = 100 }
        edges.cells = 10
        shape = { kind = "layer", top = 200, bottom = 500, vp = 2000, vs = 800, density = 2000 }
        source = { at = [130, 220, 250], strike = 20, dip = 50, rake = 60, frequency = 3 })"));
    const auto largest_after = [&](int steps) {
        simulation.advance(steps - simulation.step());
        return simulation.solver().largest(observable_of(Motion::speed));
    };
    const double peak = largest_after(100);
    expect_below("after 8,000 steps, over the peak", largest_after(8000) / peak, 1e-3);
}

TEST_P(QuakeRun, absorbers_return_little) {
    const std::string scene = in_rock(R"(
        duration = 1.15
        edges.top = "absorbing"
        grid.spacing = 100
        source = { strike = 20, dip = 50, rake = 60, frequency = 3.5 }
        receiver.name = "r")");
    const auto in_cube = [&](double side) {
        const Point middle = Point{side, side, side} * 0.5;
        return run(scene, {with_xyz("grid.size", middle * 2), with_xyz("source.0.at", middle),
                           with_xyz("receiver.r.at", middle + Point{700, 300, 500})});
    };
    expect_below("echo", difference_between(in_cube(1600), in_cube(6400)), 0.01);
}

float largest_after_noise(Simulation& simulation) {
    std::vector<float> values(simulation.grid().cells().area() * simulation.grid().ny());
    std::ranges::generate(
        values, [random = std::minstd_rand()]() mutable { return static_cast<float>(random() % 201) / 100 - 1; });
    simulation.solver().write(Quake::vx, values);
    simulation.advance(1000);
    return simulation.solver().largest(wavefield);
}

TEST_P(QuakeRun, is_stable_up_to_its_limit_under_any_top) {
    for (const char* top : {"free", "rigid", "absorbing"}) {
        const std::string scene =
            in_rock(fmt::format("grid = {{ size = [1200, 1200, 1200], spacing = 100 }}\nedges.top = '{}'", top));
        const double limit = stable_step(start(scene).stats(), start(scene).grid());
        EXPECT_NEAR(limit, 0.4949 * 100 / alpha, 1e-6);
        Simulation simulation = start(scene, {with("time_step", 0.995 * limit)});
        EXPECT_LT(largest_after_noise(simulation), 2) << top;
    }
}

// The face under such a floor is as stiff as the rock, though the cell above it is half as heavy.
TEST_P(QuakeRun, is_stable_up_to_its_limit_wherever_a_light_layer_ends_in_its_cell) {
    const std::string scene = in_rock(R"(
        grid = { size = [1200, 1200, 1200], spacing = 100 }
        shape = { kind = "layer", vp = 1000, vs = 500, density = 300 })");
    for (const double floor : {640, 650, 675}) {
        Settings rock{with("shape.0.bottom", floor), with("medium.vs", 0.8 * alpha)};
        const double limit = stable_step(start(scene, rock).stats(), start(scene, rock).grid());
        rock.push_back(with("time_step", 0.995 * limit));
        Simulation simulation = start(scene, rock);
        EXPECT_LT(largest_after_noise(simulation), 2) << floor;
    }
}

TEST_P(QuakeRun, rigid_top_stays_still) {
    const auto at_town = [&](const char* top) {
        return run(busy, {with("edges.top", top), "source.1.amplitude=0", "shape.basin={ vp = 6000, vs = 3464 }"});
    };
    const Recording rigid = at_town("rigid"), free = at_town("free");
    EXPECT_EQ(rigid.at("town.up").largest(), 0);
    expect_below("sideways, over a free top", rigid.at("town.east").largest() / free.at("town.east").largest(), 0.03);
}

TEST_P(QuakeRun, live_edits_keep_the_wave_and_replay_exactly) {
    const Edits edits{setting("quake", "shape.basin.size", Point::xyz(2000, 900, 600)),
                      setting("quake", "medium.qs", std::nullopt),
                      setting("quake", "shape.slab.vp", 11000.0),
                      setting("quake", "source.fault.strike", 100.0),
                      removal("quake", "shape.basin"),
                      setting("quake", "medium.qp", 30.0)};
    Simulation simulation = start(busy);
    simulation.advance(120);
    const Checkpoint checkpoint = simulation.checkpoint();
    const auto play = [&](int group) {
        simulation.return_to(checkpoint);
        std::vector<float> outcome;
        for (const Edit& edit : edits) {
            const float before = simulation.solver().largest(wavefield);
            simulation.edit({edit});
            for (int left = 24; left > 0; left -= group)
                simulation.advance(group,
                                   [&](auto, auto row) { outcome.insert(outcome.end(), row.begin(), row.end()); });
            EXPECT_GT(simulation.solver().largest(wavefield), before / 20);
            EXPECT_LT(simulation.solver().largest(wavefield), before * 20);
        }
        std::ranges::copy(simulation.read(observable_of(SurfaceMap::peak)), std::back_inserter(outcome));
        return outcome;
    };
    EXPECT_TRUE(play(24) == play(3));
    EXPECT_EQ(simulation.substeps(), 2);
}

TEST_P(QuakeRun, splitting_the_step_leaves_the_wave_as_it_was) {
    Simulation simulation = start(busy, {"duration=2"});
    const Recording plain = record(simulation);
    simulation.restart();
    Recording split;
    record(simulation, 0.9, split);
    simulation.edit({adding(simulation.now(), "shape", "name = 'fast', size = [500, 500, 500], vp = 11000")});
    simulation.edit({removal(simulation, "shape.fast")});
    record(simulation, 2, split);
    EXPECT_EQ(simulation.substeps(), 2);
    expect_below("difference", difference_between(split, plain), 0.005);
}

TEST_P(QuakeRun, maps_agree_with_a_station) {
    Simulation simulation = start(busy, {"receiver.town.at=[1950, 750, 0]"});
    const Recording heard = record(simulation);
    const Trace &east = heard.at("town.east"), &north = heard.at("town.north"), &up = heard.at("town.up");
    double peak = 0;
    for (std::size_t i = 0; i < up.values.size(); ++i)
        peak = std::max(peak, std::hypot(east.values[i], north.values[i], up.values[i]));
    const auto mapped = [&](SurfaceMap map) { return simulation.read(observable_of(map))[7 * 23 + 19]; };
    EXPECT_NEAR(std::sqrt(mapped(SurfaceMap::peak)), peak, 0.01 * peak);  // they interpolate differently
    EXPECT_NEAR(mapped(SurfaceMap::north),
                std::accumulate(north.values.begin(), north.values.end(), 0.0) * north.interval, 1e-3 * peak);
    EXPECT_NEAR(mapped(SurfaceMap::up), std::accumulate(up.values.begin(), up.values.end(), 0.0) * up.interval,
                1e-3 * peak);
}

TEST(QuakeBackends, agree) {
    if (!cuda_info().usable()) GTEST_SKIP() << cuda_info().problem;
    for (const char* top : {"edges.top=free", "edges.top=rigid", "edges.top=absorbing"}) {
        Simulation cpu(scene_of(busy, {top}), Backend::cpu), cuda(scene_of(busy, {top}), Backend::cuda);
        expect_below("traces", difference_between(record(cuda), record(cpu)), 1e-4);
        for (const Observable observable :
             {observable_of(SurfaceMap::peak), observable_of(Motion::p_wave), observable_of(Motion::s_wave),
              Observable{Observable::Kind::property, Ground::vs}})
            expect_below("picture", mismatch(cuda.read(observable), cpu.read(observable)), 1e-3);
    }
}

TEST(QuakeBackends, every_instruction_set_gives_the_same_bits) {
    std::vector<Recording> heard;
    for (const char* set : {"baseline", "avx2", "avx512"}) {
        setenv("WAVETANK_ISA", set, 1);
        Simulation simulation(scene_of(busy), Backend::cpu);
        heard.push_back(record(simulation));
    }
    unsetenv("WAVETANK_ISA");
    EXPECT_TRUE(heard[0] == heard[1] && heard[0] == heard[2]);
}

}  // namespace
}  // namespace wt::test::quake_run_test
