#include "app/tools/tools.hpp"

#include <utility>

#include "app/physics/quake/block_handles.hpp"
#include "app/tools/measuring.hpp"
#include "app/tools/navigation.hpp"
#include "app/tools/shape_tools.hpp"
#include "app/view/markers.hpp"

namespace wt {
namespace {

using ui::px;
namespace colour = ui::colour;

// A few pixels beyond the model still count, so that an edge is easy to hit, and so does a probe that stands on it.
bool is_within_reach(const Workspace& workspace, const Camera& camera, Point place) {
    const Tool tool = workspace.tool;
    const double outside =
        (workspace.simulation().grid().nearest_inside(place) - place).length() * camera.pixels_per_metre();
    if (outside < px(tool == Tool::probe ? 40 : 10)) return true;
    const bool slides_probes = tool == Tool::select || tool == Tool::source || tool == Tool::probe;
    return slides_probes && probe_at(workspace.simulation(), camera, ImGui::GetMousePos()) != nullptr;
}

}  // namespace

void Tools::update(Workspace& workspace, const Paint& paint, const Camera& free_camera) {
    if (std::exchange(last_tool_, workspace.tool) != workspace.tool || generation_ != workspace.generation()) cancel();
    generation_ = workspace.generation();

    const Camera camera = free_camera.holding(gesture_.grip);
    ImRect reach = camera.area();
    reach.Expand(px(16));
    reach.Min.y -= camera.headroom();
    ImGui::SetCursorScreenPos(reach.Min);
    ImGui::InvisibleButton(
        "wave", reach.GetSize(),
        ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight | ImGuiButtonFlags_MouseButtonMiddle);
    // A drag that begins beside a block turns it.
    navigate(workspace, free_camera, camera.is_3d() && !gesture_.grip);

    const Grid& grid = workspace.simulation().grid();
    const std::optional<Point> place = ImGui::IsMousePosValid() ? camera.to_scene(ImGui::GetMousePos()) : std::nullopt;
    const bool over = place && ImGui::IsItemHovered() && is_within_reach(workspace, camera, *place);
    hovered_ = over && grid.contains(*place) ? place : std::nullopt;
    const bool held = ImGui::IsItemActive() && ImGui::IsMouseDown(ImGuiMouseButton_Left);
    const Pointer pointer{workspace, paint,
                          camera,    place.value_or(gesture_.last),
                          over,      over && ImGui::IsItemClicked(),
                          held,      ImGui::IsItemDeactivated() && ImGui::IsMouseReleased(ImGuiMouseButton_Left)};
    if (pointer.pressed) gesture_.start = gesture_.last = pointer.place;
    if (pointer.pressed && camera.is_3d()) gesture_.grip = camera.face_at(ImGui::GetMousePos());

    ImDrawList& list = *ImGui::GetWindowDrawList();
    ImRect visible = camera.picture();
    visible.Expand(px(16));
    visible.Min.y -= camera.headroom();
    list.PushClipRect(visible.Min, visible.Max, true);
    const Record* selected = workspace.selected();
    if (selected != nullptr && !workspace.is_scanning() &&
        (workspace.tool == Tool::select || selected->section().name != "shape")) {
        draw_highlight(workspace.simulation(), *selected, camera, list, colour::accent);
    }
    const bool was_dragging = static_cast<bool>(gesture_.drag);
    std::vector<Handle> handles = measure_handles(workspace.simulation());
    if (camera.is_3d()) std::ranges::move(slice_handles(workspace.simulation(), camera), std::back_inserter(handles));
    const bool on_handle = !gesture_.spanning && gesture_.offer(pointer, handles);
    is_sliding_ = is_sliding_ || (gesture_.drag && !was_dragging);
    on_handle || is_sliding_ ? gesture_.follow_drag(pointer) : info_of(workspace.tool).use(gesture_, pointer);
    list.PopClipRect();
    if (held) return;
    gesture_.let_go();
    gesture_.grip.reset();
    is_sliding_ = false;
}

void Tools::finish(Workspace& workspace, const Paint& paint) { close_polygon(gesture_, workspace, paint); }

bool Tools::cancel() {
    gesture_.let_go();
    is_sliding_ = false;
    return !std::exchange(gesture_.corners, {}).empty();
}

}  // namespace wt
