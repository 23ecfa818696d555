#include "app/tools/snapping.hpp"

#include "app/view/labels.hpp"
#include "engine/model/channels.hpp"
#include "engine/model/shapes.hpp"
#include "engine/scene/locating_keys.hpp"

namespace wt {
namespace {

constexpr std::size_t most_snapped_to = 1000;
constexpr double angle_step = 15, angle_slack = 2.5;

Points landmarks_of_shape(const Record& shape, const Grid& grid) {
    namespace k = key::shape;
    if (shape.has(k::points)) {
        const Points points = shape[k::points];
        return points.size() > 64 ? Points{points.front(), points.back()} : points;
    }
    const std::vector<Points> lines = outlines_of(shape, grid);
    if (lines.empty()) return {};
    if (!shape.has(k::at)) return {between(lines[0][(lines[0].size() - 1) / 2], lines[0][lines[0].size() / 2], 0.5)};
    Points places{shape[k::at]};
    if (shape[k::kind] == ShapeKind::box || shape[k::kind] == ShapeKind::prism)
        places.insert(places.end(), lines[0].begin() + 1, lines[0].end());
    if (shape.has(k::focus))
        places.push_back(shape[k::at] - Point{shape[k::focus], 0}.turned(radians(shape[k::angle])));
    return places;
}

}  // namespace

Points landmarks_of(const Record& item, const Grid& grid) {
    if (is_label(item)) return places_of_label(item, grid);
    if (item.section().name == "shape" && !grid.is_3d()) return landmarks_of_shape(item, grid);
    Points places;
    for (const Param<Point>* own : place_keys_of(item)) places.push_back(item[*own]);
    return places;
}

double snapping_step(const Camera& camera) { return ui::round_step(px(5) / camera.pixels_per_metre()); }

Snapper::Snapper(const Workspace& workspace, const Camera& camera, bool is_moving_selection)
    : workspace_(workspace),
      camera_(camera),
      is_on_(workspace.ui.snaps && !ImGui::GetIO().KeyAlt && camera.is_flat() &&
             !workspace.simulation().grid().is_geographic()),
      is_moving_selection_(is_moving_selection) {}

Points Snapper::landmarks() const {
    const Grid& grid = workspace_.simulation().grid();
    const Scene& scene = workspace_.scene();
    Points places{{}, grid.centre(), grid.size};
    for (const std::string_view section : {"source", "receiver", "shape", "label"}) {
        if (scene.records(section).size() > most_snapped_to) continue;
        for (const Record& item : scene.records(section)) {
            if (is_off(item) || is_hidden_source(item) || (is_moving_selection_ && workspace_.selection.contains(item)))
                continue;
            std::ranges::copy(landmarks_of(item, grid), std::back_inserter(places));
        }
    }
    return places;
}

// Along each axis by itself, but both go to a landmark that is near.
Point Snapper::lined_up(Point place, Point otherwise) const {
    const Points places = landmarks();
    const double pixel = px(1) / camera_.pixels_per_metre();
    const Point nearest = std::ranges::min(places, {}, [&](Point own) { return (own - place).length(); });
    const bool is_at_one = (nearest - place).length() < 7 * pixel;
    for (double Point::*axis : {&Point::x, &Point::z}) {
        const Point guide =
            is_at_one ? nearest
                      : std::ranges::min(places, {}, [&](Point own) { return std::abs(own.*axis - place.*axis); });
        if (!is_at_one && std::abs(guide.*axis - place.*axis) > 4 * pixel) continue;
        otherwise.*axis = guide.*axis;
        const ImVec2 at = camera_.to_screen(guide);
        const ImRect& picture = camera_.picture();
        const ImRect line = axis == &Point::x ? ImRect(at.x, picture.Min.y, at.x, picture.Max.y)
                                              : ImRect(picture.Min.x, at.y, picture.Max.x, at.y);
        ImGui::GetWindowDrawList()->AddLine(ImFloor(line.Min), ImFloor(line.Max), colour::faded(colour::accent, 110),
                                            px(1));
    }
    return otherwise;
}

Point Snapper::turned(Point place, Point pivot) const {
    const Point arm = place - pivot;
    const double miss = std::remainder(degrees(std::atan2(arm.z, arm.x)), angle_step);
    return is_on_ && std::abs(miss) < angle_slack ? pivot + arm.turned(radians(-miss)) : place;
}

Point Snapper::snapped(Point place, std::optional<Point> pivot) const {
    if (!is_on_) return place;
    const double step = snapping_step(camera_);
    const auto round = [&](double length) { return rounded_to(length, step); };
    const auto is_near = [&](Point own) { return (own - place).length() * camera_.pixels_per_metre() < px(7); };
    if (pivot && turned(place, *pivot) != place && std::ranges::none_of(landmarks(), is_near)) {
        const Point arm = turned(place, *pivot) - *pivot;
        return *pivot + arm.unit() * round(arm.length());
    }
    return lined_up(place, {round(place.x), round(place.z)});
}

}  // namespace wt
