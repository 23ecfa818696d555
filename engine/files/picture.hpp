// PNG and JPEG drawings, and the colours in them.
#pragma once

#include <array>

#include "engine/files/samples.hpp"

namespace wt {

using Colour = std::array<std::uint8_t, 3>;

// "#ff8000"
std::string format_colour(Colour colour);
std::optional<Colour> parse_colour(std::string_view text);

// Row by row from the top left. What is transparent is white.
struct Drawing {
    int nx = 0, nz = 0;
    bool is_deep = false;  // it has 16 bits a channel
    std::vector<Colour> colours;
    std::vector<float> greys;  // from 0 to 255, or to 65535
};

Drawing read_picture(const Input& file);
Samples grey_levels(Drawing drawing);

// Those of its even areas, the commonest first. Empty if it is made of shades instead.
std::vector<Colour> palette_of(const Drawing& drawing);
// For each pixel, which of at most 255 colours it is. A blend at an edge takes one of those beside it.
std::vector<std::uint8_t> labels_of(const Drawing& drawing, std::span<const Colour> palette);

}  // namespace wt
