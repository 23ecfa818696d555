#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace wt {

struct PixelSize {
    int width = 0, height = 0;
    bool operator==(const PixelSize&) const = default;
};

struct Picture {
    PixelSize size;
    std::vector<std::uint8_t> bytes;  // red, green, blue and alpha, top row first
    bool is_transparent = false;      // the colours are then multiplied by alpha, which otherwise means nothing
};

// In the memory of `room`, if that has any.
inline Picture picture_of(PixelSize size, std::span<const std::uint8_t> bytes, Picture room) {
    room.size = size;
    room.bytes.assign(bytes.begin(), bytes.end());
    return room;
}

std::string to_png(const Picture& picture);

}  // namespace wt
