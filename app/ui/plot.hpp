#pragma once

#include <span>

#include "app/ui/axes.hpp"

namespace wt::ui {

// Evenly spaced samples from `left` to `right`, clipped to the range of `up`. Where a pixel holds many, it shows
// their extremes, so no peak is lost.
void draw_curve(ImDrawList& list, std::span<const float> samples, float left, float right, const AxisMap& up,
                ImU32 colour);

// The largest magnitude, but never quite zero.
float largest_of(std::span<const float> samples);

}  // namespace wt::ui
