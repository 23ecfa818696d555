// Runs that go out as miniSEED and SAC, and records that are laid over them.
#include <numbers>
#include <random>
#include <set>

#include "engine/model/complete.hpp"
#include "engine/model/library.hpp"
#include "engine/studies/import/import.hpp"
#include "engine/studies/import/observed_motion.hpp"
#include "engine/studies/output/export.hpp"
#include "engine/studies/simulate.hpp"
#include "tests/support/data_files.hpp"
#include "tests/support/files.hpp"
#include "tests/support/lab.hpp"

namespace wt::test::seismogram_test {
namespace {

constexpr std::string_view block = R"(
    physics = "quake"
    duration = 2.5
    grid = { size = [4000, 4000, 2000], spacing = 250 }
    edges.cells = 10
    source = { at = [500, 500, 1000], strike = 20, dip = 50, rake = 70, frequency = 1, delay = 1 }
    receiver = [{ name = "Santa Cruz", at = [2000, 2500, 0] }, { name = "Santa Rosa", at = [3000, 500, 0] }]
    output.formats = ["mseed", "sac"]
)";

constexpr std::string_view section = R"(
    physics = "elastic"
    duration = 0.4
    grid = { size = [400, 300], spacing = 10 }
    source = { at = [300, 100], frequency = 10, delay = 0.125 }
    receiver = { name = "well", at = [100, 200] }
    output.formats = ["mseed", "sac"]
)";

// Long enough for a filter, and never run. Its band is from 0.13 to 1.3 Hz.
constexpr std::string_view minute = R"(
    physics = "quake"
    duration = 60
    origin_time = "2011-03-11T00:01:40Z"
    source = { at = [1000, 1000, 5000], frequency = 1, delay = 2 }
    receiver = { name = "here", at = [4000, 5000, 0], observed = "record" }
)";

const Orientation up{{}, 0, 0}, north{{}, 0, 90}, east{{}, 90, 90};

class Seismograms : public testing::Test {
protected:
    void simulate(std::string_view text, const Settings& settings = {}) {
        run_into_folder(scene_of(text, settings, folder.path()), Backend::cpu, folder.path(),
                        {.warning = [&](const std::string& own) { warnings += own + "\n"; }});
    }
    // At the last station.
    ObservedTraces observed(std::string_view text, const Settings& settings,
                            const std::vector<TraceToMatch>& wanted) const {
        const Model model(scene_of(text, settings, folder.path()));
        const std::vector<Channel> channels = channels_of(model.scene());
        return observed_traces({model, channels}, channels.back(), wanted).value();
    }
    float sac_word(const std::string& name, std::size_t word) const {
        const Encoding::Kind kind = word < 70 ? Encoding::Kind::real : Encoding::Kind::integer;
        return Encoding{kind}.decode(&read_text(folder / name).at(4 * word));
    }

    TempFolder folder;
    std::string warnings;
};

std::vector<float> as_floats(const std::vector<double>& column, float sign = 1) {
    std::vector<float> values(column.size());
    std::ranges::transform(column, values.begin(), [&](double value) { return sign * static_cast<float>(value); });
    return values;
}

// A wave of 0.5 Hz that peaks at 1, so many seconds after midnight.
double packet(double time, double peak = 130) {
    return std::exp(-std::pow((time - peak) / 4, 2)) * std::cos(std::numbers::pi * (time - peak));
}

// At 20 Hz from `start` on: the packet under an offset, a drift and a hum.
std::vector<float> raw_counts(double start, std::size_t count, double size) {
    std::vector<float> values(count);
    for (std::size_t i = 0; i < count; ++i) {
        const double time = start + static_cast<double>(i) / 20;
        values[i] = static_cast<float>(std::round(size * packet(time) + 5e4 + 30 * time + 2e4 * std::sin(44 * time)));
    }
    return values;
}

// From 40 s to 220 s, but for the five seconds from 110 s.
std::string raw_channel(std::string_view id, double size) {
    std::string bytes;
    for (int start = 40; start < 220; start += 5) {
        if (start != 110) bytes += mseed_record(id, start, 20, raw_counts(start, 100, size));
    }
    return bytes;
}

// The largest, around where the packet should be.
double error_of(const ObservedTraces& seen, std::size_t trace, double size, double peak = 32) {
    double worst = 0;
    for (std::size_t i = 0; i < seen.times.count; ++i) {
        const double error = std::abs(seen.traces.at(trace).at(i) / size - packet(seen.times[i], peak));
        if (std::abs(seen.times[i] - peak) < 8 && !(error <= worst)) worst = error;
    }
    return worst;
}

TEST(StationCodes, are_the_names_where_those_fit_and_keep_the_numbers_of_a_line) {
    const auto codes = station_codes({"Santa Cruz.up", "santa.up", "ring_1.up", "ring_12.up", "a.b.up", "東京.up"}, 5);
    EXPECT_EQ(codes, (std::map<std::string, std::string>{{"Santa Cruz", "SANTB"},
                                                         {"santa", "SANTA"},
                                                         {"ring_1", "RING1"},
                                                         {"ring_12", "RIN12"},
                                                         {"a.b", "AB"},
                                                         {"東京", "S"}}));
}

TEST(StationCodes, are_distinct_and_plain_for_any_names) {
    std::mt19937 random(7);
    Texts channels;
    for (int i = 0; i < 3000; ++i) {
        std::string name;
        for (std::size_t length = 1 + random() % 9; name.size() < length;) name += "aAb01_/. \xC3"[random() % 10];
        channels.push_back(name + ".up");
    }
    for (const std::size_t width : {mseed_station_width, sac_station_width}) {
        std::set<std::string> seen;
        for (const auto& [name, code] : station_codes(channels, width)) {
            EXPECT_TRUE(!code.empty() && code.size() <= width && plain_code(code) == code) << name;
            seen.insert(code);
        }
        EXPECT_EQ(seen.size(), std::set(channels.begin(), channels.end()).size());
    }
}

TEST(StationCodes, give_the_band_of_the_rate) {
    std::string bands;
    for (const double rate : {1e6, 1e3, 250.0, 100.0, 80.0, 40.0, 10.0, 2.0, 1.0, 0.1, 0.01})
        bands += synthetic_id("A", 1 / rate, 'Z').channel[0];
    EXPECT_EQ(bands, "JFCHHBBMLVU");
}

TEST_F(Seismograms, of_a_quake_hold_the_csv_and_where_each_station_lies) {
    simulate(block, {"origin_time=2011-03-11T05:46:24Z", "output.interval=0.02"});
    const Table csv = read_table(folder / "traces.csv");
    const std::vector<Waveform> all = read_waveforms({folder / "traces.mseed"});
    ASSERT_EQ(all.size(), 6);
    EXPECT_EQ(all[5].id.text(), "SY.SANTB.WT.BXZ");
    EXPECT_EQ(format_date(all[5].reference), "2011-03-11T05:46:23.000000Z");
    for (std::size_t i = 0; i < all.size(); ++i) EXPECT_EQ(all[i].segments[0].values, as_floats(csv.columns[i + 1]));
    EXPECT_TRUE(mentions(warnings, {"\"Santa Cruz\" is station SANTA", "traces-codes.csv"}));
    EXPECT_TRUE(mentions(read_text(folder / "traces-codes.csv"),
                         {"\nSanta Rosa.north,SY.SANTB.WT.BXN,SY.SANTAROS.WT.BXN,1,2500,90\n"}));

    // By the numbers of the words in the SAC manual.
    const std::string name = "sac/SANTACRU.E.sac";
    const std::map<std::size_t, double> words{
        {0, 0.02},    {5, -1},   {6, 1.5}, {7, 0},     {34, 0},  {38, 1},  {50, 2.5}, {51, 36.8699}, {52, 216.8699},
        {53, -12345}, {57, 90},  {58, 90}, {70, 2011}, {71, 70}, {72, 5},  {73, 46},  {74, 24},      {75, 0},
        {76, 6},      {79, 126}, {85, 1},  {86, 7},    {87, 11}, {105, 1}, {108, 0}};
    for (const auto& [word, value] : words) EXPECT_NEAR(sac_word(name, word), value, 1e-4) << word;
    const std::string bytes = read_text(folder / name);
    EXPECT_EQ(bytes.substr(440, 32), "SANTACRU-12345          WT      ");
    EXPECT_EQ(bytes.substr(600, 16), "BXE     SY      ");
    EXPECT_EQ(bytes.substr(632), encoded(as_floats(csv["Santa Cruz.east"])));
}

TEST_F(Seismograms, of_a_section_have_z_up_and_the_times_of_the_csv) {
    simulate(section);
    const Table csv = read_table(folder / "traces.csv");
    const Waveform vertical = read_waveforms({folder / "sac/WELL.Z.sac"}).at(0);
    EXPECT_EQ(vertical.segments[0].values, as_floats(csv["well.vz"], -1));
    EXPECT_EQ(std::tuple(vertical.reference, vertical.segments[0].start, vertical.origin), std::tuple(0, 0, 0.125));
    EXPECT_EQ(std::tuple(vertical.incidence, vertical.back_azimuth), std::tuple(0, 90));
    EXPECT_DOUBLE_EQ(vertical.segments[0].interval, csv["time"][1]);
}

TEST_F(Seismograms, date_the_origin_from_when_the_source_appeared) {
    Player player(scene_of(section), Backend::cpu);
    player.advance(40);
    const double clicked = player.simulation().time();
    player.edit(
        {removal(player, "source.0"), adding(player.simulation().now(), "source", "name = 'late', delay = 0.2")});
    player.advance(10);
    export_run(player, {folder / "live", {"sac"}});
    EXPECT_FLOAT_EQ(sac_word("live/sac/WELL.Z.sac", 7), static_cast<float>(clicked + 0.2));
    simulate(read_text(folder / "live/simulated.toml"));
    EXPECT_FLOAT_EQ(sac_word("sac/WELL.Z.sac", 7), static_cast<float>(clicked + 0.2));
}

TEST(SeismogramAxes, along_becomes_r_which_leads_away_from_the_source) {
    const Orientation radial = orientation_of("along", StationGeometry{.back_azimuth = 90, .along_leads_away = false});
    EXPECT_EQ(std::tuple(radial.component.letter, radial.component.sign, radial.azimuth), std::tuple('R', -1, 270));
}

TEST_F(Seismograms, that_were_exported_lie_on_their_traces) {
    const auto expect_on_traces = [&](std::string_view text, Settings settings, const std::string& key,
                                      const Texts& files, const Texts& columns) {
        simulate(text, settings);
        const Table csv = read_table(folder / "traces.csv");
        std::vector<TraceToMatch> wanted;
        for (const std::string& column : columns) wanted.push_back({orientation_of(field_in(column), {}), 1});
        for (const std::string& file : files) {
            settings.push_back(with(key, file));
            const ObservedTraces seen = observed(text, settings, wanted);
            settings.pop_back();
            EXPECT_NEAR(seen.times.start, 0, 1e-7) << file;
            EXPECT_NEAR(seen.times.interval / csv["time"][1], 1, 1e-7) << file;
            for (std::size_t i = 0; i < columns.size(); ++i) {
                ASSERT_GE(seen.traces[i].size(), csv.rows()) << file << " " << seen.caption;
                EXPECT_LT(mismatch(std::span(seen.traces[i]).first(csv.rows()), as_floats(csv[columns[i]])), 1e-6);
            }
        }
    };
    expect_on_traces(block, {}, "receiver.1.observed", {"traces.mseed", "sac/SANTAROS.N.sac"},
                     {"Santa Rosa.up", "Santa Rosa.north", "Santa Rosa.east"});
    expect_on_traces(section, {"origin_time=1960-05-22T19:11:20.123456Z"}, "receiver.0.observed",
                     {"traces.mseed", "sac/WELL.Z.sac"}, {"well.vx", "well.vz"});
}

TEST_F(Seismograms, that_miniseed_cannot_time_are_refused_before_anything_is_written) {
    const std::string steel =
        "physics = 'elastic'\nduration = 1e-6\ngrid = { size = [0.004, 0.004], spacing = 2e-4 }\nsource = {}\n"
        "receiver = {}\n";
    EXPECT_TRUE(mentions(refusal([&] { simulate(steel, {"output.formats=mseed"}); }), {"microseconds", "sac"}));
    EXPECT_TRUE(mentions(refusal([&] { simulate(section, {"origin_time=1755-11-01T09:40:00Z"}); }), {"1900"}));
    Player player(scene_of(steel), Backend::cpu);
    EXPECT_TRUE(mentions(refusal([&] { export_run(player, {folder.path(), {"mseed"}}); }), {"microseconds"}));
    EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
    simulate(steel, {"output.formats=sac"});
    EXPECT_TRUE(mentions(warnings, {"round_sampling_interval"}));
    EXPECT_FLOAT_EQ(sac_word("sac/R1.Z.sac", 0), static_cast<float>(read_table(folder / "traces.csv")["time"][1]));
}

TEST_F(Seismograms, of_a_survey_have_each_shot_and_are_named_when_left_behind) {
    simulate(section, {"survey.shots=2", "survey.step=[-50, 0]"});
    EXPECT_FLOAT_EQ(sac_word("gathers/shot-0002.WELL.E.sac", 50), 0.15F);
    EXPECT_EQ(read_text(folder / "traces.mseed"), read_text(folder / "gathers/shot-0001.mseed"));
    simulate(section, {"output.formats=[]"});
    EXPECT_TRUE(mentions(warnings, {"traces.mseed is left", "sac/WELL.Z.sac", "shot-0002.WELL.Z.sac", "traces-codes"}));
}

TEST_F(Seismograms, never_replace_a_component_that_is_being_observed) {
    simulate(section);
    std::filesystem::rename(folder / "sac/WELL.E.sac", folder / "sac/WELL.R.sac");
    write_text(folder / "sac/WELL.R.sac", read_text(folder / "sac/WELL.R.sac").replace(602, 1, "R"));
    EXPECT_TRUE(
        mentions(refusal([&] { simulate(section, {"receiver.0.observed=sac/WELL.R.sac"}); }), {"WELL.Z.sac", "input"}));
}

TEST_F(Seismograms, in_counts_are_aligned_filtered_and_scaled_and_keep_their_gaps) {
    write_text(folder / "record",
               raw_channel("ANMO 00BDFIU", 1) + raw_channel("ANMO 00BHZIU", 8e4) + raw_channel("ANMO 00BHEIU", -4e4));
    const ObservedTraces seen = observed(minute, {}, {{up, 1e-3}, {north, 7}, {east, 2e-3}});
    EXPECT_EQ(seen.caption, "Observed IU.ANMO.00.BH, 0.13 Hz to 1.3 Hz, scaled to the trace");
    expect_below("the error of the vertical", error_of(seen, 0, 2e-3), 0.01);
    expect_below("the error of the east", error_of(seen, 2, -1e-3), 0.01);
    EXPECT_TRUE(seen.traces[1].empty());
    const auto at = [&](double time) { return seen.traces[0].at(std::lround(seen.times.index_of(time))); };
    EXPECT_TRUE(!std::isnan(at(11.8)) && std::isnan(at(12.2)) && std::isnan(at(16.8)) && !std::isnan(at(17.2)));

    const ObservedTraces told =
        observed(minute, {"receiver.0.observed_scale=1e-9", "receiver.0.observed_shift=3"}, {{up, 1}});
    expect_below("the error with a scale and a shift", error_of(told, 0, 8e-5, 35), 0.01);
    EXPECT_TRUE(mentions(observed(minute, {"origin_time=2012-01-01T00:00:00Z"}, {}).caption,
                         {"nothing to show", "2011-03-11T00:00:40"}));
}

TEST_F(Seismograms, in_sac_are_aligned_by_their_origin_and_turned_to_the_axes_of_the_run) {
    // The ground moves toward 70°, which is away from the source.
    for (const auto& [channel, azimuth] : {std::pair("BH1", 40.0F), {"BH2", 130.0F}}) {
        write_text(folder / fmt::format("{}.sac", channel),
                   sac_file(channel, raw_counts(40, 3600, 8e4 * std::cos(radians(70 - azimuth))),
                            {{0, 0.05F}, {5, 40.0F}, {7, 110.0F}, {52, 250.0F}, {57, azimuth}, {58, 90.0F}}));
    }
    const Settings record{"receiver.0.observed=BH1.sac", "receiver.0.observed_scale=1"};
    const ObservedTraces seen = observed(minute, record, {{north}, {east}});
    expect_below("the error of the north", error_of(seen, 0, 8e4 * std::cos(radians(70)), 22), 0.01);
    expect_below("the error of the east", error_of(seen, 1, 8e4 * std::sin(radians(70)), 22), 0.01);
    // There the source lies to the east.
    const ObservedTraces flat =
        observed(section, {record[0], record[1], "duration=60", "receiver.0.observed_band=[0.1, 2]"},
                 {{orientation_of("vx", {})}});
    expect_below("the error in a section", error_of(flat, 0, -8e4, 20.125), 0.01);
}

TEST_F(Seismograms, of_displacement_or_acceleration_become_velocity) {
    for (const int idep : {6, 8}) {
        std::vector<float> values(3600);
        double sum = 0;
        for (std::size_t i = 0; i < values.size(); ++i) {
            const double time = 40 + static_cast<double>(i) / 20;
            for (int part = 0; part < 10; ++part) sum += packet(time - 0.0475 + 0.005 * part) * 0.005;
            values[i] =
                static_cast<float>(1e3 * (idep == 6 ? sum : (packet(time + 1e-4) - packet(time - 1e-4)) / 2e-4));
        }
        std::string bytes = sac_file("BHZ", values, {{0, 0.05F}, {5, 40.0F}});
        write_text(folder / "record", bytes.replace(344, 4, {static_cast<char>(idep), 0, 0, 0}));
        expect_below("the error of the velocity", error_of(observed(minute, {}, {{up}}), 0, 1e-6), 0.01);
    }
}

TEST_F(Seismograms, can_be_taken_away_again_with_their_settings) {
    write_text(folder / "record", raw_channel("ANMO 00BHZIU", 1));
    const Scene scene = scene_of(minute, {"receiver.0.observed_shift=3"}, folder.path());
    const Scene after = complete_after(scene, {setting(scene, "receiver.0.observed", std::nullopt)});
    EXPECT_EQ(scene_to_toml(after).find("observed"), std::string::npos);
}

TEST_F(Seismograms, that_are_damaged_at_random_are_refused_or_drawn_within_their_times) {
    std::mt19937 random(3);
    const std::array samples{raw_channel("ANMO 00BHZIU", 8e4).substr(5120, 1024),
                             sac_file("BHZ", raw_counts(95, 200, 1), {{0, 0.05F}, {5, 95.0F}, {7, 100.0F}})};
    int drawn = 0;
    for (int trial = 0; trial < 200; ++trial) {
        std::string bytes = samples[trial % 2];
        bytes[random() % 64 + (trial % 4 == 0 ? 512 : 0)] = static_cast<char>(random());
        write_text(folder / "record", bytes);
        refusal([&] {
            const ObservedTraces seen = observed(minute, {}, {{up, 1}});
            EXPECT_TRUE(seen.traces[0].empty() || seen.traces[0].size() == seen.times.count) << trial;
            drawn += seen.peak() > 0 ? 1 : 0;
        });
    }
    EXPECT_GT(drawn, 50);
}

TEST_F(Seismograms, that_are_dropped_ask_for_their_station_and_their_origin) {
    write_text(folder / "record", raw_channel("ANMO 00BHZIU", 1) + raw_channel("COLA 00BHZIU", 1));
    EXPECT_TRUE(mentions(observed(minute, {}, {}).caption, {"HERE", "observed_station"}));
    EXPECT_TRUE(mentions(observed(minute, {"receiver.0.observed_station=cola"}, {}).caption, {"IU.COLA.00.BH"}));

    const Scene open = scene_of(block, {}, folder.path());
    const Import import(folder / "record");
    const Proposal first = import.propose({}, &open);
    ASSERT_EQ(first.questions.size(), 3) << first.problem;
    EXPECT_EQ(first.questions[1].choices, (Texts{"IU.ANMO.00.BH", "IU.COLA.00.BH"}));
    EXPECT_TRUE(mentions(first.notes.at(0), {"set origin_time"}));
    const Proposal told =
        import.propose({{"station", "IU.COLA.00.BH"}, {"origin_time", "2011-03-11T00:01:40Z"}}, &open);
    EXPECT_TRUE(told.notes.at(0).starts_with("Observed IU.COLA.00.BH") && told.notes[0].ends_with("the trace."));
    EXPECT_TRUE(mentions(import.propose({{"origin_time", "noon"}}, &open).problem, {"no date and time"}));
    EXPECT_TRUE(mentions(import.propose({}, nullptr).problem, {"needs a scene"}));
    EXPECT_TRUE(
        mentions(refusal([&] { scene_of("physics = 'ripple'\nreceiver.observed = 'record'", {}, folder.path()); }),
                 {"is a seismogram"}));
}

}  // namespace
}  // namespace wt::test::seismogram_test
