// Picking, moving and reshaping in three dimensions.
#include "app/physics/quake/ui.hpp"
#include "app/view/block_frame.hpp"
#include "engine/physics/quake/bodies.hpp"
#include "engine/physics/quake/keys.hpp"
#include "engine/physics/quake/mechanism.hpp"
#include "engine/scene/edit.hpp"

namespace wt {
namespace {

using Form = Body::Form;

bool is_form(const Record& item, Form form) { return item.section().name == "shape" && item[key::body::kind] == form; }
bool drags_down(const Record& item) {
    return is_form(item, Form::layer) || (ImGui::GetIO().KeyShift && !is_form(item, Form::basin) && !is_label(item));
}

// The upright plane that faces the camera most.
Axis upright(const Camera& camera) {
    const Point back = camera.viewer() - camera.centre();
    return std::abs(back.x) > std::abs(back.y) ? X : Y;
}

bool is_on_fault(const Record& source, const Grid& grid, const Camera& camera, ImVec2 point) {
    if (source[key::quake::kind] != QuakeKind::fault) return false;
    const auto corner = [&, corners = Rupture(source, grid).corners()](int i) { return camera.to_screen(corners[i]); };
    return ImTriangleContainsPoint(corner(0), corner(1), corner(2), point) ||
           ImTriangleContainsPoint(corner(0), corner(2), corner(3), point);
}

// A quarter of the way along the nearest side, where no slice's handle is.
std::vector<Handle> layer_handles(const Record& shape, const Grid& grid, const Camera& camera) {
    const Point corner = camera.block().corner,
                wanted = Point::xyz(std::lerp(corner.x, grid.size.x - corner.x, 0.8), corner.y, 0);
    const std::vector<Points> wires = wires_of(shape, grid);
    std::vector<Handle> handles;
    for (std::size_t i = 0; i < wires.size(); ++i) {
        const Point at =
            std::ranges::min(wires[i], {}, [&](Point p) { return std::hypot(p.x - wanted.x, p.y - wanted.y); });
        const Param<double>& param = i == 0 ? key::shape::top : key::shape::bottom;
        const double least = i == 0 ? key::shape::top.range.low : shape[key::shape::top] + grid.spacing / 10;
        handles.push_back({.at = at,
                           .drag =
                               [=, &param](Point moved) {
                                   return Edits{
                                       set_value(shape, param, std::max(least, tidy(shape[param] + moved.z, grid)))};
                               },
                           .plane = Y});
    }
    return handles;
}

// A shape grows about its centre.
std::vector<Handle> solid_handles(const Record& shape, const Grid& grid, const Camera& camera) {
    if (is_form(shape, Form::layer)) return layer_handles(shape, grid, camera);
    const double turn = radians(shape[key::shape::angle]);
    const std::array directions{Point::xyz(std::cos(turn), -std::sin(turn), 0), Point::xyz(0, 0, 1),
                                Point::xyz(std::sin(turn), std::cos(turn), 0)};
    std::vector<Handle> handles;
    for (const Axis axis : {X, Z, Y}) {
        const double ends = axis == Z && is_form(shape, Form::basin) ? 1 : 2;
        const Drag drag = [=](Point moved) {
            Point size = shape[key::shape::size];
            along(axis, size) =
                tidy(std::max(along(axis, size) + ends * moved.dot(directions[axis]), grid.spacing / 2), grid);
            return Edits{set_value(shape, key::shape::size, size)};
        };
        handles.push_back(
            {.at = shape[key::shape::at] + directions[axis] * (along(axis, shape[key::shape::size]) / ends),
             .drag = drag,
             .plane = axis == Z ? upright(camera) : Z});
    }
    return handles;
}

class QuakeHandles : public HandleFacet {
    // A fault, or else the topmost shape.
    const Record* body_at(const Simulation& simulation, const Camera& camera, ImVec2 point) const override {
        const Grid& grid = simulation.grid();
        const Record* found = nullptr;
        const std::optional<Point> place = camera.to_scene(point);
        for (const Record& shape : simulation.now().shapes()) {
            if (is_off(shape) || is_locked(shape)) continue;
            const Rect cell = grid.cell_at(place.value_or(Point{}));
            if (place && body_of(shape, grid).coverage(cell.x0, grid.section_at(*place), cell.z0) > 0.1F)
                found = &shape;
            for (const Points& wire : is_form(shape, Form::layer) ? std::vector<Points>{} : wires_of(shape, grid))
                found = is_near(wire, camera, point, px(4)) ? &shape : found;
        }
        const Record* fault = last_where(
            simulation.now().sources(), [&](const Record& source) { return is_on_fault(source, grid, camera, point); });
        return fault != nullptr ? fault : found;
    }

    std::vector<Handle> handles_of(const Simulation& simulation, const Camera& camera,
                                   const Record& item) const override {
        return is_shape(item) ? solid_handles(item, simulation.grid(), camera)
                              : HandleFacet::handles_of(simulation, camera, item);
    }

    // One for each slice of the cut-away block, on the edge along which it moves.
    std::vector<Handle> view_handles(const Simulation& simulation, const Camera& camera) const override {
        const Block& block = camera.block();
        std::vector<Handle> handles;
        for (const Axis axis : {X, Z, Y}) {
            if (!block.is_cut()) break;
            Point at = block.corner;
            along(axis, at) = along(axis, block.cut);
            const Drag drag = [axis, from = block.cut, grid = simulation.grid(),
                               view = simulation.now().view()](Point moved) {
                Point cut = from;
                along(axis, cut) = std::clamp(tidy(along(axis, cut) + along(axis, moved), grid), grid.spacing / 2,
                                              along(axis, grid.size) - grid.spacing / 2);
                return Edits{set_value(view, key::view::cut, cut)};
            };
            handles.push_back({.at = at, .drag = drag, .turns = true, .plane = axis == Z ? upright(camera) : Z});
        }
        return handles;
    }

    // Level, or upright for a layer or with Shift.
    FacePlane grip_on(const Record& item, const Camera& camera, const FacePlane& clicked) const override {
        if (is_label(item)) return {Point::xyz(clicked.at.x, clicked.at.y, 0), Z};
        if (is_form(item, Form::layer)) return {clicked.at, clicked.normal == Z ? upright(camera) : clicked.normal};
        return {item.value_or(key::place::is_line(item) ? key::place::from : key::place::at, clicked.at),
                drags_down(item) ? upright(camera) : Z};
    }

    Drag drag_of(const Simulation& simulation, const Record& item) const override {
        return [item, grid = simulation.grid(), down = drags_down(item)](Point moved) {
            moved = down ? Point{0, moved.z} : Point{moved.x, 0, moved.y};
            if (!is_shape(item) || item.has(key::shape::at)) return moved_item(item, moved, grid);
            Edits edits{set_value(item, key::shape::top, tidy(item[key::shape::top] + moved.z, grid))};
            if (item.has(key::shape::bottom))
                edits.emplace_back(set_value(item, key::shape::bottom, tidy(item[key::shape::bottom] + moved.z, grid)));
            return edits;
        };
    }

    void draw_highlight(const Simulation& simulation, const Record& item, const Camera& camera, ImDrawList& list,
                        ImU32 colour) const override {
        if (is_shape(item)) return draw_wires(wires_of(item, simulation.grid()), camera, list, colour);
        HandleFacet::draw_highlight(simulation, item, camera, list, colour);
    }
};

}  // namespace

std::shared_ptr<const HandleFacet> quake_handles() { return std::make_shared<QuakeHandles>(); }

}  // namespace wt
