// Sources and receivers that are laid out ahead of their events must leave no trace of that.
#include "engine/sim/newcomers.hpp"

#include "tests/support/lab.hpp"

namespace wt::test::newcomers_test {
namespace {

constexpr int steps = 160;

// What each channel has heard at each step, with 0 where it was not there.
struct Heard {
    std::map<std::string, std::vector<float>> traces;
    std::size_t first_channels = 0;

    Simulation::RowSink from(const Simulation& simulation) {
        return [&](std::int64_t step, std::span<const float> row) {
            if (step == 1) first_channels = row.size();
            for (std::size_t i = 0; i < row.size(); ++i)
                traces.try_emplace(simulation.channels()[i].name, steps + 1).first->second[step] = row[i];
        };
    }
};

// Every third step or so has an event, which adds a receiver or one of `sources` in turn.
std::string additions(const Texts& sources, double time_step, std::string_view depth = "") {
    std::string events;
    for (std::size_t i = 0; i < 40; ++i) {
        const std::string at = fmt::format("at = [{}, {}{}]", 50 + i * 37 % 91, 40 + i * 23 % 83, depth);
        events += fmt::format("[[event]]\ntime = {}\ncaption = '{}'\n", (2 + 2.7 * double(i)) * time_step, i);
        events += i % 2 == 0 ? fmt::format("add.receiver = {{ {} }}\n", at)
                             : fmt::format("add.source = {{ {}, {} }}\n", at, sources[i / 2 % sources.size()]);
    }
    return events;
}

// Returns whether any channel came early.
bool expect_same_run(const std::string& text, Backend backend) {
    Simulation plain(scene_of(text), backend), quick(scene_of(text), backend);
    Heard expected, heard;
    plain.advance(steps, expected.from(plain));
    for (const int part : {61, steps - 61}) quick.advance_with_foresight(part, heard.from(quick));
    EXPECT_EQ(heard.traces, expected.traces);
    EXPECT_NE(expected.traces.begin()->second.back(), 0);
    EXPECT_EQ(quick.read(wavefield), plain.read(wavefield));
    EXPECT_EQ(quick.read({Observable::Kind::map}), plain.read({Observable::Kind::map}));
    EXPECT_EQ(quick.state().events(), plain.state().events());
    EXPECT_EQ(quick.caption(), plain.caption());
    EXPECT_EQ(quick.birth(quick.now().sources().back()), plain.birth(plain.now().sources().back()));
    return heard.first_channels > expected.first_channels;
}

std::string tank(std::string_view physics, std::string_view rest) {
    return in_physics(physics, fmt::format("time_step = 0.001\ngrid = {{ size = [200, 160], spacing = 4 }}\n"
                                           "source = {{ frequency = 25 }}\n{}",
                                           rest));
}

const Texts pulses{"frequency = 30", "frequency = 20, delay = 0.004", "wavelet = 'sine', frequency = 12"};

WT_SUITE_ON_EACH_BACKEND(Newcomers);

TEST_P(Newcomers, come_early_and_change_no_bit) {
    for (const std::string_view physics : every_physics)
        EXPECT_TRUE(expect_same_run(tank(physics, additions(pulses, 0.001)), GetParam())) << physics;
    EXPECT_TRUE(expect_same_run(
        tank("ripple", additions({"kind = 'drop'", "frequency = 30, velocity = [90, 40]"}, 0.001)), GetParam()));
    EXPECT_TRUE(expect_same_run(
        "physics = 'quake'\ntime_step = 0.001\ngrid = { size = [200, 160, 160], spacing = 10 }\nmedium.vp = 2000\n"
        "source = { frequency = 10 }\n" +
            additions({"frequency = 12"}, 0.001, ", 50"),
        GetParam()));
}

TEST_P(Newcomers, probe_hears_nothing_from_before_its_event) {
    std::string events;
    for (int i = 1; i <= 4; ++i) {
        events += fmt::format(
            "[[event]]\ntime = {}\nadd.source = {{ kind = 'array', at = [{}, 0], elements = 4, pitch = 8, "
            "angle = 20, frequency = 25 }}\n",
            0.01 + 0.024 * i, 35 * i);
    }
    EXPECT_TRUE(expect_same_run(tank("elastic", "edges.top = 'free'\n" + events), GetParam()));
}

TEST_P(Newcomers, keep_to_their_own_steps_where_that_would_show) {
    const std::string events = additions(pulses, 0.001);
    for (const char* keys : {"view.show = 'intensity'\n", "view.dots = true\n", "receiver = {}\nreverse = 0.08\n",
                             "[[event]]\ntime = 0.03\nover = 0.05\nset.medium.vp = 1100\n",
                             "[[event]]\ntime = 0.03\nset.medium.vp = 4000\n"})
        expect_same_run(tank("elastic", keys + events), GetParam());
    expect_same_run(tank("acoustic", "medium.epsilon = 0.3\n" + events), GetParam());
    expect_same_run(
        "physics = 'tsunami'\ntime_step = 100\ngrid = { region = [40, 150, -60, 60], spacing = 2 }\n"
        "medium.elevation = -4000\nsource = { kind = 'hump', at = [90, 0], radius = 9e5 }\n"
        "event = [{ time = 300, add.receiver.at = [92, 3] }, { time = 700, add.receiver.at = [85, 3] },\n"
        "{ time = 900, add.source = { kind = 'hump', at = [99, 9], radius = 9e5 } }]",
        GetParam());
}

}  // namespace
}  // namespace wt::test::newcomers_test
