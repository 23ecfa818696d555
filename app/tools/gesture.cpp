#include "app/tools/gesture.hpp"

#include <utility>

#include "app/ui/theme.hpp"
#include "app/ui/widget_report.hpp"

namespace wt {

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

void Gesture::drag_item(const Pointer& pointer, const Record& item) {
    const HandleFacet& facet = handle_facet(pointer.workspace.scene());
    Drag taken = facet.drag_of(pointer.workspace.simulation(), item);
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
    pointer.workspace.document.edit(drag(pointer.place - start));
}

bool Gesture::offer_selection(const Pointer& pointer) {
    const Record* selected = pointer.workspace.selected();
    const HandleFacet& facet = handle_facet(pointer.workspace.scene());
    return selected != nullptr &&
           offer(pointer, facet.handles_of(pointer.workspace.simulation(), pointer.camera, *selected));
}

bool Gesture::offer(const Pointer& pointer, const std::vector<Handle>& handles) {
    bool on_handle = false;
    for (const Handle& handle : handles) {
        const bool hot = ImGui::IsItemHovered() && !drag && !on_handle &&
                         ImLengthSqr(pointer.camera.to_screen(handle.at) - ImGui::GetMousePos()) < px(9) * px(9);
        draw_handle(handle, pointer.camera, hot);
        on_handle = on_handle || hot;
        if (hot && ImGui::IsItemClicked()) start_drag(pointer, handle.drag, {handle.at, handle.plane});
    }
    return on_handle;
}

void Gesture::let_go() {
    drag = nullptr;
    spanning = false;
    drawing.reset();
}

}  // namespace wt
