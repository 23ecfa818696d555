#include "engine/physics/quake/bodies.hpp"

#include "engine/model/complete.hpp"
#include "engine/physics/quake/keys.hpp"

namespace wt {
namespace {

using Form = Body::Form;

// Of the shape's own x, clockwise from east on the map.
double turn_of(const Record& shape) {
    return radians(shape[key::body::kind] == Form::layer ? shape[key::body::strike] : shape[key::shape::angle]);
}

Point on_map(Point own, double turn) {
    const double c = std::cos(turn), s = std::sin(turn);
    return Point::xyz(own.x * c + own.y * s, own.y * c - own.x * s, own.z);
}

Point half_of(const Record& shape) {
    const Point size = shape[key::shape::size];
    return Point::xyz(size.x / 2, size.y / 2, shape[key::body::kind] == Form::basin ? size.z : size.z / 2);
}

// Where a plane of the layer meets the sides of the model.
Points trace_of_layer(const Record& shape, const Grid& grid, double depth) {
    constexpr int pieces = 32;
    const Point downhill = on_map({1, 0, 0}, turn_of(shape)) * std::tan(radians(shape[key::shape::dip]));
    const std::array corners{Point{},
                             Point::xyz(grid.size.x, 0, 0),
                             Point::xyz(grid.size.x, grid.size.y, 0),
                             Point::xyz(0, grid.size.y, 0),
                             Point{},
                             Point{}};
    Points line;
    for (int i = 0; i <= 4 * pieces; ++i) {
        Point place = between(corners[i / pieces], corners[i / pieces + 1], i % pieces / double{pieces});
        place.z = depth + downhill.dot(place - grid.centre());
        line.push_back(grid.nearest_inside(place));
    }
    return line;
}

Points ring(Point a, Point b, Point centre = {}) {
    Points line;
    for (int angle = 0; angle <= 360; angle += 6)
        line.push_back(centre + a * std::cos(radians(angle)) + b * std::sin(radians(angle)));
    return line;
}

// For a shape whose half sizes are 1.
std::vector<Points> unit_wires(Form form) {
    const Point east = Point::xyz(1, 0, 0), north = Point::xyz(0, 1, 0), down = Point::xyz(0, 0, 1);
    if (form == Form::ellipsoid) return {ring(east, north), ring(east, down), ring(north, down)};
    if (form == Form::basin)
        return {ring(east, north), ring(east * Body::basin_floor, north * Body::basin_floor, down)};
    std::vector<Points> wires(2);
    for (const Point corner : {east + north, east - north, Point{} - east - north, north - east, east + north}) {
        wires[0].push_back(corner - down);
        wires[1].push_back(corner + down);
        wires.push_back({corner - down, corner + down});
    }
    wires.pop_back();
    return wires;
}

}  // namespace

Body body_of(const Record& shape, const Grid& grid) {
    const auto in_cells = [&](Point p) {
        const Point cells = p * (1 / grid.spacing);
        return Body::Triple{static_cast<float>(cells.x), static_cast<float>(cells.y), static_cast<float>(cells.z)};
    };
    Body body{.form = shape[key::body::kind],
              .cosine = static_cast<float>(std::cos(turn_of(shape))),
              .sine = static_cast<float>(std::sin(turn_of(shape))),
              .feather = static_cast<float>(std::max(1.0, shape[key::shape::feather] / grid.spacing)),
              .erases = shape[key::shape::erase]};
    if (body.form != Form::layer) {
        body.centre = in_cells(shape[key::shape::at]);
        body.half = in_cells(half_of(shape));
        return body;
    }
    // A soft edge is not wanted along the surface.
    const double top = shape[key::shape::top] == 0 && shape[key::shape::dip] == 0 ? -body.feather * grid.spacing
                                                                                  : shape[key::shape::top];
    body.centre = in_cells(Point::xyz(grid.size.x / 2, grid.size.y / 2, top));
    body.half = in_cells({0, shape.value_or(key::shape::bottom, 1e8 * grid.spacing) - top});
    body.slope = static_cast<float>(std::tan(radians(shape[key::shape::dip])));
    return body;
}

std::vector<Points> wires_of(const Record& shape, const Grid& grid) {
    const Form form = shape[key::body::kind];
    if (form == Form::layer) {
        std::vector<Points> wires{trace_of_layer(shape, grid, shape[key::shape::top])};
        if (shape.has(key::shape::bottom)) wires.push_back(trace_of_layer(shape, grid, shape[key::shape::bottom]));
        return wires;
    }
    std::vector<Points> wires = unit_wires(form);
    const Point half = half_of(shape);
    for (Points& wire : wires) {
        for (Point& p : wire)
            p = grid.nearest_inside(shape[key::shape::at] +
                                    on_map(Point::xyz(p.x * half.x, p.y * half.y, p.z * half.z), turn_of(shape)));
    }
    return wires;
}

void complete_body(Record& shape, const Grid& grid) {
    const bool is_basin = shape[key::body::kind] == Form::basin;
    fill(shape, key::shape::at, Point::xyz(grid.size.x / 2, grid.size.y / 2, is_basin ? 0 : grid.size.z / 2));
    require(shape, *shape.section().find(key::shape::size.key));
    if (is_basin && shape[key::shape::at].z != 0)
        throw InputError(shape.origin(key::shape::at),
                         "a basin is open to the surface, so its z is 0; the last number of size is its depth");
}

}  // namespace wt
