#include "app/tools/handles.hpp"

#include "app/physics/elastic/probe_overlay.hpp"
#include "app/physics/quake/block_handles.hpp"
#include "app/physics/quake/block_overlay.hpp"
#include "app/tools/shape_handles.hpp"
#include "app/view/markers.hpp"
#include "engine/base/sphere.hpp"
#include "engine/model/shapes.hpp"
#include "engine/physics/elastic/flaws.hpp"
#include "engine/physics/elastic/surface.hpp"
#include "engine/physics/quake/bodies.hpp"
#include "engine/physics/tsunami/fault.hpp"
#include "engine/scene/edit.hpp"

namespace wt {
namespace {

bool is_shape(const Record& item) { return item.section().name == "shape"; }
bool is_flaw(const Record& item) { return item.section().name == "flaw"; }
bool is_probe(const Record& item) { return item.section().name == "source" && key::probe::is_probe(item); }

bool is_fault(const Record& item) {
    return item.section().find(key::fault::anchor.key) != nullptr && key::fault::is_single(item);
}

bool covers(const Record& shape, const Grid& grid, const Camera& camera, ImVec2 point) {
    const auto place = camera.to_scene(point);
    if (!place || !grid.contains(*place)) return false;
    const Rect cell = grid.cell_at(*place);
    const std::vector<Mark> marks = marks_of(shape, grid, false);
    const std::vector<Points> lines = outlines_of(shape, grid);
    return std::any_of(marks.begin(), marks.end(),
                       [&](const Mark& mark) { return mark.coverage(cell.x0, cell.z0) > 0.4F; }) ||
           std::any_of(lines.begin(), lines.end(),
                       [&](const Points& line) { return is_near(line, camera, point, ui::px(4)); });
}

Edits moved_faults(const Model& model, Point moved) {
    Edits edits;
    for (const Record& source : model.scene().sources()) {
        if (is_fault(source)) edits.push_back(moved_places(source, {&key::place::at}, moved, model.grid()).front());
    }
    return edits;
}

// Ahead of the fault, where its strike points.
Handle strike_handle(const Record& source, const Camera& camera) {
    const Fault fault = fault_of(source);
    const double reach = 0.6 * fault.length + ui::px(22) / camera.pixels_per_metre() * metres_per_degree;
    const Point at = moved_by(fault.at, Point{0, reach}.turned(radians(-fault.strike)));
    return {at,
            [=](Point moved) {
                const Point arm = offset_from(fault.at, at + moved);
                return Edits{set_value(source, key::fault::strike,
                                       std::fmod(std::round(degrees(std::atan2(arm.x, arm.z))) + 360, 360))};
            },
            true};
}

bool is_on_fault(const Record& source, const Camera& camera, ImVec2 point) {
    const std::array<ImVec2, 4> corners = corners_on_screen(fault_of(source), camera);
    return camera.faces(source[key::place::at]) &&
           (ImTriangleContainsPoint(corners[0], corners[1], corners[2], point) ||
            ImTriangleContainsPoint(corners[0], corners[2], corners[3], point));
}

}  // namespace

bool is_near(const Points& line, const Camera& camera, ImVec2 point, float pixels) {
    for (std::size_t i = 0; i < line.size(); ++i) {
        const ImVec2 a = camera.to_screen(line[i == 0 ? 0 : i - 1]), b = camera.to_screen(line[i]);
        const ImVec2 nearest = ImLengthSqr(b - a) > 0 ? ImLineClosestPoint(a, b, point) : a;
        if (ImLengthSqr(nearest - point) <= pixels * pixels) return true;
    }
    return false;
}

Edits moved_places(const Record& item, const std::vector<const Param<Point>*>& params, Point moved, const Grid& grid) {
    for (const Param<Point>* param : params) moved = grid.nearest_inside(item[*param] + moved) - item[*param];
    Edits edits;
    for (const Param<Point>* param : params) {
        Point place = item[*param] + moved;
        if (grid.is_geographic() && !key::place::is_line(item)) place.x = std::remainder(place.x, 360);
        edits.emplace_back(set_value(item, *param, grid.nearest_inside(tidy(place, grid))));
    }
    return edits;
}

bool is_hidden(const Record& item) { return is_flaw(item) && item[key::flaw::hidden]; }

const Record* probe_at(const Simulation& simulation, const Camera& camera, ImVec2 point) {
    for (const Probe& probe : simulation.probes()) {
        if (is_on_probe(probe, camera, point)) return simulation.now().find("source", probe.name);
    }
    return nullptr;
}

const Record* item_at(const Simulation& simulation, const Camera& camera, ImVec2 point) {
    const Scene& scene = simulation.now();
    const auto last_where = [](std::span<const Record> items, const auto& test) -> const Record* {
        const auto found = std::find_if(items.rbegin(), items.rend(), test);
        return found == items.rend() ? nullptr : &*found;
    };
    if (const Record* probe = probe_at(simulation, camera, point)) return probe;
    // Points before lines, which often run through them.
    for (const bool lines : {false, true}) {
        const auto is_hit = [&](const Record& item) {
            return key::place::is_line(item) == lines &&
                   is_near(present_places(simulation, item), camera, point, ui::px(9));
        };
        for (const auto items : {scene.sources(), scene.receivers()}) {
            if (const Record* found = last_where(items, is_hit)) return found;
        }
    }
    if (camera.is_3d()) return solid_at(simulation, camera, point);
    if (const Record* fault = last_where(scene.sources(), [&](const Record& source) {
            return is_fault(source) && is_on_fault(source, camera, point);
        }))
        return fault;
    const Grid& grid = simulation.grid();
    const auto flaw_at = [&](bool grain) {
        return last_where(scene.records("flaw"), [&](const Record& flaw) {
            return !is_hidden(flaw) && (flaw[key::flaw::kind] == FlawKind::grain) == grain &&
                   covers(shape_of_flaw(flaw, scene, grid), grid, camera, point);
        });
    };
    // Grain tends to cover everything, so it gives way to the other flaws.
    for (const bool grain : {false, true}) {
        if (const Record* flaw = flaw_at(grain)) return flaw;
    }
    return last_where(scene.shapes(), [&](const Record& shape) { return covers(shape, grid, camera, point); });
}

std::vector<Handle> handles_of(const Simulation& simulation, const Camera& camera, const Record& item) {
    if (is_fault(item)) return {strike_handle(item, camera)};
    const Grid& grid = simulation.grid();
    if (is_shape(item)) return grid.is_3d() ? solid_handles(item, grid, camera) : shape_handles(item, grid);
    if (!key::place::is_line(item)) return is_flaw(item) ? round_flaw_handles(item, grid) : std::vector<Handle>{};
    const Points places = present_places(simulation, item);
    return {{places.front(), [=](Point moved) { return moved_places(item, {&key::place::from}, moved, grid); }},
            {places.back(), [=](Point moved) { return moved_places(item, {&key::place::to}, moved, grid); }}};
}

Drag drag_of(const Simulation& simulation, const Record& item) {
    if (simulation.grid().is_3d()) return solid_drag(item, simulation.grid());
    return [item, model = simulation.model()](Point moved) {
        const Grid& grid = model.grid();
        if (is_probe(item))
            return Edits{set_value(item, key::place::at, resting_place(model, item, item[key::place::at] + moved))};
        if (is_fault(item) && ImGui::GetIO().KeyShift) return moved_faults(model, moved);
        if (is_flaw(item) && item[key::flaw::kind] == FlawKind::notch) {
            const Point mouth = item[key::place::from];
            moved = nearest_surface(model, grid.nearest_inside(mouth + moved)).value_or(mouth + moved) - mouth;
        }
        if (is_shape(item)) return moved_shape(item, moved, grid);
        if (key::place::is_line(item)) return moved_places(item, {&key::place::from, &key::place::to}, moved, grid);
        return item.has(key::place::at) ? moved_places(item, {&key::place::at}, moved, grid) : Edits{};
    };
}

void draw_highlight(const Simulation& simulation, const Record& item, const Camera& camera, ImDrawList& list,
                    ImU32 colour) {
    for (const Probe& probe : simulation.probes()) {
        if (is_probe(item) && probe.name == item[key::name]) return draw_probe(probe, camera, list, colour);
    }
    if (is_fault(item)) return draw_faults(simulation.now(), item, camera, list, colour);
    if (is_shape(item) && camera.is_3d()) return draw_wires(wires_of(item, simulation.grid()), camera, list, colour);
    if (is_shape(item) || (is_flaw(item) && !key::place::is_line(item))) {
        const Record shape = is_shape(item) ? item : shape_of_flaw(item, simulation.now(), simulation.grid());
        for (const Points& line : outlines_of(shape, simulation.grid())) draw_outline(line, camera, list, colour);
        return;
    }
    const Points places = present_places(simulation, item);
    if (places.size() == 1)
        list.AddCircle(camera.to_screen(places.front()), ui::px(camera.is_3d() ? 14 : 12), colour, 0,
                       0.75F * ui::px(2));
    if (places.size() > 1) draw_outline({places.front(), places.back()}, camera, list, colour);
}

}  // namespace wt
