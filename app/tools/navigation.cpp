#include "app/tools/navigation.hpp"

#include "engine/scene/edit.hpp"

namespace wt {
namespace {

Set centred_on(const Document& document, const Camera& camera, Point centre) {
    const Point inside = camera.is_globe() ? Point{std::remainder(centre.x, 360), std::clamp(centre.z, -90.0, 90.0)}
                                           : document.simulation().grid().nearest_inside(centre);
    return set_value(document.scene().view(), key::view::centre,
                     Point{rounded(inside.x, 6), rounded(inside.z, 6), rounded(inside.y, 6)});
}

// The place under the pointer stays under it.
void zoom(Document& document, const Camera& camera, float notches) {
    const Record& view = document.scene().view();
    const double wanted = std::clamp(rounded(view[key::view::zoom] * std::pow(1.2, notches), 4),
                                     camera.is_orbiting() ? 0.5 : 1.0, key::view::zoom.range.high);
    const Point anchor = camera.to_scene(ImGui::GetMousePos()).value_or(camera.centre());
    Edits edits{set_value(view, key::view::zoom, wanted),
                centred_on(document, camera, between(anchor, camera.centre(), view[key::view::zoom] / wanted))};
    // That is exact on a plane, and a first guess on a globe.
    for (int round = 0; round < 6 && camera.is_globe() && camera.to_scene(ImGui::GetMousePos()); ++round) {
        const Camera next(document.simulation().model().with(edited(document.scene(), edits), false), camera.area());
        const Point miss = anchor - next.to_scene(ImGui::GetMousePos()).value_or(anchor);
        edits.back() = centred_on(document, camera, next.centre() + Point{std::remainder(miss.x, 360), miss.z});
    }
    document.edit(edits);
}

void pan(Document& document, const Camera& camera, ImVec2 moved) {
    if (camera.is_globe()) {
        const Point turn{-moved.x / std::max(std::cos(radians(camera.centre().z)), 0.3), moved.y};
        return document.edit({centred_on(document, camera, camera.centre() + turn * (1 / camera.pixels_per_metre()))});
    }
    const Camera level = camera.holding(camera.is_3d() ? FacePlane{camera.centre(), Z} : FacePlane{.normal = Y});
    const auto before = level.to_scene(ImGui::GetMousePos() - moved), after = level.to_scene(ImGui::GetMousePos());
    if (before && after) document.edit({centred_on(document, camera, camera.centre() + *before - *after)});
}

void orbit(Document& document, ImVec2 moved) {
    const Record& view = document.scene().view();
    const double degrees = 3 / px(10);
    const double elevation = std::clamp(view[key::view::elevation] + moved.y * degrees, key::view::elevation.range.low,
                                        key::view::elevation.range.high);
    document.edit({set_value(view, key::view::azimuth,
                             rounded(std::remainder(view[key::view::azimuth] - moved.x * degrees, 360), 4)),
                   set_value(view, key::view::elevation, rounded(elevation, 4))});
}

}  // namespace

void navigate(Document& document, const Camera& camera, bool any_button) {
    const ImGuiIO& io = ImGui::GetIO();
    if (ImGui::IsItemHovered() && io.MouseWheel != 0) zoom(document, camera, io.MouseWheel);
    if (!ImGui::IsItemActive() || ImGui::IsItemActivated() || ImLengthSqr(io.MouseDelta) == 0) return;
    const bool middle = ImGui::IsMouseDown(ImGuiMouseButton_Middle);
    if (!middle && !ImGui::IsMouseDown(ImGuiMouseButton_Right) && !any_button) return;
    camera.is_orbiting() && !middle && !io.KeyShift ? orbit(document, io.MouseDelta)
                                                    : pan(document, camera, io.MouseDelta);
}

void fit_view(Document& document) {
    const Record& view = document.scene().view();
    document.edit({set_value(view, key::view::zoom, std::nullopt), set_value(view, key::view::centre, std::nullopt)});
}

}  // namespace wt
