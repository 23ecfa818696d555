#include "app/tools/gesture.hpp"

#include <fmt/format.h>

#include <utility>

#include "app/ui/theme.hpp"
#include "app/ui/widget_report.hpp"
#include "app/view/labels.hpp"

namespace wt {

namespace {

// What the first edit of a drag sets.
std::string describe_drag(const Edits& edits, const std::optional<Handle>& anchor, Point moved, const Grid& grid) {
    const Set* set = edits.empty() ? nullptr : std::get_if<Set>(&edits.front());
    if (set == nullptr || !set->value) return "";
    const ParamInfo& param = *set->address.param;
    if (const double* number = std::get_if<double>(&*set->value))
        return fmt::format("{} {}", param.label, format_quantity(*number, param.unit));
    if (anchor && anchor->pivot && anchor->turns) {
        const Point before = anchor->at - *anchor->pivot, after = before + moved;
        return format_quantity(
            std::round(std::remainder(degrees(std::atan2(after.z, after.x) - std::atan2(before.z, before.x)), 360)),
            Unit::degree);
    }
    if (anchor && anchor->pivot) return describe_line(*anchor->pivot, anchor->at + moved, grid);
    const Point* point = std::get_if<Point>(&*set->value);
    if (point != nullptr && param.key == key::shape::size.key) return describe_size(*point, grid);
    return anchor ? grid.format(tidy(anchor->at + moved, grid)) : "";
}

// Where the endless line through two places enters and leaves a flat model. Both are `from` if it misses.
std::pair<Point, Point> across_model(Point from, Point to, const Grid& grid) {
    double first = -1e30, last = 1e30;
    for (double Point::*axis : {&Point::x, &Point::z}) {
        const double run = to.*axis - from.*axis;
        if (std::abs(run) < 1e-9 * grid.spacing) continue;
        const double near = -(from.*axis) / run, far = (grid.size.*axis - from.*axis) / run;
        first = std::max(first, std::min(near, far));
        last = std::min(last, std::max(near, far));
    }
    return first < last && last < 1e30 ? std::pair(between(from, to, first), between(from, to, last))
                                       : std::pair(from, from);
}

}  // namespace

std::string describe_size(Point size, const Grid& grid) {
    const std::string across = format_quantity(size.x, grid.unit()), down = format_quantity(size.z, grid.unit());
    return grid.is_3d() ? fmt::format("{} × {} × {}", across, format_quantity(size.y, grid.unit()), down)
                        : across + " × " + down;
}

std::string describe_line(Point from, Point to, const Grid& grid) {
    std::string length = format_quantity(length_between(from, to, grid), Unit::metre);
    if (grid.is_3d() || grid.is_geographic()) return length;
    return fmt::format("{} at {:.1f}°", length,
                       std::abs(std::remainder(degrees(std::atan2(to.z - from.z, to.x - from.x)), 180)));
}

void draw_handle(const Handle& handle, const Camera& camera, bool hot) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImVec2 at = ImFloor(camera.to_screen(handle.at)), half{px(4), px(4)}, rim{px(1), px(1)};
    ui::note_area("handle", {at - half, at + half});
    const float rounding = handle.turns ? px(5) : px(1);
    list.AddRectFilled(at - half - rim, at + half + rim, colour::canvas, rounding);
    list.AddRectFilled(at - half, at + half, hot ? colour::accent : colour::text, rounding);
}

void Gesture::start_drag(const Pointer& pointer, Drag taken, const FacePlane& plane) {
    drag = std::move(taken);
    if (pointer.camera.is_3d()) grip = plane;
    start = last = pointer.camera.holding(grip).to_scene(ImGui::GetMousePos()).value_or(pointer.place);
    is_fresh_ = true;
}

void Gesture::drag_item(const Pointer& pointer, const Record& item, bool others) {
    const Workspace& workspace = pointer.workspace;
    const HandleFacet& facet = handle_facet(workspace.scene());
    std::vector<Drag> drags{facet.drag_of(workspace.simulation(), item)};
    for (const Record* other : others ? workspace.selection.items(workspace.scene()) : std::vector<const Record*>{}) {
        if (other != &item && !is_locked(*other)) drags.push_back(facet.drag_of(workspace.simulation(), *other));
    }
    const Drag taken = [drags](Point moved) {
        Edits edits;
        for (const Drag& own : drags) std::ranges::move(own(moved), std::back_inserter(edits));
        return edits;
    };
    const Points landmarks = landmarks_of(item, workspace.simulation().grid());
    anchor_ =
        landmarks.empty() ? std::nullopt : std::optional(Handle{.at = landmarks.front(), .measures = is_measure(item)});
    if (pointer.camera.is_3d())
        return start_drag(pointer, taken, facet.grip_on(item, pointer.camera, grip.value_or(FacePlane{})));
    drag = taken;
}

bool Gesture::has_moved(const Pointer& pointer) const {
    return (pointer.place - start).length() * pointer.camera.pixels_per_metre() > px(4);
}

void Gesture::follow_drag(const Pointer& pointer) {
    if (std::exchange(is_fresh_, false)) return;
    if (!drag || pointer.place == last || (last == start && !has_moved(pointer))) return;
    last = pointer.place;
    const Point moved = snapped_move(pointer);
    const Edits edits = drag(moved);
    readout = describe_drag(edits, anchor_, moved, pointer.workspace.simulation().grid());
    pointer.workspace.document.edit(edits);
}

Point Gesture::snapped_move(const Pointer& pointer) const {
    const Point moved = pointer.place - start;
    if (!anchor_) return moved;
    const Point place = anchor_->at + moved;
    if (anchor_->measures) return pointer.snapper.aligned(place) - anchor_->at;
    if (anchor_->turns) return anchor_->pivot ? pointer.snapper.turned(place, *anchor_->pivot) - anchor_->at : moved;
    return pointer.snapper.snapped(place, anchor_->pivot) - anchor_->at;
}

std::pair<Point, Point> Gesture::span_line(const Pointer& pointer, bool measures) {
    const Grid& grid = pointer.workspace.simulation().grid();
    const Snapper& snapper = pointer.snapper;
    const Point from = measures ? snapper.aligned(start) : snapper.snapped(start);
    const Point to = measures ? snapper.aligned(pointer.place) : snapper.snapped(pointer.place, from);
    const std::pair<Point, Point> line = starts_outside ? across_model(from, to, grid) : std::pair(from, to);
    if (has_moved(pointer)) readout = describe_line(line.first, line.second, grid);
    return line;
}

bool Gesture::offer_selection(const Pointer& pointer) {
    const Record* selected = pointer.workspace.selected();
    const HandleFacet& facet = handle_facet(pointer.workspace.scene());
    return selected != nullptr && !is_off(*selected) && !is_locked(*selected) &&
           offer(pointer, facet.handles_of(pointer.workspace.simulation(), pointer.camera, *selected));
}

bool Gesture::offer(const Pointer& pointer, const std::vector<Handle>& handles) {
    bool on_handle = false;
    for (const Handle& handle : handles) {
        const bool hot = ImGui::IsItemHovered() && !drag && !on_handle &&
                         ImLengthSqr(pointer.camera.to_screen(handle.at) - ImGui::GetMousePos()) < px(9) * px(9);
        draw_handle(handle, pointer.camera, hot);
        on_handle = on_handle || hot;
        if (!hot || !ImGui::IsItemClicked()) continue;
        start_drag(pointer, handle.drag, {handle.at, handle.plane});
        anchor_ = handle;
    }
    return on_handle;
}

void Gesture::let_go() {
    drag = nullptr;
    spanning = false;
    drawing.reset();
    pressed_item.reset();
    readout.clear();
}

}  // namespace wt
