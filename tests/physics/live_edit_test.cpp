// Properties of running scenes under random edits.
#include "engine/scene/toml.hpp"
#include "engine/session/player.hpp"
#include "tests/support/lab.hpp"
#include "tests/support/random.hpp"

namespace wt::test::live_edit_test {
namespace {

WT_SUITE_ON_EACH_BACKEND(LiveEdit);

std::string_view any_physics() { return every_physics[pick(every_physics.size())]; }

TEST_P(LiveEdit, nothing_that_a_slider_can_do_blows_the_field_up) {
    int accepted = 0, tried = 0;
    for_all(210, [&] {
        Player player(random_scene(any_physics(), true), GetParam());
        const Simulation& simulation = player.simulation();
        double expected = player.scales().field;
        std::vector<float> history;
        for (int turn = 0; turn < 25; ++turn, ++tried) {
            const int action = pick(12);
            if (action == 10) player.undo();
            if (action == 11) player.redo();
            const auto edit = [&] { player.edit({random_edit(simulation.now(), player.scales())}); };
            if (action >= 10 || refusal(edit) == "accepted") ++accepted;
            player.end_gesture();
            player.advance(pick(40));
            expected = std::max(expected, Scales(simulation.model()).field);
            history.push_back(simulation.solver().largest(wavefield));
        }
        // Long enough for any unstable mode to pass all bounds. Resonance and squeezing do raise a wave, but not so
        // far.
        player.advance(600);
        const double largest = simulation.solver().largest(wavefield);
        require(largest < 1e4 * expected,
                fmt::format("{} where {} is expected, after {:.1e}, in\n{}", largest, expected, fmt::join(history, " "),
                            scene_to_toml(player.performance())));
    });
    EXPECT_GT(accepted, 0.9 * tried);
}

struct Outcome {
    std::vector<float> field, map, rows;
    bool operator==(const Outcome&) const = default;
};

// Makes an edit every 70 steps, and takes the steps between in groups of the sizes given.
Outcome outcome_of(Simulation simulation, const Edits& edits, const std::function<int()>& group) {
    Outcome outcome;
    for (const Edit& edit : edits) {
        for (int left = 70; left > 0;) {
            const int steps = std::min(left, group());
            simulation.advance(
                steps, [&](auto, auto row) { outcome.rows.insert(outcome.rows.end(), row.begin(), row.end()); });
            left -= steps;
        }
        refusal([&] { simulation.edit({edit}); });
    }
    outcome.field = simulation.read(wavefield);
    outcome.map = simulation.read({Observable::Kind::map});
    return outcome;
}

TEST_P(LiveEdit, results_do_not_depend_on_how_steps_are_grouped) {
    for_all(120, [&] {
        const std::string_view physics = any_physics();
        const Scene scene = random_scene(physics, true);
        const Scales scales{Model(scene)};
        const Edits edits{random_edit(scene, scales), setting(scene, "medium." + speed_key(physics), 2500.0),
                          random_edit(scene, scales), random_edit(scene, scales)};
        const Outcome whole = outcome_of({scene, GetParam()}, edits, [] { return 70; });
        require(whole == outcome_of({scene, GetParam()}, edits, [] { return 1 + pick(19); }), scene_to_toml(scene));
    });
}

TEST_P(LiveEdit, nor_with_everything_happening_at_once) {
    constexpr std::string_view scene = R"(
        physics = "ripple"
        grid = { size = [0.15, 0.11], spacing = 0.001 }
        edges.left = "free"
        view.show = "intensity"
        shape = { name = "wall", at = [0.1, 0.05], size = [0.004, 0.04], wall = true }
        source = [{ kind = "rain", rate = 40, amplitude = 0.01 }, { name = "pulses", frequency = 8, repeat = 0.13 },
                  { name = "boat", wavelet = "sine", frequency = 10, velocity = [0.15, 0.1] }]
        receiver = { from = [0, 0.02], to = [0.15, 0.1], count = 7 }
        event = [{ time = 0.05, over = 0.3, set = { "source.boat.frequency" = 14, "shape.wall.angle" = 50 } },
                 { time = 0.3, add.source = { kind = "drop", at = [0.02, 0.09] }, remove = "source.pulses" }])";
    const Edits edits{setting("ripple", "medium.speed", 0.5), setting("ripple", "medium.damping", 2.0),
                      setting("ripple", "medium.speed", 0.9), setting("ripple", "title", "")};
    const Outcome whole = outcome_of(start(scene), edits, [] { return 70; });
    EXPECT_NE(whole.field, std::vector<float>(whole.field.size()));
    for (const int group : {1, 3, 8, 13})
        EXPECT_TRUE(whole == outcome_of(start(scene), edits, [=] { return group; })) << group;
}

TEST_P(LiveEdit, going_back_to_a_checkpoint_repeats_the_future_exactly) {
    for_all(120, [&] {
        const std::string_view physics = any_physics();
        Simulation simulation(random_scene(physics, true), GetParam());
        const Scales scales(simulation.model());
        const auto some_edits = [&] {
            const Edit view = setting(simulation, "view.show", std::string(key::view::show.choices[pick(3)]));
            return Edits{random_edit(simulation.now(), scales),
                         setting(simulation, "medium." + speed_key(physics), 500.0 * (1 + pick(5))), view};
        };
        const auto play = [&](const Edits& edits, int steps) {
            std::vector<float> outcome;
            for (const Edit& edit : edits) refusal([&] { simulation.edit({edit}); });
            simulation.advance(steps, [&](std::int64_t, std::span<const float> row) {
                outcome.insert(outcome.end(), row.begin(), row.end());
            });
            return std::tuple(outcome, simulation.read(wavefield), simulation.read({Observable::Kind::map}),
                              scene_to_toml(simulation.now()));
        };
        play(some_edits(), 20 * pick(5));
        play(some_edits(), 0);  // which the wavefield has not met yet
        const Checkpoint checkpoint = simulation.checkpoint();
        const Edits next = some_edits();
        const auto future = play(next, 60);
        play(some_edits(), 13);
        simulation.return_to(checkpoint);
        require(play(next, 60) == future, scene_to_toml(simulation.start()));
    });
}

Simulation after_random_edits(Backend backend) {
    Simulation edited(random_scene(any_physics(), false), backend);
    const Scales scales(edited.model());
    for (int turn = 0; turn < 12; ++turn) {
        refusal([&] { edited.edit({random_edit(edited.now(), scales)}); });
        edited.advance(1);
    }
    return edited;
}

TEST_P(LiveEdit, repainting_in_part_equals_painting_afresh) {
    for_all(90, [&] {
        Simulation edited = after_random_edits(GetParam());
        Simulation fresh(edited.start(), GetParam());
        const std::string text = scene_to_toml(edited.start());
        for (const auto& [param, index] : fresh.physics().properties()) {
            const Observable observable{Observable::Kind::property, index};
            const auto on_host = sampled(fresh.grid(), [&, i = index](Point p) {
                const Rect cell = fresh.grid().cell_at(p);
                return fresh.model().material(cell.x0, cell.z0)[i];
            });
            require(edited.read(observable) == fresh.read(observable),
                    fmt::format("{} differs in\n{}", param.key, text));
            require(mismatch(on_host, fresh.read(observable)) < 1e-5,
                    fmt::format("{} is read out wrong in\n{}", param.key, text));
        }
    });
}

TEST_P(LiveEdit, coefficients_updated_in_part_equal_those_made_afresh) {
    for_all(90, [&] {
        Simulation edited = after_random_edits(GetParam());
        Simulation fresh(edited.start(), GetParam());
        for (Simulation* simulation : {&edited, &fresh}) {
            Solver& solver = simulation->solver();
            solver.clear();
            solver.set_receivers({}, 0);
            solver.set_steps({static_cast<float>(edited.time_step() / edited.substeps()), 5});
            solver.write(0, noise(fresh.grid()));
            solver.advance({.steps = 30}, {});
        }
        require(edited.read(wavefield) == fresh.read(wavefield), scene_to_toml(edited.start()));
    });
}

TEST_P(LiveEdit, refused_edit_changes_nothing) {
    for_all(75, [&] {
        const Scene scene = random_scene(any_physics(), true);
        const std::array<Edit, 5> faults{setting(scene, "medium.damping", -1.0), setting(scene, "medium.damping", true),
                                         removal(scene, "shape.nothing"), setting(scene, "time_step", 1.0),
                                         setting(scene, "grid.spacing", 1e-5)};
        Simulation troubled(scene, GetParam()), calm(scene, GetParam());
        const Scales scales(calm.model());
        for (int turn = 0; turn < 4; ++turn) {
            const Edits edits{random_edit(calm.now(), scales), faults[pick(faults.size())]};
            require(refusal([&] { troubled.edit(edits); }) != "accepted", "a fault was accepted");
            for (Simulation* simulation : {&troubled, &calm}) simulation->advance(25);
        }
        require(troubled.start() == calm.start() && troubled.now() == calm.now() &&
                    troubled.read(wavefield) == calm.read(wavefield),
                scene_to_toml(scene));
    });
}

}  // namespace
}  // namespace wt::test::live_edit_test
