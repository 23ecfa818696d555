// Axes in real units, for every plot.
#pragma once

#include <string>

#include "app/ui/theme.hpp"
#include "engine/base/units.hpp"

namespace wt::ui {

// Maps values to pixels along one direction.
struct AxisMap {
    double from = 0, to = 1;
    float first_pixel = 0, last_pixel = 1;

    float pixel(double value) const {
        return first_pixel + static_cast<float>((value - from) / (to - from)) * (last_pixel - first_pixel);
    }
    double value(float at) const { return from + (at - first_pixel) / (last_pixel - first_pixel) * (to - from); }
};

// The smallest of 1, 2, 5, 10, 20 and so on that is at least this.
double round_step(double least);

// Ticks at round numbers, the last with its unit. The first draws below `y`, the second to the left of `x`.
void draw_bottom_axis(ImDrawList& list, const AxisMap& axis, float y, Unit unit);
void draw_left_axis(ImDrawList& list, const AxisMap& axis, float x, Unit unit);

// The same for longitudes and for latitudes, at multiples of `step` degrees.
void draw_longitudes(ImDrawList& list, const AxisMap& axis, float y, double step);
void draw_latitudes(ImDrawList& list, const AxisMap& axis, float x, double step);

// A value of the wavefield, with an SI prefix if it has a unit: "3.2 kPa".
std::string format_amplitude(double value, std::string_view unit, int digits = 3);

}  // namespace wt::ui
