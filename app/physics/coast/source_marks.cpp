#include "app/physics/coast/source_marks.hpp"

#include "app/view/labels.hpp"
#include "engine/base/sphere.hpp"
#include "engine/physics/coast/keys.hpp"
#include "engine/physics/coast/sources.hpp"

namespace wt {
namespace {

struct Border {
    std::string_view name;
    Axis axis;
    Side side;
    Point inward;  // right and down the screen

    Point middle(const Grid& grid) const {
        return {grid.size.x * (1 - inward.x) / 2, grid.size.z * (1 - inward.z) / 2};
    }
};

constexpr std::array<Border, 4> borders{{{"left", X, low_side, {1, 0}},
                                         {"right", X, high_side, {-1, 0}},
                                         {"top", Z, low_side, {0, 1}},
                                         {"bottom", Z, high_side, {0, -1}}}};

const Border& border_of_source(const Record& source) {
    return *std::ranges::find(borders, source[key::surge::edge], &Border::name);
}

// So many pixels along a heading, which is in metres right and down the screen.
Point ahead_of(Point place, Point heading, float pixels, const Grid& grid, const Camera& camera) {
    const Point way = heading * (pixels / camera.pixels_per_metre() * grid.metres());
    return grid.is_geographic() ? moved_by(place, {way.x, -way.z}) : place + way;
}

Point heading_of(const Model& model, const Record& source) {
    return key::surge::is_at_edge(source) ? border_of_source(source).inward : heading_of_surge(model, source);
}

}  // namespace

std::optional<Point> place_on_edge(const Record& source, const Grid& grid) {
    if (!key::surge::is_at_edge(source)) return std::nullopt;
    return grid.place_of(border_of_source(source).middle(grid));
}

std::string nearest_edge(Point place, const Grid& grid) {
    return std::string(std::ranges::min(borders, {}, [&](const Border& border) {
                           return std::pair(grid.lattice.edges[border.axis][border.side] != Edge::open,
                                            (grid.local(place) - border.middle(grid)).dot(border.inward));
                       }).name);
}

Point direction_between(Point from, Point to, const Grid& grid) {
    const Point way = (grid.is_geographic() ? offset_from(from, to) : to - from).unit();
    return {std::round(1000 * way.x) / 1000 + 0.0, std::round(1000 * way.z) / 1000 + 0.0};  // never -0
}

std::optional<std::array<Point, 2>> arrow_of(const Model& model, const Record& source, const Camera& camera) {
    const SurgeKind kind = source[key::surge::kind];
    if (kind != SurgeKind::solitary && kind != SurgeKind::dam && !key::surge::is_at_edge(source)) return std::nullopt;
    const Grid& grid = model.grid();
    const Point heading = heading_of(model, source);
    const Point foot = kind == SurgeKind::solitary ? source[key::place::at]
                       : kind == SurgeKind::dam    ? between(source[key::place::from], source[key::place::to], 0.5)
                                                   : place_on_edge(source, grid).value_or(Point{});
    return std::array{ahead_of(foot, heading, px(kind == SurgeKind::dam ? 0 : 8), grid, camera),
                      ahead_of(foot, heading, px(40), grid, camera)};
}

void mark_heading(const Model& model, const Record& source, const Camera& camera, ImDrawList& list, ImU32 colour) {
    if (const auto arrow = arrow_of(model, source, camera))
        draw_arrow({arrow->front(), arrow->back()}, camera, list, colour);
}

}  // namespace wt
