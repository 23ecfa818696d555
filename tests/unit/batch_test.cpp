// What a run writes into its folder.
#include "engine/model/library.hpp"
#include "engine/studies/simulate.hpp"
#include "tests/support/files.hpp"
#include "tests/support/lab.hpp"

namespace wt::test::batch_test {
namespace {

constexpr std::string_view earth = R"(
    physics = "acoustic"
    duration = 0.5
    grid = { size = [600, 400], spacing = 10 }
    shape = { kind = "layer", top = 300, vp = 3000 }
    source = { at = [100, 50], frequency = 15, delay = 0.1 }
    receiver = [{ name = "near", at = [300, 50] }, { name = "line", from = [200, 0], to = [400, 0], count = 3 }]
)";

class Output : public testing::Test {
protected:
    Table simulate(const Settings& settings, std::string_view more = "") const {
        run_into_folder(scene_of(fmt::format("{}{}", earth, more), settings), Backend::cpu, folder.path());
        return read_table(folder / "traces.csv");
    }

    TempFolder folder;
};

TEST_F(Output, traces_have_a_row_for_each_step_with_the_exact_values) {
    const Table table = simulate({"time_step=1 ms"});
    EXPECT_EQ(table.names, (std::vector<std::string>{"time", "near.p", "line_1.p", "line_2.p", "line_3.p"}));
    ASSERT_EQ(table.rows(), 501);
    Simulation simulation(scene_of(earth, {"time_step=1 ms"}), Backend::cpu);
    const Trace trace = record(simulation)["line_2"];
    for (std::size_t row = 0; row < table.rows(); ++row) {
        ASSERT_NEAR(table["time"][row], trace.time(row), 1e-12);
        ASSERT_EQ(static_cast<float>(table["line_2.p"][row]), trace.values[row]);
    }
}

TEST_F(Output, interval_thins_the_rows_and_the_step_divides_it) {
    const Table table = simulate({"output.interval=4 ms"});
    ASSERT_EQ(table.rows(), 126);
    EXPECT_EQ(table["time"][1], 0.004);
    EXPECT_EQ(table["time"].back(), 0.5);
}

WT_SUITE_ON_EACH_BACKEND(ThinnedRows);

TEST_P(ThinnedRows, keep_what_they_can_hold_and_lose_the_rest) {
    const TempFolder folder;
    const auto simulate = [&](const Settings& settings) {
        run_into_folder(scene_of(earth, settings), GetParam(), folder.path());
        return read_table(folder / "traces.csv");
    };
    const auto share_left = [&](double frequency) {
        Settings tone{"duration=2", "grid.spacing=5", "source.0.wavelet=sine", with("source.0.frequency", frequency)};
        const auto strength = [](const Table& table) {
            double sum = 0, count = 0;
            for (std::size_t row = 0; row < table.rows(); ++row) {
                if (std::abs(table["time"][row] - 1.2) < 0.4) sum += std::pow(table["near.p"][row], 2), ++count;
            }
            return std::sqrt(sum / count);
        };
        const double whole = strength(simulate(tone));
        tone.emplace_back("output.interval=16 ms");
        return strength(simulate(tone)) / whole;
    };
    expect_close("20 Hz", share_left(20), 1, 0.02);
    expect_below("45 Hz, which would show as 17.5 Hz", share_left(45), 0.002);
}

TEST_F(Output, names_stay_text_in_a_spreadsheet) {
    const Table table = simulate({"receiver.0.name==1+1", "receiver.1.name=a, \"b\""});
    EXPECT_EQ(table.names[1], "'=1+1.p");
    EXPECT_EQ(table.names[2], "a, \"b\"_1.p");
}

TEST_F(Output, receiver_reads_zero_while_events_keep_it_away) {
    const Table whole = simulate({"time_step=1 ms"});
    const Table table = simulate({"time_step=1 ms"}, R"(
        event = { time = 0.2, remove = "receiver.near", add.receiver = { name = "late", at = [300, 50] } })");
    for (std::size_t row = 0; row < whole.rows(); ++row) {
        ASSERT_EQ(table["near.p"][row], row <= 200 ? whole["near.p"][row] : 0);
        ASSERT_EQ(table["late.p"][row], row <= 200 ? 0 : whole["near.p"][row]);
    }
    EXPECT_EQ(table["line_3.p"], whole["line_3.p"]);
}

TEST_F(Output, each_shot_of_a_survey_is_a_run_from_rest_at_its_own_place) {
    for (const bool tow : {false, true}) {
        simulate({"medium.epsilon=0.2", "survey={ shots = 3, step = [70, 0] }", with("survey.tow", tow)});
        const Table last = read_table(folder / "gathers/shot-0003.csv");
        const Table alone = simulate(
            {"medium.epsilon=0.2", "source.0.at=[240, 50]", with("receiver.near.at", Point{tow ? 440. : 300., 50})});
        EXPECT_EQ(last["near.p"], alone["near.p"]) << tow;
    }
}

TEST_F(Output, mute_removes_the_direct_wave_and_keeps_the_reflection) {
    const auto near = [](const Table& table) { return Trace{0, table["time"][1], table["near.p"]}; };
    const Trace plain = near(simulate({})), muted = near(simulate({"survey.mute=true"}));
    const double direct = 0.1 + 200.0 / 2000;
    EXPECT_NEAR(plain.peak().time, direct, 0.01);
    EXPECT_EQ(muted.around(direct, 0.099).largest(), 0);
    EXPECT_EQ(muted.between(direct + 0.101, 1), plain.between(direct + 0.101, 1));
}

TEST_F(Output, snapshots_and_maps_hold_the_field_row_by_row) {
    const Settings settings{"time_step=1 ms", "output.snapshots=0.1", "view.show=peak"};
    simulate(settings);
    Simulation simulation(scene_of(earth, settings), Backend::cpu);
    simulation.advance(200);
    const Array snapshot = read_npy(folder / "snapshots/0002.npy");
    EXPECT_EQ(std::pair(snapshot.rows, snapshot.columns), std::pair(40, 60));
    EXPECT_EQ(snapshot.values, simulation.read(wavefield));
    EXPECT_TRUE(std::filesystem::exists(folder / "snapshots/0005.npy"));
    EXPECT_FALSE(std::filesystem::exists(folder / "snapshots/0006.npy"));

    const Table table = simulate({"view.show=peak", "receiver.near.at=[305, 55]"});
    const double peak = Trace{0, 1, table["near.p"]}.largest();
    EXPECT_NEAR(read_npy(folder / "peak.npy").values[5 * 60 + 30], peak, 1e-6 * peak);
}

TEST_F(Output, intensity_of_a_tone_is_half_its_peak_squared) {
    const Table table = simulate({"view={ show = 'intensity', average = 0.5 }", "source.0.wavelet=sine", "duration=4",
                                  "receiver.near.at=[305, 55]"});
    const double peak = Trace{0, table["time"][1], table["near.p"]}.between(3, 4).largest();
    EXPECT_NEAR(read_npy(folder / "intensity.npy").values[5 * 60 + 30] / (peak * peak), 0.5, 0.01);
}

TEST_F(Output, saved_scene_repeats_the_run) {
    const Table first = simulate({"medium.epsilon=0.15"});
    run_into_folder(open_scene(folder / "simulated.toml"), Backend::cpu, folder / "again");
    EXPECT_EQ(read_table(folder / "again/traces.csv").columns, first.columns);
}

TEST_F(Output, progress_rises_to_one_and_a_warning_is_given_once) {
    std::vector<double> shares;
    std::vector<std::string> warnings;
    run_into_folder(
        scene_of(std::string(earth) + "event = { over = 0.5, set.medium.vp = 100 }"), Backend::cpu, folder.path(),
        {[&](double share) { shares.push_back(share); }, [&](const auto& text) { warnings.push_back(text); }});
    EXPECT_TRUE(std::is_sorted(shares.begin(), shares.end()));
    EXPECT_EQ(shares.back(), 1);
    EXPECT_EQ(warnings.size(), 1);
}

TEST_F(Output, endless_work_is_refused_before_anything_is_written) {
    EXPECT_TRUE(mentions(refusal([&] { simulate({"duration=1e9"}); }), {"--set duration=1e9: ", "the limit is"}));
    EXPECT_TRUE(mentions(refusal([&] { simulate({"duration=100", "output.snapshots=1 ms"}); }), {"snapshots"}));
    EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

TEST(StepsUntil, ends_at_the_first_step_that_reaches_the_time) {
    const Simulation simulation(scene_of(earth, {"time_step=1 ms"}), Backend::cpu);
    EXPECT_EQ(steps_until(simulation, 0.3), 300);
    EXPECT_EQ(steps_until(simulation, 0.3004), 301);
}

TEST_F(Output, what_an_earlier_run_left_and_what_will_never_happen_are_pointed_out) {
    simulate({"survey.shots=2", "view.show=peak", "output.snapshots=0.1"});
    std::string warnings;
    run_into_folder(scene_of(fmt::format("{}event.time = 9", earth), {"output.snapshots=0.25"}), Backend::cpu,
                    folder.path(), {.warning = [&](const std::string& warning) { warnings += warning; }});
    EXPECT_TRUE(mentions(warnings, {"shot-0001.csv is left", "0003.npy is left", "peak.npy is left", "after the end"}));
    EXPECT_TRUE(std::filesystem::exists(folder / "peak.npy"));
}

TEST_F(Output, pulses_far_closer_than_a_step_add_up) {
    const auto last_value = [&](double frequency) {
        return simulate({"time_step=1 ms", "source.0.wavelet=gaussian", with("source.0.frequency", frequency),
                         with("source.0.repeat", 1 / frequency)})["near.p"]
            .back();
    };
    // Either train is a steady push of the same mean.
    EXPECT_NEAR(last_value(1e9) / last_value(1e3), 1, 0.01);
}

}  // namespace
}  // namespace wt::test::batch_test
