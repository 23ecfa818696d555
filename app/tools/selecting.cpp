#include "app/tools/selecting.hpp"

#include "app/tools/arranging.hpp"

namespace wt {
namespace {

void press_item(Gesture& gesture, const Pointer& pointer, const Record& item) {
    Selection& selection = pointer.workspace.selection;
    const bool was_selected = selection.contains(item);
    was_selected || ImGui::GetIO().KeyShift ? selection.add(item) : selection.select(item);
    if (was_selected) gesture.pressed_item = address_of(item);
    gesture.drag_item(pointer, item, true);
}

// Only now is it known that the press on a selected item was not the start of a drag.
void click_selected(const Gesture& gesture, Workspace& workspace) {
    const Record* item = gesture.pressed_item && gesture.last == gesture.start
                             ? find_record(workspace.scene(), *gesture.pressed_item)
                             : nullptr;
    if (item != nullptr)
        ImGui::GetIO().KeyShift ? workspace.selection.remove(*item) : workspace.selection.select(*item);
}

void span_selection(const Gesture& gesture, const Pointer& pointer) {
    Workspace& workspace = pointer.workspace;
    const ImVec2 from = pointer.camera.to_screen(gesture.start), to = ImGui::GetMousePos();
    const ImRect box{ImMin(from, to), ImMax(from, to)};
    ImGui::GetWindowDrawList()->AddRectFilled(box.Min, box.Max, colour::faded(colour::accent, 30));
    ImGui::GetWindowDrawList()->AddRect(box.Min, box.Max, colour::accent);
    if (!pointer.released) return;
    const auto is_held = [&](Point place) {
        return pointer.camera.faces(place) && box.Contains(pointer.camera.to_screen(place));
    };
    std::vector<Record> items = selected_items(workspace);
    for (const Record* item : listed_items(workspace.scene())) {
        const Points landmarks = landmarks_of(*item, workspace.simulation().grid());
        if (!is_off(*item) && !is_locked(*item) && !landmarks.empty() && std::ranges::all_of(landmarks, is_held) &&
            !workspace.selection.contains(*item))
            items.push_back(*item);
    }
    workspace.selection.select(items);
}

}  // namespace

void select_item(Gesture& gesture, const Pointer& pointer) {
    Workspace& workspace = pointer.workspace;
    const Simulation& simulation = workspace.simulation();
    const bool on_handle = gesture.offer_selection(pointer),
               free = ImGui::IsItemHovered() && !gesture.drag && !gesture.spanning;
    if (free && !on_handle) {
        // Ctrl starts a box even on a layer, which may leave no room elsewhere.
        const Record* item = pointer.over && !ImGui::GetIO().KeyCtrl
                                 ? item_at(simulation, pointer.camera, ImGui::GetMousePos())
                                 : nullptr;
        if (item != nullptr)
            handle_facet(simulation.now())
                .draw_highlight(simulation, *item, pointer.camera, *ImGui::GetWindowDrawList(),
                                colour::faded(colour::accent, 130));
        if (ImGui::IsItemClicked() && item == nullptr && !ImGui::GetIO().KeyShift) workspace.selection.clear();
        if (pointer.pressed && item != nullptr) press_item(gesture, pointer, *item);
        gesture.spanning = item == nullptr && (pointer.pressed || pointer.pressed_outside);
    }
    if (gesture.spanning && gesture.has_moved(pointer)) span_selection(gesture, pointer);
    gesture.follow_drag(pointer);
    if (pointer.released) click_selected(gesture, workspace);
}

}  // namespace wt
