// The numbers of a seismics lesson, 500 m of 2000 m/s over 3500 m/s, and a real earth model.
#include "kernels/equations/acoustic.hpp"
#include "tests/support/files.hpp"
#include "tests/support/lab.hpp"

namespace wt::test::seismic_lesson_test {
namespace {

WT_SUITE_ON_EACH_BACKEND(SeismicLesson);

constexpr double delay = 0.1;
constexpr std::string_view earth = R"(
    physics = "acoustic"
    duration = 1.0
    grid = { size = [1200, 700], spacing = 6.25 }
    shape = { kind = "layer", top = 500, vp = 3500 }
    source = { at = [100, 0], frequency = 15, delay = 0.1 }
    receiver = { name = "r", from = [100, 0], to = [1100, 0], count = 2 })";

double arrival_near(const Trace& trace, double time) { return trace.around(delay + time, 0.1).arrival() - delay; }

TEST_P(SeismicLesson, reflection_arrives_on_its_hyperbola) {
    expect_close("s at zero offset", arrival_near(run(earth)["r_1"], 0.5), 0.5, 0.002);
    // At 1 km the head wave overlaps the reflection, so this is timed on a contrast that makes none.
    const Trace far = run(earth, {"shape.0.vp=2000", "shape.0.density=2000"})["r_2"];
    expect_close("s at 1 km", arrival_near(far, 0.707), std::hypot(1000, 1000) / 2000, 0.002);
}

TEST_P(SeismicLesson, head_wave_has_the_speed_of_the_bedrock_and_its_intercept) {
    Recording traces =
        run(earth, {"duration=1.8", "grid.size=[4200, 900]", "receiver.r.from=[3300, 0]", "receiver.r.to=[4100, 0]"});
    const double intercept = 2 * 500 * std::sqrt(1 / (2000.0 * 2000) - 1 / (3500.0 * 3500));
    const double near = arrival_near(traces["r_1"], intercept + 3200.0 / 3500),
                 far = arrival_near(traces["r_2"], intercept + 4000.0 / 3500);
    expect_close("m/s", 800 / (far - near), 3500, 35);
    expect_close("intercept in s", far - 4000.0 / 3500, intercept, 0.004);
}

TEST_P(SeismicLesson, free_surface_adds_a_reversed_multiple) {
    const Trace trace =
        run(earth, {"duration=1.3", "edges.top=free", "source.0.at=[600, 15]", "receiver.r.from=[600, 15]"})["r_1"];
    const double reflection = (3500.0 - 2000) / (3500 + 2000);
    expect_close("s", arrival_near(trace, 1), 1, 0.003);
    // It meets the bedrock once more, and spreads over twice the distance.
    expect_close("multiple / primary",
                 trace.around(delay + 1, 0.1).peak().value / trace.around(delay + 0.5, 0.1).peak().value,
                 -reflection / std::numbers::sqrt2, 0.01);
}

TEST_P(SeismicLesson, marmousi_lands_in_the_right_cells_and_runs) {
    const auto speeds = reference_data("models/marmvz.bin");
    if (speeds.empty()) GTEST_SKIP() << "WAVETANK_DATA does not name the reference data";
    Simulation simulation(scene_of(R"(
        physics = "acoustic"
        duration = 2
        edges.top = "free"
        medium.vp = { file = "marmvz.bin", shape = [737, 240], spacing = 12.5 }
        medium.epsilon = { file = "marmeta.bin", shape = [737, 240], spacing = 12.5 }
        source = { at = [4600, 30], frequency = 10 }
        receiver = { name = "r", at = [6000, 30] })",
                                   {}, speeds.parent_path()),
                          GetParam());
    ASSERT_EQ(simulation.grid().cells(), (Rect{0, 0, 737, 240}));
    const std::vector<double> vp = values_of(simulation, {Observable::Kind::property, Acoustic::vp});
    EXPECT_NEAR(vp[120 * 737 + 245], 3777.5, 0.01);
    EXPECT_NEAR(mean_of(vp), 2855.41, 0.01);
    EXPECT_NEAR(mean_of(values_of(simulation, {Observable::Kind::property, Acoustic::epsilon})), 0.0597736, 1e-6);
    EXPECT_EQ(simulation.stats().low[Acoustic::vp], 1500);
    EXPECT_EQ(simulation.stats().high[Acoustic::vp], 5500);
    EXPECT_EQ(simulation.warnings(), std::vector<std::string>{});

    const double recorded = record(simulation)["r"].largest();
    EXPECT_GT(recorded, 0);
    EXPECT_LT(simulation.solver().largest(wavefield), 10 * recorded);
}

}  // namespace
}  // namespace wt::test::seismic_lesson_test
