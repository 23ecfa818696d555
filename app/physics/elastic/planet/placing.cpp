#include "app/physics/elastic/planet/placing.hpp"

#include "app/tools/item_tools.hpp"
#include "engine/scene/edit.hpp"
#include "engine/scene/locating_keys.hpp"

namespace wt {
namespace {

double half_degrees(double angle) { return std::round(2 * angle) / 2 + 0.0; }

// A station is meant for the surface unless it is well under it.
double tidy_depth(const Planet& planet, const Record& item, Point place) {
    const double depth = planet.depth_of(place), grain = rounded(planet.radius() / 640, 1);
    const bool is_station = item.section().name == "receiver";
    if (depth < (is_station ? 0.05 : 0) * planet.radius()) return 0;
    return std::min(rounded_to(depth, grain), planet.radius());
}

Edits ring_edits(const Record& receiver, Point ends) {
    const double whole_turns = 360 * std::round((ends.x + ends.z) / 720);
    ends = {half_degrees(ends.x - whole_turns), half_degrees(ends.z - whole_turns)};
    const double arc = std::abs(ends.z - ends.x);
    return arc == 0 || arc > 360 ? Edits{} : Edits{set_value(receiver, key::receiver::ring, ends)};
}

}  // namespace

void suit_to_planet(const Planet& planet, Record& item) {
    namespace k = key::place;
    if (!k::is_line(item)) {
        const Point place = item[k::at];
        item.unset(k::at);
        item.set(key::planet::depth, tidy_depth(planet, item, place))
            .set(key::planet::degrees, half_degrees(planet.degrees_of(place)));
        return;
    }
    const Point from = item[k::from], to = item[k::to];
    const double start = std::round(planet.degrees_of(from)), arc = std::round(planet.degrees_between(from, to));
    if (item.section().name != "receiver" || arc == 0 ||
        tidy_depth(planet, item, from) + tidy_depth(planet, item, to) > 0)
        return;
    for (const ParamInfo* key : std::initializer_list<const ParamInfo*>{&k::from, &k::to, &key::receiver::count})
        item.unset(*key);
    item.set(key::receiver::ring, Point{start, start + arc});
}

Drag drag_on_planet(const std::shared_ptr<const Planet>& planet, const Record& item) {
    return [=](Point moved) {
        if (item.has(key::receiver::ring)) {
            const Point ends = item[key::receiver::ring], middle = planet->place(0, (ends.x + ends.z) / 2);
            return ring_edits(item, ends + Point{1, 1} * planet->degrees_between(middle, middle + moved));
        }
        const Point place = item[key::place::at] + moved;
        return Edits{set_value(item, key::planet::depth, tidy_depth(*planet, item, place)),
                     set_value(item, key::planet::degrees, half_degrees(planet->degrees_of(place)))};
    };
}

std::vector<Handle> ring_handles(const std::shared_ptr<const Planet>& planet, const Record& receiver) {
    std::vector<Handle> handles;
    const Point ends = receiver[key::receiver::ring];
    for (const Point which : {Point{1, 0}, Point{0, 1}}) {
        const Point at = planet->place(0, ends.dot(which));
        handles.push_back({at, [=](Point moved) {
                               return ring_edits(receiver, ends + which * planet->degrees_between(at, at + moved));
                           }});
    }
    return handles;
}

Handle core_handle(const Planet& planet, const Record& shape) {
    const Point offset{planet.core, 0};
    return {planet.centre + offset, [=, most = 0.97 * planet.radius()](Point moved) {
                return Edits{
                    set_value(shape, key::planet::core_radius, rounded(std::min((offset + moved).length(), most), 3))};
            }};
}

bool move_earthquake(const Pointer& pointer) {
    Workspace& workspace = pointer.workspace;
    const auto planet = planet_of(workspace.scene());
    const Record* source =
        last_where(workspace.scene().sources(), [](const Record& own) { return own.has(key::planet::degrees); });
    if (!pointer.pressed || ImGui::GetIO().KeyShift || source == nullptr || is_hidden_source(*source) ||
        marker_at(workspace.simulation(), pointer.camera, ImGui::GetMousePos()) == source)
        return false;
    workspace.selection.select(*source);
    workspace.document.edit(drag_on_planet(planet, *source)(pointer.place - (*source)[key::place::at]));
    return true;
}

void erase_paint(const Pointer& pointer) {
    if (!pointer.held && !pointer.pressed) return;
    const Grid& grid = pointer.workspace.simulation().grid();
    const Record* shape = last_where(pointer.workspace.scene().shapes(), [&](const Record& own) {
        return !is_planet(own) && covers(own, grid, pointer.camera, pointer.camera.to_screen(pointer.place));
    });
    if (shape != nullptr) pointer.workspace.document.edit({Remove{address_of(*shape)}});
}

Record after_motion_on_planet(Record item, const Motion& motion, const Grid& grid) {
    const double turn = std::round(560 * motion.shift.x / grid.size.x) / 2 + motion.angle,
                 side = motion.mirrors ? -1 : 1;
    if (item.has(key::receiver::ring)) {
        const Point ends = item[key::receiver::ring] * side + Point{turn, turn};
        return item.set(key::receiver::ring, ends - Point{360, 360} * std::round((ends.x + ends.z) / 720));
    }
    const ParamInfo &degrees = *item.section().find("degrees"), &depth = *item.section().find("depth");
    const double sinking = item.section().name == "source" ? motion.shift.z : 0;
    item.set(depth, std::max(std::get<double>(*item.value(depth)) + sinking, 0.0));
    return set_in_place_of_rivals(item, degrees,
                                  std::remainder(side * std::get<double>(*item.value(degrees)) + turn, 360) + 0.0);
}

bool stands_on_planet(const Record& item) {
    const ParamInfo* degrees = item.section().find("degrees");
    return degrees != nullptr && (item.has(*degrees) || item.has(key::receiver::ring));
}

void add_ring(Workspace& workspace) {
    workspace.add(Record(workspace.scene().schema().section("receiver")).set(key::receiver::ring, Point{-180, 180}),
                  "ring");
    show_in_drawer(workspace.document, true);
}

}  // namespace wt
