// The rules of docs/architecture.md that the compiler does not hold the sources to.
#include <gtest/gtest.h>

#include <regex>

#include "engine/model/registry.hpp"
#include "tests/support/files.hpp"

namespace wt::test::layers_test {
namespace {

namespace fs = std::filesystem;

// A folder may include itself and those above it in this table. A star stands for each physics in turn.
constexpr std::array<std::string_view, 28> layers{"kernels",
                                                  "engine/base",
                                                  "engine/files",
                                                  "engine/scene",
                                                  "engine/model",
                                                  "engine/sim",
                                                  "engine/session",
                                                  "engine/film",
                                                  "engine/studies/theory",
                                                  "engine/studies/locating",
                                                  "engine/studies/processing",
                                                  "engine/studies/output",
                                                  "engine/studies/import",
                                                  "engine/studies/imaging",
                                                  "engine/studies",
                                                  "engine/physics/*",
                                                  "engine/physics",
                                                  "app/ui",
                                                  "app/video",
                                                  "app/state",
                                                  "app/view",
                                                  "app/services",
                                                  "app/tools",
                                                  "app/panels",
                                                  "app/physics/*",
                                                  "app/physics",
                                                  "app/shell",
                                                  "app/commands"};

// Headers from outside the project, and the only files that may include them.
const std::map<std::string, std::string> confined{
    {"(imgui|glad/|GLFW/|EGL/|glm/).*", "app/.*"},
    {"cuda.*", "kernels/cuda/.*|app/view/interop.cpp"},
    {"mpi.h", "kernels/mpi.cpp"},
    {"(sys/.*|unistd|fcntl|dlfcn|malloc|spawn|poll|sched|pwd|signal|pthread).h|csignal",
     "engine/base/.*|kernels/cpu/.*"}};

struct Source {
    std::string path, text;
};

std::vector<Source> sources() {
    std::vector<Source> found;
    for (const char* top : {"kernels", "engine", "app"}) {
        for (const fs::path& path : fs::recursive_directory_iterator(project_root() / top)) {
            if (std::ranges::count(Texts{".cpp", ".hpp", ".cu", ".cuh"}, path.extension().string()) > 0)
                found.push_back({path.lexically_relative(project_root()), read_text(path)});
        }
    }
    return found;
}

// `opening` is a quote for the project's own headers, and an angle bracket for others.
Texts includes_of(const Source& source, char opening) {
    const std::string start = std::string("#include ") + opening;
    Texts headers;
    for (std::size_t at = source.text.find(start); at != std::string::npos; at = source.text.find(start, at)) {
        at += start.size();
        headers.push_back(source.text.substr(at, source.text.find_first_of("\">", at) - at));
    }
    return headers;
}

struct Layer {
    std::size_t rank = 0;
    std::string physics;  // empty in shared code
};

bool is_registry(const Source& source) { return source.path.ends_with("physics/registry.cpp"); }

Layer layer_of(const fs::path& file) {
    if (file == "app/main.cpp") return {layers.size()};
    if (file.parent_path() == "kernels/equations") return {0, file.stem()};
    if (*file.begin() == "kernels") return {};
    fs::path folder = file.parent_path();
    // These, and any folder within that of a physics, are parts of the one that holds them.
    if (folder == "engine/files/gdal" || folder.parent_path().parent_path().filename() == "physics")
        folder = folder.parent_path();
    const bool is_physics = folder.parent_path().filename() == "physics";
    const auto found = std::ranges::find(layers, (is_physics ? folder.parent_path() / "*" : folder).string());
    EXPECT_NE(found, layers.end()) << folder << " has no row in the table";
    return {static_cast<std::size_t>(found - layers.begin()), is_physics ? folder.filename() : ""};
}

TEST(Layers, a_folder_includes_only_those_above_it_and_only_a_physics_includes_its_own) {
    for (const Source& source : sources()) {
        const Layer own = layer_of(source.path);
        for (const std::string& header : includes_of(source, '"')) {
            if (!fs::exists(project_root() / header)) continue;  // the build makes it
            const Layer other = layer_of(header);
            EXPECT_LE(other.rank, own.rank) << source.path << " includes " << header;
            // Below the engine, a schedule may be written for one set of equations.
            EXPECT_TRUE(own.rank == 0 || is_registry(source) || other.physics.empty() || other.physics == own.physics)
                << source.path << " includes " << header;
        }
    }
}

TEST(Layers, the_system_and_the_graphics_are_met_in_their_own_folders) {
    for (const auto& [headers, files] : confined) {
        const std::regex header_pattern(headers), file_pattern(files);
        for (const Source& source : sources()) {
            if (std::regex_match(source.path, file_pattern)) continue;
            for (const std::string& header : includes_of(source, '<'))
                EXPECT_FALSE(std::regex_match(header, header_pattern)) << source.path << " includes " << header;
        }
    }
    for (const Source& source : sources()) {
        if (source.path.starts_with("engine/base/") || source.path.starts_with("kernels/cpu/")) continue;
        for (const char* call : {"getenv(", "\"/proc/"})
            EXPECT_EQ(source.text.find(call), std::string::npos) << source.path << " has " << call;
    }
}

TEST(Layers, no_physics_is_named_outside_its_folders_and_the_registries) {
    for (const Source& source : sources()) {
        for (const std::string_view name : physics_names()) {
            if (layer_of(source.path).physics == name || is_registry(source)) continue;
            EXPECT_EQ(source.text.find(std::string("\"").append(name) + '"'), std::string::npos)
                << source.path << " names " << name;
        }
    }
}

}  // namespace
}  // namespace wt::test::layers_test
