// The cells that a scene asks for, and how places fall on them.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "engine/scene/scene.hpp"
#include "kernels/solver.hpp"

namespace wt {

// Values live at the centres of the cells, so a boundary at a multiple of the spacing falls exactly between two.
struct Grid {
    Point size;  // as the scene gives it; the cells cover it to within half a cell
    double spacing = 1;
    Lattice lattice;
    // On a sphere, places and sizes are in degrees, and latitude rises up the screen from this top left corner.
    std::optional<Point> north_west;
    double aspect = 1;  // of a cell: its height over its width

    int order = 0;      // of the differences in space, where the scene has the choice
    double fitted = 1;  // how much finer than the scene's own a fast machine has made the cells

    // Defaults follow this, so that they are the same on any machine.
    double usual_spacing() const { return spacing * fitted; }
    // Second order keeps to the published kernels, whose cells are each of one material.
    bool cuts_cells() const { return order != 2; }
    bool is_geographic() const { return north_west.has_value(); }
    Unit unit() const { return is_geographic() ? Unit::degree : Unit::metre; }
    // In one unit, at the equator.
    double metres() const;
    double cell_metres() const { return spacing * metres(); }
    Point cell() const { return {spacing, spacing * aspect}; }
    // From a place to how far it lies right of and below the top left corner, and back. Longitudes may be in any range.
    Point local(Point place) const;
    Point place_of(Point offset) const { return north_west ? *north_west + Point{offset.x, -offset.z} : offset; }

    int nx() const { return lattice.model.width(); }
    int nz() const { return lattice.model.height(); }
    bool is_3d() const { return lattice.breadth > 0; }
    int ny() const { return std::max(lattice.breadth, 1); }
    int section_at(Point place) const { return static_cast<int>(std::clamp(place.y / spacing, 0.0, ny() - 1.0)); }
    // The whole model or, in three dimensions, its surface.
    Crop picture() const { return is_3d() ? Crop{{0, Crop::surface, nx(), 0}, 1, 0, ny()} : Crop{cells()}; }
    // "400 x 200", with y in the middle if there is one.
    std::string format_cells(std::string_view times = "x") const;
    Rect cells() const { return {0, 0, nx(), nz()}; }
    // With the absorbers, counted from the model's corner as cells() is.
    Rect reach() const { return lattice.active.moved(-lattice.model.x0, -lattice.model.z0); }
    Point centre() const { return place_of(size * 0.5); }
    bool contains(Point place) const;
    Point nearest_inside(Point place) const;
    // `to`, with its longitude so written that the way there stays in the region. Round the world, either way does.
    Point reached_from(Point from, Point to) const;
    Spot cells_in(Point lengths) const {
        return {static_cast<float>(lengths.x / cell().x), static_cast<float>(lengths.z / cell().z)};
    }
    Spot in_cells(Point place) const { return cells_in(local(place)); }
    Point centre_of(int x, int z) const { return place_of({(x + 0.5) * cell().x, (z + 0.5) * cell().z}); }
    // The cell of the model that holds a place, or is nearest to it.
    Rect cell_at(Point p) const;
    // The free or rigid edge that a place lies beyond; `absorbing` if there is none.
    Edge edge_beyond(Point p) const;
    // The nearest place that is at least `margin` inside every edge of these kinds.
    Point clear_of_edges(Point p, double margin, std::initializer_list<Edge> kinds) const;

    // For messages: a place, and "the model spans ...".
    std::string format(Point place) const;
    std::string describe_extent() const;

    bool operator==(const Grid&) const = default;
};

Grid grid_of(const Scene& scene);

// As `edges.run_out` gives it.
inline Point run_out_of(const Grid& grid) { return {1.0 * grid.lattice.run_out[X], 1.0 * grid.lattice.run_out[Z]}; }

// For Setup::lay_out_grid. The last two throw an InputError if there are too few cells.
Edges edges_of(const Scene& scene);
Lattice lattice_of(const Scene& scene, Point counts, const Edges& edges);
Grid flat_grid(const Scene& scene);

// Throws an InputError, with the largest grid that would fit, unless this one fits in `free_bytes`.
void check_fits(const Scene& scene, const Grid& grid, double (*bytes)(const Lattice&), std::size_t free_bytes);

// To a tenth of a cell or less, so that scene files get short numbers.
double tidy(double length, const Grid& grid);
Point tidy(Point place, const Grid& grid);

// "(1200 m, 35 m)"
std::string format_place(Point place);

// The points of a label or a measuring tool are pairs, which in three dimensions lie on the surface.
inline Point place_of_pair(Point pair, const Grid& grid) { return grid.is_3d() ? Point::xyz(pair.x, pair.z, 0) : pair; }
inline Point pair_of_place(Point place, const Grid& grid) { return grid.is_3d() ? Point{place.x, place.y} : place; }

}  // namespace wt
