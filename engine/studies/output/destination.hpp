#pragma once

#include <algorithm>
#include <filesystem>
#include <functional>

#include "engine/base/value.hpp"

namespace wt {

// Where results go. The names of the files are fixed, so nothing in a scene can lead out of the folder.
struct Destination {
    std::filesystem::path folder;
    Texts formats;  // as in output.formats
    std::function<void(const std::string&)> warning = [](const std::string&) {};

    bool wants(std::string_view format) const { return std::ranges::count(formats, format) > 0; }
    std::filesystem::path file(const std::string& stem, std::string_view extension) const {
        return (folder / stem).concat(extension);
    }
};

// For the names of the files that are going to be written, which are relative to the folder.
inline void add_files(Texts& files, const Texts& more) { files.insert(files.end(), more.begin(), more.end()); }

}  // namespace wt
