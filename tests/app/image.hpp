// Pictures that the program has drawn, and what can be measured in them.
#pragma once

#include <filesystem>
#include <functional>
#include <vector>

#include "kernels/lattice.hpp"

namespace wt::test {

struct Rgb {
    int r = 0, g = 0, b = 0;
    bool operator==(const Rgb&) const = default;
};

struct Pixel {
    int x = 0, y = 0;
    bool operator==(const Pixel&) const = default;
};

bool is_vivid(Rgb colour);

struct Image {
    int width = 0, height = 0;
    std::vector<Rgb> pixels;

    Rect whole() const { return {0, 0, width, height}; }
    Rgb at(Pixel pixel) const { return pixels[static_cast<std::size_t>(pixel.y) * width + pixel.x]; }
    // Row by row.
    std::vector<Pixel> find(const Rect& part, const std::function<bool(Rgb)>& test) const;
    bool operator==(const Image&) const = default;
};

Image read_png(const std::filesystem::path& path);

Rect bounds_of(const std::vector<Pixel>& pixels);
inline Pixel centre_of(const Rect& rect) { return {(rect.x0 + rect.x1) / 2, (rect.z0 + rect.z1) / 2}; }
// The pixel at a share of its width and height.
Pixel within(const Rect& rect, double across, double down);

// The model, in the colour map "paper": the one large white area.
Rect paper_in(const Image& image);

}  // namespace wt::test
