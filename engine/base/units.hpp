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

// Of a ratio of amplitudes.
inline double in_decibels(double ratio) { return 20 * std::log10(ratio); }
inline double from_decibels(double level) { return std::pow(10.0, level / 20); }

// Of an earthquake, with its moment in N m.
inline double magnitude_of(double moment) { return (std::log10(moment) - 9.1) / 1.5; }
inline double moment_of_magnitude(double magnitude) { return std::pow(10.0, 1.5 * magnitude + 9.1); }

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
// The nearest multiple, as one would type it: without the error of the product, and never -0.
double rounded_to(double value, double grain);
// The highest power of ten that is no more than a value.
inline double decade_of(double value) { return std::pow(10.0, std::floor(std::log10(value))); }

}  // namespace wt
