// The rules of docs/architecture.md that the compiler does not hold the sources to.
#include <gtest/gtest.h>

#include "engine/physics/registry.hpp"
#include "tests/support/files.hpp"

namespace wt::test::layers_test {
namespace {

namespace fs = std::filesystem;
using Names = std::vector<std::string>;

// The sources under a folder of the project that hold some text.
Names holders_of(const std::string& text, const std::string& folder) {
    const fs::path root = project_root();
    Names found;
    for (const fs::path& path : fs::recursive_directory_iterator(root / folder)) {
        if (fs::is_regular_file(path) && read_text(path).find(text) != std::string::npos)
            found.push_back(path.lexically_relative(root));
    }
    return found;
}

TEST(Layers, includes_run_one_way) {
    for (const char* header : {"\"app/", "<imgui", "<glad/", "<GLFW/"}) {
        for (const char* folder : {"engine", "kernels"})
            EXPECT_EQ(holders_of(std::string("#include ") + header, folder), Names{}) << header;
    }
    EXPECT_EQ(holders_of("#include \"engine/", "kernels"), Names{});
}

TEST(Layers, only_the_interop_file_sees_cuda_outside_the_kernels) {
    EXPECT_EQ(holders_of("#include <cuda", "engine"), Names{});
    EXPECT_EQ(holders_of("#include <cuda", "app"), Names{"app/view/interop.cpp"});
}

TEST(Layers, the_window_and_the_commands_name_no_physics) {
    for (const std::string_view name : physics_names())
        EXPECT_EQ(holders_of('"' + std::string(name) + '"', "app"), Names{}) << name;
    EXPECT_EQ(holders_of("#include \"kernels/equations/", "app"), Names{});
}

}  // namespace
}  // namespace wt::test::layers_test
