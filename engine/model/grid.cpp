#include "engine/model/grid.hpp"

#include <fmt/format.h>

#include <cmath>

#include "engine/base/sphere.hpp"
#include "engine/model/drawn_medium.hpp"
#include "engine/model/model_file.hpp"
#include "engine/model/physics.hpp"

namespace wt {
namespace {

constexpr double most_cells_a_side = 1e6;

// What the first model file with a spacing, a picture, or else the physics, suggests.
Extent default_extent(const Scene& scene) {
    for (const Property& property : scene.physics().properties()) {
        const ModelFile* file = model_file(scene, property.param);
        const auto spacing = file != nullptr ? file_spacing(scene, property.param) : std::nullopt;
        if (spacing)
            return {{spacing->x * file->raster->nx, spacing->z * file->raster->nz}, std::min(spacing->x, spacing->z)};
    }
    return extent_of_picture(scene).value_or(Extent{scene.physics().setup().usual_size(scene)});
}

const Origin& origin_of_grid(const Scene& scene) {
    const Record& grid = scene.grid();
    if (grid.empty()) return scene.top().origin();
    if (grid.has(key::grid::detail)) return grid.origin(key::grid::detail);
    return grid.has(key::grid::spacing) ? grid.origin(key::grid::spacing) : grid.origin(key::grid::size);
}

std::string format_counts(Point cells, bool is_3d, std::string_view times = "x") {
    return is_3d ? fmt::format("{1:.0f} {0} {2:.0f} {0} {3:.0f}", times, cells.x, cells.y, cells.z)
                 : fmt::format("{1:.0f} {0} {2:.0f}", times, cells.x, cells.z);
}

// A count past the limit is held there, for check_fits to refuse with the size that would do.
Lattice lattice_with(Point counts, const Edges& edges, int absorber, std::array<int, 2> run_outs = {}) {
    const auto cells = [&](double count) {
        return static_cast<int>(std::min(std::ceil(count - 1e-3), most_cells_a_side + 1));
    };
    Lattice lattice(cells(counts.x), cells(counts.z), edges, absorber, run_outs);
    lattice.breadth = cells(counts.y);
    return lattice;
}

}  // namespace

double Grid::metres() const { return is_geographic() ? metres_per_degree : 1; }

Point Grid::local(Point place) const {
    if (!is_geographic()) return place;
    return {size.x / 2 + std::remainder(place.x - north_west->x - size.x / 2, 360), north_west->z - place.z};
}

bool Grid::contains(Point place) const {
    const Point p = local(place);
    const double slack = is_geographic() ? 1e-9 : 0;
    if (p.y < 0 || p.y > size.y * (1 + 1e-12)) return false;
    return p.x >= -slack && p.z >= -slack && p.x <= size.x * (1 + 1e-12) + slack && p.z <= size.z * (1 + 1e-12) + slack;
}

Point Grid::nearest_inside(Point place) const {
    const Point p = local(place),
                inside{std::clamp(p.x, 0.0, size.x), std::clamp(p.z, 0.0, size.z), std::clamp(p.y, 0.0, size.y)};
    return is_geographic() ? place + Point{inside.x - p.x, p.z - inside.z} : inside;
}

Point Grid::reached_from(Point from, Point to) const {
    if (!is_geographic() || lattice.wraps()) return to;
    return to + Point{360 * std::round((local(to).x - local(from).x - (to.x - from.x)) / 360), 0};
}

std::string Grid::format_cells(std::string_view times) const {
    return format_counts(Point::xyz(nx(), ny(), nz()), is_3d(), times);
}

std::string Grid::format(Point place) const {
    if (is_3d())
        return fmt::format("({}, {}, {})", format_quantity(place.x, Unit::metre), format_quantity(place.y, Unit::metre),
                           format_quantity(place.z, Unit::metre));
    return is_geographic() ? fmt::format("({}, {})", format_longitude(place.x), format_latitude(place.z))
                           : format_place(place);
}

std::string Grid::describe_extent() const {
    if (is_3d())
        return fmt::format("the model spans {} east, {} north and {} down from 0, and depth is positive",
                           format_quantity(size.x, Unit::metre), format_quantity(size.y, Unit::metre),
                           format_quantity(size.z, Unit::metre));
    if (!is_geographic())
        return fmt::format("the model spans {} across and {} down", format_quantity(size.x, Unit::metre),
                           format_quantity(size.z, Unit::metre));
    const Point first = centre_of(0, nz() - 1), last = centre_of(nx() - 1, 0);
    return fmt::format("the region spans {} to {} and {} to {}, and the longitude comes first",
                       format_longitude(first.x), format_longitude(last.x), format_latitude(first.z),
                       format_latitude(last.z));
}

Rect Grid::cell_at(Point place) const {
    const Point p = local(place);
    const int x = static_cast<int>(std::clamp(p.x / spacing, 0.0, nx() - 1.0)),
              z = static_cast<int>(std::clamp(p.z / cell().z, 0.0, nz() - 1.0));
    return {x, z, x + 1, z + 1};
}

Edge Grid::edge_beyond(Point p) const {
    const auto index = [&](double metres) {
        return static_cast<int>(std::clamp(std::floor(metres / spacing), -1.0, 1e9));
    };
    return wt::edge_beyond(lattice.edges, cells(), index(p.x), index(p.z));
}

Point Grid::clear_of_edges(Point p, double margin, std::initializer_list<Edge> kinds) const {
    const auto inside = [&](Axis axis, double position) {
        const double length = cells().end(axis) * spacing, room = std::min(margin, length / 2);
        if (std::ranges::count(kinds, lattice.edges[axis][low_side]) > 0) position = std::max(position, room);
        return std::ranges::count(kinds, lattice.edges[axis][high_side]) > 0 ? std::min(position, length - room)
                                                                             : position;
    };
    return {inside(X, p.x), inside(Z, p.z)};
}

Grid grid_of(const Scene& scene) {
    Grid grid = scene.physics().setup().lay_out_grid(scene);
    if (has_auto_detail(scene)) grid.fitted = std::max(detail_of(scene), 1.0);
    const Physics::Traits& traits = scene.physics().traits();
    if (traits.second_order_solver == nullptr) return grid;
    grid.order = scene.grid().value_or(key::grid::order, traits.order);
    if (grid.order == 3) throw InputError(scene.grid().origin(key::grid::order), "order is 2 or 4");
    return grid;
}

Edges edges_of(const Scene& scene) {
    const Record& sides = scene.table("edges");
    return {{{sides[key::edges::left], sides[key::edges::right]}, {sides[key::edges::top], sides[key::edges::bottom]}}};
}

Lattice lattice_of(const Scene& scene, Point counts, const Edges& edges) {
    const bool is_3d = scene.physics().traits().size.y > 0;
    for (const Axis axis : {X, Z}) {
        const bool reflects = edges[axis][low_side] != Edge::absorbing || edges[axis][high_side] != Edge::absorbing;
        const int fewest = reflects || is_3d ? scene.physics().traits().fewest_cells : 1;
        if ((axis == X ? counts.x : counts.z) >= fewest && (!is_3d || counts.y >= fewest)) continue;
        throw InputError(origin_of_grid(scene),
                         fmt::format("this spacing gives {} cells, and these edges need at least {} each way",
                                     format_counts(counts, is_3d), fewest));
    }
    return lattice_with(counts, edges, scene.table("edges")[key::edges::cells]);
}

Grid flat_grid(const Scene& scene) {
    const Record& record = scene.grid();
    const Extent suggested = default_extent(scene);
    const Point size = record.value_or(key::grid::size, suggested.size);
    const double spacing =
        record.value_or(key::grid::spacing, suggested.spacing.value_or(std::max(size.x, size.z) / 400)) /
        detail_of(scene);
    return {size, spacing,
            lattice_of(scene, {std::round(size.x / spacing), std::round(size.z / spacing)}, edges_of(scene))};
}

void check_fits(const Scene& scene, const Grid& grid, double (*bytes_of)(const Lattice&), std::size_t free_bytes) {
    const double budget = 0.9 * static_cast<double>(free_bytes);
    const auto longest = [](Point cells) { return std::max({cells.x, cells.y, cells.z}); };
    const auto bytes = [&](Point cells) {
        const double past_limit = std::max(1.0, longest(cells) / most_cells_a_side);
        return bytes_of(lattice_with(cells * (1 / past_limit), grid.lattice.edges, grid.lattice.absorber,
                                     grid.lattice.run_out)) *
               std::pow(past_limit, grid.is_3d() ? 3 : 2);
    };
    const auto fits = [&](Point cells) { return bytes(cells) <= budget && longest(cells) <= most_cells_a_side; };
    const Point size{grid.size.x, grid.size.z / grid.aspect, grid.size.y}, wanted = size * (1 / grid.spacing);
    if (fits(wanted)) return;

    double spacing = grid.spacing;
    while (!fits(size * (1 / spacing)) && spacing < size.length()) spacing *= 1.002;
    spacing = rounded_down(spacing * 1.01, 3);
    const std::string cause = bytes(wanted) > budget
                                  ? fmt::format("needs {} and {} is free", format_bytes(bytes(wanted)),
                                                format_bytes(static_cast<double>(free_bytes)))
                                  : fmt::format("passes the limit of {:.0f} cells a side", most_cells_a_side);
    throw InputError(
        origin_of_grid(scene),
        fmt::format("a grid of {} cells {}. The largest that fits is {}, at a spacing of {}",
                    format_counts(wanted, grid.is_3d()), cause, format_counts(size * (1 / spacing), grid.is_3d()),
                    format_quantity(spacing, grid.unit())));
}

double tidy(double length, const Grid& grid) { return rounded_to(length, decade_of(grid.spacing) / 10); }

Point tidy(Point place, const Grid& grid) { return {tidy(place.x, grid), tidy(place.z, grid), tidy(place.y, grid)}; }

std::string format_place(Point place) {
    return fmt::format("({}, {})", format_quantity(place.x, Unit::metre), format_quantity(place.z, Unit::metre));
}

}  // namespace wt
