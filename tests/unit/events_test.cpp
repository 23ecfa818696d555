// Scripted events, alone and with a user's edits in between.
#include "engine/session/player.hpp"
#include "tests/support/lab.hpp"

namespace wt::test::events_test {
namespace {

Scene scripted(std::string_view events) {
    return scene_of(fmt::format(R"(
        physics = "acoustic"
        duration = 1
        time_step = 0.001
        grid = {{ size = [200, 200], spacing = 10 }}
        source = {{ frequency = 10 }}
        {})",
                                events));
}

TEST(Events, happen_at_their_step_in_order_of_time) {
    Simulation simulation(scripted(R"(
        event = [{ time = 0.02, set.medium.vp = 2200, caption = "" }, { time = 0.01, set.medium.vp = 2100 },
                 { caption = "Look" }])"),
                          Backend::cpu);
    simulation.advance(9);
    EXPECT_EQ(number_at(simulation.now(), "medium.vp"), 2000);
    simulation.advance(1);
    EXPECT_EQ(number_at(simulation.now(), "medium.vp"), 2100);
    EXPECT_EQ(simulation.caption(), "Look");
    simulation.advance(10);
    EXPECT_EQ(simulation.stats().fastest, 2200);
    EXPECT_EQ(simulation.caption(), "");
    simulation.restart();
    EXPECT_EQ(simulation.stats().fastest, 2000);
}

constexpr std::string_view ramp = "event = { time = 0.1, over = 0.2, set.medium.epsilon = 0.4 }";

TEST(Events, ramp_moves_every_eighth_step_and_ends_exactly) {
    Simulation simulation(scripted(ramp), Backend::cpu);
    simulation.advance(207);
    EXPECT_NEAR(number_at(simulation.now(), "medium.epsilon"), 0.2, 1e-12);
    simulation.advance(1);
    EXPECT_NEAR(number_at(simulation.now(), "medium.epsilon"), 0.216, 1e-12);
    simulation.advance(100);
    EXPECT_EQ(number_at(simulation.now(), "medium.epsilon"), 0.4);
}

TEST(Events, ramp_lets_go_of_a_slider_that_the_user_takes) {
    Simulation simulation(scripted(ramp), Backend::cpu);
    simulation.advance(150);
    simulation.edit({setting(simulation, "medium.epsilon", 0.05)});
    simulation.advance(200);
    EXPECT_EQ(number_at(simulation.now(), "medium.epsilon"), 0.05);
}

TEST(Events, derived_step_allows_for_them_and_a_given_one_is_halved) {
    const std::string scene =
        in_physics("ripple", "grid.size = [90, 60]\nevent = { time = 0.001, set.medium.speed = 5000 }");
    Simulation derived(scene_of(scene), Backend::cpu),
        given(scene_of(scene, {"time_step=1e-4", "grid.order=2"}), Backend::cpu);
    for (Simulation* simulation : {&derived, &given}) simulation->advance(step_at(0.002, simulation->time_step()));
    EXPECT_EQ(derived.stats().fastest, 5000);
    EXPECT_EQ(derived.substeps(), 1);
    EXPECT_EQ(given.substeps(), 4);
    EXPECT_EQ(given.time_step(), 1e-4);
}

TEST(Events, index_means_the_item_that_it_did_when_the_scene_was_read) {
    Simulation simulation(scripted(R"(
        receiver = [{ name = "a" }, { name = "b" }]
        event = { time = 0.01, set.receiver.1.at = [5, 5] })"),
                          Backend::cpu);
    simulation.edit({removal(simulation, "receiver.0")});
    simulation.advance(10);
    EXPECT_EQ(simulation.channels().at(0).at, (Point{5, 5}));
}

TEST(Events, made_up_names_keep_clear_of_those_that_events_bring) {
    Simulation simulation(scripted("event.add.source.name = 's1'"), Backend::cpu);
    EXPECT_EQ(simulation.now().sources().size(), 2);
}

TEST(Events, source_can_be_added_after_one_was_removed_by_an_event) {
    Simulation simulation(scripted("event = { time = 0.01, remove = 'source.0' }"), Backend::cpu);
    simulation.advance(20);
    simulation.edit({adding(simulation.now(), "source", "at = [5, 5]")});
    EXPECT_EQ(simulation.now().sources().size(), 1);
    EXPECT_EQ(simulation.start().sources().size(), 2);
}

TEST(Events, forget_an_item_that_the_user_removed_and_do_the_rest) {
    Simulation simulation(scripted("event = { time = 0.01, set = { source.0.frequency = 5, medium.vp = 2100 } }"),
                          Backend::cpu);
    simulation.edit({removal(simulation, "source.0")});
    simulation.advance(20);
    EXPECT_EQ(number_at(simulation.now(), "medium.vp"), 2100);
    EXPECT_EQ(simulation.warnings(), std::vector<std::string>{});
}

TEST(Events, follow_an_item_that_the_user_renamed) {
    Simulation simulation(scripted("event = { time = 0.01, set.source.0.frequency = 5 }"), Backend::cpu);
    simulation.edit({setting(simulation, "source.0.name", "shot")});
    simulation.advance(20);
    EXPECT_EQ(number_at(simulation.now(), "source.shot.frequency"), 5);
}

TEST(Events, edit_to_something_that_an_event_brought_is_kept_through_a_restart) {
    Simulation simulation(scripted("event = { time = 0.01, add.source = { name = 'late', frequency = 5 } }"),
                          Backend::cpu);
    simulation.advance(20);
    simulation.edit({setting(simulation, "source.late.frequency", 8.0)});
    simulation.restart();
    EXPECT_EQ(simulation.now().sources().size(), 1);
    simulation.advance(20);
    EXPECT_EQ(number_at(simulation.now(), "source.late.frequency"), 8);
}

TEST(Events, setting_that_only_an_event_made_meaningful_can_be_edited) {
    Simulation simulation(scripted("event = { time = 0.01, set.source.0.wavelet = 'burst' }"), Backend::cpu);
    simulation.advance(20);
    simulation.edit({setting(simulation, "source.0.cycles", 9.0)});
    EXPECT_EQ(number_at(simulation.now(), "source.0.cycles"), 9);
}

TEST(Events, do_not_stop_the_user_from_choosing_a_wavelet_that_lacks_their_setting) {
    Simulation simulation(scripted(R"(
        event = [{ set.source.0.wavelet = "burst" },
                 { time = 0.01, over = 0.1, set = { source.0.cycles = 9, medium.vp = 2100 } }])"),
                          Backend::cpu);
    simulation.advance(20);
    simulation.edit({setting(simulation, "source.0.wavelet", "sine")});
    simulation.advance(200);
    EXPECT_EQ(number_at(simulation.now(), "medium.vp"), 2100);
    EXPECT_EQ(simulation.warnings(), std::vector<std::string>{});
}

TEST(Events, undo_takes_back_one_edit_and_does_not_replay_an_event_over_another) {
    Player player(scripted(ramp), Backend::cpu);
    const auto epsilon = [&] { return number_at(player.simulation().now(), "medium.epsilon"); };
    player.advance(400);
    for (const Edit& edit : Edits{setting(player, "medium.epsilon", 0.1), setting(player, "medium.vp", 2100.0)}) {
        player.edit({edit});
        player.end_gesture();
    }
    player.undo();
    EXPECT_EQ(number_at(player.simulation().now(), "medium.vp"), 2000);
    EXPECT_EQ(epsilon(), 0.1);
    player.undo();
    EXPECT_EQ(epsilon(), 0.4);
    player.redo();
    EXPECT_EQ(epsilon(), 0.1);
    EXPECT_EQ(player.simulation().step(), 400);
}

// An empty event parts a group, so the second run plays them one by one.
TEST(Events, of_one_step_do_together_what_they_would_one_by_one) {
    const std::vector<std::string> edits{
        "add.source = { name = 'a', at = [50, 60], frequency = 12 }",
        "add.shape = { name = 'ink', kind = 'stroke', width = 20, vp = 1500, points = [[20, 20]] }",
        "append.shape.ink.points = [[90, 40]]",
        "add.receiver = { name = 'r', at = [120, 120] }",
        "caption = 'Look'",
        "append.shape.ink.points = [[90, 140]]",
        "over = 0.05, set.source.s1.frequency = 8",
        "add.source = { name = 'b', at = [52, 61], frequency = 11, before = 'a' }",
        "set.source.a.amplitude = 3",
        "add.shape = { name = 'box', size = [50, 50], vp = 1800, before = 'ink' }",
        "set.shape.box.at = [80, 80]",
        "add.receiver = { name = 'q', at = [20, 120], before = 'r' }",
        "remove = 'source.b'",
        "add.source = { name = 'b', at = [55, 65], wavelet = 'sine' }"};
    const auto run = [&](std::string_view between) {
        std::string events;
        for (const std::string& edit : edits) events += fmt::format("{{ time = 0.02, {} }}, {}", edit, between);
        Simulation simulation(scripted("event = [" + events + "]"), Backend::cpu);
        simulation.advance(150);
        EXPECT_EQ(simulation.warnings().size(), 0) << testing::PrintToString(simulation.warnings());
        return std::tuple(simulation.read(wavefield), simulation.caption(), simulation.now().shapes().size());
    };
    EXPECT_EQ(run(""), run("{ time = 0.02 }, "));
}

TEST(Events, receiver_that_one_adds_hears_what_it_would_have_from_the_start) {
    const std::string first = "receiver = [{ name = 'a', at = [60, 60] }", second = "{ name = 'b', at = [63, 62] }";
    Simulation early(scripted(first + ", " + second + "]"), Backend::cpu),
        late(scripted(first + "]\nevent = { time = 0.1, add.receiver = " + second + " }"), Backend::cpu);
    const auto last_row = [](Simulation& simulation) {
        std::vector<float> last;
        simulation.advance(
            150, [&](std::int64_t /*step*/, std::span<const float> row) { last.assign(row.begin(), row.end()); });
        return last;
    };
    const std::vector<float> expected = last_row(early);
    EXPECT_NE(expected.at(1), 0);
    EXPECT_EQ(last_row(late), expected);
}

TEST(Events, of_one_step_go_on_when_one_of_them_cannot) {
    Simulation simulation(scene_of(in_physics("elastic", R"(
        time_step = 1e-4
        grid = { size = [200, 200], spacing = 10 }
        event = [{ add.receiver.name = "a" }, { add.shape = { size = [50, 50], vs = 5000 } }, { add.receiver.name = "b" }])")),
                          Backend::cpu);
    EXPECT_EQ(simulation.now().receivers().size(), 2);
    EXPECT_TRUE(simulation.now().shapes().empty());
    EXPECT_TRUE(mentions(simulation.warnings().back(), {"was skipped", "impossible material"}));
}

TEST(Events, replay_a_step_that_was_split_for_paint_which_was_covered_in_the_same_pause) {
    Player player(scripted(""), Backend::cpu);
    player.advance(20);
    for (const char* keys : {"size = [50, 50], vp = 9000", "size = [90, 90], vp = 2000"})
        player.edit({adding(player.simulation().now(), "shape", keys)});
    player.advance(100);
    Simulation replay(player.timeline().take().performance(1), Backend::cpu);
    replay.advance(120);
    EXPECT_GT(replay.substeps(), 1);
    EXPECT_EQ(replay.read(wavefield), player.simulation().read(wavefield));
}

// Such a scene is checked in parts.
TEST(LargeScene, its_events_are_named_and_refused_as_those_of_a_small_one) {
    std::string text = "physics = 'ripple'\n";
    for (int i = 0; i < 300; ++i) text += "[[shape]]\nsize = [0.01, 0.01]\nspeed = 0.1\n";
    text +=
        "[[event]]\nremove = 'shape.0'\n[[event]]\nadd.shape = { size = [1, 1], speed = 0.1, before = '5' "
        "}\n[[event]]\n";
    const Scene scene = scene_of(text + "set = { 'shape.5.speed' = 0.3, 'shape.6.speed' = 0.3 }");
    EXPECT_EQ(scene.events.list()[2].edits,
              (Edits{setting(scene, "shape.box301.speed", 0.3), setting(scene, "shape.box7.speed", 0.3)}));
    EXPECT_TRUE(mentions(refusal_of(text + "remove = 'shape.box1'"), {"test.toml:907", "box1"}));
    EXPECT_TRUE(mentions(refusal_of(text + "add.shape = { name = 'a', size = [1, 1], speed = 1 }\n[[event]]\nadd.shape "
                                           "= { name = 'a', size = [1, 1], speed = 1 }"),
                         {"another shape"}));
    EXPECT_TRUE(mentions(refusal_of(text + "add.source.at = [9, 9]"), {"off the grid"}));
}

}  // namespace
}  // namespace wt::test::events_test
