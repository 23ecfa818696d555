#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace wt {

struct PixelSize {
    int width = 0, height = 0;
    bool operator==(const PixelSize&) const = default;
};

struct Picture {
    PixelSize size;
    std::vector<std::uint8_t> bytes;  // red, green, blue and one unused, top row first
};

std::string to_png(const Picture& picture);

}  // namespace wt
