// What the window remembers from one run to the next: its settings, and the files that were opened last.
#pragma once

#include <filesystem>

#include "engine/base/value.hpp"

namespace wt {

struct Preferences {
    bool is_light = false;
    std::string recordings;  // the folder
    Texts export_formats{"segy", "npy", "vtk", "geotiff"};

    bool operator==(const Preferences&) const = default;
};

// The defaults if there is no file. Throws an InputError if it is damaged, or in a newer format.
Preferences load_preferences();
// Keys that it does not know stay in the file.
void save_preferences(const Preferences& preferences);

// The latest first, and only those that still exist.
Texts recent_files();
void add_recent_file(const std::filesystem::path& path);

// The file or the built-in scene that was open when the window last closed; empty if that is not known.
std::string last_scene();
void remember_scene(const std::string& file_or_name);

}  // namespace wt
