// Playing a scene against a clock that the test holds.
#include "engine/session/player.hpp"

#include "engine/scene/toml.hpp"
#include "tests/support/lab.hpp"

namespace wt::test::player_test {
namespace {

constexpr double no_hurry = 1e9;  // seconds that a frame may compute for
constexpr std::string_view earth = R"(
    physics = "acoustic"
    duration = 0.4
    playback = 0.2
    grid = { size = [400, 300], spacing = 10 }
    source = { at = [100, 50], frequency = 15 }
    receiver.at = [300, 50]
)";

Player player_of(const Settings& settings = {}) { return {scene_of(earth, settings), Backend::cpu}; }

double speed_of(const Player& player) { return number_at(player.simulation().now(), "medium.vp"); }

void gesture(Player& player, std::initializer_list<double> speeds) {
    for (const double speed : speeds) player.edit({setting(player, "medium.vp", speed)});
    player.end_gesture();
}

// Returns the time at which the run ended.
double play_out(Player& player) {
    double time = 0;
    for (const std::uint64_t run = player.simulation().run(); player.simulation().run() == run && time < 10;) {
        time = player.simulation().time();
        player.play(1.0 / 60, no_hurry);
    }
    return time;
}

TEST(Player, traces_are_identical_at_30_and_144_frames_a_second) {
    const auto trace_at = [](double rate) {
        Player player(scene_of(std::string(earth) + "event = { time = 0.1, over = 0.1, set.medium.epsilon = 0.3 }"),
                      Backend::cpu);
        while (player.simulation().time() < 0.4 - 1e-9) player.play(1 / rate, no_hurry);
        return player.traces().column(0);
    };
    const std::vector<float> slow = trace_at(30);
    EXPECT_NE(slow, std::vector<float>(slow.size()));
    EXPECT_EQ(slow, trace_at(144));
}

TEST(Player, plays_at_the_scenes_pace_and_stands_still_when_paused) {
    Player player = player_of();
    for (int frame = 0; frame < 144; ++frame) player.play(1.0 / 144, no_hurry);
    const double time = player.simulation().time();
    EXPECT_NEAR(time, 0.2, 2 * player.simulation().time_step());
    player.set_playing(false);
    EXPECT_EQ(player.play(1, no_hurry), 0);
    EXPECT_EQ(player.simulation().time(), time);
}

TEST(Player, steps_give_way_when_there_is_no_time_for_them) {
    Player player = player_of();
    for (int frame = 0; frame < 20; ++frame) EXPECT_EQ(player.play(0.1, 0), 1);
    EXPECT_LT(player.pace(), 0.1);
}

TEST(Player, loop_starts_from_rest_and_keeps_the_edits) {
    Player player = player_of();
    player.advance(50);
    gesture(player, {9000});
    EXPECT_GT(player.simulation().substeps(), 1);
    EXPECT_NEAR(play_out(player), 0.4, player.simulation().time_step());
    EXPECT_EQ(speed_of(player), 9000);
    EXPECT_EQ(player.simulation().substeps(), 1);
    player.advance(150);

    Player fresh = player_of({"medium.vp=9000"});
    fresh.advance(150);
    EXPECT_EQ(player.traces().column(0), fresh.traces().column(0));
    EXPECT_EQ(player.simulation().read(wavefield), fresh.simulation().read(wavefield));
}

TEST(Player, endless_source_plays_on) {
    Player player = player_of({"source.0.wavelet=sine"});
    for (int frame = 0; frame < 5; ++frame) player.play(1, no_hurry);
    EXPECT_GT(player.simulation().time(), 0.79);
}

TEST(Player, source_clicked_near_the_end_gets_time_to_cross) {
    Player player = player_of();
    player.advance(step_at(0.39, player.simulation().time_step()));
    player.edit({Add{plain_source(player.simulation().model(), {200, 200})}});
    EXPECT_GT(play_out(player), 0.6);
}

TEST(Player, gesture_is_one_step_of_undo_and_the_wave_runs_on) {
    Player player = player_of();
    gesture(player, {2010, 2020, 2030});
    gesture(player, {2100});
    player.advance(100);
    const std::vector<float> field = player.simulation().read(wavefield);
    player.undo();
    EXPECT_EQ(speed_of(player), 2030);
    player.undo();
    EXPECT_EQ(speed_of(player), 2000);
    EXPECT_FALSE(player.can_undo());
    EXPECT_FALSE(player.has_unsaved_changes());
    player.redo();
    EXPECT_EQ(speed_of(player), 2030);
    EXPECT_TRUE(player.has_unsaved_changes());
    EXPECT_EQ(player.simulation().read(wavefield), field);
    gesture(player, {1900});
    EXPECT_FALSE(player.can_redo());
}

TEST(Player, camera_is_neither_undone_nor_unsaved) {
    Player player = player_of();
    player.edit({setting(player, "view.zoom", 3.0)});
    EXPECT_FALSE(player.can_undo());
    EXPECT_FALSE(player.has_unsaved_changes());
    gesture(player, {2100});
    player.edit({setting(player, "view.zoom", 5.0)});
    player.undo();
    EXPECT_EQ(number_at(player.simulation().now(), "view.zoom"), 5);
}

TEST(Player, edit_that_needs_a_restart_makes_one_and_can_be_undone) {
    Player player = player_of();
    player.advance(50);
    player.edit({setting(player, "grid.detail", 2.0)});
    EXPECT_EQ(player.simulation().step(), 0);
    EXPECT_EQ(player.simulation().grid().nx(), 80);
    player.undo();
    EXPECT_EQ(player.simulation().grid().nx(), 40);
}

TEST(Player, survey_plays_its_shots_in_turn_and_keeps_each_gather) {
    Player player = player_of({"survey={ shots = 2, step = [150, 0] }"});
    play_out(player);
    EXPECT_EQ(player.simulation().shot(), 1);
    EXPECT_EQ(player.simulation().model().scene().sources()[0][key::place::at], (Point{250, 50}));
    player.advance(300);
    const auto arrival = [&](int shot) {
        const std::vector<float> values = player.traces(shot).column(0);
        return Trace{0, player.traces(shot).interval(), {values.begin(), values.end()}}.peak().time;
    };
    EXPECT_NEAR(arrival(0) - arrival(1), 150.0 / 2000, 0.002);
    play_out(player);
    EXPECT_EQ(player.simulation().shot(), 0);
}

TEST(Player, a_vast_change_of_speed_restarts_with_a_step_that_suits_it) {
    Player player(scene_of("physics = 'ripple'\ngrid = { size = [0.1, 0.1], spacing = 0.002 }"), Backend::cpu);
    const double step = player.simulation().time_step();
    player.advance(10);
    player.edit({setting(player, "medium.speed", 1500.0)});
    EXPECT_EQ(player.simulation().step(), 0);
    EXPECT_EQ(player.simulation().substeps(), 1);
    player.undo();
    EXPECT_EQ(player.simulation().time_step(), step);
}

TEST(Player, a_given_step_that_an_edit_outruns_does_not_spoil_the_saved_scene) {
    Player player = player_of({"time_step=2 ms"});
    gesture(player, {2100});
    EXPECT_EQ(number_at(player.simulation().start(), "time_step"), 0.002);
    gesture(player, {5000});
    EXPECT_EQ(refusal([&] { Simulation(scene_of(scene_to_toml(player.simulation().start())), Backend::cpu); }),
              "accepted");
}

TEST(Player, the_colour_scale_holds_through_a_loop_and_is_fitted_by_a_restart) {
    Player player = player_of();
    const double field = player.scales().field;
    player.edit({setting(player, "source.0.amplitude", 1e13)});
    play_out(player);
    EXPECT_EQ(player.scales().field, field);
    player.restart();
    EXPECT_DOUBLE_EQ(player.scales().field, 10 * field);
}

TEST(Player, the_mute_stays_with_the_shot_that_was_fired) {
    Player player = player_of({"source.0.delay=0.1"});
    player.advance(10);
    player.edit({setting(player, "survey.mute", true), setting(player, "source.0.at", Point{0, 300})});
    const TimeSpan mute = player.mutes(0).at(0);
    EXPECT_NEAR((mute.from + mute.to) / 2, 0.1 + 200.0 / 2000, 1e-9);
}

}  // namespace
}  // namespace wt::test::player_test
