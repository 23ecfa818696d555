// simulate under mpirun.
#include <gmock/gmock.h>

#include <map>

#include "kernels/processors.hpp"
#include "tests/app/program.hpp"

namespace wt::test::mpi_test {
namespace {

using testing::HasSubstr;

// 43 sections with the absorbers. The seams of two, three and four processes lie at y = 1100; 400 and 1800; and 0, 1100
// and 2200.
constexpr std::string_view seamed = R"(
    physics = "quake"
    duration = 1.4
    grid = { size = [1900, 2300, 1100], spacing = 100 }
    medium.qs = 40
    output = { snapshots = 1, model = true }
    shape = { kind = "basin", at = [900, 1500, 0], size = [1500, 2000, 350], vp = 4000, vs = 2000, qs = 20 }
    source = [{ at = [800, 1100, 450], strike = 30, dip = 60, rake = 40, frequency = 2 },
              { kind = "force", at = [1500, 400, 0], amplitude = 1e13, frequency = 1.6 }]
    receiver = [{ name = "line", from = [0, 0, 0], to = [1900, 2300, 0], count = 6 }, { name = "seam", at = [300, 1100, 730] }]
    event = { time = 0.7, set."medium.vp" = 6500 })";

class Mpi : public testing::TestWithParam<const char*> {
protected:
    void SetUp() override {
        if (!WT_HAS_MPI) GTEST_SKIP() << "this build has no MPI";
        if (GetParam() == std::string("cuda") && !cuda_info().usable()) GTEST_SKIP() << cuda_info().problem;
        write_text(folder / "scene.toml", seamed);
    }

    Arguments command(const std::string& output, const Arguments& options = {}) const {
        Arguments words =
            wavetank_command({"simulate", folder / "scene.toml", "-o", folder / output, "--backend", GetParam()});
        words.insert(words.end(), options.begin(), options.end());
        return words;
    }

    // Open MPI asks for leave to run as root, as in a container, and to start more processes than there are cores.
    static Outcome launch(int processes, Arguments words) {
        words.insert(words.begin(), {"mpirun", "-n", std::to_string(processes)});
        // Left to itself, hwloc connects to every X display, and dies with that of a window test which then ends.
        return Running(words,
                       {"HWLOC_COMPONENTS=-gl", "OMPI_ALLOW_RUN_AS_ROOT=1", "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1",
                        "OMPI_MCA_rmaps_base_oversubscribe=1", "PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe"})
            .wait();
    }

    TempFolder folder;
};
INSTANTIATE_TEST_SUITE_P(, Mpi, testing::Values("cpu", "cuda"), [](const auto& which) { return which.param; });

std::size_t count_of(std::string_view part, const std::string& text) {
    std::size_t count = 0;
    for (std::size_t at = text.find(part); at != std::string::npos; at = text.find(part, at + 1)) ++count;
    return count;
}

TEST_P(Mpi, any_number_of_processes_gives_the_result_of_one) {
    ASSERT_EQ(Running(command("1")).wait().status, 0);
    const Table alone = read_table(folder / "1/traces.csv");
    for (const int processes : {2, 3, 4}) {
        const std::string name = std::to_string(processes);
        const Outcome outcome = launch(processes, command(name));
        ASSERT_EQ(outcome.status, 0) << outcome.errors;
        const Table split = read_table(folder / name / "traces.csv");
        ASSERT_EQ(split.names, alone.names);
        for (std::size_t i = 0; i < alone.columns.size(); ++i) {
            const double peak =
                std::abs(std::ranges::max(alone.columns[i], {}, [](double value) { return std::abs(value); }));
            EXPECT_GT(peak, 0);
            EXPECT_THAT(split.columns[i], testing::Pointwise(testing::DoubleNear(1e-5 * peak), alone.columns[i]));
        }
        for (const char* file : {"peak.npy", "vs.npy", "snapshots/0001-north.npy", "simulated.toml"})
            EXPECT_TRUE(read_text(folder / name / file) == read_text(folder / "1" / file)) << processes << ": " << file;
    }
}

constexpr std::string_view towed_line = R"(
    physics = "acoustic"
    duration = 0.6
    grid = { size = [1000, 400], spacing = 20 }
    survey = { shots = 5, step = [90, 0], tow = true }
    imaging = { kind = "stack", smooth = 80 }
    output.formats = ["segy", "npy", "mseed", "sac"]
    shape = { kind = "layer", top = 230, dip = 5, vp = 2600 }
    source = { at = [70, 30], frequency = 9 }
    receiver = { from = [110, 30], to = [610, 30], count = 11 })";

TEST_P(Mpi, the_shots_of_a_survey_are_shared_out_and_give_the_same_files) {
    write_text(folder / "scene.toml", towed_line);
    ASSERT_EQ(Running(command("1")).wait().status, 0);
    const Outcome outcome = launch(3, command("3"));
    ASSERT_EQ(outcome.status, 0) << outcome.errors;
    for (const char* file : {"traces.csv", "gathers/shot-0002.csv", "gathers/shot-0005.sgy", "gathers/shot-0003.npy",
                             "line.sgy", "image.npy", "gathers/shot-0002.mseed", "gathers/shot-0003.R111.H.sac"})
        EXPECT_TRUE(read_text(folder / "3" / file) == read_text(folder / "1" / file)) << file;
    EXPECT_THAT(launch(3, command("out", {"--set", "survey.shots=2"})).errors,
                HasSubstr("2 shots cannot be shared among 3"));
}

TEST_P(Mpi, migration_and_inversion_sum_the_shots_of_all_processes) {
    write_text(folder / "scene.toml", towed_line);
    const std::map<std::string, Arguments> cases{
        {"image.npy", {"--set", "imaging.kind=rtm"}},
        {"inverted-vp.npy", {"--set", "imaging.kind=fwi", "--set", "imaging.iterations=3"}}};
    for (const auto& [file, options] : cases) {
        ASSERT_EQ(Running(command("1", options)).wait().status, 0);
        const Outcome outcome = launch(2, command("2", options));
        ASSERT_EQ(outcome.status, 0) << outcome.errors;
        const std::vector<float> alone = read_npy(folder / "1" / file).values;
        ASSERT_EQ(alone.size(), 50 * 20);
        EXPECT_GT(std::ranges::max(alone), 0);
        EXPECT_THAT(read_npy(folder / "2" / file).values,
                    testing::Pointwise(testing::FloatNear(1e-4F * std::ranges::max(alone)), alone));
    }
    EXPECT_NE(read_npy(folder / "2/inverted-vp.npy").values, read_npy(folder / "2/start-vp.npy").values);
}

TEST_P(Mpi, bad_input_is_told_once) {
    const Outcome outcome = launch(3, command("out", {"--set", "medium.vs=5900"}));
    EXPECT_EQ(outcome.status, 2);
    EXPECT_EQ(count_of("no rock has an S speed", outcome.errors), 1) << outcome.errors;
    EXPECT_THAT(launch(2, wavetank_command({"simulate", "lens", "-o", folder / "out"})).errors,
                HasSubstr("only a quake is split"));
}

TEST_P(Mpi, one_process_that_fails_stops_all_with_its_message) {
    // By a shell, since the mpirun of Debian 13 can crash when it is given two commands.
    Arguments words{"sh", "-c", R"([ "$OMPI_COMM_WORLD_RANK" != 2 ] || set -- "$@" --set medium.vq=1; exec "$@")",
                    "sh"};
    for (const std::string& word : command("out")) words.push_back(word);
    const Outcome outcome = launch(3, words);
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.errors, testing::AllOf(HasSubstr("unknown key \"vq\""), HasSubstr("process 3 of 3")));
    EXPECT_FALSE(std::filesystem::exists(folder / "out/traces.csv"));
}

}  // namespace
}  // namespace wt::test::mpi_test
