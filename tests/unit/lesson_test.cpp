#include "engine/session/lesson.hpp"
#include "engine/model/complete.hpp"
#include "engine/model/library.hpp"
#include "engine/model/registry.hpp"
#include "engine/physics/ripple/theories.hpp"
#include "engine/scene/edit.hpp"
#include "engine/scene/toml.hpp"
#include "engine/session/lesson_writing.hpp"
#include "engine/studies/theory/theory.hpp"
#include "tests/support/lab.hpp"

namespace wt::test::lesson_test {
namespace {

constexpr std::string_view pond = R"(
    physics = "ripple"
    duration = 1
    grid = { size = [0.1, 0.1], spacing = 0.002 }
    source = { name = "s", at = [0.05, 0.05], frequency = 4 }
)";

constexpr std::string_view two_steps = R"(
    [[step]]
    text = "First"
    highlight = "medium.speed"
    question = "Why?"
    answer = "Because \"so\"."
    set = { "medium.damping" = 1 }
    [[step]]
    text = "Second"
    until = 0.5
    add = { receiver = { name = "r", at = [0.02, 0.02] } }
)";

struct Pupil {
    explicit Pupil(std::string_view steps)
        : lesson(scene_of(std::string(pond) + std::string(steps))), player(lesson.cover(), Backend::cpu) {}
    void go_to(int step) {
        lesson.go_to(step, player, [&](const Scene& scene) -> Player& { return player = Player(scene, Backend::cpu); });
    }
    const Scene& scene() const { return player.simulation().now(); }

    Lesson lesson;
    Player player;
};

TEST(Lesson, the_next_step_keeps_the_wave_and_the_pupils_edits) {
    Pupil pupil(two_steps);
    pupil.go_to(1);
    pupil.player.advance(20);
    pupil.player.edit({setting(pupil.player, "medium.speed", 0.15)});
    pupil.go_to(2);
    EXPECT_EQ(pupil.player.simulation().step(), 20);
    EXPECT_EQ(number_at(pupil.scene(), "medium.speed"), 0.15);
    EXPECT_EQ(number_at(pupil.scene(), "medium.damping"), 1);
    EXPECT_EQ(pupil.scene().receivers().size(), 1);
}

TEST(Lesson, a_step_pauses_at_its_time) {
    Pupil pupil(two_steps);
    pupil.go_to(2);
    while (pupil.player.playing()) pupil.player.play(1, 1e9);
    EXPECT_NEAR(pupil.player.simulation().time(), 0.5, pupil.player.simulation().time_step());
}

TEST(Lesson, going_back_takes_away_what_later_steps_did) {
    Pupil pupil(two_steps);
    pupil.go_to(2);
    pupil.go_to(1);
    EXPECT_TRUE(pupil.scene().receivers().empty());
    pupil.go_to(0);
    EXPECT_EQ(pupil.scene(), pupil.lesson.cover());
}

TEST(Lesson, steps_are_saved) {
    const Scene scene = Pupil(two_steps).lesson.cover();
    EXPECT_EQ(scene_of(scene_to_toml(scene)), scene);
}

TEST(Lesson, a_step_that_cannot_be_taken_is_named_with_its_line) {
    const auto fault = [](const std::string& keys) {
        return refusal([&] { Pupil("[[step]]\ntext = 'x'\n" + keys).lesson.check(); });
    };
    EXPECT_TRUE(mentions(fault("highlight = 'medium.sped'"), {"test.toml:8", "speed"}));
    EXPECT_TRUE(mentions(fault("open = 'vtii'"), {"test.toml:8", "vti"}));
    EXPECT_TRUE(mentions(fault("remove = 'source.none'"), {"test.toml:8", "none"}));
}

TEST(Lesson, a_step_may_go_on_in_another_physics) {
    Pupil pupil("[[step]]\nopen = 'new-seismic'\nhighlight = 'medium.epsilon'\n[[step]]\nset = { 'medium.vp' = 2500 }");
    pupil.lesson.check();
    pupil.go_to(2);
    EXPECT_EQ(number_at(pupil.scene(), "medium.vp"), 2500);
    EXPECT_EQ(scene_of(scene_to_toml(pupil.lesson.cover())), pupil.lesson.cover());
}

TEST(Lesson, a_written_step_leads_to_the_scene_that_was_left_in_it) {
    Lesson lesson = with_new_step(Lesson(scene_of(pond)));
    const Scene first = lesson.scene_at(1);
    const Scene wanted =
        complete(edited(first, {setting(first, "duration", 2.0), adding(first, "receiver", "name = 'r'")}));
    lesson = with_key(with_scene(lesson, wanted), key::step::text, std::string("Look"));
    const Lesson saved(scene_of(scene_to_toml(lesson.cover())), 1);
    EXPECT_EQ(saved.scene_at(1), wanted);
    EXPECT_EQ((*saved.step())[key::step::text], "Look");
}

TEST(Lesson, later_steps_forget_only_what_they_can_no_longer_do) {
    const Scene cover = scene_of(
        std::string(pond) +
        "[[step]]\nadd.receiver.name = 'r'\n[[step]]\nset = { 'receiver.r.at' = [0.01, 0.01], 'medium.damping' = 3 }");
    const Lesson shorter = without_step(Lesson(cover, 1));
    shorter.check();
    EXPECT_EQ(number_at(shorter.scene_at(1), "medium.damping"), 3);
    const Lesson moved = with_opening(Lesson(cover, 1), "new-seismic");
    moved.check();
    EXPECT_EQ(moved.scene_at(2), built_in_scene("new-seismic"));
}

TEST(Theory, follows_the_scene_as_it_is_edited) {
    Simulation simulation(scene_of(R"(
        physics = "ripple"
        grid = { size = [0.4, 0.2], spacing = 0.002 }
        medium.speed = 0.2
        source = { name = "s", at = [0.05, 0.1], wavelet = "sine", frequency = 4, velocity = [0.4, 0] }
    )"),
                          Backend::cpu);
    const auto half_angle = [&] { return theory::doppler.predict(simulation).findings.at(0).predicted; };
    EXPECT_NEAR(half_angle(), 30, 1e-4);
    simulation.edit({setting(simulation, "medium.speed", 0.1)});
    EXPECT_NEAR(half_angle(), 14.4775, 1e-3);
}

TEST(Theory, says_why_it_does_not_apply_to_an_empty_scene) {
    for (const Physics* physics : all_physics()) {
        const Simulation simulation(scene_of(fmt::format("physics = '{}'", physics->traits().name)), Backend::cpu);
        for (const Theory* theory : physics->traits().theories) {
            const Prediction prediction = theory->predict(simulation);
            EXPECT_FALSE(prediction.applies) << theory->name;
            EXPECT_TRUE(prediction.note.ends_with('.')) << theory->name;
        }
    }
}

}  // namespace
}  // namespace wt::test::lesson_test
