#include "app/tools/item_tools.hpp"

#include "app/tools/placing.hpp"
#include "app/ui/theme.hpp"
#include "app/view/markers.hpp"

namespace wt {
namespace {

namespace colour = ui::colour;

// Where sources and stations are few, a click on one is meant for it.
bool has_few_items(const Grid& grid) { return grid.is_geographic() || grid.is_3d(); }

// A probe, a fault or a gauge is moved rather than buried under a new source. Returns whether one has just been taken.
bool take_hold(Gesture& gesture, const Pointer& pointer) {
    const Simulation& simulation = pointer.workspace.simulation();
    const bool by_hand = has_few_items(simulation.grid());
    if (by_hand && !pointer.camera.is_3d() && gesture.offer_selection(pointer)) return true;
    const Record* item =
        pointer.over ? (by_hand ? item_at : probe_at)(simulation, pointer.camera, ImGui::GetMousePos()) : nullptr;
    if (item == nullptr || item->section().name == "shape") return false;
    if (pointer.workspace.tool == Tool::receiver && item->section().name != "receiver") return false;
    ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    if (!pointer.pressed) return false;
    pointer.workspace.selection = path_of(*item);
    gesture.drag_item(pointer, *item);
    return true;
}

}  // namespace

void select_item(Gesture& gesture, const Pointer& pointer) {
    Workspace& workspace = pointer.workspace;
    const Simulation& simulation = workspace.simulation();
    const bool on_handle = gesture.offer_selection(pointer), free = ImGui::IsItemHovered() && !gesture.drag;
    if (free && !on_handle) {
        const Record* item = pointer.over ? item_at(simulation, pointer.camera, ImGui::GetMousePos()) : nullptr;
        if (item != nullptr)
            draw_highlight(simulation, *item, pointer.camera, *ImGui::GetWindowDrawList(),
                           colour::faded(colour::accent, 130));
        if (ImGui::IsItemClicked()) workspace.selection = item != nullptr ? path_of(*item) : "";
        if (pointer.pressed && item != nullptr) gesture.drag_item(pointer, *item);
    }
    gesture.follow_drag(pointer);
}

void place_source(Gesture& gesture, const Pointer& pointer) {
    Workspace& workspace = pointer.workspace;
    if (take_hold(gesture, pointer) || (!pointer.held && !pointer.pressed && !pointer.released)) return;
    const Model& model = workspace.simulation().model();
    const auto [from, to] = live_line(model, gesture.start, pointer.place);
    if (pointer.pressed) gesture.spanning = ImGui::GetIO().KeyShift && !pointer.camera.is_3d();
    if (gesture.spanning) {
        draw_outline({from, to}, pointer.camera, *ImGui::GetWindowDrawList(), colour::text);
        if (pointer.released && from != to) workspace.add(new_source(workspace, from, to), "s");
    } else if (pointer.pressed) {
        gesture.drawing = workspace.add(new_source(workspace, from, std::nullopt), "s");
    } else if (const Record* source = workspace.item(gesture.drawing); source != nullptr && !gesture.drag) {
        gesture.drag_item(pointer, *source);
    }
    gesture.follow_drag(pointer);
}

void place_receiver(Gesture& gesture, const Pointer& pointer) {
    Workspace& workspace = pointer.workspace;
    if (has_few_items(workspace.simulation().grid()) && !gesture.spanning &&
        (take_hold(gesture, pointer) || gesture.drag))
        return gesture.follow_drag(pointer);
    gesture.spanning = gesture.spanning || pointer.pressed;
    if (!gesture.spanning) return;
    const Model& model = workspace.simulation().model();
    const Grid& grid = model.grid();
    const auto [from, to] = live_line(model, gesture.start, pointer.place);
    if (gesture.has_moved(pointer)) draw_outline({from, to}, pointer.camera, *ImGui::GetWindowDrawList(), colour::text);
    if (!pointer.released) return;

    Record receiver(workspace.scene().physics().section("receiver"));
    if (gesture.has_moved(pointer)) {
        const double count =
            std::clamp(std::round((to - from).length() / (2 * grid.spacing)), 2.0, grid.is_3d() ? 24.0 : 400.0);
        receiver.set(key::place::from, from).set(key::place::to, to).set(key::receiver::count, count);
    } else {
        receiver.set(key::place::at, from);
    }
    workspace.add(receiver, gesture.has_moved(pointer) ? "line" : "r");
    const Drawer drawer = workspace.scene().view()[key::view::drawer];
    const bool shows_lines = drawer == Drawer::gather || drawer == Drawer::wiggles || drawer == Drawer::section;
    if ((drawer >= Drawer::closed && !shows_lines) || !workspace.simulation().probes().empty() ||
        shows_lines != gesture.has_moved(pointer)) {
        workspace.set(workspace.scene().view(), key::view::drawer,
                      std::string(!gesture.has_moved(pointer) ? "traces"
                                  : grid.is_3d()              ? "section"
                                                              : "gather"));
    }
}

void place_probe(Gesture& gesture, const Pointer& pointer) {
    Workspace& workspace = pointer.workspace;
    const Simulation& simulation = workspace.simulation();
    if (take_hold(gesture, pointer)) return;
    if (pointer.pressed) {
        gesture.drawing = workspace.add(new_probe(workspace, workspace.probe_kind, pointer.place), "probe");
        workspace.set(workspace.scene().view(), key::view::drawer, std::string("a-scan"));
    } else if (const Record* probe = workspace.item(gesture.drawing); probe != nullptr && !gesture.drag) {
        gesture.drag = drag_of(simulation, *probe);
    }
    gesture.follow_drag(pointer);
}

void place_flaw(Gesture& gesture, const Pointer& pointer) {
    Workspace& workspace = pointer.workspace;
    gesture.spanning = gesture.spanning || pointer.pressed;
    const bool moved = gesture.has_moved(pointer);
    const bool changes = moved ? pointer.place != gesture.last : pointer.released && gesture.drawing.empty();
    if (!gesture.spanning || !changes) return;
    gesture.last = pointer.place;
    const Record flaw = new_flaw(workspace.simulation().model(), workspace.flaw_kind, gesture.start,
                                 moved ? pointer.place : gesture.start);
    const Record* drawn = workspace.item(gesture.drawing);
    if (drawn == nullptr) {
        gesture.drawing = workspace.add(flaw, std::get<std::string>(*flaw.value(key::flaw::kind)));
        return;
    }
    Edits edits;
    for (const ParamInfo& param : flaw.section().params) {
        if (flaw.has(param)) edits.emplace_back(set_value(*drawn, param, *flaw.value(param)));
    }
    workspace.edit(edits);
}

}  // namespace wt
