#include "app/tools/tools.hpp"

#include <utility>

#include "app/tools/handles.hpp"
#include "app/tools/measuring.hpp"
#include "app/tools/navigation.hpp"
#include "app/tools/shape_tools.hpp"
#include "app/view/view_facet.hpp"

namespace wt {
namespace {

bool is_within_reach(const Simulation& simulation, const Tool& tool, const Camera& camera, Point place) {
    const double outside = (simulation.grid().nearest_inside(place) - place).length() * camera.pixels_per_metre();
    if (outside < px(tool.reach)) return true;
    return tool.slides_instruments &&
           handle_facet(simulation.now()).instrument_at(simulation, camera, ImGui::GetMousePos()) != nullptr;
}

}  // namespace

void Tools::follow_scene(Workspace& workspace) {
    const Scene& scene = workspace.scene();
    if (std::exchange(generation_, workspace.document.generation()) != workspace.document.generation()) {
        cancel();
        paint_ = Paint(workspace.document);
        // Where there is something to find, a source that was placed by mistake would spoil the search unseen.
        workspace.ui.tool = view_facet(scene).hides_items(scene) ? tool::select : chosen_tool(workspace).name;
    }
    for (const Record* item : workspace.selection.items(scene)) {
        if (handle_facet(scene).is_hidden(*item)) workspace.selection.remove(*item);
    }
}

void Tools::update(Workspace& workspace, const Camera& free_camera) {
    const Tool& chosen = chosen_tool(workspace);
    if (std::exchange(last_tool_, chosen.name) != chosen.name) cancel();

    const Camera camera = free_camera.holding(gesture_.grip);
    ImRect reach = camera.area();
    reach.Expand(px(16));
    reach.Min.y -= camera.headroom();
    ImGui::SetCursorScreenPos(reach.Min);
    ImGui::InvisibleButton(
        "wave", reach.GetSize(),
        ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight | ImGuiButtonFlags_MouseButtonMiddle);
    // A drag that begins beside a block turns it.
    navigate(workspace.document, free_camera, chosen.use == nullptr || (camera.is_3d() && !gesture_.grip));

    const Grid& grid = workspace.simulation().grid();
    const std::optional<Point> place = ImGui::IsMousePosValid() ? camera.to_scene(ImGui::GetMousePos()) : std::nullopt;
    const bool over =
        place && ImGui::IsItemHovered() && is_within_reach(workspace.simulation(), chosen, camera, *place);
    hovered_ = over && grid.contains(*place) ? place : std::nullopt;
    const bool held = ImGui::IsItemActive() && ImGui::IsMouseDown(ImGuiMouseButton_Left);
    const Pointer pointer{workspace, paint_,
                          camera,    place.value_or(gesture_.last),
                          over,      over && ImGui::IsItemClicked(),
                          held,      ImGui::IsItemDeactivated() && ImGui::IsMouseReleased(ImGuiMouseButton_Left)};
    if (pointer.pressed) gesture_.start = gesture_.last = pointer.place;
    if (pointer.pressed && camera.is_3d()) gesture_.grip = camera.face_at(ImGui::GetMousePos());

    use(chosen, pointer);
    if (held) return;
    gesture_.let_go();
    gesture_.grip.reset();
    is_sliding_ = false;
}

void Tools::use(const Tool& chosen, const Pointer& pointer) {
    const Workspace& workspace = pointer.workspace;
    const Camera& camera = pointer.camera;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    ImRect visible = camera.picture();
    visible.Expand(px(16));
    visible.Min.y -= camera.headroom();
    list.PushClipRect(visible.Min, visible.Max, true);
    const HandleFacet& facet = handle_facet(workspace.scene());
    for (const Record* item : workspace.selection.items(workspace.scene())) {
        if (!workspace.runs.is_aside() && (chosen.name == tool::select || !is_shape(*item)))
            facet.draw_highlight(workspace.simulation(), *item, camera, list, colour::accent);
    }
    const bool was_dragging = static_cast<bool>(gesture_.drag);
    std::vector<Handle> handles = measure_handles(workspace.simulation());
    std::ranges::move(facet.view_handles(workspace.simulation(), camera), std::back_inserter(handles));
    const bool on_handle = !gesture_.spanning && gesture_.offer(pointer, handles);
    is_sliding_ = is_sliding_ || (gesture_.drag && !was_dragging);
    if (on_handle || is_sliding_) {
        gesture_.follow_drag(pointer);
    } else if (chosen.use != nullptr) {
        chosen.use(gesture_, pointer);
    }
    list.PopClipRect();
}

void Tools::finish(Workspace& workspace) { close_polygon(gesture_, workspace, paint_); }

bool Tools::cancel() {
    gesture_.let_go();
    is_sliding_ = false;
    return !std::exchange(gesture_.corners, {}).empty();
}

}  // namespace wt
