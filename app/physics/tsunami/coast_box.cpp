#include "app/physics/tsunami/coast_box.hpp"

#include <fmt/format.h>

#include "app/view/markers.hpp"
#include "engine/base/sphere.hpp"
#include "engine/scene/edit.hpp"
#include "engine/scene/sea_keys.hpp"
#include "engine/studies/theory/observe.hpp"

namespace wt {
namespace {

constexpr const char* coast_icon = "\uf125";  // Fork Awesome's crop

// Round from the south-west; none if there is no box.
Points corners_of_box(const Scene& scene) {
    if (!scene.table("output").has(key::output::box)) return {};
    const Points box = scene.table("output")[key::output::box];
    const double west = box[0].x, east = west + width_of_region(box);
    return {{west, box[1].x}, {east, box[1].x}, {east, box[1].z}, {west, box[1].z}};
}

// None if the corners leave it without an area.
Edits box_between(Point a, Point b, const Record& output, const Grid& grid) {
    b.x = a.x + std::remainder(b.x - a.x, 360);
    a = grid.nearest_inside(tidy(a, grid));
    b = grid.nearest_inside(tidy(b, grid));
    if (a.x == b.x || a.z == b.z) return {};
    const double west = tidy(std::remainder(std::min(a.x, b.x), 360), grid);
    const Points box{{west, tidy(west + std::abs(b.x - a.x), grid)}, {std::min(a.z, b.z), std::max(a.z, b.z)}};
    return {set_value(output, key::output::box, box)};
}

void span_coast_box(Gesture& gesture, const Pointer& pointer) {
    gesture.spanning = gesture.spanning || pointer.pressed;
    if (!gesture.spanning || !gesture.has_moved(pointer) || std::exchange(gesture.last, pointer.place) == pointer.place)
        return;
    Workspace& workspace = pointer.workspace;
    const Point size = offset_from(gesture.start, pointer.place);
    gesture.readout = fmt::format("{} × {}", format_quantity(std::abs(size.x), Unit::metre, 3),
                                  format_quantity(std::abs(size.z), Unit::metre, 3));
    workspace.document.edit(
        box_between(gesture.start, pointer.place, workspace.scene().table("output"), workspace.simulation().grid()));
}

}  // namespace

Tool coast_tool() {
    return {
        .icon = coast_icon,
        .name = "Coast",
        .key = 'D',
        .use = span_coast_box,
        .hint = "Drag a box round a stretch of coast, from deep water to the land, to see the wave come ashore there."};
}

void draw_coast_box(const Scene& scene, const Camera& camera, ImDrawList& list) {
    const Points corners = corners_of_box(scene);
    for (std::size_t i = 0; i < corners.size(); ++i) {
        Points side = traced(8, [&](double share) { return between(corners[i], corners[(i + 1) % 4], share); });
        // Not round the back of the globe, nor across the seam of the world.
        const float start = camera.to_screen(side.front()).x;
        const double longest =
            1.1 * (corners[1].x - corners[0].x + corners[2].z - corners[1].z) * camera.pixels_per_metre();
        std::erase_if(side, [&](Point place) {
            return !camera.faces(place) || std::abs(camera.to_screen(place).x - start) > longest;
        });
        draw_outline(side, camera, list, colour::accent);
    }
}

std::vector<Handle> coast_box_handles(const Simulation& simulation) {
    const Points corners = corners_of_box(simulation.now());
    if (corners.empty()) return {};
    const Record& output = simulation.now().table("output");
    const Grid& grid = simulation.grid();
    const Drag move = [=](Point moved) {
        for (const Point corner : corners) moved = grid.nearest_inside(corner + moved) - corner;
        return box_between(corners[0] + moved, corners[2] + moved, output, grid);
    };
    std::vector<Handle> handles{
        {.at = between(corners[2], corners[3], 0.5), .drag = move, .turns = true, .measures = true}};
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const Drag resize = [=](Point moved) {
            return box_between(corners[(i + 2) % 4], corners[i] + moved, output, grid);
        };
        handles.push_back({.at = corners[i], .drag = resize, .measures = true});
    }
    return handles;
}

}  // namespace wt
