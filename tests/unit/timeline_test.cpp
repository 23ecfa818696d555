// Going back, branching, and what a performance is saved as.
#include "engine/scene/toml.hpp"
#include "engine/session/player.hpp"
#include "engine/sim/map_rule.hpp"
#include "engine/studies/simulate.hpp"
#include "tests/support/files.hpp"
#include "tests/support/lab.hpp"

namespace wt::test::timeline_test {
namespace {

constexpr std::string_view earth = R"(
    physics = "acoustic"
    duration = 0.4
    playback = 0.2
    time_step = 0.001
    grid = { size = [400, 300], spacing = 10 }
    shape = [{ name = "under", size = [90, 90], vp = 2200 }, { name = "over", size = [50, 200], vp = 1800 }]
    source = { at = [100, 50], frequency = 15 }
    receiver.at = [300, 50]
)";

class Timelines : public testing::Test {
protected:
    void open(const Settings& settings, std::optional<HistoryBudget> budget = std::nullopt,
              std::string_view more = "") {
        player = Player(scene_of(std::string(earth) + std::string(more), settings), Backend::cpu, budget);
    }
    void go_to(std::int64_t step) {
        for (player.seek(step); player.is_seeking();) player.play(0, 1);
    }
    void edit_at(std::int64_t step, const Edit& edit) {
        go_to(step);
        player.edit({edit});
        player.end_gesture();
    }
    double now(std::string_view path) const { return number_at(player.simulation().now(), path); }
    std::vector<float> field() const { return player.simulation().read(wavefield); }
    std::string performance() const { return scene_to_toml(player.performance()); }

    Player player{scene_of(earth), Backend::cpu};
};

TEST_F(Timelines, going_back_undoes_later_edits_and_playing_on_makes_them_again) {
    edit_at(100, setting("acoustic", "medium.vp", 2100.0));
    go_to(300);
    const std::vector<float> trace = player.traces().column(0);
    go_to(99);
    EXPECT_EQ(now("medium.vp"), 2000);
    EXPECT_EQ(number_at(player.timeline().latest(), "medium.vp"), 2100);
    EXPECT_EQ(player.traces().column(0), trace) << "the future stays on show";
    player.advance(1);
    EXPECT_EQ(now("medium.vp"), 2100);
    EXPECT_EQ(player.timeline().end(), 300);
    go_to(0);
    player.restart();
    EXPECT_EQ(now("medium.vp"), 2100) << "a restart keeps every edit";
}

TEST_F(Timelines, an_edit_in_the_past_branches_and_undo_brings_the_old_future_back) {
    edit_at(200, setting("acoustic", "medium.vp", 2100.0));
    go_to(300);
    const std::vector<float> first = field(), trace = player.traces().column(0);
    edit_at(100, setting("acoustic", "medium.damping", 5.0));
    EXPECT_EQ(player.timeline().end(), 100);
    EXPECT_EQ(player.traces().end_row(), 101);
    go_to(300);
    EXPECT_EQ(now("medium.vp"), 2000);
    const std::vector<float> second = field();
    EXPECT_NE(second, first);

    player.undo();
    go_to(player.aim());
    EXPECT_EQ(field(), first);
    EXPECT_EQ(player.traces().column(0), trace);
    player.redo();
    go_to(player.aim());
    EXPECT_EQ(field(), second);
}

TEST_F(Timelines, undo_in_the_past_takes_a_later_edit_out) {
    edit_at(200, setting("acoustic", "medium.vp", 2100.0));
    go_to(50);
    player.undo();
    go_to(300);
    EXPECT_EQ(now("medium.vp"), 2000);
    EXPECT_TRUE(player.timeline().actions().empty());
}

TEST_F(Timelines, looking_around_neither_branches_nor_is_rewound) {
    edit_at(200, setting("acoustic", "medium.vp", 2100.0));
    edit_at(250, setting("acoustic", "view.gain", 6.0));
    edit_at(100, setting("acoustic", "view.zoom", 3.0));
    EXPECT_EQ(player.timeline().end(), 250);
    go_to(0);
    EXPECT_EQ(now("view.zoom") + now("view.gain"), 9);
    go_to(250);
    EXPECT_EQ(now("view.zoom") + now("medium.vp"), 2103);
}

TEST_F(Timelines, a_slow_seek_tells_its_progress_and_can_be_cancelled) {
    player.seek(1'000'000'000);
    player.play(0, 0);
    ASSERT_TRUE(player.is_seeking());
    const std::int64_t reached = player.simulation().step();
    EXPECT_DOUBLE_EQ(player.seek_progress(), static_cast<double>(reached) / 1e9);
    player.cancel_seek();
    EXPECT_EQ(player.play(1, 1), 0);
    EXPECT_EQ(player.aim(), reached);
}

TEST_F(Timelines, history_stays_within_its_budget_and_evenly_spread) {
    open({"source.0.wavelet=sine", "receiver.0={ from = [0, 0], to = [400, 0], count = 40 }"},
         HistoryBudget::of(7'000'000));
    std::vector<float> early;
    for (int thousand = 1; thousand <= 30; ++thousand) {
        player.advance(1000);
        if (thousand == 2) early = player.traces().column(7);
        ASSERT_LE(player.history_bytes(), 7'000'000);
    }
    for (std::int64_t step = 0; step < 30'000; step += 1000)
        EXPECT_LT(step - player.timeline().checkpoints().latest_up_to(step)->run.step(), 4096);
    go_to(1000);
    go_to(2000);
    EXPECT_EQ(player.traces().column(7), early) << "traces that were let go are recorded again";
}

TEST_F(Timelines, a_map_that_is_chosen_late_covers_the_whole_run) {
    for (const char* show : {"peak", "intensity"}) {
        open({with("view.show", show)});
        go_to(300);
        const std::vector<float> from_the_start = player.simulation().read(root_of_map());
        open({});
        edit_at(300, setting("acoustic", "view.show", show));
        while (player.is_seeking()) player.play(0, 1);
        EXPECT_EQ(player.simulation().step(), 300);
        EXPECT_EQ(player.simulation().read(root_of_map()), from_the_start) << show;
    }
}

TEST_F(Timelines, a_loop_keeps_the_last_performance) {
    edit_at(100, setting("acoustic", "medium.vp", 2100.0));
    player.set_playing(true);
    for (int frame = 0; frame < 20; ++frame) player.play(1, 1e9);
    EXPECT_TRUE(player.performance().events.empty());
    ASSERT_TRUE(player.has_earlier_performance());
    EXPECT_TRUE(mentions(scene_to_toml(player.earlier_performance()), {"time = 0.1\nset = { \"medium.vp\" = 2100 }"}));
}

TEST_F(Timelines, a_performance_reads_as_what_was_done) {
    edit_at(10, adding(player.simulation().now(), "shape",
                       "name = 'ink', kind = 'stroke', points = [[5, 5]], width = 20, vp = 2500"));
    edit_at(12, setting("acoustic", "shape.ink.points", Points{{5, 5}, {40, 20}}));
    edit_at(20, removal("acoustic", "shape.under"));
    go_to(30);
    player.undo();
    for (const double speed : {2050, 9000, 2100}) edit_at(40, setting("acoustic", "medium.vp", speed));
    edit_at(50, setting("acoustic", "medium.vp", std::nullopt));
    const std::string text = performance();
    EXPECT_EQ(text.substr(text.find("[[event]]")), R"([[event]]
time = 0.01
add = { shape = { name = "ink", kind = "stroke", points = [[5, 5]], width = 20, vp = 2500 } }

[[event]]
time = 0.012
append = { "shape.ink.points" = [[40, 20]] }

[[event]]
time = 0.02
remove = "shape.under"

[[event]]
time = 0.03
add = { shape = { name = "under", at = [200, 150], size = [90, 90], vp = 2200, before = "over" } }

[[event]]
time = 0.04
set = { "medium.vp" = 2100 }

[[event]]
time = 0.05
reset = "medium.vp"
)");
    EXPECT_EQ(player.simulation().substeps(), 1) << "only the end of a drag in a pause counts";
    EXPECT_TRUE(scene_of(text) == player.performance());
}

TEST_F(Timelines, a_steady_camera_move_is_saved_as_one_ramp_that_glides_between_steps) {
    for (int frame = 0; frame <= 40; ++frame)
        edit_at(100 + 3 * frame, setting("acoustic", "view.zoom", 2 + 0.1 * frame));
    edit_at(350, setting("acoustic", "view.zoom", 1.5));
    EXPECT_TRUE(mentions(performance(), {"time = 0.1\nover = 0.12\nset = { \"view.zoom\" = 6 }", "time = 0.35\nset"}));
    EXPECT_EQ(player.performance().events.size(), 3);

    player = Player(player.performance(), Backend::cpu);
    player.advance(131);
    player.glide(0.1306);
    EXPECT_NEAR(now("view.zoom"), 3.02, 1e-9);
}

TEST_F(Timelines, undo_hands_a_value_back_to_its_ramp_in_the_saved_performance_too) {
    open({}, std::nullopt, "event = { time = 0.05, over = 0.2, set.medium.epsilon = 0.4 }");
    edit_at(100, setting("acoustic", "medium.epsilon", 0.01));
    go_to(152);
    player.undo();
    go_to(200);
    EXPECT_NEAR(now("medium.epsilon"), 0.3, 1e-9);
    Simulation again(scene_of(performance()), Backend::cpu);
    again.advance(200);
    EXPECT_EQ(again.read(wavefield), field());
}

TEST_F(Timelines, simulate_gives_the_traces_of_the_live_run_at_any_frame_rate) {
    for (const double rate : {24.0, 144.0}) {
        player = Player(scene_of("physics = 'acoustic'\nduration = 0.4\nplayback = 0.2\ngrid = { size = [400, 300], "
                                 "spacing = 10 }\nsource = {}\nreceiver.at = [300, 50]"),
                        Backend::cpu);
        for (int frame = 0; player.simulation().time() < 0.39; ++frame) {
            player.edit({setting(player, "medium.vp", std::round(2000 + 3000 * frame / rate))});
            player.play(1 / rate, 1e9);
        }
        EXPECT_GT(player.simulation().substeps(), 1);
        const TempFolder folder;
        run_into_folder(scene_of(performance()), Backend::cpu, folder.path());
        const std::vector<float> live = player.traces().column(0);
        const std::vector<double> saved = read_table(folder / "traces.csv")["r1.p"];
        EXPECT_EQ(std::vector<float>(saved.begin(), saved.begin() + std::ssize(live)), live);
    }
}

TEST_F(Timelines, a_performance_can_be_given_more_detail) {
    player.edit({setting(player, "grid.detail", 4.0)});
    EXPECT_LT(player.simulation().time_step(), 0.001);
}

TEST_F(Timelines, an_earthquake_that_is_changed_in_a_pause_comes_back_to_the_same_time) {
    const std::string scene =
        "physics = 'quake'\ngrid = { size = [900, 900, 600], spacing = 100 }\nsource.frequency = 4";
    player = Player(scene_of(scene), Backend::cpu);
    edit_at(30, setting("quake", "source.0.strike", 40.0));
    go_to(player.aim());
    Simulation turned(scene_of(scene, {"source.0.strike=40"}), Backend::cpu);
    turned.advance(30);
    EXPECT_EQ(field(), turned.read(wavefield));
}

TEST_F(Timelines, faults_in_the_events_of_a_performance_are_named) {
    const auto refused = [](std::string_view event) {
        return refusal_of(fmt::format("{}event = {{ {} }}", earth, event));
    };
    EXPECT_TRUE(mentions(refused("append.medium.vp = 3"), {"test.toml:", "only a list of points"}));
    EXPECT_TRUE(mentions(refused("append = 3"), {"test.toml:", "write this as append"}));
    EXPECT_TRUE(mentions(refused("reset = 'view.zom'"), {"test.toml:", "zoom"}));
    EXPECT_TRUE(mentions(refused("reset = 3"), {"test.toml:", "write this as reset"}));
    EXPECT_TRUE(mentions(refused("add.shape = { size = [9, 9], vp = 900, before = 'ovr' }"), {"test.toml:", "over"}));
}

}  // namespace
}  // namespace wt::test::timeline_test
