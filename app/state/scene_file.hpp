// A scene's file, and what that held when the window last read or wrote it.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace wt {

struct SceneFile {
    // As it is now. To miss no change, take this before the scene is read.
    static SceneFile at(const std::filesystem::path& path, std::vector<std::string> overrides = {});

    // Only by its content, so a file that was merely touched has not. Nor has one that is gone.
    bool has_changed() const;
    bool is(const std::filesystem::path& other) const;
    bool empty() const { return path.empty(); }

    std::filesystem::path path;
    std::string digest;
    std::vector<std::string> overrides;  // of --set, which hold until the scene is saved
};

}  // namespace wt
