#include "app/video/frame_sink.hpp"

#include <algorithm>
#include <array>

namespace wt {

namespace fs = std::filesystem;

std::optional<Format> format_of(const fs::path& path) {
    constexpr std::array<std::string_view, 4> extensions{".png", ".mp4", ".webm", ".gif"};
    std::string extension = path.extension();
    std::ranges::transform(extension, extension.begin(), [](unsigned char letter) { return std::tolower(letter); });
    const auto* found = std::ranges::find(extensions, extension);
    if (found == extensions.end()) return std::nullopt;
    return static_cast<Format>(found - extensions.begin());
}

}  // namespace wt
