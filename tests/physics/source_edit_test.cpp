// Sources that are changed while they sound.
#include "tests/support/lab.hpp"

namespace wt::test::source_edit_test {
namespace {

WT_SUITE_ON_EACH_BACKEND(SourceEdit);

// A channel shows what the source emits, without spreading or a tail.
constexpr std::string_view channel = R"(
    grid = { size = [300, 16], spacing = 2 }
    edges = { top = "rigid", bottom = "rigid" }
    source = { name = "s", from = [100, 0], to = [100, 16], frequency = 5, amplitude = 1 }
    receiver = { name = "r", at = [200, 8] }
)";

// The wavelet itself: 2 c times the slope of a plane wave.
Trace emitted(const Trace& trace) {
    Trace slope{trace.interval / 2 - 0.1, trace.interval};
    for (std::size_t i = 1; i < trace.values.size(); ++i)
        slope.values.push_back(2000 * (trace.values[i] - trace.values[i - 1]) / trace.interval);
    return slope;
}

TEST_P(SourceEdit, swept_tone_keeps_its_phase_and_makes_no_click) {
    for (const std::string_view physics : both_physics) {
        Simulation simulation = start(in_physics(physics, channel), {"source.s.wavelet=sine"});
        Recording traces;
        for (int frame = 0; frame <= 480; ++frame) {
            record(simulation, 1 + frame / 60.0, traces);
            simulation.edit({setting(simulation, "source.s.frequency", 5 + frame / 32.0)});
        }
        record(simulation, 10, traces);
        const Trace wavelet = emitted(traces["r"]);
        double weakest = 1;
        for (int i = 5; i < 49; ++i) weakest = std::min(weakest, wavelet.around(0.2 * i, 0.1).largest());
        // A jump in phase would cancel a crest or add a spike. The sweep itself moves 7 % in the first period.
        expect_close(fmt::format("{} weakest crest", physics), weakest, 1, 0.07);
        expect_close(fmt::format("{} strongest crest", physics), wavelet.between(1, 9.8).largest(), 1, 0.07);
        EXPECT_NEAR(wavelet.between(9.4, 9.8).frequency(), 20, 0.05);
    }
}

TEST_P(SourceEdit, slider_dragged_in_a_pause_counts_only_where_it_ends) {
    for (const char* wavelet : {"source.s.wavelet=sine", "source.s.repeat=0.3"}) {
        Simulation dragged = start(in_physics("ripple", channel), {wavelet}),
                   typed = start(in_physics("ripple", channel), {wavelet});
        for (Simulation* simulation : {&dragged, &typed}) simulation->advance(777);
        for (const double frequency : {9.0, 2.0, 7.0})
            dragged.edit({setting(dragged, "source.s.frequency", frequency)});
        typed.edit({setting(typed, "source.s.frequency", 7.0)});
        for (Simulation* simulation : {&dragged, &typed}) simulation->advance(300);
        EXPECT_EQ(mismatch(dragged.read(wavefield), typed.read(wavefield)), 0) << wavelet;
    }
}

TEST_P(SourceEdit, pulse_under_way_ends_as_it_began) {
    const Trace plain = run(in_physics("acoustic", channel), {"duration=1"})["r"];
    for (const Edit& edit : Edits{setting("acoustic", "source.s.frequency", 12.0),
                                  setting("acoustic", "source.s.amplitude", 0.0), removal("acoustic", "source.s")}) {
        Simulation simulation = start(in_physics("acoustic", channel));
        Recording traces;
        record(simulation, 0.2, traces);
        simulation.edit({edit});
        record(simulation, 1, traces);
        EXPECT_LT(traces["r"].misfit(plain), 1e-5);
    }
}

TEST_P(SourceEdit, removed_source_falls_silent_whatever_its_wavelet) {
    for (const std::string_view wavelet : key::source::wavelet.choices) {
        Simulation simulation = start(in_physics("ripple", channel), {with("source.s.wavelet", wavelet)});
        Recording traces;
        record(simulation, 0.53, traces);
        simulation.edit({removal(simulation, "source.s")});
        record(simulation, 4, traces);
        EXPECT_LT(traces["r"].between(3.5, 4).largest(), 2e-3 * traces["r"].largest()) << wavelet;
    }
}

TEST_P(SourceEdit, clicked_source_fires_now) {
    Simulation simulation = start(in_physics("acoustic", channel), {"source.s.amplitude=0"});
    Recording traces;
    record(simulation, 1, traces);
    const double now = simulation.time();
    simulation.edit(
        {adding(simulation.now(), "source", "from = [50, 0], to = [50, 16], frequency = 10, amplitude = 1")});
    record(simulation, 1.6, traces);
    EXPECT_LT(traces["r"].misfit(plane_wave(10, now + 0.12, 1000, 150)), 0.01);
}

TEST_P(SourceEdit, drop_falls_after_its_delay_as_last_edited_and_has_its_height) {
    Simulation simulation = start(in_physics("ripple", R"(
        grid = { size = [200, 200], spacing = 2 }
        source = { name = "s", kind = "drop", at = [101, 101], amplitude = 3, delay = 5 }
        receiver = { name = "r", at = [101, 101] })"));
    Recording traces;
    record(simulation, 0.1, traces);
    simulation.edit({setting(simulation, "source.s.delay", 0.2)});
    record(simulation, 0.3, traces);
    EXPECT_NEAR(traces["r"].peak().time, 0.2, 2 * simulation.time_step());
    EXPECT_FLOAT_EQ(traces["r"].largest(), 3);
}

TEST_P(SourceEdit, repeating_source_sends_the_same_pulse_at_each_interval) {
    const Trace wavelet = emitted(
        run(in_physics("acoustic", channel), {"duration=2", "source.s.delay=0.3", "source.s.repeat=0.35"})["r"]);
    const auto train = [](double time) {
        double sum = 0;
        for (int pulse = 0; pulse < 8; ++pulse) sum += ricker(5, 0.3 + 0.35 * pulse)(time);
        return sum;
    };
    EXPECT_LT(wavelet.misfit(train), 0.01);
}

TEST_P(SourceEdit, moving_source_turns_back_at_the_edge_and_goes_home_when_its_velocity_is_taken_away) {
    const std::string tank = in_physics("ripple", R"(
        grid = { size = [400, 100], spacing = 2 }
        source = { name = "s", at = [100, 50], wavelet = "sine", frequency = 20, amplitude = 1 })");
    Simulation simulation = start(tank, {"source.s.velocity=[500, 0]"});
    simulation.advance(step_at(0.8, simulation.time_step()));
    EXPECT_NEAR(simulation.travel(simulation.now().sources()[0]).x, 200, 1);

    simulation.edit({setting(simulation, "source.s.velocity", std::nullopt)});
    simulation.advance(step_at(1, simulation.time_step()));
    const std::vector<double> field = values_of(simulation);
    const auto strongest =
        std::max_element(field.begin(), field.end(), [](double a, double b) { return a * a < b * b; });
    EXPECT_NEAR((strongest - field.begin()) % 200 * 2.0, 100, 25);
}

}  // namespace
}  // namespace wt::test::source_edit_test
