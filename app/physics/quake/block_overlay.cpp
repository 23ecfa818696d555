#include "app/physics/quake/block_overlay.hpp"

#include "app/physics/quake/beachball.hpp"
#include "app/view/block_frame.hpp"
#include "app/view/crowd.hpp"
#include "app/view/view_facet.hpp"
#include "engine/physics/quake/bodies.hpp"
#include "engine/physics/quake/keys.hpp"

namespace wt {
namespace {

constexpr std::size_t most_balls = 24;

void draw_fault(const Simulation& simulation, const Record& source, const Camera& camera, ImDrawList& list) {
    const Rupture rupture(source, simulation.grid());
    std::array<ImVec2, 4> corners{};
    std::ranges::transform(rupture.corners(), corners.begin(), [&](Point corner) { return camera.to_screen(corner); });
    list.AddConvexPolyFilled(corners.data(), 4, colour::faded(colour::text, 26));
    list.AddPolyline(corners.data(), 4, colour::faded(colour::text, 150), ImDrawFlags_Closed, px(1));
    list.AddLine(corners[0], corners[1], colour::faded(colour::text, 200), px(2));
    for (const double end : {0, 1}) draw_stalk(rupture.at(end, 0), camera, list);
}

void draw_arrow(Point place, Point direction, const Camera& camera, ImDrawList& list) {
    const ImVec2 tip = camera.to_screen(place),
                 tail = camera.to_screen(place - direction.unit() * (px(30) / camera.pixels_per_metre()));
    const ImVec2 back = ui::unit(tail - tip) * px(9), side{-back.y / 2, back.x / 2};
    list.AddLine(tail, tip + back, colour::text, px(2));
    list.AddTriangleFilled(tip, tip + back + side, tip + back - side, colour::text);
    list.AddCircleFilled(tail, px(2), colour::text);
}

}  // namespace

void draw_quakes(const Simulation& simulation, const Camera& camera, ImDrawList& list) {
    const Scene& scene = simulation.model().scene();
    const bool sees_inside = view_facet(scene).look(scene) == BlockLook::fronts;
    for (const Record& shape : scene.shapes()) {
        std::vector<Points> wires = wires_of(shape, simulation.grid());
        // The faces show a layer, and what lies under a basin's rim.
        const Body::Form form = shape[key::body::kind];
        if (!sees_inside && (form == Body::Form::layer || form == Body::Form::basin))
            wires.resize(form == Body::Form::basin ? 1 : 0);
        draw_wires(wires, camera, list, colour::faded(colour::text, 60));
    }
    std::size_t count = 0;
    Crowd crowd(scene.sources().size(), camera.picture());
    for (const Record& source : scene.sources()) {
        if (is_hidden_source(source)) continue;
        const QuakeKind kind = source[key::quake::kind];
        const Point place = hypocentre_of(source, simulation.grid());
        if (kind != QuakeKind::fault && !crowd.admits(camera.to_screen(place))) continue;
        kind == QuakeKind::fault ? draw_fault(simulation, source, camera, list) : draw_stalk(place, camera, list);
        if (kind == QuakeKind::force) {
            draw_arrow(place, source[key::quake::direction], camera, list);
        } else if (kind != QuakeKind::awp && ++count <= most_balls) {
            draw_focal_sphere(Mechanism(source), camera.viewer() - place, camera.to_screen(place), px(10), list);
        } else {
            list.AddCircleFilled(camera.to_screen(place), px(3), colour::text);
        }
    }
}

}  // namespace wt
