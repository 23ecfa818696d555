#include "app/ui/axes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "engine/base/sphere.hpp"

namespace wt::ui {
namespace {

struct Tick {
    float pixel;
    std::string label;
};

std::vector<Tick> ticks_of(const AxisMap& axis, float least_pixels, Unit unit) {
    const double least = (axis.to - axis.from) * least_pixels / std::abs(axis.last_pixel - axis.first_pixel);
    if (!(least > 0) || !std::isfinite(least)) return {};
    const Scale scale = scale_for(std::max(std::abs(axis.from), std::abs(axis.to)), unit);
    const double step = round_step(least / scale.factor) * scale.factor;
    std::vector<Tick> ticks;
    for (auto i = static_cast<std::int64_t>(std::ceil(axis.from / step - 1e-6));
         static_cast<double>(i) <= axis.to / step + 1e-6; ++i) {
        const double value = static_cast<double>(i) * step;
        ticks.push_back({std::round(axis.pixel(value)), format_number(value / scale.factor, 7)});
    }
    if (!ticks.empty() && unit != Unit::none)
        ticks.back().label += fmt::format("{}{}", unit == Unit::degree ? "" : " ", scale.symbol);
    return ticks;
}

std::vector<Tick> degree_ticks(const AxisMap& axis, double step, std::string (*format)(double, int)) {
    std::vector<Tick> ticks;
    const auto [low, high] = std::minmax(axis.from, axis.to);
    for (auto i = static_cast<std::int64_t>(std::ceil(low / step)); static_cast<double>(i) * step <= high; ++i)
        ticks.push_back(
            {std::round(axis.pixel(static_cast<double>(i) * step)), format(static_cast<double>(i) * step, 7)});
    return ticks;
}

void draw_below(ImDrawList& list, const std::vector<Tick>& ticks, float y) {
    for (const auto& [x, label] : ticks) {
        list.AddRectFilled({x, y}, {x + px(1), y + px(4)}, colour::faint);
        draw_text(list, {x, y + px(6)}, {0.5F, 0}, colour::dim, label, Font::small);
    }
}

void draw_beside(ImDrawList& list, const std::vector<Tick>& ticks, float x) {
    for (const auto& [y, label] : ticks) {
        list.AddRectFilled({x - px(4), y}, {x, y + px(1)}, colour::faint);
        draw_text(list, {x - px(8), y}, {1, 0.5F}, colour::dim, label, Font::small);
    }
}

}  // namespace

double round_step(double least) {
    const double decade = decade_of(least);
    double step = 10 * decade;
    for (const double multiple : {5, 2, 1}) step = multiple * decade >= least ? multiple * decade : step;
    return step;
}

void draw_bottom_axis(ImDrawList& list, const AxisMap& axis, float y, Unit unit) {
    // A narrow plot would be left with one tick.
    const bool is_narrow = std::abs(axis.last_pixel - axis.first_pixel) < px(320);
    draw_below(list, ticks_of(axis, px(is_narrow ? 56 : 72), unit), y);
}

void draw_left_axis(ImDrawList& list, const AxisMap& axis, float x, Unit unit) {
    draw_beside(list, ticks_of(axis, px(40), unit), x);
}

void draw_longitudes(ImDrawList& list, const AxisMap& axis, float y, double step) {
    draw_below(list, degree_ticks(axis, step, format_longitude), y);
}

void draw_latitudes(ImDrawList& list, const AxisMap& axis, float x, double step) {
    draw_beside(list, degree_ticks(axis, step, format_latitude), x);
}

std::string format_amplitude(double value, std::string_view unit, int digits) {
    if (unit.empty()) return format_number(value, digits);
    constexpr std::array prefixes{"y", "z", "a", "f", "p", "n", "µ", "m", "", "k", "M", "G"};
    const double thousands =
        value == 0 || !std::isfinite(value) ? 0 : std::floor(std::log10(std::abs(rounded(value, digits))) / 3);
    if (thousands < -8) return fmt::format("0 {}", unit);
    const int power = static_cast<int>(std::min(thousands, 3.0));
    return fmt::format("{} {}{}", format_number(value / std::pow(1e3, power), digits), prefixes[power + 8], unit);
}

}  // namespace wt::ui
