// Numbers with units, in and out. Values are SI, except that angles are in degrees.
#pragma once

#include <numbers>
#include <string>
#include <string_view>

#include <cmath>

#include "engine/base/error.hpp"

namespace wt {

enum class Unit : int {
    none,
    metre,
    second,
    hertz,
    per_second,
    speed,
    density,
    viscosity,
    degree,
    decibel,
    moment,
    stress
};

constexpr double radians(double angle) { return angle * std::numbers::pi / 180; }
constexpr double degrees(double angle) { return angle / radians(1); }

// Of an earthquake, from its moment in N m.
inline double magnitude_of(double moment) { return (std::log10(moment) - 9.1) / 1.5; }

std::string_view symbol(Unit unit);

// How many of `unit` make one of `name`, such as 1000 for "km".
double unit_factor(std::string_view name, Unit unit, const Origin& origin = {});

// Reads "25 mm", "0.5" or "0,5", in any locale. A bare number is in `bare`, a factor as above.
double parse_quantity(std::string_view text, Unit unit, const Origin& origin = {}, double bare = 1);

// The multiple of a unit that suits values of some size.
struct Scale {
    double factor = 1;
    std::string_view symbol;
};
Scale scale_for(double magnitude, Unit unit);

// "0.42 ms" as "420 µs"
std::string format_quantity(double value, Unit unit, int digits = 4);
std::string format_quantity(double value, const Scale& scale, int digits = 4);
std::string format_number(double value, int digits = 4);
std::string format_bytes(double bytes);

// To the nearest number, or the next one down, that has so many significant digits.
double rounded(double value, int digits);
double rounded_down(double value, int digits);

}  // namespace wt
