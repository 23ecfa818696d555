#include "engine/model/parts.hpp"

#include <fmt/format.h>

#include <functional>

#include "engine/model/complete.hpp"

namespace wt {
namespace {

constexpr int pieces_of_a_curve = 64;
constexpr double most_lines_of_a_grating = 2000;

// `place(t)` for t from -1 to 1.
using Contour = std::function<Point(double)>;

// Out along one curve, and back along the other.
Points polygon_between(const Contour& first, const Contour& second) {
    Points polygon;
    for (int i = 0; i <= pieces_of_a_curve; ++i) polygon.push_back(first(2.0 * i / pieces_of_a_curve - 1));
    for (int i = pieces_of_a_curve; i >= 0; --i) polygon.push_back(second(2.0 * i / pieces_of_a_curve - 1));
    return polygon;
}

// So far to the left of a curve, as one walks along it.
Contour beside(const Contour& curve, double distance) {
    return
        [=](double t) { return curve(t) + (curve(t + 1e-4) - curve(t - 1e-4)).unit().turned(radians(-90)) * distance; };
}

// A face that runs downward through the origin, and whose ends lie to the left if its radius is positive.
Contour circular_face(double radius, double length) {
    if (std::isinf(radius)) return [=](double t) { return Point{0, t * length / 2}; };
    const double reach = std::asin(std::clamp(length / 2 / radius, -1.0, 1.0));
    return [=](double t) { return Point{radius, 0}.turned(t * reach) - Point{radius, 0}; };
}

Points lens_of(const Record& shape, double thickness) {
    const Contour face = circular_face(radius_of_part(shape), shape[key::shape::length]);
    const double bulge = thickness / 2 + std::max(0.0, -face(1).x);
    const Contour back = [=](double t) { return face(t) + Point{bulge, 0}; };
    return polygon_between(back, [&](double t) {
        return Point{shape[key::shape::plano] ? -thickness / 2 : -back(t).x, back(t).z};
    });
}

// About its centroid.
Points prism_of(const Record& shape) {
    const Point side = Point{0, shape[key::shape::length]}.turned(-radians(shape[key::shape::apex]) / 2);
    const Point apex{0, -2 * side.z / 3};
    return {apex, apex + side, apex + Point{-side.x, side.z}};
}

std::vector<Points> waveguide_of(const Record& shape, double thickness) {
    const double length = shape[key::shape::length], bend = radians(shape[key::shape::bend]),
                 half = shape[key::shape::width] / 2;
    const Contour axis = [=](double t) {
        if (std::abs(bend) < 1e-6) return Point{t * length / 2, 0};
        return Point{0, length / bend} - Point{0, length / bend}.turned(t * bend / 2);
    };
    const auto strip = [&](double from, double to) { return polygon_between(beside(axis, from), beside(axis, to)); };
    if (!shape.value_or(key::shape::hollow, false)) return {strip(-half, half)};
    return {strip(half, half + thickness), strip(-half, -half - thickness)};
}

// At the origin, and not turned. A mirror's thickness lies behind its face.
std::vector<Points> polygons_at_rest(const Record& shape, const Grid& grid) {
    namespace k = key::shape;
    const double length = shape[k::length], thickness = shape.value_or(k::thickness, grid.size.x / 150);
    // A thinner wall would leak between whole cells.
    const double backing = std::max(thickness, 1.5 * grid.spacing);
    const auto mirror = [&](const Contour& face) {
        return std::vector<Points>{polygon_between(face, beside(face, backing))};
    };
    switch (shape[k::kind]) {
        case ShapeKind::parabola:
            return mirror([&](double t) {
                return Point{-std::pow(t * length / 2, 2) / (4 * shape[k::focus]), t * length / 2};
            });
        case ShapeKind::arc: return mirror(circular_face(radius_of_part(shape), length));
        case ShapeKind::lens: return {lens_of(shape, thickness)};
        case ShapeKind::prism: return {prism_of(shape)};
        default: return waveguide_of(shape, backing);
    }
}

void fill_grating(Record& shape, double side) {
    namespace k = key::shape;
    fill(shape, k::separation, shape.has(k::width) ? 4 * shape[k::width] : rounded(side / 10, 2));
    fill(shape, k::width, shape[k::separation] / 2);
    fill(shape, k::length, rounded(side, 3));
    if (shape[k::length] > most_lines_of_a_grating * shape[k::separation])
        throw InputError(shape.origin(k::separation),
                         fmt::format("a grating has at most {} lines", most_lines_of_a_grating));
}

}  // namespace

bool is_barrier(ShapeKind kind) {
    using enum ShapeKind;
    return kind == slits || kind == parabola || kind == arc || kind == grating || kind == waveguide;
}

void fill_part(Record& shape, const Grid& grid) {
    namespace k = key::shape;
    const ShapeKind kind = shape[k::kind];
    const double side = std::min(grid.size.x, grid.size.z);
    if (kind <= ShapeKind::slits || is_own_to_physics(kind)) return;
    if (kind == ShapeKind::grating) return fill_grating(shape, grid.size.z);
    if (kind == ShapeKind::fault) {
        fill(shape, k::dip, 60.0);
        fill(shape, k::fault_throw, rounded(grid.size.z / 10, 2));
        if (std::abs(shape[k::dip]) < 1) throw InputError(shape.origin(k::dip), "a fault dips by at least 1°");
        return;
    }
    if (kind == ShapeKind::graded) return fill(shape, k::size, Point{1, 1} * rounded(0.6 * side, 2));
    fill(shape, k::length,
         rounded(kind == ShapeKind::waveguide ? 0.6 * grid.size.x : (kind == ShapeKind::prism ? 0.5 : 0.7) * side, 2));
    fill(shape, k::focus, rounded(0.3 * shape[k::length], 2));
    fill(shape, k::radius, rounded(0.8 * shape[k::length], 2));
    fill(shape, k::width, rounded(side / 10, 2));
}

std::vector<Points> polygons_of_part(const Record& shape, const Grid& grid) {
    std::vector<Points> polygons = polygons_at_rest(shape, grid);
    for (Points& polygon : polygons) {
        for (Point& corner : polygon) corner = shape[key::shape::at] + corner.turned(radians(shape[key::shape::angle]));
    }
    return polygons;
}

double radius_of_part(const Record& shape) {
    const double radius = shape[key::shape::radius];
    return radius == 0 ? INFINITY : std::copysign(std::max(std::abs(radius), shape[key::shape::length] / 2), radius);
}

}  // namespace wt
