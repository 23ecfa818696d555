// The limit on the time step in solids, and conservation of energy.
#include "engine/sim/time_step.hpp"
#include "tests/support/elastic.hpp"

namespace wt::test::elastic_stability_test {
namespace {

WT_SUITE_ON_EACH_BACKEND(ElasticStability);

constexpr std::string_view block = R"(
    physics = "elastic"
    grid = { size = [64, 48], spacing = 1 }
    medium = { vp = 1800, vs = 1000, density = 2000 }
)";

Settings all_edges(std::string_view kind) {
    return {with("edges.top", kind), with("edges.bottom", kind), with("edges.left", kind), with("edges.right", kind)};
}

// Drives the solver itself, because a simulation refuses an unstable step.
float noise_after_steps_of(double time_step, Simulation simulation) {
    Solver& solver = simulation.solver();
    solver.set_steps({static_cast<float>(time_step), static_cast<float>(simulation.grid().spacing)});
    stir(simulation);
    solver.advance({.steps = 3000}, {});
    return solver.largest(wavefield);
}

TEST_P(ElasticStability, limit_with_viscosity_is_sharp) {
    for (const auto& [bulk, shear] : {std::pair{0.0, 0.0}, {1e6, 0}, {2e5, 4e5}, {0, 1e7}}) {
        const double nu = (bulk + 2 * shear) / 2000, square = 1800.0 * 1800;
        const double limit = (std::sqrt(nu * nu + square / 2) - nu) / square;
        for (const char* edge : {"free", "rigid"}) {
            const Settings medium =
                all_edges(edge) + Settings{with("medium.viscosity", bulk), with("medium.shear_viscosity", shear)};
            SCOPED_TRACE(fmt::format("{}", fmt::join(medium, " ")));
            const double highest = (1 - 1e-5) * limit;
            EXPECT_LT(noise_after_steps_of(highest, start(block, medium + Settings{with("time_step", highest)})), 20);
            EXPECT_TRUE(
                mentions(refusal_of(block, medium + Settings{with("time_step", 1.0001 * limit)}), {"unstable"}));
            EXPECT_GT(noise_after_steps_of(1.01 * limit, start(block, medium)), 1e20);
        }
    }
}

TEST_P(ElasticStability, limit_holds_among_voids_fluids_and_anisotropy) {
    const std::string scene = std::string(block) + R"(
        shape = [{ kind = "layer", top = 30, dip = 10, vp = 1790, vs = 0, density = 20 },
                 { kind = "ellipse", size = [30, 14], angle = 30, vp = 1500, density = 19000, epsilon = 0.3, delta = 0.1 }]
        flaw = { kind = "porosity", size = [80, 30], pore_size = 2, porosity = 0.2 })";
    for (const char* edge : {"free", "rigid", "absorbing"}) {
        Simulation simulation = start(scene, all_edges(edge));
        const double limit = stable_step(simulation.stats(), simulation.grid());
        // Light cells move faster than heavy ones with the same energy.
        expect_below(fmt::format("noise with {} edges", edge), noise_after_steps_of(limit, std::move(simulation)), 200);
    }
}

TEST_P(ElasticStability, limit_holds_beside_wet_solids_that_are_no_faster_than_the_water) {
    const Settings water = all_edges("rigid") + Settings{"medium.vp=1500", "medium.vs=0", "medium.density=1000"};
    for (const char* solid : {"vp = 1550, vs = 800, density = 7000", "vp = 1500, vs = 1250, density = 1200",
                              "vp = 1600, vs = 300, density = 1700"}) {
        const std::string scene = std::string(block) + fmt::format(R"(
            shape = [{{ at = [20, 12], size = [36, 2.4], angle = 2, {0} }}, {{ at = [45, 30], size = [30, 1.4], angle = -45, {0} }},
                     {{ kind = "ellipse", at = [16, 32], size = [24, 14], angle = 10, {0} }}])",
                                                                   solid);
        for (const double viscosity : {0.0, 1e7}) {
            Simulation simulation = start(scene, water + Settings{with("medium.viscosity", viscosity)});
            const double limit = stable_step(simulation.stats(), simulation.grid());
            expect_below(solid, noise_after_steps_of(limit, std::move(simulation)), 200);
        }
    }
}

TEST_P(ElasticStability, pores_and_a_boundary_beside_a_rigid_edge_leave_the_field_finite) {
    Simulation simulation = start(std::string(block) + R"(
        shape = { kind = "stroke", points = [[2, 2.7], [50, 2.7], [50, 40], [2, 2.7]], width = 2.4, density = 1200 }
        flaw = { kind = "porosity", size = [80, 60], pore_size = 1 })",
                                  all_edges("rigid"));
    const double step = simulation.time_step();
    expect_below("noise", noise_after_steps_of(step, std::move(simulation)), 200);
}

// Of one isotropic solid with empty space all around it. It takes one step, since the strain energy needs the stresses
// on both sides of the present.
double energy_of(Simulation& simulation, double density, double vp, double vs) {
    const auto field = [&](int index) { return field_of(simulation, index); };
    const auto vx = field(Elastic::vx), vz = field(Elastic::vz), xx = field(Elastic::sxx), zz = field(Elastic::szz),
               xz = field(Elastic::sxz), mask = values_of(simulation, {Observable::Kind::mask});
    simulation.advance(1);
    const auto next_xx = field(Elastic::sxx), next_zz = field(Elastic::szz), next_xz = field(Elastic::sxz);
    const double shear = density * vs * vs, bulk = density * vp * vp - shear;
    const auto nx = static_cast<std::size_t>(simulation.grid().nx());
    double sum = 0;
    for (std::size_t i = 0; i + nx < vx.size(); ++i) {
        const auto face_density = [&](std::size_t offset) { return density * (2 - mask[i] - mask[i + offset]) / 2; };
        sum += face_density(1) * vx[i] * vx[i] + face_density(nx) * vz[i] * vz[i] +
               (xx[i] + zz[i]) * (next_xx[i] + next_zz[i]) / (4 * bulk) +
               (xx[i] - zz[i]) * (next_xx[i] - next_zz[i]) / (4 * shear) + xz[i] * next_xz[i] / shear;
    }
    return sum / 2;
}

TEST_P(ElasticStability, block_of_whole_cells_with_voids_in_vacuum_conserves_energy) {
    Simulation simulation = start(in_elastic(R"(
        grid = { size = [110, 80], spacing = 1, order = 2 }
        medium.material = "air"
        shape = { size = [90, 56], angle = 8, vp = 5850, vs = 3220, density = 7800 }
        flaw = [{ at = [40, 35], diameter = 12 }, { kind = "crack", from = [60, 50], to = [85, 36] },
                { kind = "porosity", at = [70, 25], size = [30, 16], pore_size = 3 }]
        source = { at = [22, 45], direction = [1, 2], frequency = 130, amplitude = 1e9 })"));
    simulation.advance(500);
    const double first = energy_of(simulation, 7800, 5850, 3220);
    simulation.advance(10'000);
    expect_below("drift over 10,000 steps", std::abs(energy_of(simulation, 7800, 5850, 3220) / first - 1), 1e-4);
}

// Where a soft edge of water ends, the rock has next to no rigidity.
TEST_P(ElasticStability, crack_through_the_soft_edge_of_a_fluid_stays_finite) {
    const std::string scene = in_elastic(R"(grid = { size = [225, 185], spacing = 5 }
        shape = { kind = "stroke", points = [[213.75, 185], [20.25, 153.55]], width = 33.04598469401934, material = "water" }
        flaw = { kind = "crack", from = [78.75, 175.75], to = [22.5, 1.85], width = 15.734478540354424 })");
    for (int halves = 12; halves < 82; halves += 3) {
        Simulation simulation = start(scene, {with("shape.0.feather", halves / 2.0)});
        stir(simulation);
        simulation.advance(5);
        EXPECT_TRUE(std::isfinite(mean_of(field_of(simulation, Elastic::vx)))) << halves / 2.0;
    }
}

}  // namespace
}  // namespace wt::test::elastic_stability_test
