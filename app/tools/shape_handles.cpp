#include "app/tools/shape_handles.hpp"

#include "engine/model/faulting.hpp"
#include "engine/model/shapes.hpp"
#include "engine/scene/edit.hpp"

namespace wt {
namespace {

// Turns a shape so that its top points at the handle.
Handle turning_handle(const Record& shape, double reach) {
    const Point arm = Point{0, -reach}.turned(radians(shape[key::shape::angle]));
    return {shape[key::shape::at] + arm,
            [=](Point moved) {
                return Edits{set_value(shape, key::shape::angle,
                                       std::round(std::atan2(arm.x + moved.x, -arm.z - moved.z) / radians(1)))};
            },
            true, Z, shape[key::shape::at]};
}

// A polygon or a stroke has no angle, so its points go round their middle.
Handle points_turning_handle(const Record& shape, const Grid& grid) {
    const Points points = shape[key::shape::points];
    const Point middle = middle_of(points);
    const Point arm{0, std::ranges::min(points, {}, &Point::z).z - middle.z - grid.size.length() / 30};
    return {middle + arm,
            [=](Point moved) {
                const double angle = radians(std::round(degrees(std::atan2(arm.x + moved.x, -arm.z - moved.z))));
                Points turned = points;
                for (Point& point : turned) point = tidy(middle + (point - middle).turned(angle), grid);
                return Edits{set_value(shape, key::shape::points, turned)};
            },
            true, Z, middle};
}

// Tilts a layer or a fault about a point of it.
Handle dip_handle(const Record& shape, Point pivot, Point arm, const Grid& grid) {
    return {pivot + arm,
            [=](Point moved) {
                const bool is_layer = !shape.has(key::shape::at);
                double dip = std::round(std::remainder(degrees(std::atan2(arm.z + moved.z, arm.x + moved.x)), 180));
                dip = is_layer ? std::clamp(dip, -85.0, 85.0) : dip == 0 ? 1 : dip;
                const double rise = (std::tan(radians(dip)) - std::tan(radians(shape[key::shape::dip]))) * pivot.x;
                Edits edits = is_layer ? moved_shape(shape, {0, -rise}, grid) : Edits{};
                edits.insert(edits.begin(), set_value(shape, key::shape::dip, dip));
                return edits;
            },
            true, Z, pivot};
}

std::vector<Handle> fault_handles(const Record& fault, const Grid& grid) {
    const Point at = fault[key::shape::at], down = down_dip(fault);
    const double drop = fault[key::shape::fault_throw];
    return {length_handle(fault, key::shape::fault_throw, drop, at + down * (drop / down.z), {0, 1},
                          key::shape::fault_throw.range.low, grid),
            dip_handle(fault, at, down * (-0.35 * grid.size.z), grid)};
}

std::vector<Handle> part_handles(const Record& shape, const Grid& grid) {
    namespace k = key::shape;
    const ShapeKind kind = shape[k::kind];
    const Point at = shape[k::at], right = Point{1, 0}.turned(radians(shape[k::angle])),
                down = right.turned(radians(90));
    const double length = shape[k::length];
    const bool lies_flat = kind == ShapeKind::waveguide;
    const Point along = lies_flat ? right : down;
    std::vector<Handle> handles{
        turning_handle(shape, (lies_flat ? shape[k::width] : length) / 2 + grid.size.length() / 30)};
    const auto add = [&](const Param<double>& param, Point offset) {
        handles.push_back(length_handle(shape, param, shape[param], at + offset,
                                        offset.unit() * (shape[param] / offset.length()), grid.spacing, grid));
    };
    add(k::length, kind == ShapeKind::prism ? outlines_of(shape, grid)[0][1] - at : along * (length / 2));
    if (kind == ShapeKind::parabola) add(k::focus, right * -shape[k::focus]);
    if (kind == ShapeKind::arc && shape[k::radius] > 0) add(k::radius, right * -shape[k::radius]);
    if (lies_flat) add(k::width, down * (shape[k::width] / 2));
    return handles;
}

std::vector<Handle> slit_handles(const Record& shape, const Grid& grid) {
    const Point along = Point{0, 1}.turned(radians(shape[key::shape::angle]));
    const double width = shape[key::shape::width], separation = shape.value_or(key::shape::separation, 4 * width),
                 last = std::max(shape[key::shape::count] - 1, 0) / 2.0;
    const Point last_slit = shape[key::shape::at] + along * (last * separation);
    std::vector<Handle> handles{
        turning_handle(shape, last * separation + width + grid.size.length() / 15),
        length_handle(shape, key::shape::width, width, last_slit + along * (width / 2), along * 2, grid.spacing, grid)};
    if (last > 0)
        handles.push_back(length_handle(shape, key::shape::separation, separation,
                                        shape[key::shape::at] - along * (last * separation), along * (-1 / last),
                                        grid.spacing, grid));
    return handles;
}

std::vector<Handle> layer_handles(const Record& shape, const Grid& grid) {
    const std::vector<Points> lines = outlines_of(shape, grid);
    const auto middle = [](const Points& line) {
        return between(line[(line.size() - 1) / 2], line[line.size() / 2], 0.5);
    };
    std::vector<Handle> handles{length_handle(shape, key::shape::top, shape[key::shape::top], middle(lines.front()),
                                              {0, 1}, key::shape::top.range.low, grid)};
    if (shape.has(key::shape::bottom))
        handles.push_back(length_handle(shape, key::shape::bottom, shape[key::shape::bottom], middle(lines.back()),
                                        {0, 1}, shape[key::shape::top] + grid.spacing, grid));
    handles.push_back(dip_handle(shape, middle(lines.front()),
                                 Point{grid.size.x / 4, 0}.turned(radians(shape[key::shape::dip])), grid));
    return handles;
}

std::vector<Handle> corner_handles(const Record& shape, const Grid& grid) {
    const auto shared = std::make_shared<const Record>(shape);
    const Points corners = shape[key::shape::points];
    std::vector<Handle> handles;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        handles.push_back({corners[i],
                           [=](Point moved) {
                               Points points = (*shared)[key::shape::points];
                               points[i] = tidy(points[i] + moved, grid);
                               return Edits{set_value(*shared, key::shape::points, points)};
                           },
                           false, Z, corners[(i + corners.size() - 1) % corners.size()]});
    }
    handles.push_back(points_turning_handle(shape, grid));
    return handles;
}

}  // namespace

std::vector<Handle> box_handles(const Record& shape, const Grid& grid) {
    const Point centre = shape[key::shape::at], size = shape[key::shape::size];
    const double angle = radians(shape[key::shape::angle]);
    std::vector<Handle> handles{turning_handle(shape, size.z / 2 + grid.size.length() / 30)};
    for (const Point side : {Point{-1, -1}, {0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}}) {
        const auto toward = [=](Point extent) {
            return Point{side.x * extent.x / 2, side.z * extent.z / 2}.turned(angle);
        };
        handles.push_back({centre + toward(size), [=](Point moved) {
                               const Point own = moved.turned(-angle);
                               const Point grown{std::max(size.x + side.x * own.x, grid.spacing),
                                                 std::max(size.z + side.z * own.z, grid.spacing)};
                               return Edits{
                                   set_value(shape, key::shape::size, tidy(grown, grid)),
                                   set_value(shape, key::shape::at, tidy(centre + toward(grown - size), grid))};
                           }});
    }
    return handles;
}

Point middle_of(const Points& places) {
    const auto middle = [&](double Point::*axis) {
        const auto [low, high] = std::ranges::minmax(places, {}, axis);
        return (low.*axis + high.*axis) / 2;
    };
    return {middle(&Point::x), middle(&Point::z), middle(&Point::y)};
}

Handle length_handle(const Record& shape, const Param<double>& param, double length, Point at, Point direction,
                     double least, const Grid& grid) {
    return {at, [=, &param](Point moved) {
                return Edits{set_value(
                    shape, param, std::max(least, tidy(length + moved.x * direction.x + moved.z * direction.z, grid)))};
            }};
}

std::vector<Handle> shape_handles(const Record& shape, const Grid& grid) {
    if (is_own_to_physics(shape[key::shape::kind])) return {};
    switch (shape[key::shape::kind]) {
        case ShapeKind::layer: return layer_handles(shape, grid);
        case ShapeKind::polygon: return corner_handles(shape, grid);
        case ShapeKind::slits: return slit_handles(shape, grid);
        case ShapeKind::stroke:
            return {length_handle(shape, key::shape::width, shape[key::shape::width],
                                  shape[key::shape::points].front() - Point{0, shape[key::shape::width] / 2}, {0, -2},
                                  grid.spacing, grid),
                    points_turning_handle(shape, grid)};
        case ShapeKind::fault: return fault_handles(shape, grid);
        case ShapeKind::box:
        case ShapeKind::ellipse:
        case ShapeKind::graded: return box_handles(shape, grid);
        default: return part_handles(shape, grid);
    }
}

Edits moved_shape(const Record& shape, Point moved, const Grid& grid) {
    if (shape.has(key::shape::at)) return {set_value(shape, key::shape::at, tidy(shape[key::shape::at] + moved, grid))};
    if (shape.has(key::shape::points)) {
        Points points = shape[key::shape::points];
        for (Point& point : points) point = tidy(point + moved, grid);
        return {set_value(shape, key::shape::points, points)};
    }
    const double down = moved.z - moved.x * std::tan(radians(shape[key::shape::dip]));
    Edits edits{set_value(shape, key::shape::top, tidy(shape[key::shape::top] + down, grid))};
    if (shape.has(key::shape::bottom))
        edits.emplace_back(set_value(shape, key::shape::bottom, tidy(shape[key::shape::bottom] + down, grid)));
    if (shape[key::shape::fold] != 0)
        edits.emplace_back(set_value(shape, key::shape::fold_crest,
                                     tidy(shape.value_or(key::shape::fold_crest, grid.size.x / 2) + moved.x, grid)));
    return edits;
}

}  // namespace wt
