// A tilted axis of symmetry: its speeds, its stability, its absorbers, and how it is painted.
#include "engine/model/library.hpp"
#include "engine/model/wavelet.hpp"
#include "engine/sim/time_step.hpp"
#include "engine/studies/theory/theory.hpp"
#include "kernels/equations/acoustic.hpp"
#include "tests/support/elastic.hpp"
#include "tests/support/files.hpp"

namespace wt::test::tilt_test {
namespace {

WT_SUITE_ON_EACH_BACKEND(Tilt);

// Each scheme that can be tilted.
const std::array<std::pair<std::string_view, Settings>, 3> schemes{
    {{"acoustic", {}}, {"elastic", {}}, {"elastic", {"grid.order=2"}}}};

std::string name_of(std::string_view physics, const Settings& settings) {
    return fmt::format("{}{}, ", physics, settings.empty() ? "" : " at second order");
}

// Over vp, at an angle from the axis. `sign` is 1 for qP and -1 for qS.
double christoffel_speed(double angle, int sign, double vs, double epsilon, double delta) {
    const double c11 = 1 + 2 * epsilon, c55 = vs * vs, x = std::sin(angle), z = std::cos(angle);
    const double xx = c11 * x * x + c55 * z * z, zz = c55 * x * x + z * z;
    const double xz = std::sqrt((1 - c55) * (1 + 2 * delta - c55)) * x * z;
    return std::sqrt((xx + zz + sign * std::hypot(xx - zz, 2 * xz)) / 2);
}

struct Trial {
    std::string_view physics;
    double tilt, epsilon, delta;
    int sign;           // as above
    double wavelength;  // in cells
    Settings settings;
    double near = 50;  // the first receiver's distance, which must be clear of the near field
};

// The plane wave at each angle carries its energy along a ray. Two receivers on that ray time its crests.
void expect_christoffel_speeds(Backend backend, const Trial& trial) {
    const bool is_solid = trial.physics == "elastic";
    const auto speed = [&](double angle) {
        return 1000 *
               christoffel_speed(angle, trial.sign, is_solid ? std::numbers::inv_sqrt3 : 0, trial.epsilon, trial.delta);
    };
    const auto normal = [&](double angle) { return Point{0, 1}.turned(-radians(trial.tilt) - angle); };
    const auto group = [&](double angle) {
        return normal(angle) * speed(angle) +
               normal(angle + pi / 2) * ((speed(angle + 1e-5) - speed(angle - 1e-5)) / 2e-5);
    };
    const double near = trial.near, far = 2 * near;
    const Point centre{far + 5, far + 5};
    const double period = trial.wavelength / speed(0);
    std::string text =
        fmt::format("grid.spacing = 1\n{}\n{}\n", with("grid.size", centre * 2), with("source.at", centre));
    for (const int angle : {0, 45, 90}) {
        const Point ray = group(radians(angle)).unit();
        text += fmt::format("[[receiver]]\nname = 'r{}'\ncount = 2\n{}\n{}\n", angle, with("from", centre + ray * near),
                            with("to", centre + ray * far));
    }
    const Scene scene =
        scene_of(in_physics(trial.physics, text),
                 trial.settings + Settings{with("medium.tilt", trial.tilt), with("medium.epsilon", trial.epsilon),
                                           with("medium.delta", trial.delta), with("source.0.frequency", 1 / period),
                                           with("duration", far / speed(0) + 2.5 * period)});
    const Recording traces = record_channels({scene, backend});
    for (const int degrees : {0, 45, 90}) {
        const double angle = radians(degrees);
        const Point motion = normal(angle + (trial.sign > 0 ? 0 : pi / 2));
        const auto arrival = [&](int number, double distance) {
            const std::string name = fmt::format("r{}_{}.", degrees, number);
            Trace trace = traces.at(name + (is_solid ? "vx" : "p"));
            for (std::size_t k = 0; is_solid && k < trace.values.size(); ++k)
                trace.values[k] = motion.dot({trace.values[k], traces.at(name + "vz").values[k]});
            return trace.around(delay_of(scene.sources().front()) + distance / group(angle).length(), 1.2 * period)
                .arrival();
        };
        expect_close(fmt::format("{} {} at {} to a tilt of {}", trial.physics, trial.sign > 0 ? "qP" : "qS", degrees,
                                 trial.tilt),
                     (far - near) * group(angle).unit().dot(normal(angle)) / (arrival(2, far) - arrival(1, near)),
                     speed(angle), 0.01 * speed(angle));
    }
}

TEST_P(Tilt, acoustic_speeds_solve_the_christoffel_equation) {
    expect_christoffel_speeds(GetParam(), {"acoustic", 33, 0.3, 0.1, 1, 15});
    expect_christoffel_speeds(GetParam(), {"acoustic", -62, 0.1, 0.25, 1, 15});
}

TEST_P(Tilt, elastic_speeds_solve_the_christoffel_equation) {
    expect_christoffel_speeds(GetParam(), {"elastic", 33, 0.25, 0.15, 1, 20, {"source.0.kind=explosion"}});
    expect_christoffel_speeds(GetParam(), {"elastic", 33, 0.25, 0.15, -1, 15, {"source.0.direction=[1, -1.4]"}});
}

TEST_P(Tilt, so_do_those_of_second_order) {
    expect_christoffel_speeds(GetParam(),
                              {"elastic", -62, 0.25, 0.15, 1, 37.5, {"source.0.kind=explosion", "grid.order=2"}, 120});
}

// From noise, the largest value late in a run over the largest early in it.
double growth_of(Simulation simulation, int steps, double share_of_limit = 0) {
    Solver& solver = simulation.solver();
    if (share_of_limit > 0) {
        solver.set_steps({static_cast<float>(share_of_limit * stable_step(simulation.stats(), simulation.grid())),
                          static_cast<float>(simulation.grid().spacing)});
    }
    simulation.physics().traits().name == "elastic" ? stir(simulation)
                                                    : solver.write(Acoustic::u, noise(simulation.grid()));
    const auto largest_after = [&](int count) {
        solver.advance({.steps = count}, {});
        float largest = 0;
        for (int look = 0; look < 20; ++look) {
            solver.advance({.steps = 5}, {});
            largest = std::max(largest, solver.largest(wavefield));
        }
        return largest;
    };
    const float early = largest_after(0);
    return largest_after(steps) / early;
}

// Strong anisotropy, with a tilt of its own in every cell.
Scene jumbled(std::string_view physics, const Settings& settings, std::string_view shapes = "") {
    const TempFolder folder;
    const std::string grid = "grid = { size = [28, 28], spacing = 1 }\n";
    std::vector<float> tilts = noise(grid_of(scene_of(in_physics(physics, grid))));
    for (float& tilt : tilts) tilt *= 90;
    write_floats(folder / "tilt.bin", tilts);
    return scene_of(in_physics(physics, grid + R"(
        medium.epsilon = 0.5
        medium.delta = 0.05
        medium.tilt = { file = "tilt.bin", shape = [28, 28], fastest = "x", spacing = 1 }
        )" + std::string(shapes)),
                    settings, folder.path());
}

const Settings closed{"edges={ top = 'free', bottom = 'rigid', left = 'rigid', right = 'free' }"};

TEST_P(Tilt, nothing_grows_with_a_random_tilt_in_every_cell) {
    for (const auto& [physics, scheme] : schemes) {
        expect_below(name_of(physics, scheme) + "closed",
                     growth_of({jumbled(physics, scheme + closed), GetParam()}, 200'000), 1.5);
        expect_below(
            name_of(physics, scheme) + "open",
            growth_of({jumbled(physics, scheme + Settings{"edges={ top = 'free', left = 'rigid' }"}), GetParam()},
                      200'000),
            0.5);
    }
}

TEST_P(Tilt, nothing_grows_in_the_absorber) {
    for (const auto& [physics, scheme] : schemes) {
        const Settings rock{"medium.epsilon=0.5", "medium.delta=0.05", "medium.tilt=35",
                            "edges={ top = 'free', left = 'rigid' }"};
        expect_below(
            name_of(physics, scheme) + "remnant",
            growth_of(start(in_physics(physics, "grid = { size = [20, 16], spacing = 1 }"), scheme + rock), 200'000),
            0.05);
    }
}

TEST_P(Tilt, limit_of_the_step_holds_at_any_tilt_and_among_any_shapes) {
    for (const auto& [physics, scheme] : schemes) {
        const std::string light = physics == "elastic" ? "material = 'air'" : "vp = 340, density = 1.2";
        const std::string shapes =
            fmt::format(R"(shape = [{{ kind = "layer", top = 20, dip = 12, vp = 700, density = 60{} }},
            {{ kind = "ellipse", at = [9, 9], size = [11, 7], angle = 30, density = 9000, delta = 0.55, tilt = 45 }},
            {{ at = [22, 10], size = [13, 1.3], angle = 50, {} }}])",
                        physics == "elastic" ? ", vs = 0" : "", light);
        expect_below(name_of(physics, scheme) + "shapes",
                     growth_of({jumbled(physics, scheme + closed, shapes), GetParam()}, 4000, 1), 5);
        double worst = 0;
        for (const double tilt : {3, 20, 45, 70, 90}) {
            for (const char* rock : {"medium.epsilon=0.6", "medium.epsilon=-0.2", "medium.delta=0.3"}) {
                Simulation even = start(in_physics(physics, "grid = { size = [32, 28], spacing = 1 }"),
                                        scheme + closed + Settings{rock, with("medium.tilt", tilt)});
                worst = std::max(worst, growth_of(std::move(even), 1000, 1));
            }
        }
        expect_below(name_of(physics, scheme) + "even", worst, 2);
    }
}

// Against a larger model. The furthest receiver has a wave that has grazed the top edge all the way.
TEST_P(Tilt, absorber_is_quiet) {
    for (const std::string_view physics : {"acoustic", "elastic"}) {
        const auto traces_with = [&](double margin) {
            const Point shift{margin, margin};
            return run(in_physics(physics, R"(
                duration = 0.21
                time_step = "0.36 ms"
                grid.spacing = 1
                medium.epsilon = 0.25
                medium.delta = 0.1
                medium.tilt = 35
                source.frequency = 50
                receiver = { from = [0, 0], to = [0, 0], count = 4 })"),
                       {with("grid.size", Point{160, 80} + shift * 2), with("source.0.at", Point{30, 10} + shift),
                        with("receiver.0.from", Point{10, 70} + shift), with("receiver.0.to", Point{150, 10} + shift)});
        };
        const Recording reference = traces_with(90);
        double worst = 0;
        for (const auto& [name, trace] : traces_with(0))
            worst = std::max(worst, trace.largest_difference(reference.at(name)) / reference.at(name).largest());
        expect_below(fmt::format("{} echo", physics), worst, 0.02);
    }
}

TEST_P(Tilt, disc_removes_the_false_wave_as_it_does_in_upright_rock) {
    const auto artefact_with = [](const Settings& settings) {
        Simulation simulation = start(R"(
            physics = "acoustic"
            grid = { size = [1900, 1900], spacing = 8 }
            medium = { vp = 2000, epsilon = 0.27, delta = 0.06, tilt = 33 }
            source.frequency = 15)",
                                      settings);
        simulation.advance(step_at(0.4, simulation.time_step()));
        const std::vector<float> field = simulation.read(wavefield),
                                 behind = sampled(simulation.grid(), [&](Point place) {
                                     return (place - simulation.grid().centre()).length() < 350 ? 1 : 0;
                                 });
        std::array<float, 2> largest{};
        for (std::size_t i = 0; i < field.size(); ++i) {
            float& own = largest[behind[i] > 0 ? 1 : 0];
            own = std::max(own, std::abs(field[i]));
        }
        return largest[1] / largest[0];
    };
    const double without = artefact_with({"medium.disc=false"});
    expect_below(fmt::format("artefact / direct wave, from {:.2f}", without), artefact_with({}),
                 std::min(0.05, without / 10));
}

TEST_P(Tilt, nothing_crosses_a_thin_crack) {
    Recording traces = run(in_physics("elastic", R"(
        duration = 0.12
        grid = { size = [48, 48], spacing = 1 }
        edges = { top = "free", bottom = "free", left = "free", right = "free" }
        medium.epsilon = 0.3
        medium.tilt = 40
        shape = { at = [24.3, 24.1], size = [99, 0.01], angle = 25, material = "air" }
        source = { at = [28, 14], direction = [1, 2], frequency = 50 }
        receiver = [{ name = "before", at = [26, 21] }, { name = "behind", at = [22, 28] }])"));
    EXPECT_GT(traces["before.vx"].largest(), 0);
    EXPECT_EQ(traces["behind.vx"].largest() + traces["behind.vz"].largest(), 0);
}

// A speck of tilted rock, which no wave reaches, has the whole model stepped in the tilted form.
TEST_P(Tilt, upright_rock_goes_on_the_same_as_the_form_comes_and_goes) {
    for (const auto& [physics, scheme] : schemes) {
        const auto field_with = [physics = physics, &scheme = scheme](double tilt) {
            Simulation simulation = start(in_physics(physics, R"(
                time_step = "0.4 ms"
                grid = { size = [700, 70], spacing = 1 }
                edges.top = "free"
                medium.epsilon = 0.2
                medium.delta = 0.1
                shape = [{ at = [680, 35], size = [4, 4], tilt = 0 }, { at = [70, 50], size = [50, 20], angle = 20, density = 1800 }]
                source = { at = [40, 35], frequency = 70 })"),
                                          scheme);
            for (const double value : {tilt, 0.0, tilt}) {
                simulation.advance(60);
                simulation.edit({setting(simulation, "shape.0.tilt", value)});
            }
            simulation.advance(20);
            simulation.edit({setting(simulation, "shape.0.vp", 2500.0)});  // which splits the step
            simulation.advance(30);
            return simulation.read(wavefield);
        };
        expect_below(name_of(physics, scheme) + "mismatch", mismatch(field_with(30), field_with(0)), 1e-5);
    }
}

TEST_P(Tilt, solver_replays_exactly_from_before_and_after_the_tilt_comes) {
    for (const auto& [physics, scheme] : schemes) {
        Simulation simulation = start(in_physics(physics, R"(
            grid = { size = [60, 50], spacing = 1 }
            medium.epsilon = 0.2
            source = { at = [30, 20], frequency = 50 })"),
                                      scheme);
        const auto tilt_by = [&](double tilt, int calls) {
            simulation.edit({setting(simulation, "medium.tilt", tilt)});
            for (int call = 0; call < calls; ++call) simulation.advance(42 / calls);
            return simulation.read(wavefield);
        };
        simulation.advance(50);
        const auto upright = simulation.checkpoint();
        const std::vector<float> first = tilt_by(25, 1);
        const auto tilted = simulation.checkpoint();
        const std::vector<float> second = tilt_by(0, 1);
        simulation.return_to(tilted);
        EXPECT_EQ(mismatch(tilt_by(0, 6), second), 0);
        simulation.return_to(tilted);
        simulation.return_to(upright);
        EXPECT_EQ(mismatch(tilt_by(25, 7), first), 0);
    }
}

TEST_P(Tilt, axis_follows_the_dip_and_the_folds_of_a_layer) {
    for (const std::string_view physics : {"acoustic", "elastic"}) {
        const Simulation simulation = start(in_physics(physics, R"(
            grid = { size = [400, 200], spacing = 2 }
            medium.tilt = -70
            shape = { kind = "layer", top = 60, dip = 10, fold = 40, fold_length = 300, fold_crest = 130, epsilon = 0.2, tilt = 5, tilt_follows = true })"));
        const std::vector<float> tilts =
            simulation.read({Observable::Kind::property, simulation.physics().property("tilt")->index});
        const auto top = [](double x) {
            return 60 + std::tan(radians(10)) * x - 20 * (1 + std::cos(2 * pi * (x - 130) / 300));
        };
        double worst = 0;
        for (int column = 0; column < 200; ++column) {
            const double x = 2 * column + 1, tilt = radians(tilts[90 * 200 + column] - 5);
            worst = std::max(
                worst,
                std::abs(Point{0.02, top(x + 0.01) - top(x - 0.01)}.unit().dot({std::sin(tilt), std::cos(tilt)})));
        }
        expect_below("cosine between the axis and the beds", worst, 1e-4);
        EXPECT_EQ(tilts.front(), -70);
    }
    EXPECT_TRUE(
        mentions(refusal_of("physics = 'acoustic'\nshape = { size = [9, 9], tilt_follows = true }"), {"tilt_follows"}));
    EXPECT_TRUE(mentions(refusal_of("physics = 'elastic'\nmedium.tilt = 200"), {"tilt", "180"}));
}

TEST_P(Tilt, wavefront_theory_turns_with_the_scene) {
    Player player(built_in_scene("tilt"), GetParam(), HistoryBudget{.checkpoints = 0, .traces = 1'000'000});
    while (player.simulation().time() < 0.41) player.play(0.05, 1e9);
    const std::vector<Finding> findings = theory::wavefront.predict(player.simulation()).findings;
    ASSERT_EQ(findings.size(), 2);
    for (const Finding& finding : findings)
        expect_close(finding.quantity, finding.measure(player.traces()).value_or(0), finding.predicted,
                     0.005 * finding.predicted);
    const auto flight = [&](int i) { return 500 * std::numbers::sqrt2 / findings[i].predicted; };
    expect_close("delay between left and right", flight(1) - flight(0), 0.037, 0.0005);
}

}  // namespace
}  // namespace wt::test::tilt_test
