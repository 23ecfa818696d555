// The limit on the time step, conservation of energy, and media that tempt a scheme to grow.
#include "engine/model/host_medium.hpp"
#include "engine/sim/time_step.hpp"
#include "kernels/equations/acoustic.hpp"
#include "tests/support/lab.hpp"

namespace wt::test::stability_test {
namespace {

WT_SUITE_ON_EACH_BACKEND(Stability);

constexpr std::string_view closed_box = R"(
    grid = { size = [400, 300], spacing = 5 }
    edges = { top = "rigid", bottom = "rigid", left = "rigid", right = "rigid" }
)";

// Drives the solver itself, because a simulation refuses an unstable step.
float noise_after_steps_of(double time_step, Simulation simulation) {
    Solver& solver = simulation.solver();
    solver.set_steps({static_cast<float>(time_step), static_cast<float>(simulation.grid().spacing)});
    solver.write(0, noise(simulation.grid()));
    solver.advance({.steps = 2000}, {});
    return solver.largest(wavefield);
}

TEST_P(Stability, anisotropic_earth_is_stable_up_to_its_limit_and_no_further) {
    const std::string scene = in_physics("acoustic", closed_box);
    const Settings medium{"medium.vp=2000", "medium.epsilon=0.2", "medium.delta=0.1"};
    const double a = 1.4, b = std::sqrt(1.2), weights = 1225.0 / 1024 + 245.0 / 3072 + 49.0 / 5120 + 5.0 / 7168;
    const double limit = 5 / (weights * 2000 * std::sqrt((a + 1 + std::hypot(a - 1, 2 * b)) / 2));
    const Simulation simulation = start(scene, medium);
    expect_close("limit in ms", 1e3 * stable_step(simulation.stats(), simulation.grid()), 1e3 * limit, 1e-4);
    EXPECT_LT(noise_after_steps_of(0.98 * limit, start(scene, medium)), 20);
    EXPECT_GT(noise_after_steps_of(1.02 * limit, start(scene, medium)), 1e20);
}

TEST_P(Stability, ripple_tank_is_stable_up_to_its_limit_and_no_further) {
    for (const int order : {2, 4}) {
        const std::string scene = in_physics("ripple", closed_box);
        const double limit = 5 / (1000 * std::numbers::sqrt2) * (order == 4 ? 6.0 / 7 : 1);
        for (const char* damping : {"medium.damping=0", "medium.damping=50"}) {
            const Settings settings{damping, with("grid.order", order)};
            const Simulation simulation = start(scene, settings);
            EXPECT_NEAR(stable_step(simulation.stats(), simulation.grid()) / limit, 1, 1e-6);
            EXPECT_LT(noise_after_steps_of(0.98 * limit, start(scene, settings)), 20);
            EXPECT_GT(noise_after_steps_of(1.02 * limit, start(scene, settings)), 1e20);
        }
    }
}

// The absorber spreads that one cell over its whole corner, so the limit is that of a tank which is fast all over.
TEST_P(Stability, fast_cell_in_a_corner_sets_the_step_of_the_absorber) {
    for (const std::string_view physics : every_physics) {
        const std::string scene = in_physics(physics, "grid = { size = [400, 300], spacing = 5 }\n");
        const Simulation fast = start(scene, {with("medium." + speed_key(physics), 6000)});
        const std::string spotted =
            scene + fmt::format("shape = {{ at = [400, 300], size = [10, 10], {} = 6000 }}", speed_key(physics));
        const double limit = stable_step(start(spotted).stats(), fast.grid());
        EXPECT_LE(limit, 1.001 * stable_step(fast.stats(), fast.grid())) << physics;
        EXPECT_LT(noise_after_steps_of(0.98 * limit, start(spotted)), 20) << physics;
    }
}

// A boundary is sharpened, which makes the cells on its fast side faster still.
TEST_P(Stability, limit_holds_beside_the_boundaries_of_slow_shapes) {
    for (const std::string_view physics : every_physics) {
        for (const double speed : {300, 600, 700, 850}) {
            const std::string rock = fmt::format("{} = {}{}", speed_key(physics), speed,
                                                 physics == "elastic" ? fmt::format(", vs = {}", speed / 2) : "");
            const std::string scene = in_physics(physics, closed_box) + fmt::format(R"(
                shape = [{{ kind = "layer", top = 0, bottom = 50, {0} }},
                         {{ kind = "layer", top = 70, bottom = 75, {0} }},
                         {{ at = [100, 200], size = [50, 50], {0} }},
                         {{ at = [300, 200], size = [60, 60], angle = 45, {0} }}])",
                                                                                    rock);
            const Simulation simulation = start(scene);
            EXPECT_LT(noise_after_steps_of(stable_step(simulation.stats(), simulation.grid()), start(scene)), 200)
                << physics << ' ' << speed;
        }
    }
}

TEST_P(Stability, limit_holds_beside_thin_layers_of_any_density) {
    for (const double density : {30, 400, 2500, 20000}) {
        const std::string scene = in_physics("acoustic", closed_box) + fmt::format(R"(
            shape = [{{ kind = "layer", top = 47.5, bottom = 52.5, density = {0} }},
                     {{ kind = "layer", top = 100, bottom = 107, dip = 10, density = {0} }}])",
                                                                                   density);
        const Simulation simulation = start(scene);
        EXPECT_LT(noise_after_steps_of(stable_step(simulation.stats(), simulation.grid()), start(scene)), 200)
            << density;
    }
}

TEST_P(Stability, damping_of_false_waves_holds_at_any_step_up_to_the_limit) {
    for (const auto& [epsilon, delta] : {std::pair{0.2, 0.1}, {0.6, -0.2}, {2.0, -0.45}, {0.1, 0.5}}) {
        const std::string scene = in_physics("acoustic", closed_box) + fmt::format(R"(
            medium.epsilon = {}
            medium.delta = {}
            source = {{ frequency = 30, amplitude = 0 }}
            shape = {{ kind = "ellipse", size = [200, 90], angle = 30, feather = 30, vp = 900, epsilon = 0.05, delta = 0 }})",
                                                                                   epsilon, delta);
        const Simulation simulation = start(scene);
        for (const double share : {0.8, 0.93, 1.0}) {
            EXPECT_LT(noise_after_steps_of(share * stable_step(simulation.stats(), simulation.grid()), start(scene)),
                      200)
                << epsilon << " at " << share;
        }
    }
}

// Takes one step, since the kinetic part needs the velocities on both sides of the present.
double acoustic_energy(Simulation& simulation) {
    const auto field = [&](int index) { return values_of(simulation, {Observable::Kind::field, index}); };
    const auto p = field(Acoustic::p), q = field(Acoustic::q), u = field(Acoustic::u), w = field(Acoustic::w);
    simulation.advance(1);
    const auto next_u = field(Acoustic::u), next_w = field(Acoustic::w);
    HostMedium<Acoustic> medium(simulation.model());
    const int width = simulation.grid().nx();
    double sum = 0;
    for (int i = 0; i < std::ssize(p); ++i) {
        const auto c = Acoustic::coefficients(medium.at(i % width, i / width), {1, 1});
        const double a = c[Acoustic::a], b = c[Acoustic::b], shear = p[i] - b * q[i];
        sum += u[i] * next_u[i] / c[Acoustic::buoyancy_x] + w[i] * next_w[i] / c[Acoustic::buoyancy_z] +
               (q[i] * q[i] + shear * shear / (a - b * b)) / c[Acoustic::modulus];
    }
    return sum / 2;
}

TEST_P(Stability, closed_earth_conserves_energy_before_and_after_an_edit) {
    Simulation simulation = start(in_physics("acoustic", std::string(closed_box) + R"(
        medium.epsilon = 0.2
        medium.disc = false
        shape = { kind = "ellipse", size = [200, 90], angle = 30, feather = 6, vp = 1800, density = 2500, delta = 0.1 }
        source = { at = [80, 60], frequency = 15 })"));
    for (const char* when : {"before", "after"}) {
        simulation.advance(500);
        const double first = acoustic_energy(simulation);
        simulation.advance(10'000);
        expect_below(fmt::format("drift over 10,000 steps {} the edit", when),
                     std::abs(acoustic_energy(simulation) / first - 1), 1e-4);
        simulation.edit({setting(simulation, "shape.0.vp", 900.0)});
    }
}

// The largest value in the last part of a long run, over that while the pulse was in the model.
double remnant_of(Simulation simulation, int steps) {
    simulation.edit({setting(simulation, "view.show", "peak")});
    simulation.advance(1000);
    const double early = simulation.solver().largest({Observable::Kind::map});
    simulation.edit({setting(simulation, "view.show", "wavefield")});
    simulation.advance(steps - 2000);
    simulation.edit({setting(simulation, "view.show", "peak")});
    simulation.advance(1000);
    return std::sqrt(simulation.solver().largest({Observable::Kind::map}) / early);
}

constexpr std::string_view small_earth = R"(
    physics = "acoustic"
    grid = { size = [400, 360], spacing = 10 }
    source = { at = [170, 150], frequency = 15 })";

TEST_P(Stability, strong_anisotropy_does_not_grow_in_the_absorber) {
    expect_below("remnant after 200,000 steps",
                 remnant_of(start(small_earth, {"medium.epsilon=0.6", "medium.delta=-0.2"}), 200'000), 1e-3);
}

TEST_P(Stability, nor_does_the_shear_artefact_or_a_layered_earth_under_a_free_surface) {
    const std::string layered =
        std::string(small_earth) + "\nshape = { kind = 'layer', top = 150, dip = 20, vp = 4000, epsilon = 0.1 }";
    expect_below("remnant after 50,000 steps",
                 remnant_of(start(layered, {"medium.epsilon=0.4", "medium.disc=false", "edges.top=free"}), 50'000),
                 0.05);
}

TEST_P(Stability, nor_does_anything_in_the_stronger_absorber_of_a_long_model) {
    const std::string layered =
        std::string(small_earth) + "\nshape = { kind = 'layer', top = 100, fold = 150, vp = 5000, density = 2500 }";
    expect_below("remnant after 20,000 steps",
                 remnant_of(start(layered, {"grid.size=[21000, 200]", "medium.epsilon=0.4", "medium.disc=false",
                                            "time_step=0.7 ms"}),
                            20'000),
                 1e-3);
}

TEST_P(Stability, elliptical_earth_does_not_grow) {
    expect_below("remnant after 200,000 steps",
                 remnant_of(start(small_earth, {"medium.epsilon=0.3", "medium.delta=0.3"}), 200'000), 1e-3);
}

TEST_P(Stability, closed_elliptical_earth_does_not_grow_by_rounding) {
    for (const double both : {0.1, 0.25, 0.3}) {
        EXPECT_LT(remnant_of(start(in_physics("acoustic", std::string(closed_box) + "source.frequency = 15"),
                                   {"grid.size=[80, 60]", with("medium.epsilon", both), with("medium.delta", both)}),
                             200'000),
                  2);
    }
}

TEST_P(Stability, water_beside_air_stays_stable) {
    Simulation simulation = start(in_physics("acoustic", std::string(closed_box) + R"(
        shape = [{ kind = "layer", top = 0, bottom = 60, dip = 7, vp = 340, density = 1.2 },
                 { kind = "box", size = [150, 5], at = [200, 202.5], vp = 340, density = 1.2 }]
        source = { at = [150, 150], frequency = 12 })"),
                                  {"medium.vp=1500"});
    expect_below("late peak / early peak", remnant_of(std::move(simulation), 20'000), 2);
}

TEST_P(Stability, fast_rock_painted_mid_run_halves_the_step_and_keeps_the_wavefield) {
    for (const std::string_view physics : both_physics) {
        const std::string scene = in_physics(physics, R"(
            duration = 0.55
            grid = { size = [1200, 600], spacing = 4 }
            source = { at = [500, 300], frequency = 10 }
            receiver = { name = "r", at = [100, 300] })");
        const Settings water{with("medium." + speed_key(physics), 1500)};
        Simulation simulation = start(scene, water);
        Recording traces;
        record(simulation, 0.3, traces);
        const std::vector<float> before = simulation.read(wavefield);
        simulation.edit({adding(simulation.now(), "shape",
                                fmt::format("at = [1050, 300], size = [200, 400], {} = 6000", speed_key(physics)))});
        EXPECT_GT(simulation.substeps(), 1);
        EXPECT_EQ(simulation.read(wavefield), before);

        // No echo of the rock reaches the receiver in this time.
        record(simulation, 0.55, traces);
        expect_below(fmt::format("{} change in the passing wave", physics), traces["r"].misfit(run(scene, water)["r"]),
                     0.01);
        simulation.advance(1000);
        EXPECT_LT(simulation.solver().largest(wavefield), 0.05 * traces["r"].largest());
    }
}

}  // namespace
}  // namespace wt::test::stability_test
