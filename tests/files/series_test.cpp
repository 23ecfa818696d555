// Wavelets and observed records.
#include "engine/model/receiver_files.hpp"
#include "tests/support/sea.hpp"

namespace wt::test::series_test {
namespace {

std::vector<double> numbers_of(const std::vector<Sample>& samples) {
    std::vector<double> numbers;
    for (const Sample& sample : samples) numbers.insert(numbers.end(), {sample.time, sample.value});
    return numbers;
}

// Time is in seconds from 06:00 on 4 July 2020.
std::string dart_row(int time, double height) {
    const int day = 6 * 3600 + 3 * 86400 + time;
    return fmt::format("2020 07 {:02} {:02} {:02} {:02} 2 {:8.3f}\n", 1 + day / 86400, day / 3600 % 24, day / 60 % 60,
                       day % 60, height);
}
const std::string dart_header = "#YY  MM DD hh mm ss T   HEIGHT\n#yr  mo dy hr mn  s -        m\n";

// Its periods are not all among those that are fitted.
double tide_at(double time) {
    double height = 5000 + 0.01 * time / 86400;
    for (const auto& [hours, size] : {std::pair(12.42, 0.8), {11.97, 0.25}, {12.87, 0.05}, {24.07, 0.3}, {25.82, 0.2}})
        height += size * std::cos(2 * pi * time / (3600 * hours) + hours);
    return height;
}

class Series : public testing::Test {
protected:
    std::vector<Sample> observed(std::string_view text, const Settings& settings = {}) const {
        write_text(folder / "a.csv", text);
        const Scene scene = scene_of(
            in_tsunami(
                "grid.region = [0, 4, 0, 4]\nmedium.elevation = -4000\nreceiver = { at = [2, 2], observed = 'a.csv' }"),
            settings, folder.path());
        return *observations_of(scene.receivers()[0]);
    }
    std::string fault_in(std::string_view text, const Settings& settings = {}) const {
        return refusal([&] { observed(text, settings); });
    }

    TempFolder folder;
};

TEST_F(Series, read_alike_in_any_dialect_and_unit) {
    const std::vector<double> expected{0, 0, 90, 0.25, 180, -0.5};
    for (const std::string text :
         {"t_s,eta_m\n0,0\n90,0.25\n180,-0.5\n", "0 0\n90 0.25\n180 -0.5\n", "Time;Pegel\n0;0\n90;0,25\n180;-0,5\n",
          "Buoy 1, no tide; 2010\ntime_min,Height (cm)\n0,0\n1.5,25\n3,-50\n",
          "Boje 1;;\nt [min];h [mm];\n0;0;\n1,5;250;\n3;-500;\n",
          "\"time\",\"height\"\n180,-0.5\n0,0\n60,NaN\n70,\n90,0.25\n", "t\th\n0\t0\n90\t0,25\n180\t-0,5\n",
          "Minutes,Centimetres\n0,0\n1.5,25\n3,-50\n", "time,height\n0,0\n1.5min,25cm\n180,-0.5\n",
          "# time_min height_cm\n0 0\n1.5 25\n3 -50\n", "time (min) height (cm)\n0 0\n1.5 25\n3 -50\n",
          "0, 0\n90, 0.25\n180, -0.5\n", "time_min\u00a0height_cm\n0\u00a00\n1.5 25\n3 -50\n",
          "2010 Chile\nt,h\n0,0\n90,0.25\n180,-0.5\n",
          "Sample,TWT (ms),Amplitude\n0,0,0\n1,90000,0.25\n2,180000,-0.5\n",
          "time,flag,height\n0,1,0\n90,1,0.25\n180,2,-0.5\n"}) {
        for (const std::string& spelling : spellings_of(text)) {
            std::vector<double> numbers;
            EXPECT_EQ(refusal([&] { numbers = numbers_of(observed(spelling)); }), "accepted") << spelling;
            EXPECT_EQ(numbers, expected) << spelling;
        }
    }
}

TEST_F(Series, a_time_or_a_unit_is_never_guessed) {
    EXPECT_TRUE(mentions(fault_in("Sample,Amplitude\n0,0\n1,0.5\n"), {"a.csv:1", "no column is headed time"}));
    EXPECT_TRUE(mentions(fault_in("Zeit;Pegel\n0;0\n90;0,25\n"), {"a.csv:1", "no column is headed time"}));
    EXPECT_TRUE(mentions(fault_in("time step,height\n0,0\n1,0.5\n"), {"a.csv:1", "time step"}));
    EXPECT_TRUE(mentions(fault_in("time,cm above the tide\n0,0\n1,0.5\n"), {"a.csv:1", "unit", "not clear"}));
    EXPECT_TRUE(mentions(fault_in("time,height_yards\n0,0\n1,0.5\n"), {"a.csv:1", "height_yards"}));
    EXPECT_TRUE(mentions(fault_in("time (ms) my record\n0 0\n1 0.5\n"), {"a.csv:2", "fewer cells than the header"}));
    EXPECT_TRUE(mentions(fault_in("time,height\nn/a,n/a\n0,0\n1,0.5\n"), {"a.csv:2", "n/a"}));
}

TEST_F(Series, observations_that_are_not_a_wave_are_refused) {
    EXPECT_TRUE(mentions(fault_in("t,h\n0,4325.1\n60,4325.2"), {"a.csv:2", "depth of the water"}));
    EXPECT_TRUE(mentions(fault_in("t,h\n06:34,0.1\n06:35,0.2"), {"time since the earthquake"}));
    EXPECT_TRUE(mentions(fault_in("0,0\n60,x\n120,0"), {"a.csv:2", "\"x\""}));
}

TEST_F(Series, a_short_dart_record_keeps_its_crest_and_needs_the_time_of_the_earthquake) {
    std::string text = dart_header;
    for (int time = 0; time <= 2700; time += 60)
        text += dart_row(time, tide_at(time) + 0.8 * std::exp(-std::pow((time - 1200) / 180.0, 2)));
    for (const char* origin : {"origin_time=2020-07-04T05:58:00Z", "origin_time=2020-07-04 14:58+09:00"}) {
        const Sample crest = std::ranges::max(observed(text, {origin}), {}, &Sample::value);
        EXPECT_EQ(crest.time, 1320);
        expect_close("crest", crest.value, 0.8, 0.015);
    }
    EXPECT_TRUE(mentions(fault_in(text), {"a.csv:1", "origin_time"}));
    EXPECT_TRUE(
        mentions(fault_in(text, {"origin_time=2021-07-04T06:00Z"}), {"2020-07-04 06:00 UTC to 2020-07-04 06:45"}));
    EXPECT_TRUE(mentions(fault_in(text, {"origin_time=2020-02-30T06:00Z"}), {"no date and time"}));
}

TEST_F(Series, days_of_a_dart_record_lose_their_tide_and_their_gaps) {
    const auto wave = [](double time) {
        return time < 7200 ? 0 : 0.25 * std::sin((time - 7200) / 300) * std::exp((7200 - time) / 9000);
    };
    // The latest row comes first, and the buoy reports each minute during the event.
    std::string rows;
    for (int time = -2 * 86400; time < 5 * 86400; time += time >= 0 && time < 6 * 3600 ? 60 : 900)
        rows.insert(0, dart_row(time, time == 3600 ? 9999 : tide_at(time) + wave(time)));
    const std::vector<Sample> samples = observed(dart_header + rows, {"origin_time=2020-07-04T06:00:00Z"});
    EXPECT_EQ(samples.front().time, 0);
    EXPECT_EQ(samples.back().time, 2 * 86400);
    double worst = 0;
    for (const Sample& sample : samples) worst = std::max(worst, std::abs(sample.value - wave(sample.time)));
    expect_below("worst error in metres", worst, 0.005);
}

}  // namespace
}  // namespace wt::test::series_test
