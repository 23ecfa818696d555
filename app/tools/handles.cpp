#include "app/tools/handles.hpp"

#include "app/tools/shape_handles.hpp"
#include "app/view/labels.hpp"
#include "app/view/markers.hpp"
#include "app/view/view_facet.hpp"
#include "engine/model/shapes.hpp"
#include "engine/scene/edit.hpp"

namespace wt {

namespace {

Edits moved_label(const Record& label, const std::vector<const Param<Point>*>& params, Point moved, const Grid& grid) {
    Edits edits;
    for (const Param<Point>* param : params) {
        const Point place = grid.nearest_inside(place_of_pair(label[*param], grid) + moved);
        edits.emplace_back(set_value(label, *param, pair_of_place(tidy(place, grid), grid)));
    }
    return edits;
}

std::vector<Handle> label_handles(const Record& label, const Grid& grid) {
    const std::vector<const Param<Point>*> keys = place_keys_of(label);
    const Points places = places_of_label(label, grid);
    std::vector<Handle> handles;
    for (std::size_t i = 0; i < keys.size() && keys.size() > 1; ++i) {
        handles.push_back({.at = places[i],
                           .drag = [=](Point moved) { return moved_label(label, {keys[i]}, moved, grid); },
                           .pivot = places[i == 1 ? 0 : 1],
                           .measures = is_measure(label)});
    }
    return handles;
}

// A layer that is faulted has another outline than its own keys say.
const Record& as_played(const Record& shape, const Simulation& simulation) {
    const Record* played = shape[key::shape::kind] == ShapeKind::layer
                               ? simulation.model().scene().find("shape", shape[key::name])
                               : nullptr;
    return played != nullptr ? *played : shape;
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

bool covers(const Record& shape, const Grid& grid, const Camera& camera, ImVec2 point) {
    const auto place = camera.to_scene(point);
    if (!place || !grid.contains(*place)) return false;
    const Rect cell = grid.cell_at(*place);
    const std::vector<Mark> marks = marks_of(shape, grid);
    const std::vector<Points> lines = outlines_of(shape, grid);
    return std::any_of(marks.begin(), marks.end(),
                       [&](const Mark& mark) { return mark.coverage(cell.x0, cell.z0) > 0.4F; }) ||
           std::any_of(lines.begin(), lines.end(),
                       [&](const Points& line) { return is_near(line, camera, point, px(4)); });
}

Edits moved_item(const Record& item, Point moved, const Grid& grid) {
    if (is_shape(item)) return moved_shape(item, moved, grid);
    if (is_label(item)) return moved_label(item, place_keys_of(item), moved, grid);
    if (key::place::is_line(item)) return moved_places(item, {&key::place::from, &key::place::to}, moved, grid);
    return item.has(key::place::at) ? moved_places(item, {&key::place::at}, moved, grid) : Edits{};
}

const Record* last_where(std::span<const Record> items, const std::function<bool(const Record&)>& test) {
    const auto found = std::find_if(items.rbegin(), items.rend(), [&](const Record& item) {
        return !is_off(item) && !is_locked(item) && !is_hidden_source(item) && test(item);
    });
    return found == items.rend() ? nullptr : &*found;
}

const Record* marker_at(const Simulation& simulation, const Camera& camera, ImVec2 point) {
    const Scene& scene = simulation.now();
    // Points before lines, which often run through them.
    for (const bool lines : {false, true}) {
        const auto is_hit = [&](const Record& item) {
            return key::place::is_line(item) == lines &&
                   is_near(present_places(simulation, item), camera, point, px(9));
        };
        for (const auto items : {scene.sources(), scene.receivers()}) {
            if (const Record* found = last_where(items, is_hit)) return found;
        }
    }
    return nullptr;
}

const Record* item_at(const Simulation& simulation, const Camera& camera, ImVec2 point) {
    const HandleFacet& facet = handle_facet(simulation.now());
    const Record* item = last_where(simulation.now().records("label"), [&](const Record& label) {
        return plate_of_label(label, simulation.grid(), camera).Contains(point) ||
               is_near(places_of_label(label, simulation.grid()), camera, point, px(5));
    });
    if (item == nullptr) item = facet.instrument_at(simulation, camera, point);
    if (item == nullptr || is_locked(*item)) item = marker_at(simulation, camera, point);
    return item != nullptr ? item : facet.body_at(simulation, camera, point);
}

const Record* HandleFacet::body_at(const Simulation& simulation, const Camera& camera, ImVec2 point) const {
    return last_where(simulation.now().shapes(), [&](const Record& shape) {
        return covers(as_played(shape, simulation), simulation.grid(), camera, point);
    });
}

std::vector<Handle> HandleFacet::handles_of(const Simulation& simulation, const Camera& /*camera*/,
                                            const Record& item) const {
    const Grid& grid = simulation.grid();
    if (is_shape(item)) return shape_handles(item, grid);
    if (is_label(item)) return label_handles(item, grid);
    if (!key::place::is_line(item)) return {};
    const Points places = present_places(simulation, item);
    return {{.at = places.front(),
             .drag = [=](Point moved) { return moved_places(item, {&key::place::from}, moved, grid); },
             .pivot = places.back()},
            {.at = places.back(),
             .drag = [=](Point moved) { return moved_places(item, {&key::place::to}, moved, grid); },
             .pivot = places.front()}};
}

Drag HandleFacet::drag_of(const Simulation& simulation, const Record& item) const {
    return [item, grid = simulation.grid()](Point moved) { return moved_item(item, moved, grid); };
}

void HandleFacet::draw_highlight(const Simulation& simulation, const Record& item, const Camera& camera,
                                 ImDrawList& list, ImU32 colour) const {
    if (is_shape(item)) {
        for (const Points& line : outlines_of(as_played(item, simulation), simulation.grid()))
            draw_outline(line, camera, list, colour);
        return;
    }
    if (is_label(item)) {
        const ImRect plate = plate_of_label(item, simulation.grid(), camera);
        if (plate.GetWidth() > 0) list.AddRect(plate.Min, plate.Max, colour, px(6), 0, px(2));
        return draw_outline(places_of_label(item, simulation.grid()), camera, list, colour);
    }
    const Points places = present_places(simulation, item);
    const float radius = px(view_facet(simulation.now()).highlight_radius);
    if (places.size() == 1) list.AddCircle(camera.to_screen(places.front()), radius, colour, 0, 0.75F * px(2));
    if (places.size() > 1)
        draw_outline(item.has(key::receiver::ring) ? places : Points{places.front(), places.back()}, camera, list,
                     colour);
}

}  // namespace wt
