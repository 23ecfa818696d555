#include <gmock/gmock.h>

#include <csignal>
#include <nlohmann/json.hpp>
#include <sstream>

#include "engine/model/library.hpp"
#include "kernels/processors.hpp"
#include "tests/app/program.hpp"

namespace wt::test::command_line_test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

std::vector<std::string> lines_of(const std::string& text) {
    std::istringstream stream(text);
    std::vector<std::string> lines;
    for (std::string line; std::getline(stream, line);) lines.push_back(line);
    return lines;
}

class CommandLine : public testing::Test {
protected:
    Outcome simulate(std::string_view scene, Arguments options = {}) const {
        write_text(file, scene);
        options.insert(options.begin(), {"simulate", file, "-o", folder / "out"});
        return wavetank(options);
    }

    void expect_refusal(const Outcome& outcome, const std::string& start, const std::string& cause) const {
        EXPECT_EQ(outcome.status, 2);
        EXPECT_THAT(outcome.errors, AllOf(StartsWith(start), HasSubstr(cause)));
        EXPECT_FALSE(std::filesystem::exists(folder / "out"));
    }

    TempFolder folder;
    std::string file = folder / "a scène.toml";
};

constexpr std::string_view small_earth = R"(physics = "acoustic"
duration = 0.3
grid = { size = [600, 400], spacing = 10 }
source = { at = [100, 200], frequency = 15 }
receiver = { name = "near", at = [400, 200] }
)";

TEST_F(CommandLine, list_puts_each_name_first_on_its_line) {
    std::vector<std::string> names;
    for (const std::string& line : lines_of(wavetank({"list"}).output)) names.push_back(line.substr(0, line.find(' ')));
    std::vector<std::string> known = built_in_scenes();
    std::ranges::copy(blank_scenes(), std::back_inserter(known));
    EXPECT_EQ(names, known);
    EXPECT_GE(names.size(), 8);
}

TEST_F(CommandLine, simulate_writes_traces_that_follow_set) {
    const auto peak = [&](const Arguments& options) {
        EXPECT_EQ(simulate(small_earth, options).status, 0);
        const Table table = read_table(folder / "out/traces.csv");
        EXPECT_THAT(table.names, testing::ElementsAre("time", "near.p"));
        return *std::max_element(table["near.p"].begin(), table["near.p"].end());
    };
    const double plain = peak({"--set", "source.0.amplitude=1"});
    EXPECT_GT(plain, 0);
    EXPECT_NEAR(peak({"--set", "source.0.amplitude=3", "--backend", "cpu", "--set", "medium.vp=2 km/s"}), 3 * plain,
                1e-4 * plain);
}

TEST_F(CommandLine, options_may_come_before_the_command) {
    write_text(file, small_earth);
    ASSERT_EQ(
        wavetank({"--set", "duration=0.1", "simulate", "--set", "output.interval=10 ms", file, "-o", folder / "out"})
            .status,
        0);
    EXPECT_EQ(read_table(folder / "out/traces.csv").rows(), 11);
}

TEST_F(CommandLine, bad_scenes_give_the_place_the_cause_and_status_2) {
    write_floats(folder / "short.bin", std::vector<float>(14, 2000));
    expect_refusal(simulate("physics = 'ripple'\n[[source]]\nfrequncy = 3"),
                   file + ":3:1: ", R"(did you mean "frequency"?)");
    expect_refusal(simulate("physics = 'ripple'\nduration = -1"), file + ":2:12: ", "duration must be");
    expect_refusal(simulate("physics = 'ripple'\nduration = '3 mm'"), file + ":2:12: ", "\"mm\"");
    expect_refusal(simulate("physics = 'acoustic'\n[medium.vp]\nfile = 'short.bin'\nshape = [3, 5]"),
                   file + ":4:9: ", "56 bytes");
    expect_refusal(simulate("physics = 'ripple'\n[grid]\nsize = [9, 9]\nspacing = 1e-5"),
                   file + ":4:11: ", "The largest that fits");
    expect_refusal(simulate(small_earth, {"--set", "medium.epsilom=1"}),
                   "--set medium.epsilom=1: ", R"(did you mean "epsilon"?)");
    expect_refusal(simulate("physics = 'acoustic'\nmedium.vp = 2 km/s"), file + ":2:15: ", "go in quotes");
    expect_refusal(wavetank({"simulat", file}), "unknown command", R"(did you mean "simulate"?)");
    expect_refusal(wavetank({"simulate", "dopler", "-o", folder / "out"}), "unknown scene",
                   R"(did you mean "doppler"?)");
}

TEST_F(CommandLine, bad_options_give_status_2) {
    for (const Arguments& arguments : std::vector<Arguments>{{"--backend", "tpu"},
                                                             {"simulate", "lens"},
                                                             {"bench", "--size", "3"},
                                                             {"bench", "--physics", "optics"},
                                                             {"render", "lens", "-o", "x.png", "--size", "big"},
                                                             {"render", "lens", "-o", "x.doc"},
                                                             {"missing.toml"}}) {
        const Outcome outcome = wavetank(arguments);
        EXPECT_EQ(outcome.status, 2) << arguments.back();
        EXPECT_NE(outcome.errors, "");
    }
}

TEST_F(CommandLine, a_warning_does_not_stop_a_run) {
    const Outcome outcome = simulate(small_earth, {"--set", "source.0.frequency=300"});
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.errors, StartsWith("warning: only "));
}

TEST_F(CommandLine, what_the_machine_lacks_gives_status_1) {
    const Outcome window = wavetank({"lens"});
    EXPECT_EQ(window.status, 1);
    EXPECT_THAT(window.errors, HasSubstr("wavetank render"));
    EXPECT_EQ(simulate(small_earth, {"--backend", "cuda"}).status, cuda_info().usable() ? 0 : 1);
}

TEST_F(CommandLine, bench_prints_nothing_but_json_lines) {
    const std::vector<std::string> lines =
        lines_of(wavetank({"bench", "--size", "128", "--json", "--backend", "cpu", "--crowd", "3"}).output);
    std::vector<std::string> physics;
    for (const std::string& line : lines) {
        const auto result = nlohmann::json::parse(line);
        physics.push_back(result.at("physics"));
        EXPECT_EQ(result.at("backend"), "cpu");
        EXPECT_EQ(result.at("size"), 128);
        EXPECT_GT(result.at("gcells_per_s"), 0);
        const double moved = result.at("gcells_per_s").get<double>() * result.at("bytes_per_cell").get<double>();
        EXPECT_NEAR(result.at("one_pass_ratio").get<double>() * result.at("copy_gb_per_s").get<double>(), moved,
                    0.01 * moved);
    }
    EXPECT_THAT(physics, testing::IsSupersetOf({"ripple", "acoustic"}));
}

TEST_F(CommandLine, doctor_covers_each_part_even_without_a_display) {
    const Outcome outcome = wavetank({"doctor"});
    EXPECT_EQ(outcome.status, 0);
    for (const char* topic : {"CPU", "GPU", "Driver", "OpenGL", "EGL", "Interop", "ffmpeg"}) {
        EXPECT_THAT(lines_of(outcome.output), testing::Contains(StartsWith(topic)));
    }
}

TEST_F(CommandLine, version_names_the_release_and_the_build) {
    EXPECT_THAT(lines_of(wavetank({"--version"}).output),
                testing::ElementsAre(testing::MatchesRegex(R"(wavetank [0-9]+\.[0-9]+\.[0-9]+)"), StartsWith("commit "),
                                     AllOf(HasSubstr(WT_HAS_CUDA ? "with CUDA" : "without CUDA"),
                                           testing::EndsWith(WT_HAS_MPI ? ", with MPI" : ", without MPI"))));
}

TEST_F(CommandLine, ctrl_c_leaves_earlier_results_and_nothing_half_written) {
    ASSERT_EQ(simulate(small_earth).status, 0);
    const std::string earlier = read_text(folder / "out/traces.csv");
    const auto count_files = [&] { return std::distance(std::filesystem::directory_iterator(folder / "out"), {}); };
    const auto files = count_files();

    Running running(wavetank_command({"simulate", file, "-o", folder / "out", "--set", "duration=10000"}));
    ASSERT_TRUE(eventually([&] { return count_files() > files; }));
    running.send(SIGINT);
    const Outcome outcome = running.wait();
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.errors, HasSubstr("stopped before the end"));
    EXPECT_EQ(count_files(), files);
    EXPECT_EQ(read_text(folder / "out/traces.csv"), earlier);
}

}  // namespace
}  // namespace wt::test::command_line_test
