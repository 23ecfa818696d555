#pragma once

#include <algorithm>
#include <filesystem>
#include <functional>

#include "engine/scene/value.hpp"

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

}  // namespace wt
