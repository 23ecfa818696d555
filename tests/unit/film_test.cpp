// The cut, the camera and the words of a film, and how directing gets along with a run.
#include <gmock/gmock.h>

#include <random>

#include "engine/film/storyboard.hpp"
#include "engine/model/library.hpp"
#include "engine/scene/edit.hpp"
#include "engine/scene/film_keys.hpp"
#include "engine/scene/toml.hpp"
#include "engine/session/player.hpp"
#include "engine/sim/resizing.hpp"
#include "tests/support/files.hpp"
#include "tests/support/lab.hpp"

namespace wt::test::film_test {
namespace {

constexpr std::string_view pond = R"(
    physics = "ripple"
    duration = 4
    playback = 0.5
    grid = { size = [0.1, 0.06], spacing = 0.002 }
    source = { name = "dipper", at = [0.03, 0.03], wavelet = "sine", frequency = 7 }
)";

Scene pond_with(std::string_view more, const Settings& settings = {}) {
    return scene_of(std::string(pond).append(more), settings);
}

TEST(Cut, holds_and_slow_motion_lengthen_the_film) {
    const Cut cut(pond_with(R"(film = { from = 1, to = 3 }
        cue = [{ kind = "hold", time = 1.5, seconds = 2 }, { kind = "slow", time = 2, until = 2.5, pace = 0.25 }])"));
    EXPECT_DOUBLE_EQ(cut.seconds(), 1 + 2 + 1 + 4 + 1);
    for (const auto& [second, time] :
         {std::pair(0.0, 1.0), {1.0, 1.5}, {2.9, 1.5}, {4.0, 2.0}, {6.0, 2.25}, {8.5, 2.75}})
        EXPECT_DOUBLE_EQ(cut.time_at(second), time) << second;
    EXPECT_DOUBLE_EQ(cut.second_at(1.5), 1);
}

TEST(Cut, a_given_length_sets_the_pace_and_keeps_the_holds) {
    const Cut cut(pond_with("film.seconds = 15\ncue = { kind = 'hold', time = 2, seconds = 5 }"));
    EXPECT_DOUBLE_EQ(cut.seconds(), 15);
    EXPECT_DOUBLE_EQ(cut.time_at(5), 2);
    EXPECT_DOUBLE_EQ(cut.time_at(10), 2);
    EXPECT_DOUBLE_EQ(Cut(pond_with("film.seconds = 2\ncue = { kind = 'hold', seconds = 50 }")).seconds(), 2);
}

TEST(Cut, time_never_runs_backward_and_a_cue_stays_where_it_is_put) {
    std::mt19937 random(7);
    const auto within = [&](double high) { return std::uniform_real_distribution(0.02, high)(random); };
    for (int trial = 0; trial < 40; ++trial) {
        std::string cues = fmt::format("film = {{ from = {}, to = {} }}\n", within(1), 2 + within(3));
        for (int i = 0; i < 3; ++i) {
            const double start = within(5);
            cues += fmt::format("[[cue]]\nkind = 'hold'\ntime = {}\nseconds = {}\n", within(5), within(3));
            cues += fmt::format("[[cue]]\nkind = 'slow'\ntime = {}\nuntil = {}\npace = {}\n", start, start + within(2),
                                0.1 + within(3));
        }
        const Scene scene = pond_with(cues);
        const Cut cut(scene);
        for (int i = 1; i <= 50; ++i) {
            const double second = cut.seconds() * i / 50;
            ASSERT_GE(cut.time_at(second), cut.time_at(second - 0.01)) << cues;
            Record cue(scene.schema().section("cue"));
            cut.place(cue, second);
            ASSERT_NEAR(cut.seconds_of(cue).low, second, 0.02) << cues;
        }
    }
}

TEST(Cut, a_steady_loop_takes_whole_periods_once_it_has_settled) {
    const Cut cut(pond_with("film = { loop = true, seconds = 2.3 }"));
    EXPECT_GE(cut.from(), 4);
    EXPECT_NEAR((cut.to() - cut.from()) * 7, 8, 1e-9);
    const auto period = [](std::string_view sources) {
        return period_of(scene_of(fmt::format("physics = 'ripple'\nsource = {}", sources)));
    };
    EXPECT_NEAR(period("[{ wavelet = 'sine', frequency = 10 }, { wavelet = 'sine', frequency = 12 }]").value(), 0.5,
                1e-9);
    EXPECT_FALSE(period("{ kind = 'rain' }"));
    EXPECT_FALSE(period("{ wavelet = 'sine', velocity = [0.1, 0] }"));
}

TEST(CameraPath, eases_between_its_keys_and_zooms_toward_one_point) {
    const Scene scene = pond_with(R"(cue = [{ kind = "camera", time = 1, zoom = 1, centre = [0.05, 0.03] },
                                            { kind = "camera", time = 3, zoom = 4, centre = [0.08, 0.03] }])");
    const Clip clip(scene, std::nullopt);
    const auto view_at = [&](double second) { return edited(scene, clip.camera().at(second)).view(); };
    EXPECT_DOUBLE_EQ(view_at(0)[key::view::zoom], 1);
    EXPECT_LT(view_at(2.1)[key::view::zoom], 1.005);
    EXPECT_DOUBLE_EQ(view_at(4)[key::view::zoom], 2);
    EXPECT_DOUBLE_EQ(view_at(8)[key::view::zoom], 4);
    for (const double second : {2.5, 4.0, 5.0})
        EXPECT_NEAR((0.09 - view_at(second)[key::view::centre].x) * view_at(second)[key::view::zoom], 0.04, 1e-12);
}

TEST(CameraPath, every_physics_has_one) {
    for (const std::string& name : blank_scenes()) {
        Scene scene = built_in_scene(name);
        Record cue = camera_key(scene, scene.view());
        scene.records_to_edit("cue") = {cue.set(key::name, std::string("key")).set(key::view::zoom, 2.0)};
        const Scene read = parse_scene(scene_to_toml(scene), name);
        EXPECT_EQ(edited(read, Clip(read, std::nullopt).camera().at(1)).view()[key::view::zoom], 2) << name;
    }
}

TEST(Captions, go_out_as_subtitles_that_are_only_text) {
    const Storyboard film(pond_with(R"(film.from = 1
        event = { time = 0.5, caption = "Already there" }
        cue = [{ time = 2, seconds = 9, text = "<b>{\\an8}\n\n1 --> 2" }, { kind = "hold", time = 1.5, seconds = 60 }])"));
    EXPECT_EQ(to_srt(captions_of(film.shots(25), 25)),
              "1\n00:00:00,000 --> 00:01:02,000\nAlready there\n\n"
              "2\n00:01:02,000 --> 00:01:06,000\n<\u2060b>{\u2060\\\u2060an8}\n1 --\u2060> 2\n\n");
}

TEST(Storyboard, a_sweep_shares_the_frames_among_its_runs) {
    const Storyboard film(
        pond_with("film = { seconds = 6, sweep = 'source.0.frequency', sweep_from = 6, sweep_to = 12 }"));
    const auto shots = film.shots(10);
    ASSERT_EQ(shots.size(), 3);
    EXPECT_EQ(shots[2].first_frame, 40);
    EXPECT_EQ(shots[2].frames, 20);
    EXPECT_EQ(shots[1].clip->reading(1), "Frequency  9 Hz");
}

TEST(Storyboard, a_lesson_waits_for_its_words_to_be_read) {
    const Storyboard film(pond_with(R"(
        [[step]]
        until = 0.5
        text = "This sentence takes longer to read than the run takes to play."
        question = "Why?"
        [[step]]
        open = "lens")"));
    ASSERT_EQ(film.clips().size(), 2);
    const Clip& first = film.clips().front();
    EXPECT_EQ(first.cut().to(), 0.5);
    EXPECT_GT(first.seconds(), 5);
    EXPECT_EQ(first.caption_at(first.seconds() - 1)->text, "Why?");
}

TEST(Storyboard, the_reel_lasts_half_a_minute) {
    EXPECT_NEAR(Storyboard(open_scene(project_root() / "docs/examples/reel.toml")).seconds(), 30, 1e-9);
}

TEST(Direction, what_cannot_be_filmed_is_refused_with_its_cause) {
    const auto refused = [](std::string_view more) { return refusal([&] { const Storyboard film(pond_with(more)); }); };
    EXPECT_TRUE(mentions(refused("film = { from = 2, to = 1 }"), {"test.toml:", "\"to\" must be later"}));
    EXPECT_TRUE(mentions(refused("cue = { kind = 'slow' }"), {"needs \"until\""}));
    EXPECT_TRUE(mentions(refused("cue = { kind = 'hold', text = 'x' }"), {"no meaning"}));
    EXPECT_TRUE(mentions(refused("event.set.film.title = false"), {"an event cannot change the film"}));
    EXPECT_TRUE(
        mentions(refused("film = { sweep = 'source.diper.frequency', sweep_from = 1, sweep_to = 2 }"), {"dipper"}));
    EXPECT_TRUE(mentions(refused("film = { sweep = 'duration', sweep_from = 1, sweep_to = 2 }"), {"cannot be swept"}));
}

void go_to_step(Player& player, std::int64_t step) {
    player.seek(step);
    while (player.is_seeking()) player.play(0, 1);
}

TEST(Direction, is_undone_and_saved_but_never_rewound_and_starts_no_branch) {
    Player player(pond_with(""), Backend::cpu);
    player.advance(40);
    player.edit({setting(player, "medium.damping", 1.0)});
    player.end_gesture();
    player.advance(40);
    go_to_step(player, 20);
    player.edit({Add{Record(schema_of(player).section("cue"))}, setting(player, "film.to", 2.0)});
    player.end_gesture();
    for (const int step : {0, 80, 50}) {
        go_to_step(player, step);
        EXPECT_EQ(player.simulation().now().cues().size(), 1);
    }
    EXPECT_EQ(player.timeline().actions().size(), 1);
    for (const Scene& scene : {player.timeline().latest(), player.performance(), player.film()})
        EXPECT_EQ(parse_scene(scene_to_toml(scene), "saved").cues().size(), 1);
    EXPECT_EQ(player.performance().events.size(), 1);
    player.undo();
    EXPECT_FALSE(is_directed(player.timeline().latest()));
    EXPECT_EQ(player.timeline().end(), 80);
}

std::vector<double> field_of(const Scene& scene, std::int64_t step) {
    Simulation simulation(scene, Backend::cpu);
    simulation.advance(step);
    return values_of(simulation);
}

TEST(Direction, an_event_that_is_moved_into_the_past_has_happened_until_it_is_undone) {
    const Scene scene = pond_with("event = { time = 3, over = 0.1, ease = 'smooth', set.medium.damping = 9 }");
    Player player(scene, Backend::cpu);
    player.advance(100);
    Event moved = *scene.events.begin();
    moved.timing.set(key::event::time, 0.05);
    player.rescript(*scene.events.begin(), moved);
    go_to_step(player, player.aim());
    EXPECT_EQ(values_of(player.simulation()), field_of(player.film(), 100));
    EXPECT_NE(values_of(player.simulation()), field_of(scene, 100));
    player.undo();
    go_to_step(player, player.aim());
    EXPECT_EQ(values_of(player.simulation()), field_of(scene, 100));
}

TEST(Direction, a_varied_run_is_that_of_the_other_value_and_leaves_the_scene_alone) {
    Player player(pond_with(""), Backend::cpu);
    player.vary({setting(player, "source.dipper.frequency", 9.0)});
    player.advance(80);
    go_to_step(player, 0);
    go_to_step(player, 60);
    EXPECT_EQ(values_of(player.simulation()), field_of(pond_with("", {"source.0.frequency=9"}), 60));
    EXPECT_FALSE(player.has_unsaved_changes());
}

TEST(Direction, a_scene_at_another_scale_makes_the_same_film) {
    const Scene scene = pond_with(R"(film = { seconds = 15, sweep = "source.0.frequency", sweep_from = 4, sweep_to = 8 }
        cue = { kind = "hold", time = 1, seconds = 2 })"),
                large = rescaled(scene, 100);
    EXPECT_DOUBLE_EQ(Cut(large).seconds_of(large.cues()[0]).high, Cut(scene).seconds_of(scene.cues()[0]).high);
    EXPECT_DOUBLE_EQ(sweep_of(large)->values.high, 0.08);
    EXPECT_FALSE(is_directed(rescaled(pond_with(""), 100)));
}

TEST(Events, a_smooth_ramp_starts_gently) {
    Simulation simulation(pond_with("event = { over = 4, ease = 'smooth', set.view.gain = 32 }"), Backend::cpu);
    simulation.glide(1);
    EXPECT_DOUBLE_EQ(number_at(simulation.now(), "view.gain"), 5);
}

}  // namespace
}  // namespace wt::test::film_test
