// Processing, on traces that are made from closed forms.
#include "engine/studies/processing/filters.hpp"
#include "engine/studies/processing/plane_waves.hpp"
#include "engine/studies/processing/semblance.hpp"
#include "engine/studies/processing/stack.hpp"
#include "engine/studies/processing/survey_recorder.hpp"
#include "tests/support/lab.hpp"

namespace wt::test::processing_test {
namespace {

constexpr Sampling second{0, 0.002, 501};

// From a source at 0, into receivers that start there.
Ensemble gather_of(std::size_t count, double spacing, const std::function<double(double offset, double time)>& wave) {
    Ensemble gather{second};
    for (std::size_t i = 0; i < count; ++i) {
        const double offset = spacing * static_cast<double>(i);
        gather.headers.push_back({0, {}, {offset, 0}});
        for (std::size_t j = 0; j < second.count; ++j)
            gather.values.push_back(static_cast<float>(wave(offset, second[j])));
    }
    return gather;
}

Trace trace_of(const Ensemble& ensemble, std::size_t index) {
    return {
        ensemble.times.start, ensemble.times.interval, {ensemble.trace(index).begin(), ensemble.trace(index).end()}};
}

Ensemble reflection(double time, double speed) {
    return gather_of(21, 50, [=](double offset, double t) { return ricker(25, std::hypot(time, offset / speed))(t); });
}

TEST(Processing, a_mute_is_zero_within_and_fades_in_beside_it) {
    Ensemble level = gather_of(1, 0, [](double, double) { return 1; });
    mute(level.trace(0), second, {0.3, 0.5}, 0.1);
    const Trace muted = trace_of(level, 0);
    EXPECT_EQ(muted.between(0.302, 0.498).largest(), 0);
    for (const double time : {0.25, 0.55}) EXPECT_NEAR(muted(time), 0.5, 1e-5);
    for (const double time : {0.19, 0.61}) EXPECT_EQ(muted(time), 1);
}

TEST(Processing, a_top_mute_follows_its_line) {
    Ensemble level = gather_of(2, 600, [](double, double) { return 1; });
    apply_filters(level,
                  scene_of("physics = 'acoustic'\nprocessing = { top_mute = 2000, top_time = 0.1, taper = 0.04 }"), {},
                  false);
    EXPECT_NEAR(level.at(0, 0.12), 0.5, 1e-5);
    EXPECT_EQ(trace_of(level, 1).between(0, 0.398).largest(), 0);
    EXPECT_NEAR(level.at(1, 0.42), 0.5, 1e-5);
}

TEST(Processing, a_band_pass_has_its_corners_and_shifts_nothing) {
    for (const auto& [frequency, kept] :
         {std::pair(10.0, 0.0624), {20, 0.7071}, {40, 0.9961}, {80, 0.7071}, {160, 0.0624}}) {
        const auto tone = [hertz = frequency](double, double time) { return std::cos(2 * pi * hertz * time); };
        Ensemble passed = gather_of(1, 0, tone);
        band_pass(passed, 20, 80);
        const Signal expected = [&, share = kept](double time) { return share * tone(0, time); };
        EXPECT_LT(trace_of(passed, 0).between(0.4, 0.6).largest_difference(expected), 1e-3) << frequency;
    }
}

TEST(Processing, agc_levels_a_weak_echo_with_a_strong_one_and_leaves_silence) {
    Ensemble echoes = gather_of(
        1, 0, [](double, double time) { return 1e3 * ricker(25, 0.3)(time) + 20 * ricker(25, 0.8)(time) + 1e-4; });
    balance(echoes, 0.2);
    EXPECT_NEAR(echoes.at(0, 0.8) / echoes.at(0, 0.3), 1, 0.01);
    EXPECT_LT(std::abs(echoes.at(0, 0.05)), 1e-3);
}

TEST(Processing, a_plane_wave_lies_on_its_line_in_f_k) {
    for (const double speed : {2000.0, -2000.0}) {
        const Ensemble wave =
            gather_of(64, 10, [&](double x, double time) { return ricker(25, 0.5 + x / speed)(time); });
        const Heatmap map = fk_spectrum(wave, 10, Sampling::over({-0.05, 0.05}, 201), 60);
        for (const double frequency : {15, 25, 40}) {
            const auto row = static_cast<std::size_t>(map.down.index_of(frequency));
            EXPECT_NEAR(map.down[row] / map.peak_of(row), speed, 10);
        }
    }
}

TEST(Processing, the_dispersion_image_follows_the_phase_speed) {
    const auto speed = [](double frequency) { return 200 + 2000 / frequency; };
    const Ensemble train = gather_of(48, 2, [&](double x, double time) {
        double sum = 0;
        for (int f = 5; f < 60; ++f)
            sum += std::pow(std::sin(pi * (f - 5) / 55), 2) * std::cos(2 * pi * f * (time - 0.2 - x / speed(f)));
        return sum;
    });
    const Heatmap map = dispersion_image(train, 2, Sampling::over({150, 450}, 301), 60);
    for (const double frequency : {15, 25, 45}) {
        const auto column = static_cast<std::size_t>(map.across.index_of(frequency));
        std::size_t best = 0;
        for (std::size_t row = 0; row < map.down.count; ++row)
            best = map.row(row)[column] > map.row(best)[column] ? row : best;
        EXPECT_NEAR(map.down[best], speed(map.across[column]), 2);
        EXPECT_GT(map.row(best)[column], 0.95);
    }
}

TEST(Processing, dix_gives_back_the_layers) {
    // 500 m at 2000 m/s, and 600 m at 3000 m/s
    const double rms = std::sqrt((0.5 * 2000 * 2000 + 0.4 * 3000 * 3000) / 0.9);
    const Velocities picked(Points{{0.9, rms}, {0.5, 2000}});
    EXPECT_NEAR(picked.picks().back().interval_speed, 3000, 1e-6);
    EXPECT_NEAR(picked.time_at(250), 0.25, 1e-9);
    EXPECT_NEAR(picked.time_at(800), 0.7, 1e-9);
    std::vector<float> layers(11, 3000);
    std::fill_n(layers.begin(), 5, 2000);
    for (const double time : {0.2, 0.73, 0.9})
        EXPECT_NEAR(Velocities::of_layers(layers, 100).rms_speed(time), picked.rms_speed(time), 1e-6);
    EXPECT_EQ(Velocities(Points{{0.5, 3000}, {0.6, 2000}}).picks().back().interval_speed, 0);
}

TEST(Processing, nmo_flattens_a_hyperbola_and_mutes_what_it_stretches) {
    const Ensemble flat = Moveout(Velocities(2000), second, 0.3).corrected(reflection(0.4, 2000));
    // It is stretched by 0.3 at an offset of 665 m.
    for (std::size_t i = 0; i <= 10; ++i) {
        EXPECT_NEAR(trace_of(flat, i).peak().time, 0.4, 2e-4);
        EXPECT_NEAR(trace_of(flat, i).peak().value, 1, 0.005);
    }
    for (std::size_t i = 14; i < flat.size(); ++i) EXPECT_EQ(flat.at(i, 0.4), 0);
    EXPECT_GT(trace_of(Moveout(Velocities(2400), second, 0.3).corrected(reflection(0.4, 2000)), 10).peak().time, 0.42);
}

TEST(Processing, semblance_peaks_at_a_reflection_and_nowhere_in_silence) {
    const Sampling speeds = Sampling::over({1500, 3500}, 64);
    const Points peaks = Semblance(reflection(0.6, 2300), speeds, 0.04, 0.5).peaks();
    ASSERT_EQ(peaks.size(), 1);
    EXPECT_NEAR(peaks[0].x, 0.6, 0.004);
    EXPECT_NEAR(peaks[0].z, 2300, 12);
    EXPECT_TRUE(Semblance(gather_of(5, 50, [](double, double) { return 0; }), speeds, 0.04, 0.5).peaks().empty());
}

constexpr std::string_view towed = R"(
    physics = "acoustic"
    duration = 0.2
    grid = { size = [800, 200], spacing = 10 }
    survey = { shots = 5, step = [40, 0], tow = true }
    source = { at = [100, 10], frequency = 15 }
    receiver = { from = [140, 10], to = [420, 10], count = 8 }
)";

TEST(Processing, a_survey_is_sorted_by_shot_midpoint_and_offset) {
    SurveyRecorder recorder(scene_of(towed), Backend::cpu, 1 << 30);
    recorder.finish([] {});
    const SurveyLine& line = recorder.recorded()->line;
    const std::vector<Ensemble>& shots = recorder.recorded()->shots;
    const Sampling bins = line.bins(line.model().scene());
    EXPECT_EQ(bins, (Sampling{120, 20, 16}));
    const TraceHeader trace = nearest_trace(shots, bins, Sort::midpoint, 262, 150);
    const auto places = [&](Sort sort, int supergather) {
        std::vector<long> own;
        for (const TraceHeader& header : sorted_gather(shots, bins, sort, trace, supergather).headers)
            own.push_back(std::lround(place_in(sort, header)));
        return own;
    };
    EXPECT_EQ(trace.shot, 2);
    EXPECT_NEAR(nearest_trace(shots, bins, Sort::offset, 120, 320).offset(), 320, 1e-9);
    EXPECT_EQ(places(Sort::shot, 1).size(), 8);
    EXPECT_EQ(places(Sort::midpoint, 1), (std::vector<long>{80, 160, 240, 320}));
    EXPECT_EQ(places(Sort::midpoint, 2).size(), 8);
    EXPECT_EQ(places(Sort::offset, 1), (std::vector<long>{180, 220, 260, 300, 340}));
}

TEST(Processing, a_cancelled_survey_keeps_its_shots) {
    SurveyRecorder recorder(scene_of(towed), Backend::cpu, 1 << 30);
    recorder.finish([&] {
        if (recorder.progress() > 0.4) recorder.cancel();
    });
    EXPECT_EQ(recorder.recorded()->shots.size(), 2);
}

TEST(Processing, a_survey_that_is_too_large_is_refused_with_what_fits) {
    const auto with_room = [](std::size_t bytes, int shots) {
        return refusal([&] {
            SurveyRecorder(scene_of(towed, {with("survey.shots", shots), "survey.step=[1, 0]"}), Backend::cpu, bytes);
        });
    };
    const std::string message = with_room(200'000, 300);
    ASSERT_TRUE(mentions(message, {"of its 300 shots would fit"}));
    const int fitting = std::stoi(message.substr(message.rfind(". ") + 2));
    EXPECT_EQ(with_room(200'000, fitting), "accepted");
    EXPECT_NE(with_room(200'000, fitting + 1), "accepted");
    EXPECT_TRUE(mentions(with_room(3000, 300), {"receivers would fit"}));
}

TEST(Processing, what_cannot_be_processed_is_refused) {
    const auto recording = [](const std::string& items) {
        return refusal([&] { SurveyRecorder(scene_of("physics = 'acoustic'\n" + items), Backend::cpu, 1 << 30); });
    };
    EXPECT_TRUE(mentions(recording("source = {}"), {"no receivers"}));
    EXPECT_TRUE(mentions(recording("source = {}\nreceiver = { from = [50, 0], to = [50, 900] }"), {"in a well"}));
    EXPECT_TRUE(mentions(recording("receiver = {}"), {"no source"}));
    EXPECT_TRUE(mentions(refusal_of(towed, {"processing.low_cut=30", "processing.high_cut=20"}), {"no band"}));
}

}  // namespace
}  // namespace wt::test::processing_test
