// What must hold of any tsunami run: no seam, exact replay, and no growth.
#include "tests/support/sea.hpp"

namespace wt::test::tsunami_run_test {
namespace {

WT_SUITE_ON_EACH_BACKEND(TsunamiRun);

constexpr std::array observables{wavefield, highest_squared, arrival_time};

std::string all_edges(std::string_view kind) {
    return fmt::format("edges={{ top = '{0}', bottom = '{0}', left = '{0}', right = '{0}' }}", kind);
}

// The fault and the ridge lie across 180°.
const std::string world = in_tsunami(R"(
    duration = "16 h"
    time_step = 150
    grid = { region = [0, 360, -60, 60], spacing = 1.5 }
    shape = { kind = "ellipse", at = [179, 10], size = [30, 8], angle = 20, feather = 4, elevation = -1500 }
    source = [{ at = [179.9, -20], length = "900 km", width = "300 km", slip = 10, strike = 70 },
              { kind = "hump", at = [-178, 40], radius = "300 km" }]
    receiver = [{ name = "west", at = [175, 25] }, { name = "seam", at = [179.7, 0] }, { name = "east", at = [-150, -50] }])");

TEST_P(TsunamiRun, world_is_the_same_wherever_its_seam_is) {
    for (const auto& [edge, turns] :
         {std::pair("open", false), {"absorbing", false}, {"open", true}, {"absorbing", true}}) {
        const Settings settings{with("edges.top", edge), with("edges.bottom", edge), with("medium.coriolis", turns)};
        Simulation whole = start(world, settings);
        const Recording expected = record(whole);
        double worst = 0;
        for (const int west : {-180, 186}) {
            Settings moved = settings;
            moved.push_back(fmt::format("grid.region=[{}, {}, -60, 60]", west, west + 360));
            Simulation split = start(world, moved);
            for (const auto& [name, trace] : record(split))
                worst = std::max(worst, trace.largest_difference(expected.at(name)) / expected.at(name).largest());
            for (const Observable observable : {wavefield, highest_squared}) {
                const std::vector<float> values = split.read(observable);
                const auto value = [&](Point place) { return value_near(split.grid(), values, place); };
                worst = std::max(worst, mismatch(sampled(whole.grid(), value), whole.read(observable)));
            }
        }
        expect_below(fmt::format("mismatch with {} edges{}", edge, turns ? " and Coriolis" : ""), worst, 1e-4);
    }
}

TEST_P(TsunamiRun, fault_and_gauges_work_across_the_date_line_however_longitudes_are_written) {
    const std::string pacific = in_tsunami(R"(
        duration = "5 h"
        grid = { region = [165, -145, -5, 30], spacing = 0.25 }
        source = { at = [179.9, 5], magnitude = 9 }
        receiver = [{ name = "west", at = [-155, 15] }, { name = "east", at = [205, 15] }])");
    const Recording traces = run(pacific);
    EXPECT_GT(traces.at("west").largest(), 0.05);
    EXPECT_EQ(traces.at("west"), traces.at("east"));
    const Trace other = run(pacific, {"grid.region=[-195, -145, -5, 30]", "source.0.at=[-180.1, 5]"}).at("west");
    expect_below("mismatch", other.misfit(traces.at("west")), 1e-5);
}

// The traces, and then each observable.
std::vector<float> outcome_of(Simulation& simulation, std::initializer_list<int> groups) {
    std::vector<float> outcome;
    for (const int steps : groups)
        simulation.advance(steps, [&](auto, auto row) { outcome.insert(outcome.end(), row.begin(), row.end()); });
    for (const Observable observable : observables)
        std::ranges::copy(simulation.read(observable), std::back_inserter(outcome));
    return outcome;
}

TEST_P(TsunamiRun, gives_the_same_bits_stepped_everywhere_in_any_groups_and_from_a_checkpoint) {
    const std::string region = "grid.region=[120, 290, -60, 60]";
    for (Settings settings : {Settings{},
                              {"grid.region=[159, 519, -60, 60]", "edges.top=absorbing"},
                              {region},
                              {region, all_edges("absorbing")},
                              {"grid.region=[-180, 180, -60, 60]"}}) {
        for (const char* medium : {"medium={}", "medium={ coriolis = true, damping = 1e-5 }"}) {
            settings.emplace_back(medium);
            SCOPED_TRACE(fmt::format("{}", fmt::join(settings, " ")));
            Simulation simulation = start(world, settings);
            const std::vector<float> expected = outcome_of(simulation, {300});
            simulation.restart();
            simulation.solver().write(Tsunami::height, simulation.read(wavefield));
            EXPECT_TRUE(outcome_of(simulation, {300}) == expected) << "everywhere";
            simulation.restart();
            EXPECT_TRUE(outcome_of(simulation, {1, 1, 3, 8, 13, 70, 5, 199}) == expected) << "in groups";

            simulation.restart();
            simulation.advance(37);
            const Checkpoint checkpoint = simulation.checkpoint();
            const std::vector<float> onward = outcome_of(simulation, {90});
            simulation.return_to(checkpoint);
            EXPECT_TRUE(outcome_of(simulation, {90}) == onward) << "from a checkpoint";
        }
    }
}

double roughness_of(const Simulation& simulation) {
    std::vector<double> squares = values_of(simulation);
    for (double& value : squares) value *= value;
    return std::sqrt(mean_of(squares));
}

// Noise shares its energy between height and flow within a few steps. From then on its mean square follows the energy.
TEST_P(TsunamiRun, noise_does_not_grow_on_real_coasts_with_any_edge_with_or_without_coriolis) {
    for (const char* region : {"[-15, 15, 50, 70]", "[120, 145, 20, 45]"}) {
        for (const char* edge : {"rigid", "open", "absorbing"}) {
            for (const bool turns : {false, true}) {
                Simulation simulation =
                    start(in_tsunami("grid.spacing = 0.5"),
                          {with("grid.region", region), all_edges(edge), with("medium.coriolis", turns)});
                roughen(simulation);
                simulation.advance(200);
                const double early = roughness_of(simulation);
                simulation.advance(40'000);
                expect_below(fmt::format("growth in {} with {} edges{}", region, edge, turns ? " and Coriolis" : ""),
                             roughness_of(simulation) / early, edge == std::string_view("rigid") ? 1.1 : 1);
            }
        }
    }
}

// The height on the edge follows from its own depth, but pushes on a face that is two hundred times as deep.
TEST_P(TsunamiRun, open_edge_on_a_shoal_beside_deep_water_does_not_grow) {
    Simulation simulation = start(in_tsunami(R"(
        grid = { region = [0, 10, 0, 10], spacing = 0.5 }
        medium.elevation = -10
        shape = { at = [5, 5], size = [9.5, 9.5], elevation = -4000 })"));
    roughen(simulation);
    const double before = roughness_of(simulation);
    simulation.advance(2000);
    expect_below("growth", roughness_of(simulation) / before, 1);
}

// A long wave feels the Earth turn far more than noise does, and a coarse shallow sea allows the longest steps.
TEST_P(TsunamiRun, long_wave_in_a_turning_basin_does_not_grow) {
    for (const char* medium :
         {"medium={}", "medium={ elevation = -10 }", "medium={ elevation = -0.1, least_depth = 0.1 }"}) {
        Simulation simulation = start(in_tsunami(R"(
            grid = { region = [-40, 10, 40, 70], spacing = 2 }
            source = { kind = "hump", at = [-20, 55], radius = "500 km" })"),
                                      {all_edges("rigid"), medium, "medium.coriolis=true"});
        const auto mean_roughness = [&] {
            double sum = 0;
            for (int i = 0; i < 200; ++i) {
                simulation.advance(11);
                sum += roughness_of(simulation);
            }
            return sum / 200;
        };
        simulation.advance(2000);
        const double early = mean_roughness();
        simulation.advance(50'000);
        expect_below(fmt::format("growth with {}", medium), mean_roughness() / early, 1.1);
    }
}

TEST_P(TsunamiRun, coriolis_and_damping_can_be_switched_on_and_off_in_a_run) {
    for (const auto& [on, off] :
         {std::pair(setting("tsunami", "medium.coriolis", true), setting("tsunami", "medium.coriolis", false)),
          {setting("tsunami", "medium.damping", 1e-5), setting("tsunami", "medium.damping", 0.0)}}) {
        // An absorber's memory cannot be copied.
        const Settings region{"grid.region=[160, 220, -60, 60]",
                              "edges={ top = 'open', bottom = 'open', left = 'open', right = 'open' }"};
        Simulation simulation = start(world, region), plain = start(world, region);
        simulation.advance(1);  // which leaves the sea at rest
        simulation.edit({on});
        Simulation from_the_start(simulation.start(), GetParam());
        simulation.advance(99);
        from_the_start.advance(100);
        plain.advance(100);
        EXPECT_GT(mismatch(simulation.read(wavefield), plain.read(wavefield)), 0.01);
        EXPECT_LT(mismatch(simulation.read(wavefield), from_the_start.read(wavefield)), 1e-3);

        simulation.edit({off});
        for (const int field : {Tsunami::height, Tsunami::flow_x, Tsunami::flow_z})
            plain.solver().write(field, simulation.read({Observable::Kind::field, field}));
        simulation.advance(50);
        plain.advance(50);
        EXPECT_EQ(mismatch(simulation.read(wavefield), plain.read(wavefield)), 0);
    }
}

TEST_P(TsunamiRun, painting_under_the_wave_stays_bounded_and_a_barrier_does_not_leak) {
    for (const bool turns : {false, true}) {
        Simulation simulation = start(in_tsunami(R"(
            grid = { region = [0, 30, 30, 40], spacing = 0.1 }
            medium.elevation = -4000
            shape = [{ name = "island", kind = "ellipse", at = [8, 35], size = [2, 2], feather = 0.5, elevation = -4000 },
                     { name = "ridge", at = [5, 37], size = [8, 1], feather = 0.5, elevation = -4000 },
                     { name = "barrier", kind = "stroke", points = [[22, 29], [27, 41]], width = 0.1, elevation = -4000 }]
            source = { kind = "hump", at = [5, 35], radius = "80 km" }
            receiver = { name = "behind", at = [28, 35] })"),
                                      {with("medium.coriolis", turns)});
        Recording traces;
        record(simulation, 1200, traces);
        const double before = simulation.solver().largest(wavefield);
        simulation.edit({setting(simulation, "shape.island.elevation", 600.0),
                         setting(simulation, "shape.ridge.elevation", -800.0),
                         setting(simulation, "shape.barrier.elevation", 10.0)});
        double largest = 0;
        while (simulation.time() < 40'000) {
            record(simulation, simulation.time() + 200, traces);
            largest = std::max<double>(largest, simulation.solver().largest(wavefield));
        }
        // At worst the wave shoals by Green's law to the least depth.
        expect_below(turns ? "gain with Coriolis" : "gain", largest / before, std::pow(4000.0 / 10, 0.25));
        expect_below(turns ? "leak with Coriolis" : "leak", traces.at("behind").largest(), 1e-12);
    }
}

}  // namespace
}  // namespace wt::test::tsunami_run_test
