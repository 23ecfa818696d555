#include "app/tools/item_tools.hpp"

#include "app/tools/handles.hpp"
#include "app/tools/tool_facet.hpp"
#include "app/ui/theme.hpp"
#include "app/view/markers.hpp"
#include "app/view/view_facet.hpp"
#include "engine/scene/locating_keys.hpp"

namespace wt {
namespace {

// The ends of a line where sources and receivers can work. It keeps its way round the world.
std::pair<Point, Point> live_line(const Model& model, Point from, Point to) {
    const ToolFacet& facet = tool_facet(model.scene());
    const Point start = facet.live_place(model, from), end = facet.live_place(model, to);
    if (!model.grid().is_geographic()) return {start, end};
    const double turns = std::round((to.x - from.x - (end.x - start.x)) / 360);
    return {start, tidy(end + Point{360 * turns, 0}, model.grid())};
}

// A click snaps only to what is near.
std::pair<Point, Point> dragged_line(Gesture& gesture, const Pointer& pointer) {
    const Point click = pointer.snapper.aligned(gesture.start);
    const auto [from, to] = gesture.has_moved(pointer) ? gesture.span_line(pointer) : std::pair(click, click);
    return live_line(pointer.workspace.simulation().model(), from, to);
}

// Whether a tool takes hold of an item, rather than put a new one on top of it.
const Record* item_to_hold(const Pointer& pointer) {
    const Simulation& simulation = pointer.workspace.simulation();
    const ImVec2 point = ImGui::GetMousePos();
    const bool places_receivers = pointer.workspace.ui.tool == tool::receiver;
    const Record* item = tool_facet(simulation.now()).grabs_items
                             ? item_at(simulation, pointer.camera, point)
                             : handle_facet(simulation.now()).instrument_at(simulation, pointer.camera, point);
    if (const Record* marker =
            item == nullptr && !ImGui::GetIO().KeyShift ? marker_at(simulation, pointer.camera, point) : nullptr;
        marker != nullptr && marker->has(key::place::at) && (marker->section().name == "receiver") == places_receivers)
        item = marker;
    const bool suits = item != nullptr && !is_shape(*item) && !is_locked(*item) &&
                       (!places_receivers || item->section().name == "receiver");
    return suits ? item : nullptr;
}

// The selected source, or else the first. Returns whether there is one with a place.
bool move_shot(Workspace& workspace, Point place) {
    const Record* source = workspace.selected();
    if (source == nullptr || source->section().name != "source")
        source = workspace.scene().sources().empty() ? nullptr : workspace.scene().sources().data();
    if (source == nullptr || !source->has(key::place::at) || is_locked(*source) || is_hidden_source(*source))
        return false;
    workspace.selection.select(*source);
    workspace.document.edit(
        handle_facet(workspace.scene()).drag_of(workspace.simulation(), *source)(place - (*source)[key::place::at]));
    workspace.document.control([](Player& player) { player.restart(); });
    return true;
}

}  // namespace

void show_in_drawer(Document& document, bool is_line) {
    const Scene& scene = document.scene();
    const std::string_view for_lines = tool_facet(scene).line_drawer(scene);
    const std::string& tab = std::get<std::string>(*scene.view().value(key::view::drawer));
    const bool suits = is_line ? tab == for_lines || tab == "wiggles" : tab == "traces" || tab == "spectrum";
    if (!suits || view_facet(scene).has_instruments(document.simulation()))
        document.set(scene.view(), key::view::drawer, std::string(is_line ? for_lines : "traces"));
}

bool take_hold(Gesture& gesture, const Pointer& pointer) {
    if (tool_facet(pointer.workspace.scene()).grabs_handles && gesture.offer_selection(pointer)) return true;
    const Record* item = pointer.over ? item_to_hold(pointer) : nullptr;
    if (item == nullptr) return false;
    ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    if (!pointer.pressed) return false;
    pointer.workspace.selection.select(*item);
    gesture.pressed_item = address_of(*item);
    gesture.drag_item(pointer, *item);
    return true;
}

void let_go_of_source(const Gesture& gesture, Workspace& workspace) {
    const Record* source = gesture.pressed_item ? find_record(workspace.scene(), *gesture.pressed_item) : nullptr;
    const Acquisition& acquisition = workspace.scene().physics().acquisition();
    const ToolFacet& facet = tool_facet(workspace.scene());
    if (source == nullptr || facet.grabs_items || source->section().name != "source" ||
        acquisition.is_endless(*source) || acquisition.listens(*source))
        return;
    if (gesture.last != gesture.start) return workspace.document.control([](Player& player) { player.restart(); });
    if (source->has(key::place::at))
        workspace.add(facet.new_source(workspace, (*source)[key::place::at], std::nullopt), "s");
}

void place_source(Gesture& gesture, const Pointer& pointer) {
    Workspace& workspace = pointer.workspace;
    const ToolFacet& facet = tool_facet(workspace.scene());
    if (pointer.pressed && ImGui::GetIO().KeyCtrl && move_shot(workspace, dragged_line(gesture, pointer).first)) return;
    if (!gesture.spanning && take_hold(gesture, pointer)) return;
    if (pointer.pressed || pointer.pressed_outside)
        gesture.spanning = (ImGui::GetIO().KeyShift || pointer.pressed_outside) && facet.has_line_sources;
    if (gesture.spanning) {
        const auto [from, to] = dragged_line(gesture, pointer);
        draw_outline({from, to}, pointer.camera, *ImGui::GetWindowDrawList(), colour::text);
        if (pointer.released && from != to) workspace.add(facet.new_source(workspace, from, to), "s");
    } else if (pointer.pressed) {
        gesture.drawing =
            workspace.add(facet.new_source(workspace, dragged_line(gesture, pointer).first, std::nullopt), "s");
    } else if (const Record* source = gesture.drawn(workspace.scene()); source != nullptr && !gesture.drag) {
        gesture.drag_item(pointer, *source);
    }
    gesture.follow_drag(pointer);
    if (pointer.released) let_go_of_source(gesture, workspace);
}

void place_receiver(Gesture& gesture, const Pointer& pointer) {
    Workspace& workspace = pointer.workspace;
    const ToolFacet& facet = tool_facet(workspace.scene());
    if (!gesture.spanning && (take_hold(gesture, pointer) || gesture.drag)) return gesture.follow_drag(pointer);
    gesture.spanning = gesture.spanning || pointer.pressed || pointer.pressed_outside;
    if (!gesture.spanning) return;
    const Grid& grid = workspace.simulation().grid();
    const auto [from, to] = dragged_line(gesture, pointer);
    if (gesture.has_moved(pointer)) draw_outline({from, to}, pointer.camera, *ImGui::GetWindowDrawList(), colour::text);
    if (!pointer.released || (gesture.starts_outside && from == to)) return;
    Record receiver(workspace.scene().schema().section("receiver"));
    if (gesture.has_moved(pointer)) {
        const double count = std::clamp(std::round((to - from).length() / (2 * grid.spacing)), 2.0, facet.longest_line);
        receiver.set(key::place::from, from).set(key::place::to, to).set(key::receiver::count, count);
    } else {
        receiver.set(key::place::at, from);
    }
    facet.suit_receiver(workspace.simulation().model(), receiver);
    workspace.add(receiver, gesture.has_moved(pointer) ? "line" : "r");
    show_in_drawer(workspace.document, gesture.has_moved(pointer));
}

}  // namespace wt
