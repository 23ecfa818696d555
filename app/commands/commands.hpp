// The commands. Each throws an InputError for bad input, and something else for any other failure.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/ui/picture.hpp"
#include "engine/studies/import/import.hpp"
#include "engine/studies/simulate.hpp"

namespace wt {

struct CommonOptions {
    std::string scene;
    std::string backend = "auto";
    std::vector<std::string> overrides;
    Answers answers;    // about a data file
    std::string theme;  // by default dark, or in the window, as it was left
    bool no_interop = false;
};

struct WindowOptions {
    int frames = 0;  // 0 runs until the window is closed
    bool stats = false, present = false;
    bool names_scene = false;
    std::string size, monitor;
    float scale = 0;                // 0 follows the display
    std::size_t rewind_memory = 0;  // 0 follows what is free
};

struct RenderOptions {
    std::string output, size, time, seconds, rate, from, to, srt, compare, ground;
    int shot = 1;
    bool loop = false, traces = false, bare = false, progress = false;
};

struct InspectOptions {
    std::string at, sample, variable;
    bool json = false;
};

struct BenchOptions {
    std::string physics;
    int size = 0;  // each physics has its own
    int seek = 0;  // steps to seek among, in place of timing them
    int crowd = 0;
    bool json = false;
};

void open_window(const CommonOptions& common, const WindowOptions& options);
void list_scenes();
void print_keys();
void simulate(const CommonOptions& common, const std::string& folder);
void render(const CommonOptions& common, const RenderOptions& options);
void inspect(const CommonOptions& common, const InspectOptions& options);
void bench(const CommonOptions& common, const BenchOptions& options);
void doctor(const CommonOptions& common);

// The release on its first line; then the commit, the compiler and the optional parts.
std::string version_text();

// A data file becomes a scene, and what had to be guessed is told.
Scene scene_for(const CommonOptions& common, const RunObserver& observer);
// For a scene that is no data file.
void refuse_answers(const CommonOptions& common);
// The file that the command was given, and what that names and --set has replaced.
ProtectedFiles given_files(const CommonOptions& common);
Scene with_overrides(const Scene& scene, const CommonOptions& common);

// Reads "1920x1080".
PixelSize parse_size(const std::string& text);

// Warnings and, for work that takes a while, progress, on standard error.
RunObserver console_observer();

}  // namespace wt
