#include "app/tools/item_tools.hpp"

#include "app/tools/handles.hpp"
#include "app/tools/tool_facet.hpp"
#include "app/ui/theme.hpp"
#include "app/view/markers.hpp"
#include "app/view/view_facet.hpp"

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

// Unless the drawer already has a tab open that suits the new receiver.
void show_in_drawer(Document& document, bool is_line) {
    const Scene& scene = document.scene();
    const std::string_view for_lines = tool_facet(scene).line_drawer;
    const std::string& tab = std::get<std::string>(*scene.view().value(key::view::drawer));
    const bool suits = is_line ? tab == for_lines || tab == "wiggles" : tab == "traces" || tab == "spectrum";
    if (!suits || view_facet(scene).has_instruments(document.simulation()))
        document.set(scene.view(), key::view::drawer, std::string(is_line ? for_lines : "traces"));
}

}  // namespace

bool take_hold(Gesture& gesture, const Pointer& pointer) {
    const Simulation& simulation = pointer.workspace.simulation();
    const ToolFacet& facet = tool_facet(simulation.now());
    if (facet.grabs_handles && gesture.offer_selection(pointer)) return true;
    if (!pointer.over) return false;
    const ImVec2 point = ImGui::GetMousePos();
    const Record* item = facet.grabs_items
                             ? item_at(simulation, pointer.camera, point)
                             : handle_facet(simulation.now()).instrument_at(simulation, pointer.camera, point);
    if (item == nullptr || is_shape(*item)) return false;
    if (pointer.workspace.ui.tool == tool::receiver && item->section().name != "receiver") return false;
    ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    if (!pointer.pressed) return false;
    pointer.workspace.selection.select(*item);
    gesture.drag_item(pointer, *item);
    return true;
}

void select_item(Gesture& gesture, const Pointer& pointer) {
    Workspace& workspace = pointer.workspace;
    const Simulation& simulation = workspace.simulation();
    const bool on_handle = gesture.offer_selection(pointer), free = ImGui::IsItemHovered() && !gesture.drag;
    if (free && !on_handle) {
        const Record* item = pointer.over ? item_at(simulation, pointer.camera, ImGui::GetMousePos()) : nullptr;
        const HandleFacet& facet = handle_facet(simulation.now());
        if (item != nullptr)
            facet.draw_highlight(simulation, *item, pointer.camera, *ImGui::GetWindowDrawList(),
                                 colour::faded(colour::accent, 130));
        if (ImGui::IsItemClicked()) item != nullptr ? workspace.selection.select(*item) : workspace.selection.clear();
        if (pointer.pressed && item != nullptr) gesture.drag_item(pointer, *item);
    }
    gesture.follow_drag(pointer);
}

void place_source(Gesture& gesture, const Pointer& pointer) {
    Workspace& workspace = pointer.workspace;
    if (take_hold(gesture, pointer) || (!pointer.held && !pointer.pressed && !pointer.released)) return;
    const Model& model = workspace.simulation().model();
    const auto [from, to] = live_line(model, gesture.start, pointer.place);
    const ToolFacet& facet = tool_facet(workspace.scene());
    if (pointer.pressed) gesture.spanning = ImGui::GetIO().KeyShift && facet.has_line_sources;
    if (gesture.spanning) {
        draw_outline({from, to}, pointer.camera, *ImGui::GetWindowDrawList(), colour::text);
        if (pointer.released && from != to) workspace.add(facet.new_source(workspace, from, to), "s");
    } else if (pointer.pressed) {
        gesture.drawing = workspace.add(facet.new_source(workspace, from, std::nullopt), "s");
    } else if (const Record* source = gesture.drawn(workspace.scene()); source != nullptr && !gesture.drag) {
        gesture.drag_item(pointer, *source);
    }
    gesture.follow_drag(pointer);
}

void place_receiver(Gesture& gesture, const Pointer& pointer) {
    Workspace& workspace = pointer.workspace;
    const ToolFacet& facet = tool_facet(workspace.scene());
    if (facet.grabs_items && !gesture.spanning && (take_hold(gesture, pointer) || gesture.drag))
        return gesture.follow_drag(pointer);
    gesture.spanning = gesture.spanning || pointer.pressed;
    if (!gesture.spanning) return;
    const Model& model = workspace.simulation().model();
    const Grid& grid = model.grid();
    const auto [from, to] = live_line(model, gesture.start, pointer.place);
    if (gesture.has_moved(pointer)) draw_outline({from, to}, pointer.camera, *ImGui::GetWindowDrawList(), colour::text);
    if (!pointer.released) return;

    Record receiver(workspace.scene().schema().section("receiver"));
    if (gesture.has_moved(pointer)) {
        const double count = std::clamp(std::round((to - from).length() / (2 * grid.spacing)), 2.0, facet.longest_line);
        receiver.set(key::place::from, from).set(key::place::to, to).set(key::receiver::count, count);
    } else {
        receiver.set(key::place::at, from);
    }
    workspace.add(receiver, gesture.has_moved(pointer) ? "line" : "r");
    show_in_drawer(workspace.document, gesture.has_moved(pointer));
}

}  // namespace wt
