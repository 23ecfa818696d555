#include "app/tools/motion.hpp"

#include "app/view/labels.hpp"
#include "engine/scene/edit.hpp"

namespace wt {
namespace {

Point turned_by(Point offset, const Motion& motion) {
    return Point{motion.mirrors ? -offset.x : offset.x, offset.z}.turned(radians(motion.angle));
}

Point place_after(Point place, const Motion& motion, const Grid& grid) {
    Point offset = on_plan(place, grid) - motion.centre;
    if (grid.is_geographic() && (motion.angle != 0 || motion.mirrors)) offset.x = std::remainder(offset.x, 360);
    const Point plan = motion.centre + turned_by(offset, motion) + motion.shift;
    return tidy(grid.is_3d()           ? Point::xyz(plan.x, -plan.z, place.z)
                : grid.is_geographic() ? Point{plan.x, -plan.z}
                                       : plan,
                grid);
}

// Most shapes are their own mirror image. These face one way.
bool faces_sideways(const Record& shape) {
    const std::string kind = kind_of_item(shape);
    return kind == "parabola" || kind == "arc" || kind == "lens" || kind == "graded";
}

void turn_keys(Record& item, const Motion& motion, const Grid& grid) {
    const auto used = [&](std::string_view key) {
        const ParamInfo* param = item.section().find(key);
        return param != nullptr && item.uses(*param) && item.value(*param) != nullptr ? param : nullptr;
    };
    const auto number = [&](const ParamInfo* param) { return std::get<double>(*item.value(*param)); };
    if (const ParamInfo* angle = item.section().is_painted ? used(key::shape::angle.key) : nullptr) {
        const double mirrored = motion.mirrors ? (faces_sideways(item) ? 180 : 0) - number(angle) : number(angle);
        item.set(*angle, std::remainder(mirrored + (grid.is_geographic() ? -motion.angle : motion.angle), 360) + 0.0);
    }
    if (const ParamInfo* strike = used("strike"))
        item.set(*strike,
                 std::fmod((motion.mirrors ? 180 - number(strike) : number(strike)) + motion.angle + 1080, 360));
    if (item.has(key::source::velocity)) {
        const Point velocity = turned_by(item[key::source::velocity], motion);
        item.set(key::source::velocity, std::abs(velocity.z) < 1e-9 * velocity.length()
                                            ? Point{rounded(velocity.x, 9)}
                                            : Point{rounded(velocity.x, 9), rounded(velocity.z, 9)});
    }
}

double dip_after(const Record& shape, const Motion& motion) {
    return std::remainder((motion.mirrors ? -1 : 1) * shape[key::shape::dip] + motion.angle, 180) + 0.0;
}

Record layer_after(Record layer, const Motion& motion, const Grid& grid) {
    namespace k = key::shape;
    const double middle = grid.size.x / 2, dip = std::clamp(dip_after(layer, motion), -85.0, 85.0),
                 old_top = layer[k::top];
    const Point on_top = place_after({middle, old_top + middle * std::tan(radians(layer[k::dip]))}, motion, grid);
    layer.set(k::top, tidy(on_top.z - on_top.x * std::tan(radians(dip)), grid));
    if (dip != layer[k::dip]) layer.set(k::dip, dip);
    if (layer.has(k::bottom)) layer.set(k::bottom, rounded(layer[k::bottom] + layer[k::top] - old_top, 12));
    if (layer[k::fold] != 0)
        layer.set(k::fold_crest, place_after({layer.value_or(k::fold_crest, middle), on_top.z}, motion, grid).x);
    return layer;
}

Point place_in_space(const Record& item, const Param<Point>& param, const Grid& grid) {
    return is_label(item) ? place_of_pair(item[param], grid) : item[param];
}

void set_place(Record& item, const Param<Point>& param, Point place, const Grid& grid) {
    set_in_place_of_rivals(item, param, is_label(item) ? pair_of_place(place, grid) : place);
}

}  // namespace

Point on_plan(Point place, const Grid& grid) {
    return grid.is_3d() ? Point{place.x, -place.y} : grid.is_geographic() ? Point{place.x, -place.z} : place;
}

Record after_motion(Record item, const Motion& motion, const Grid& grid) {
    namespace k = key::shape;
    const bool is_flat_shape = item.section().name == "shape" && !grid.is_3d();
    if (is_flat_shape && item[k::kind] == ShapeKind::layer) return layer_after(item, motion, grid);
    for (const Param<Point>* own : place_keys_of(item))
        set_place(item, *own, place_after(place_in_space(item, *own, grid), motion, grid), grid);
    if (item.has(k::points)) {
        Points points = item[k::points];
        for (Point& point : points) point = place_after(point, motion, grid);
        item.set(k::points, points);
    }
    if (motion.angle == 0 && !motion.mirrors) return item;
    turn_keys(item, motion, grid);
    if (is_flat_shape && item[k::kind] == ShapeKind::fault)
        item.set(k::dip, std::abs(dip_after(item, motion)) < 1 ? 1 : dip_after(item, motion));
    return item;
}

bool lies_inside(const Record& item, const Grid& grid) {
    return std::ranges::all_of(
        place_keys_of(item), [&](const Param<Point>* own) { return grid.contains(place_in_space(item, *own, grid)); });
}

Record moved_inside(Record item, const Grid& grid) {
    if (item.has(key::shape::points)) {
        const Point first = item[key::shape::points].front();
        return after_motion(item, {on_plan(grid.nearest_inside(first), grid) - on_plan(first, grid)}, grid);
    }
    for (const Param<Point>* own : place_keys_of(item)) {
        const Point place = place_in_space(item, *own, grid);
        if (!grid.contains(place)) set_place(item, *own, grid.nearest_inside(place), grid);
    }
    return item;
}

}  // namespace wt
