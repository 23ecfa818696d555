// The units of sound and light against closed forms, and what Listen and a WAV file make of a run.
#include <gtest/gtest.h>

#include "engine/base/file.hpp"
#include "engine/model/complete.hpp"
#include "engine/model/library.hpp"
#include "engine/physics/ripple/hearing.hpp"
#include "engine/scene/edit.hpp"
#include "engine/scene/toml.hpp"
#include "engine/session/player.hpp"
#include "engine/studies/simulate.hpp"
#include "tests/support/files.hpp"
#include "tests/support/lab.hpp"

namespace wt::test::sound_and_light_test {
namespace {

WT_SUITE_ON_EACH_BACKEND(SoundAndLight);

constexpr std::string_view air = "physics = 'ripple'\nmedium.kind = 'sound'\n",
                           vacuum = "physics = 'ripple'\nmedium.kind = 'light'\n";

// Of a sine, over the last part of its trace.
double height_of(const Trace& trace) {
    const double end = trace.time(trace.values.size() - 1);
    return trace.between(0.93 * end, end).largest();
}

TEST_P(SoundAndLight, a_level_is_in_decibels_one_metre_from_a_point) {
    const Recording heard = run(std::string(air) + R"(duration = 0.04
source = { at = [2, 2], level = 94 }
receiver = [{ name = "near", at = [2.6, 2.8] }, { name = "far", at = [6.8, 5.6] }])");
    expect_close("pascals, root mean square", height_of(heard.at("near")) / std::sqrt(2.0), 1.0024, 0.01);
    expect_close("dB lost at six times the distance",
                 20 * std::log10(height_of(heard.at("near")) / height_of(heard.at("far"))), 7.78, 0.1);
    expect_close("pitch", heard.at("far").between(0.03, 0.04).frequency(), 440, 0.5);
}

constexpr std::string_view onto_glass = R"(duration = "70 fs"
grid = { size = ["5 µm", "0.4 µm"], spacing = "10 nm" }
edges = { top = "rigid", bottom = "rigid" }
source = { from = ["0.3 µm", 0], to = ["0.3 µm", "0.4 µm"], wavelength = "600 nm" }
receiver = { name = "r", from = ["1 µm", "0.2 µm"], to = ["1.3 µm", "0.2 µm"], count = 31 }
shape = [{ name = "film", at = ["3.5 µm", 0], size = ["1.2 µm", "2 µm"], index = 1 },
         { name = "glass", at = ["5 µm", 0], size = ["4 µm", "2 µm"], index = 2.25 }])";

// The heights of the wave that comes and of that which returns, from their standing wave.
std::pair<double, double> coming_and_returning(const Recording& recording) {
    double least = INFINITY, most = 0;
    for (const auto& [name, trace] : recording)
        least = std::min(least, height_of(trace)), most = std::max(most, height_of(trace));
    return {(most + least) / 2, (most - least) / 2};
}

TEST_P(SoundAndLight, glass_reflects_as_fresnel_says_and_a_quarter_wave_film_stops_that) {
    const auto [coming, returning] = coming_and_returning(run(std::string(vacuum) + std::string(onto_glass)));
    expect_close("a brightness of 1", coming, 1, 0.01);
    expect_close("reflected", returning, 1.25 / 3.25, 0.01);
    expect_below(
        "reflected by the film",
        coming_and_returning(run(std::string(vacuum) + std::string(onto_glass), {"shape.film.index=1.5"})).second,
        0.02);
}

TEST_P(SoundAndLight, a_crystal_stops_light_in_its_band_gap_alone) {
    const auto passed = [&](double wavelength) {
        const Scene crystal =
            built_in_scene("band-gap", Settings{with("source.light.wavelength", wavelength), "grid.detail=0.7"});
        Simulation simulation(
            complete(edited(crystal, {adding(crystal, "receiver", "name = 'r', at = ['2.8 µm', '1 µm']")})),
            GetParam());
        return height_of(record(simulation).at("r"));
    };
    expect_below("height behind it at 450 nm", passed(450e-9), 0.05);
    expect_below("one over that at 680 nm", 1 / passed(680e-9), 1.5);
}

TEST(Kinds, only_what_was_given_is_saved_and_it_reads_back_alike) {
    const Scene scene = scene_of(std::string(vacuum) + std::string(onto_glass));
    const std::string text = scene_to_toml(scene);
    for (const char* derived : {"speed", "frequency", "amplitude"})
        EXPECT_EQ(text.find(derived), std::string::npos) << derived;
    EXPECT_EQ(scene_of(text), scene);
    EXPECT_NEAR(number_at(scene, "source.0.frequency"), 299792458 / 600e-9, 1);
    EXPECT_NEAR(number_at(scene_of(text, {"medium.index=1.5"}), "source.0.frequency"), 299792458 / 600e-9, 1)
        << "in vacuum";
    EXPECT_EQ(number_at(scene_of("physics = 'acoustic'\nsource.wavelength = 100"), "source.0.frequency"), 20);
}

TEST(Kinds, keys_of_another_kind_and_both_of_a_pair_are_refused) {
    EXPECT_TRUE(mentions(refusal_of("physics = 'ripple'\nmedium.index = 1.5"), {"test.toml:2", "kind = \"light\""}));
    EXPECT_TRUE(mentions(refusal_of(std::string(vacuum) + "source.level = 60"), {"kind = \"sound\""}));
    EXPECT_TRUE(mentions(refusal_of(std::string(air) + "source = { frequency = 300, wavelength = 1 }"), {"not both"}));
}

TEST(Kinds, a_change_of_the_wavelength_is_replayed_from_its_performance) {
    Player player(scene_of(std::string(vacuum) + std::string(onto_glass)), Backend::cpu);
    player.advance(300);
    player.edit({setting(player, "source.0.wavelength", 450e-9), setting(player, "shape.film.index", 1.3)});
    player.advance(300);
    EXPECT_NEAR(number_at(player.simulation().now(), "source.0.frequency"), 299792458 / 450e-9, 1);
    Simulation replay(scene_of(scene_to_toml(player.performance())), Backend::cpu);
    replay.advance(600);
    EXPECT_EQ(replay.read({}), player.simulation().read({}));
}

struct Ear {
    explicit Ear(const Scene& scene) : player(scene, Backend::cpu) {}

    // In frames of a tenth of a millisecond or so.
    void play_until(double time) {
        while (player.simulation().time() < time) {
            player.advance(5);
            meter.observe(player.simulation());
        }
    }
    std::vector<Tone> tones() const {
        return meter.tones_at(player.simulation(), player.traces(), player.simulation().channels().front());
    }

    Player player;
    ToneMeter meter;
};

Trace sound_of(Synthesizer& synthesizer, double seconds) {
    std::vector<float> samples(static_cast<std::size_t>(seconds * hearing_rate));
    synthesizer.render(samples, 0.1);
    return {0, 1.0 / hearing_rate, {samples.begin(), samples.end()}};
}

TEST(Listening, two_speakers_beat_at_their_true_rate) {
    Ear ear(built_in_scene("beats"));
    ear.play_until(0.12);
    Synthesizer synthesizer;
    synthesizer.set_tones(ear.tones());
    const Trace sound = sound_of(synthesizer, 2.3);
    std::vector<float> loudness(200);
    for (std::size_t i = 0; i < loudness.size(); ++i)
        loudness[i] = static_cast<float>(sound.around(0.25 + 0.01 * static_cast<double>(i), 0.003).largest());
    expect_below("the quiet of a beat, over its peak", std::ranges::min(loudness) / std::ranges::max(loudness), 0.15);
    expect_close("beats a second", Trace{0, 0.01, {loudness.begin(), loudness.end()}}.frequency(), 4, 0.05);
}

TEST(Listening, a_receiver_is_heard_at_once_where_it_is_dragged_to) {
    Ear ear(built_in_scene("stereo"));
    ear.play_until(0.04);
    const double loud = std::abs(ear.tones().at(0).amplitude);
    const auto move_to = [&](double x) { ear.player.edit({setting(ear.player, "receiver.ear.at", Point{x, 4.5})}); };
    move_to(5.112);  // where the paths differ by half a wavelength
    expect_below("a quiet fringe, over a loud one", std::abs(ear.tones().at(0).amplitude) / loud, 0.06);
}

TEST(Listening, a_receiver_that_is_dragged_toward_a_speaker_hears_a_higher_pitch) {
    Ear ear(scene_of(std::string(air) + "source.at = [1, 3]\nreceiver = { name = 'ear', at = [8, 3] }"));
    ear.play_until(0.04);
    Synthesizer synthesizer;
    Trace sound{0, 1.0 / hearing_rate};
    for (int frame = 0; frame < 60; ++frame) {
        ear.player.edit({setting(ear.player, "receiver.ear.at", Point{8 - 0.1 * frame, 3})});
        synthesizer.set_tones(ear.tones());
        std::ranges::copy(sound_of(synthesizer, 1.0 / 60).values, std::back_inserter(sound.values));
    }
    expect_close("pitch at 6 m/s", sound.between(0.3, 1).frequency(), 440 * (1 + 6.0 / 343), 0.5);
}

TEST(Listening, a_siren_falls_in_pitch_as_it_passes) {
    Ear ear(built_in_scene("siren", Settings{"receiver.ear.at=[8, 2.6]"}));
    ear.play_until(0.06);
    expect_close("coming", ear.tones().at(0).frequency, 400 / (1 - 60.0 / 343), 3);
    ear.play_until(0.22);
    expect_close("going", ear.tones().at(0).frequency, 400 / (1 + 60.0 / 343), 3);
}

TEST(Listening, a_pulse_is_heard_from_its_recorded_response) {
    Ear ear(built_in_scene("echo", Settings{"receiver.ear.at=[9.5, 5.5]"}));
    ear.play_until(0.13);
    EXPECT_TRUE(ear.tones().empty());
    const std::vector<float> response = response_of(ear.player.traces(), ear.player.simulation().channels().front());
    const Trace sound{0, 1.0 / hearing_rate, {response.begin(), response.end()}};
    expect_close("seconds between echoes", sound.between(0.08, 0.13).arrival() - sound.between(0.03, 0.08).arrival(),
                 17.0 / 343, 2e-4);
}

TEST(Wav, holds_the_tone_at_its_pitch_and_stays_in_its_folder) {
    const TempFolder folder;
    const std::string text = std::string(air) + R"(duration = 0.1
grid = { size = [3, 2], spacing = 0.04 }
output.formats = ["wav"]
source.at = [1, 1]
receiver = [{ name = "ear", at = [2, 1] }, { name = "../far", at = [2.9, 1] }])";
    run_into_folder(scene_of(text), Backend::cpu, folder / "out", {}, {});
    EXPECT_TRUE(std::filesystem::exists(folder / "out" / "..%2Ffar.wav"));
    const std::string bytes = read_file(folder / "out" / "ear.wav");
    const auto word = [&](std::size_t at) {
        return static_cast<std::int16_t>(static_cast<unsigned char>(bytes[at]) |
                                         static_cast<unsigned char>(bytes[at + 1]) << 8U);
    };
    EXPECT_EQ(bytes.substr(8, 4), "WAVE");
    EXPECT_EQ((std::array{+word(20), +word(22), word(24) & 0xFFFF, +word(34)}), (std::array{1, 1, 48000, 16}))
        << "PCM, channels, rate, bits";
    Trace sound{0, 1.0 / 48000};
    for (std::size_t at = 44; at < bytes.size(); at += 2) sound.values.push_back(word(at) / 32767.0);
    EXPECT_NEAR(sound.time(sound.values.size()), 0.1, 2e-4);
    EXPECT_NEAR(sound.between(0.02, 0.1).frequency(), 440, 0.1);
    EXPECT_NEAR(sound.largest(), 0.9, 0.01);
    EXPECT_TRUE(mentions(refusal([&] {
                             run_into_folder(scene_of(std::string(vacuum) + "output.formats = ['wav']"), Backend::cpu,
                                             folder / "light", {}, {});
                         }),
                         {"WAV"}));
}

}  // namespace
}  // namespace wt::test::sound_and_light_test
