// Processing, on traces that are simulated; and the scenes that teach it.
#include "engine/base/spectrum.hpp"
#include "engine/model/complete.hpp"
#include "engine/model/library.hpp"
#include "engine/scene/edit.hpp"
#include "engine/studies/processing/lone_shot.hpp"
#include "engine/studies/processing/semblance.hpp"
#include "engine/studies/processing/survey_recorder.hpp"
#include "engine/studies/simulate.hpp"
#include "engine/studies/stacking.hpp"
#include "tests/support/files.hpp"
#include "tests/support/lab.hpp"

namespace wt::test::stack_test {
namespace {

constexpr std::string_view layers = R"(
    physics = "acoustic"
    duration = 1.15
    grid = { size = [1400, 1150], spacing = 10 }
    medium.vp = 2000
    survey = { shots = 7, step = [60, 0], tow = true }
    shape = [{ kind = "layer", top = 400, vp = 2500 }, { kind = "layer", top = 720, vp = 3000 },
             { kind = "layer", top = 1080, vp = 3600 }]
    source = { at = [100, 10], frequency = 15 }
    receiver = { from = [160, 10], to = [940, 10], count = 14 }
)";
constexpr std::array<double, 3> speeds{2000, 2500, 3000}, thicknesses{390, 320, 360};

TEST(Stacking, semblance_finds_the_rms_speeds_of_three_layers) {
    const Scene scene = scene_of(layers);
    SurveyRecorder recorder(scene, Backend::cpu, 1 << 30);
    recorder.finish([] {});
    auto [line, shots] = *recorder.recorded();
    for (Ensemble& shot : shots) shot = prepared(shot, line, scene);
    const Sampling bins = line.bins(scene);
    const Ensemble gather =
        sorted_gather(shots, bins, Sort::midpoint, nearest_trace(shots, bins, Sort::midpoint, 520, 0));
    ASSERT_EQ(gather.size(), 7);
    const Points peaks = Semblance(gather, Sampling::over({1400, 3600}, 128), line.pulse().period, 0.5).peaks();
    ASSERT_EQ(peaks.size(), 3);
    double time = 0, sum = 0;
    for (std::size_t i = 0; i < peaks.size(); ++i) {
        time += 2 * thicknesses[i] / speeds[i];
        sum += 2 * thicknesses[i] * speeds[i];
        const double rms = std::sqrt(sum / time);
        expect_close(fmt::format("time of reflection {}", i + 1), peaks[i].x, time, 0.008);
        expect_close(fmt::format("RMS speed down to reflector {}", i + 1), peaks[i].z, rms, 0.02 * rms);
    }
}

TEST(Stacking, what_would_spoil_every_shot_is_refused) {
    const auto refused = [](const std::string& more, Settings settings = {}) {
        const TempFolder folder;
        settings.emplace_back("imaging.kind=stack");
        return refusal(
            [&] { run_into_folder(scene_of(std::string(layers) + more, settings), Backend::cpu, folder.path()); });
    };
    EXPECT_TRUE(mentions(refused("", {"source.0.wavelet=sine"}), {"never stops"}));
    EXPECT_TRUE(mentions(refused("reverse = 0.5"), {"backward"}));
    EXPECT_TRUE(mentions(refused(R"(event = { time = 0.1, set."medium.vp" = 2100 })"), {"this event"}));
    const Scene scene = scene_of(layers), two = complete(edited(scene, {adding(scene, "source", "at = [500, 10]")}));
    EXPECT_TRUE(mentions(refusal([&] { check_lone_shot(two); }), {"second source"}));
    EXPECT_EQ(SurveyRecorder(two, Backend::cpu, 1 << 30).simulation().start().sources().size(), 1);
}

TEST(Stacking, receivers_under_the_line_are_left_out) {
    const Scene scene = scene_of(layers);
    const SurveyLine line(
        Model(complete(edited(scene, {adding(scene, "receiver", "from = [200, 400], to = [900, 400], count = 5"),
                                      adding(scene, "receiver", "at = [510, 90]")}))));
    EXPECT_EQ(line.receivers(), 14);
    EXPECT_NEAR(line.datum(), 10, 1e-9);
}

Trace column_of(const Array& array, int column, double start, double interval) {
    Trace trace{start, interval};
    for (int row = 0; row < array.rows; ++row) trace.values.push_back(array.values[row * array.columns + column]);
    return trace;
}

TEST(Stacking, simulate_puts_each_reflector_at_its_time_and_its_depth) {
    const TempFolder folder;
    run_into_folder(scene_of(layers, {"imaging.kind=stack", "imaging.smooth=0"}), Backend::cpu, folder.path());
    const Array image = read_npy(folder / "image.npy"), section = read_npy(folder / "stack.npy");
    ASSERT_EQ(std::pair(image.rows, image.columns), std::pair(115, 140));
    ASSERT_EQ(section.columns, 26);
    const Trace deep = column_of(image, 52, 5, 10), timed = column_of(section, 13, 0, 0.004);
    double depth = 10, time = 0;
    for (std::size_t i = 0; i < speeds.size(); ++i) {
        depth += thicknesses[i];
        time += 2 * thicknesses[i] / speeds[i];
        // A sixteenth of a wavelength, and an eighth of a period
        expect_close(fmt::format("depth of reflector {}", i + 1), deep.around(depth, 120).arrival(), depth,
                     speeds[i] / 15 / 16);
        expect_close(fmt::format("time of reflector {}", i + 1), timed.around(time, 0.1).arrival(), time, 1.0 / 15 / 8);
    }
    EXPECT_EQ(column_of(image, 120, 5, 10).largest(), 0) << "beyond the last midpoint";
}

TEST(Stacking, takes_one_speed_before_the_picks_and_those_before_the_model) {
    const auto speed_with = [](const Settings& settings) {
        return stacking_velocities(Simulation(scene_of(layers, settings), Backend::cpu), 10)(500).rms_speed(0.2);
    };
    EXPECT_NEAR(speed_with({"imaging.smooth=0", "imaging.scale=1.1"}), 2200, 0.01);
    EXPECT_EQ(speed_with({"processing.speeds=[[0.4, 1900]]"}), 1900);
    EXPECT_EQ(speed_with({"processing.speeds=[[0.4, 1900]]", "processing.nmo=1800"}), 1800);
}

TEST(Stacking, simulate_refuses_a_stack_that_cannot_be_made_and_writes_nothing) {
    const TempFolder folder;
    const auto refused = [&](std::string_view text, const std::string& setting) {
        return refusal([&] {
            run_into_folder(scene_of(text, {"imaging.kind=stack", setting}), Backend::cpu, folder / "out");
        });
    };
    EXPECT_TRUE(mentions(refused("physics = 'acoustic'\nsource = {}", "survey.shots=2"), {"no receivers"}));
    EXPECT_TRUE(mentions(refused(layers, "processing.bin=1e-8"), {"processing.bin of", "would fit"}));
    EXPECT_TRUE(mentions(refused(layers, "processing.speeds=[[0.5, 3000], [0.6, 2000]]"), {"falls to 2000 m/s"}));
    EXPECT_FALSE(std::filesystem::exists(folder / "out"));
}

TEST(SeismicScenes, the_ghost_cuts_notches_where_its_delay_is_whole_periods) {
    Simulation simulation(built_in_scene("ghosts"), Backend::cpu);
    const Trace heard = record(simulation).at("hydrophone");
    const Spectrum spectrum = spectrum_of(std::vector<float>(heard.values.begin(), heard.values.end()), heard.interval);
    for (const double notch : {30, 60}) {
        const auto bin = [&](double frequency) {
            return spectrum.amplitudes.begin() + std::lround(frequency / spectrum.resolution);
        };
        const auto lowest = std::min_element(bin(notch - 10), bin(notch + 10));
        expect_close("notch", spectrum.resolution * static_cast<double>(lowest - bin(0)), notch, 1);
        EXPECT_LT(*lowest, 0.1 * *bin(44));
    }
}

TEST(SeismicScenes, the_wedge_is_brightest_near_a_quarter_of_a_wavelength) {
    Simulation simulation(built_in_scene("tuning-wedge"), Backend::cpu);
    const Recording recording = record(simulation);
    const auto strength = [&](int number) {
        return recording.at(fmt::format("line_{}", number)).between(0.2, 0.45).largest();
    };
    int brightest = 1;
    for (int number = 2; number <= 57; ++number)
        brightest = strength(number) > strength(brightest) ? number : brightest;
    const double thickness = (16 + 28 * (brightest - 1) - 160) * 100.0 / 1440;
    expect_close("tuning thickness in wavelengths", thickness / (2200.0 / 30), 0.25, 0.05);
    EXPECT_GT(strength(brightest), 1.5 * strength(50));
}

}  // namespace
}  // namespace wt::test::stack_test
