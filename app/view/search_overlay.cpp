#include "app/view/search_overlay.hpp"

#include "app/ui/widget_report.hpp"
#include "app/view/markers.hpp"
#include "app/view/overlays.hpp"
#include "engine/studies/locating/locating.hpp"
#include "engine/studies/theory/observe.hpp"

namespace wt {
namespace {

Point above(Point place, const Grid& grid) { return place_of_pair(pair_of_place(place, grid), grid); }

void draw_cross(ImVec2 at, ImDrawList& list) {
    for (const auto& [tint, width] : {std::pair(colour::faded(colour::canvas, 170), px(5)), {colour::text, px(2)}}) {
        for (const ImVec2 arm : {ImVec2(1, 0), ImVec2(-1, 0), ImVec2(0, 1), ImVec2(0, -1)})
            list.AddLine(at + arm * px(4), at + arm * px(13), tint, width);
    }
    ui::note_area("cross", {at - ImVec2(px(4), px(4)), at + ImVec2(px(4), px(4))});
}

void draw_miss(Point cross, Point source, const Grid& grid, const Camera& camera, ImDrawList& list) {
    draw_outline({cross, source}, camera, list, colour::warning);
    const ImVec2 at = camera.to_screen(source);
    list.AddCircle(at, px(17), colour::warning, 0, px(2));
    draw_tag(at + ImVec2(0, px(33)), format_on_map((cross - source).length(), grid, 2) + " off", Font::small, camera,
             list);
}

// The receivers of a line have neither colours nor names of their own.
void name_line_stations(const Simulation& simulation, const Camera& camera, ImDrawList& list) {
    for (const Channel& station : locating_stations(simulation)) {
        const ImVec2 at = camera.to_screen(station.at);
        if (!station.in_line || !camera.picture().Contains(at)) continue;
        const ImU32 tint = station_colour(simulation, name_of(station));
        const bool is_right = at.x > camera.picture().GetCenter().x;
        list.AddCircleFilled(at, px(6), tint);
        draw_haloed_text(list, at + ImVec2(is_right ? px(10) : -px(10), 0), {is_right ? 0.0F : 1.0F, 0.5F}, tint,
                         name_of(station));
    }
}

}  // namespace

ImU32 station_colour(const Simulation& simulation, std::string_view name) {
    const std::vector<Channel> singles = lone_receivers(simulation),
                               coloured = is_locating(simulation.now()) && singles.size() < least_stations
                                              ? locating_stations(simulation)
                                              : singles;
    const auto own = std::ranges::find(coloured, name, [](const Channel& station) { return name_of(station); });
    return own != coloured.end() ? colour::series(own - coloured.begin()) : colour::dim;
}

std::string format_on_map(double length, const Grid& grid, int digits) {
    return format_quantity(length, scale_for(grid.size.x, Unit::metre), digits);
}

std::optional<Point> cross_on_map(const Simulation& simulation) {
    if (!is_locating(simulation.now())) return std::nullopt;
    const Grid& grid = simulation.grid();
    if (const std::optional<Point> marked = marked_place(simulation)) return above(*marked, grid);
    return sightings_of(simulation).size() >= least_stations ? std::optional(above(grid.centre(), grid)) : std::nullopt;
}

std::optional<Point> revealed_place(const Simulation& simulation) {
    const Record* source = sought_source(simulation);
    if (source == nullptr || is_hidden_source(*source)) return std::nullopt;
    const Points places = present_places(simulation, *source);
    return places.empty() ? std::nullopt : std::optional(places.front());
}

void draw_search(const Simulation& simulation, const Camera& camera, ImDrawList& list) {
    if (!is_locating(simulation.now())) return;
    const Grid& grid = simulation.grid();
    for (const Sighting& own : sightings_of(simulation)) {
        const ImU32 tint = station_colour(simulation, own.station);
        for (const Points& line : own.times->locus(own.lag, trial_depth(simulation.now())))
            draw_on_model(line, grid, camera, list, tint);
    }
    name_line_stations(simulation, camera, list);
    const std::optional<Point> cross = cross_on_map(simulation), source = revealed_place(simulation);
    if (!cross) return;
    list.PushClipRect(camera.picture().Min, camera.picture().Max, true);
    if (!marked_place(simulation)) {
        draw_tag(camera.to_screen(*cross) + ImVec2(0, px(28)), "Drag me", Font::small, camera, list);
    } else if (source) {
        draw_miss(*cross, above(*source, grid), grid, camera, list);
    }
    draw_cross(camera.to_screen(*cross), list);
    list.PopClipRect();
}

}  // namespace wt
