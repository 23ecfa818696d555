// Colour maps, and the scale that takes values onto them.
#pragma once

#include <array>
#include <cmath>

#include "app/ui/imgui.hpp"
#include "engine/model/model.hpp"
#include "engine/scene/keys.hpp"

namespace wt {

// From the most negative level to the most positive, or from zero up if it is not `diverging`. Lightness changes at an
// even rate. Alpha is 255 where a picture of the model should lighten the colour, and 0 where it should darken it.
struct Palette {
    static constexpr int size = 511;
    bool diverging = true;
    std::array<ImU32, size> colours{};

    ImU32 at(float level) const {
        const float share = diverging ? 0.5F + 0.5F * level : level;
        return colours[std::lround(ImSaturate(share) * (size - 1))] | IM_COL32_A_MASK;
    }
};

// The one that a scene's waves are shown in.
const Palette& palette_of(const Model& model, bool diverging);
// For a property of the model. It is muted, so that waves stand out against it.
const Palette& model_palette();

struct ColourScale {
    double limit = 1;       // the value at which the colours end
    double amplitude = 1;   // of a wave that reaches it, which differs for a map of squares
    float compression = 0;  // 0 for a linear scale
    float decibels = 0;     // the range of a logarithmic one

    double value_at(double level) const {
        if (decibels > 0) return std::copysign(limit * from_decibels((std::abs(level) - 1) * decibels), level);
        return limit * (compression > 0 ? std::sinh(level * std::asinh(compression)) / compression : level);
    }
};

}  // namespace wt
