#pragma once

#include <cmath>
#include <string>
#include <variant>
#include <vector>

namespace wt {

// A place or a distance in the scene, in metres: x to the right, z down.
struct Point {
    double x = 0, z = 0;

    friend Point operator+(Point a, Point b) { return {a.x + b.x, a.z + b.z}; }
    friend Point operator-(Point a, Point b) { return {a.x - b.x, a.z - b.z}; }
    friend Point operator*(Point a, double scale) { return {a.x * scale, a.z * scale}; }
    bool operator==(const Point&) const = default;

    double length() const { return std::hypot(x, z); }
    // Clockwise on the screen.
    Point turned(double radians) const {
        const double c = std::cos(radians), s = std::sin(radians);
        return {c * x - s * z, s * x + c * z};
    }
};

inline Point between(Point a, Point b, double share) { return a + (b - a) * share; }

using Points = std::vector<Point>;
using Value = std::variant<double, bool, std::string, Point, Points>;

}  // namespace wt
