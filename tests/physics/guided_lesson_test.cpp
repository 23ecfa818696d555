// Each step of each built-in lesson is taken as in the window, and every figure that theory predicts there is compared
// with what the run measures.
#include <numbers>

#include "engine/model/library.hpp"
#include "engine/session/lesson.hpp"
#include "engine/studies/theory/theory.hpp"
#include "tests/support/lab.hpp"

namespace wt::test::guided_lesson_test {
namespace {

WT_SUITE_ON_EACH_BACKEND(GuidedLesson);

// What the text of a lesson states, and how closely the run must bear it out: in degrees, or else as a share.
struct Claim {
    int step;
    std::string quantity;
    double stated, tolerance;
};

// Returns what was measured, by the name of its quantity.
std::map<std::string, double> follow(const std::string& name, Backend backend, const std::vector<Claim>& claims) {
    Lesson lesson(built_in_scene(name));
    lesson.check();
    constexpr HistoryBudget budget{.checkpoints = 0, .traces = 64'000'000};
    Player player(lesson.cover(), backend, budget);
    std::size_t checked = 0;
    std::map<std::string, double> results;
    for (int step = 1; step <= lesson.size(); ++step) {
        lesson.go_to(step, player,
                     [&](const Scene& scene) -> Player& { return player = Player(scene, backend, budget); });
        if (std::ranges::count(claims, step, &Claim::step) == 0) continue;
        while (player.playing()) player.play(1, 1e9);
        for (const Prediction& prediction : predictions_of(player.simulation())) {
            for (const Finding& finding : prediction.findings) {
                const auto claim = std::ranges::find_if(
                    claims, [&](const Claim& own) { return own.step == step && own.quantity == finding.quantity; });
                const std::string what = fmt::format("step {}, {}", step, finding.quantity);
                const std::optional<double> measured = finding.measure(player.traces());
                EXPECT_TRUE(measured) << what;
                if (claim == claims.end()) continue;
                const double scale = finding.unit == Unit::degree ? 1 : std::abs(claim->stated);
                EXPECT_NEAR(finding.predicted, claim->stated, 0.0015 * std::abs(claim->stated)) << what;
                expect_close(what, measured.value_or(0), finding.predicted, claim->tolerance * scale);
                results[finding.quantity] = measured.value_or(0);
                ++checked;
            }
        }
    }
    EXPECT_EQ(checked, claims.size());
    return results;
}

TEST_P(GuidedLesson, ripples) {
    follow("lesson-ripples", GetParam(),
           {{2, "Angle of m = 1", 14.48, 0.5},
            {2, "Angle of m = 2", 30, 0.5},
            {2, "Angle of m = 3", 48.59, 0.5},
            {2, "m = 1 on the screen", 0.0781, 0.02},
            {2, "m = 2 on the screen", 0.1744, 0.02},
            {5, "Refracted", 28.13, 1},
            {5, "Critical angle", 41.81, 1},
            {6, "Pitch (ahead)", 20, 0.01},
            {6, "Pitch (behind)", 6.667, 0.01},
            {7, "Half-angle", 41.81, 1.5}});
}

TEST_P(GuidedLesson, seismics) {
    follow("lesson-seismics", GetParam(),
           {{2, "Echo at 0 m", 0.5, 0.01},
            {2, "Echo at 1000 m", 0.707, 0.01},
            {2, "Head wave's speed", 3500, 0.01},
            {2, "Intercept", 0.410, 0.02},
            {2, "Critical distance", 696, 0.02},
            {2, "Crossover", 1915, 0.02},
            {3, "Multiple at 0 m", 1, 0.01},
            {4, "Speed to across", 3550, 0.01},
            {4, "Speed to down", 3000, 0.01},
            {4, "NMO speed", 3286, 0.02},
            {5, "NMO speed", 3550, 0.02}});
}

TEST_P(GuidedLesson, ultrasound) {
    const auto measured = follow("lesson-ultrasound", GetParam(),
                                 {{1, "Back wall", 8.475e-6, 0.01},
                                  {1, "Its repeat", 16.95e-6, 0.01},
                                  {2, "Beam", 45, 2},
                                  {2, "Its wedge", 36.7, 2},
                                  {3, "notch", 21.89e-6, 0.01},
                                  {4, "Beam", 30, 1},
                                  {4, "Delay for each element", 50.85e-9, 0.03},
                                  {5, "Grating lobe", -28.9, 1},
                                  {6, "Lateral wave", 9.79e-6, 0.005},
                                  {6, "Upper tip", 10.36e-6, 0.005},
                                  {6, "Lower tip", 11.03e-6, 0.005},
                                  {6, "Back wall", 12.95e-6, 0.005}});
    // The wedge's critical angles, from the speeds that the echoes took: there and back, and at 45° to the corner.
    const auto critical = [](double speed) { return degrees(std::asin(2730 / speed)); };
    expect_close("first critical angle", critical(4 * 0.025 / measured.at("Its repeat")), 27.6, 0.3);
    expect_close("second critical angle", critical(2 * 0.025 * std::numbers::sqrt2 / measured.at("notch")), 57.7, 0.9);
}

TEST_P(GuidedLesson, earthquakes) {
    follow("lesson-earthquakes", GetParam(),
           {{2, "P at station", 5.17, 0.025},
            {2, "S at station", 8.96, 0.025},
            {3, "Rayleigh speed", 3185, 0.02},
            {5, "Ringing at town", 0.4, 0.1},
            {7, "Left after 10 s", 0.533, 0.04}});
}

TEST_P(GuidedLesson, tsunamis) {
    follow("lesson-tsunamis", GetParam(),
           {{1, "Speed to east", 198.1, 0.01}, {1, "Speed to north", 198.1, 0.01}, {2, "shelf over deep", 2, 0.03}});
}

TEST_P(GuidedLesson, coasts) {
    follow("lesson-coasts", GetParam(),
           {{1, "Run-up", 0.952, 0.03},
            {2, "Run-up", 0.602, 0.1},
            {4, "Depth at the dam", 4, 0.01},
            {4, "Speed at the dam", 6.264, 0.01},
            {4, "Depth half way to the tip", 1, 0.03}});
}

}  // namespace
}  // namespace wt::test::guided_lesson_test
