#include "app/tools/shape_tools.hpp"

#include <utility>

#include "app/ui/theme.hpp"
#include "app/view/markers.hpp"

namespace wt {
namespace {

// Its centre and size. Shift keeps it square.
std::pair<Point, Point> dragged_box(Point from, Point to, const Grid& grid) {
    Point reach = to - from;
    const double side = std::max(std::abs(reach.x), std::abs(reach.z));
    if (ImGui::GetIO().KeyShift) reach = {std::copysign(side, reach.x), std::copysign(side, reach.z)};
    return {tidy(from + reach * 0.5, grid),
            tidy({std::max(std::abs(reach.x), grid.spacing), std::max(std::abs(reach.z), grid.spacing)}, grid)};
}

void straight_stroke(Gesture& gesture, const Pointer& pointer, bool erases) {
    Workspace& workspace = pointer.workspace;
    if (!gesture.has_moved(pointer) || std::exchange(gesture.last, pointer.place) == pointer.place) return;
    const auto [from, to] = gesture.span_line(pointer);
    const Points ends{tidy(from, workspace.simulation().grid()), tidy(to, workspace.simulation().grid())};
    if (const Record* shape = gesture.drawn(workspace.scene()))
        return workspace.document.set(*shape, key::shape::points, ends);
    Record shape = erases ? pointer.paint.eraser() : pointer.paint.shape("stroke");
    gesture.drawing =
        workspace.add(shape.set(key::shape::points, ends), erases ? "erased" : pointer.paint.name_or("line"));
}

void stroke(Gesture& gesture, const Pointer& pointer, bool erases) {
    if (pointer.pressed || pointer.pressed_outside)
        gesture.spanning = pointer.pressed_outside || ImGui::GetIO().KeyShift;
    if (gesture.spanning) return straight_stroke(gesture, pointer, erases);
    Workspace& workspace = pointer.workspace;
    const Point place = tidy(pointer.place, workspace.simulation().grid());
    const double width = pointer.paint.width();
    if (pointer.over) {
        Points ring;
        for (int degrees = 0; degrees <= 360; degrees += 10)
            ring.push_back(place + Point{width / 2, 0}.turned(radians(degrees)));
        draw_outline(ring, pointer.camera, *ImGui::GetWindowDrawList(), colour::text);
    }
    if (pointer.pressed) {
        Record shape = erases ? pointer.paint.eraser() : pointer.paint.shape("stroke");
        gesture.drawing = workspace.add(shape.set(key::shape::points, Points{place}),
                                        erases ? "erased" : pointer.paint.name_or("stroke"));
    }
    const Record* shape = gesture.drawn(workspace.scene());
    const double spacing = pointer.released ? 0 : std::max(width / 5, px(3) / pointer.camera.pixels_per_metre());
    if (shape == nullptr || (pointer.place - gesture.last).length() <= spacing) return;
    gesture.last = pointer.place;
    Points path = (*shape)[key::shape::points];
    path.push_back(place);
    workspace.document.set(*shape, key::shape::points, path);
}

}  // namespace

void span_shape(Gesture& gesture, const Pointer& pointer, std::string_view kind, const Extent& extent) {
    Workspace& workspace = pointer.workspace;
    const Grid& grid = workspace.simulation().grid();
    gesture.spanning = gesture.spanning || pointer.pressed || pointer.pressed_outside;
    if (!gesture.spanning || pointer.place == gesture.last || (!gesture.drawing && !gesture.has_moved(pointer))) return;
    gesture.last = pointer.place;

    const auto [centre, size] =
        extent(pointer.snapper.snapped(gesture.start), pointer.snapper.snapped(pointer.place), grid);
    gesture.readout = describe_size(size, grid);
    if (const Record* shape = gesture.drawn(workspace.scene())) {
        workspace.document.edit({set_value(*shape, key::shape::at, centre), set_value(*shape, key::shape::size, size)});
    } else {
        gesture.drawing =
            workspace.add(pointer.paint.shape(kind).set(key::shape::at, centre).set(key::shape::size, size),
                          pointer.paint.name_or(kind));
    }
}

void brush(Gesture& gesture, const Pointer& pointer) { stroke(gesture, pointer, false); }
void erase(Gesture& gesture, const Pointer& pointer) { stroke(gesture, pointer, true); }
void span_box(Gesture& gesture, const Pointer& pointer) { span_shape(gesture, pointer, "box", dragged_box); }
void span_ellipse(Gesture& gesture, const Pointer& pointer) { span_shape(gesture, pointer, "ellipse", dragged_box); }

void add_corner(Gesture& gesture, const Pointer& pointer) {
    const auto is_at = [&](Point corner) {
        return (corner - pointer.place).length() * pointer.camera.pixels_per_metre() < px(9);
    };
    const Grid& grid = pointer.workspace.simulation().grid();
    const std::optional<Point> last = gesture.corners.empty() ? std::nullopt : std::optional(gesture.corners.back());
    const Point place = pointer.over || last ? tidy(pointer.snapper.snapped(pointer.place, last), grid) : pointer.place;
    if (pointer.pressed || pointer.pressed_outside) {
        const bool closes =
            !gesture.corners.empty() && (is_at(gesture.corners.front()) || is_at(gesture.corners.back()));
        closes ? close_polygon(gesture, pointer.workspace, pointer.paint) : gesture.corners.push_back(place);
    }
    if (gesture.corners.empty()) return;
    Points line = gesture.corners;
    line.push_back(place);
    gesture.readout = describe_line(gesture.corners.back(), place, grid);
    draw_outline(line, pointer.camera, *ImGui::GetWindowDrawList(), colour::text);
    for (const Point corner : gesture.corners) draw_handle({corner}, pointer.camera, is_at(corner));
}

void close_polygon(Gesture& gesture, Workspace& workspace, const Paint& paint) {
    if (gesture.corners.size() < 3) return;
    workspace.add(paint.shape("polygon").set(key::shape::points, std::exchange(gesture.corners, {})), "polygon");
}

}  // namespace wt
