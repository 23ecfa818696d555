// Files compiled into the program by embed() in cmake/embed.cmake.
#pragma once

#include <algorithm>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

namespace wt {

struct EmbeddedFile {
    std::string_view name;
    std::string_view bytes;
};

inline std::string_view embedded(std::span<const EmbeddedFile> files, std::string_view name) {
    const auto found =
        std::find_if(files.begin(), files.end(), [&](const EmbeddedFile& file) { return file.name == name; });
    if (found == files.end()) throw std::logic_error(std::string(name) + " is not embedded");
    return found->bytes;
}

}  // namespace wt
