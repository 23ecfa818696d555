// How the build chooses a CUDA Toolkit, among scripts that stand in for nvcc and nvidia-smi.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "tests/app/program.hpp"

namespace wt::test::toolkit_test {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

constexpr const char *codes_of_12 = "50 52 60 61 70 75 80 86 89 90", *codes_of_13 = "75 80 86 89 90 100 120";

class Toolkit : public testing::Test {
protected:
    Toolkit() { fs::create_directory(folder / "bin"); }

    // `cards` has a line for each, as nvidia-smi prints them.
    void install_driver(const std::string& version, const std::string& cards) const {
        write_script(folder / "bin/nvidia-smi", fmt::format("case $1 in --query*) echo '{}';; *) echo '| NVIDIA-SMI "
                                                            "550.1  Driver Version: 550.1  CUDA Version: {} |';; esac",
                                                            cards, version));
    }
    void install_toolkit(const std::string& version, const std::string& codes, const std::string& check = "") const {
        write_script(folder / ("cuda-" + version) / "bin/nvcc",
                     fmt::format("case $1 in --version) echo 'Cuda compilation tools, release {0}, V{0}.1'; exit;;\n"
                                 "--list-gpu-code) printf 'sm_%s\\n' {1}; exit;; esac\n"
                                 "{2}\nfor last; do :; done; : >\"$last\"",
                                 version, codes, check));
    }

    Outcome cmake(Arguments arguments, const std::string& path) const {
        arguments.insert(arguments.begin(), {WT_CMAKE, "-Dtoolkit_folders=" + (folder / "cuda-*").string()});
        return Running(arguments, {"-C", folder.path(), "-u", "CUDACXX", "-u", "CUDAHOSTCXX", "-u", "CUDAARCHS", path})
            .wait();
    }
    // "VERSION ARCHITECTURES HOST-COMPILER: NOTE", or "CPU: NOTE".
    std::string choice(const std::string& settings = "") const {
        write_text(folder / "choose.cmake",
                   "cmake_minimum_required(VERSION 3.25)\nset(scripts \"" + scripts.string() + "\")\n" + settings + R"(
            include(${scripts}/cuda/survey.cmake)
            include(${scripts}/cuda/choose.cmake)
            survey_machine()
            choose_cuda()
            if(cuda_nvcc)
              cmake_path(GET cuda_host_compiler FILENAME host)
              message("${cuda_version} ${cuda_architectures} ${host}: ${cuda_note}")
            else()
              message("CPU: ${cuda_note}")
            endif())");
        const Outcome outcome = cmake({"-P", "choose.cmake"}, "PATH=" + (folder / "bin").string());
        EXPECT_EQ(outcome.status, 0) << outcome.errors;
        return outcome.errors.substr(0, outcome.errors.find_last_not_of(" \n") + 1);
    }

    const fs::path scripts = project_root() / "cmake";
    TempFolder folder;
};

TEST_F(Toolkit, a_card_gets_machine_code_or_if_it_is_newer_than_the_toolkit_ptx) {
    install_toolkit("12.4", codes_of_12);
    for (const auto& [cards, code] : {std::pair("RTX 4060, 8.9", "89-real"),
                                      {"GTX 1080, 6.1", "61-real"},
                                      {"Unheard of, 8.8", "80-real"},
                                      {"RTX 5090, 12.0", "90-virtual"},
                                      {"A100, 8.0\nA100, 8.0\nT400, 7.5", "80-real;75-real"},
                                      {"[N/A], [N/A]", "75-virtual"}}) {
        install_driver("12.8", cards);
        EXPECT_EQ(choice(), fmt::format("12.4 {} default:", code));
    }
}

TEST_F(Toolkit, without_a_card_or_with_a_broken_driver_it_builds_for_any_card) {
    EXPECT_THAT(choice(), StartsWith("CPU: No CUDA Toolkit"));
    install_toolkit("13.0", codes_of_13);
    EXPECT_EQ(choice(), "13.0 75-virtual default:");
    write_script(folder / "bin/nvidia-smi", "echo 'Driver/library version mismatch, 580.6'; exit 18");
    EXPECT_EQ(choice(), "13.0 75-virtual default:");
}

TEST_F(Toolkit, a_card_that_is_too_old_is_named_and_left_out_until_a_toolkit_knows_it) {
    install_toolkit("13.0", codes_of_13);
    install_driver("13.0", "GTX 1080, 6.1");
    EXPECT_THAT(choice(), AllOf(StartsWith("CPU: CUDA 13.0"), HasSubstr("no code for the GTX 1080")));
    install_driver("13.0", "GTX 1080, 6.1\nRTX 3060, 8.6");
    EXPECT_THAT(choice(), AllOf(StartsWith("13.0 86-real"), HasSubstr("no code for the GTX 1080")));
    install_toolkit("12.9", codes_of_12);
    EXPECT_EQ(choice(), "12.9 61-real;86-real default:");
}

TEST_F(Toolkit, an_old_driver_is_named_unless_some_toolkit_suits_it) {
    install_driver("12.2", "RTX 3060, 8.6");
    install_toolkit("13.0", codes_of_13);
    EXPECT_THAT(choice(), AllOf(StartsWith("13.0 86-real"), HasSubstr("driver supports CUDA 12.2")));
    install_toolkit("12.6", codes_of_12);
    EXPECT_EQ(choice(), "12.6 86-real default:");
}

TEST_F(Toolkit, cuda_11_on_the_path_is_passed_over) {
    install_toolkit("11.8", codes_of_12);
    fs::rename(folder / "cuda-11.8/bin/nvcc", folder / "bin/nvcc");
    EXPECT_THAT(choice(), AllOf(StartsWith("CPU: CUDA 11.8"), HasSubstr("too old")));
    install_toolkit("12.4", codes_of_12);
    EXPECT_EQ(choice(), "12.4 75-virtual default:");
}

TEST_F(Toolkit, one_that_refuses_the_systems_gcc_gets_an_older_one) {
    install_toolkit("12.4", codes_of_12,
                    "case $* in *g++-1[23]*) ;; *) echo 'host_config.h:143:2: error: #error -- unsupported GNU "
                    "version! gcc versions later than 13 are not supported!' >&2; exit 1;; esac");
    EXPECT_THAT(choice(), AllOf(StartsWith("CPU:"), HasSubstr("fails to compile: unsupported GNU version. ")));
    for (const char* name : {"g++-12", "g++-13", "g++-14"}) write_script(folder / "bin" / name, "");
    EXPECT_EQ(choice(), "12.4 75-virtual g++-13:");
}

TEST_F(Toolkit, what_the_user_or_the_package_asks_for_is_kept) {
    install_driver("13.0", "GTX 1080, 6.1");
    install_toolkit("13.0", codes_of_13);
    EXPECT_EQ(choice("set(given_architectures 86 90)"), "13.0 86;90 default:");
    install_toolkit("12.4", codes_of_12);
    EXPECT_EQ(choice("set(WAVETANK_EVERY_GPU ON)\nset(given_nvcc cuda-12.4/bin/nvcc)"),
              "12.4 75-real;80-real;86-real;89-real;90-real;90-virtual default:");
}

// As cmake/build does it, with the real toolkit.
TEST_F(Toolkit, the_next_build_finds_a_card_that_has_been_changed) {
    if (std::string_view(WT_NVCC).empty()) GTEST_SKIP() << "this build has no CUDA";
    fs::create_directory_symlink(fs::path(WT_NVCC).parent_path().parent_path(), folder / "cuda-real");
    write_text(folder / "CMakeLists.txt",
               fmt::format("cmake_minimum_required(VERSION 3.25)\nproject(trial CXX)\ninclude(\"{}/cuda.cmake\")\n"
                           "message(\"CUDA is ${{WAVETANK_CUDA}} ${{CMAKE_CUDA_ARCHITECTURES}}\")",
                           scripts.string()));
    const std::string path = first_on_path(folder / "bin");
    install_driver("99.0", "GTX 780, 3.5");
    EXPECT_THAT(cmake({"-S", ".", "-B", "build", "-G", "Ninja"}, path).errors, HasSubstr("CUDA is OFF"));
    EXPECT_THAT(read_text(folder / "build/cuda-note.txt"), HasSubstr("no code for the GTX 780"));

    const auto build = [&] {
        cmake({"-DRECORD=build/cuda-survey.txt", "-P", scripts / "cuda/survey.cmake"}, path);
        const Outcome outcome = Running({WT_CMAKE, "--build", folder / "build"}, {path}).wait();
        EXPECT_EQ(outcome.status, 0) << outcome.output;
        return outcome.output + outcome.errors;
    };
    EXPECT_THAT(build(), testing::Not(HasSubstr("CUDA is"))) << "configured again for nothing";
    install_driver("99.0", "RTX 3060, 8.6");
    EXPECT_THAT(build(), HasSubstr("CUDA is ON 86-real"));
    EXPECT_FALSE(exists(folder / "build/cuda-note.txt"));
}

}  // namespace
}  // namespace wt::test::toolkit_test
