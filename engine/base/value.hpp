#pragma once

#include <cmath>
#include <string>
#include <variant>
#include <vector>

namespace wt {

// A place or a distance in the scene, in metres: x to the right, z down. In three dimensions x is east
// and y is north; in two, y is 0.
struct Point {
    double x = 0, z = 0, y = 0;

    static constexpr Point xyz(double east, double north, double down) { return {east, down, north}; }

    friend Point operator+(Point a, Point b) { return {a.x + b.x, a.z + b.z, a.y + b.y}; }
    friend Point operator-(Point a, Point b) { return {a.x - b.x, a.z - b.z, a.y - b.y}; }
    friend Point operator*(Point a, double scale) { return {a.x * scale, a.z * scale, a.y * scale}; }
    bool operator==(const Point&) const = default;

    double length() const { return std::hypot(std::hypot(x, z), y); }
    double dot(Point other) const { return x * other.x + z * other.z + y * other.y; }
    // Zero stays zero.
    Point unit() const { return *this == Point{} ? *this : Point{x / length(), z / length(), y / length()}; }
    // Clockwise on the screen.
    Point turned(double radians) const {
        const double c = std::cos(radians), s = std::sin(radians);
        return {c * x - s * z, s * x + c * z};
    }
};

inline Point between(Point a, Point b, double share) { return a + (b - a) * share; }

using Points = std::vector<Point>;
using Texts = std::vector<std::string>;
using Value = std::variant<double, bool, std::string, Point, Points, Texts>;

// Of a number or a flag.
inline float as_number(const Value& value) {
    return std::holds_alternative<bool>(value) ? static_cast<float>(std::get<bool>(value))
                                               : static_cast<float>(std::get<double>(value));
}

}  // namespace wt
