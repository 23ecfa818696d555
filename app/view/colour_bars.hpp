// The scales beside the picture: that of the waves, and that of the model if it is in colour.
#pragma once

#include <functional>

#include "app/ui/theme.hpp"
#include "app/view/palette.hpp"
#include "engine/sim/simulation.hpp"

namespace wt {

struct ColourBar {
    const Palette& palette;
    std::string_view title, second_title;
    std::function<std::string(double level)> label;
    float reach = 1;  // along the palette
};

// To the right of `beside`, and about its middle.
void draw_colour_bar(const ColourBar& own, ImDrawList& list, const ImRect& beside);

void draw_colour_bars(const Simulation& simulation, const ColourScale& scale, ImDrawList& list, const ImRect& picture,
                      bool are_level);
// The height that level ones take, under the picture.
inline float level_bar_room() { return px(56); }

}  // namespace wt
