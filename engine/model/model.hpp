// A scene laid out on its grid: what sources, receivers and the read-out need to know about the medium.
#pragma once

#include <cstdint>

#include "engine/model/spread.hpp"

namespace wt {

// A line, cut into segments of one length.
struct Segments {
    Points centres;
    double length = 0;
};

class Model {
public:
    explicit Model(Scene scene);

    // As it plays: without the items that are off, with faulted layers as polygons, and with `grid.shorter_waves`.
    const Scene& scene() const { return scene_; }
    // The same as it was given, for making another model from.
    const Scene& given_scene() const { return *given_; }
    Record as_played(Record source) const;
    const Physics& physics() const { return scene_.physics(); }
    const Grid& grid() const { return grid_; }
    const Painting& painting() const { return *painting_; }
    // Differs between two models whose paintings may differ.
    std::uint64_t revision() const { return revision_; }

    // For a scene on the same grid. With `repaint` off, the medium is taken to be unchanged.
    Model with(Scene scene, bool repaint) const;

    // A cell in an absorber has the material of the nearest one in the model.
    Material material(int x, int z, Role last = Role::hidden_flaw) const;
    // On its own side of any outline that cuts its cell.
    Material material(Point place, Role last = Role::hidden_flaw) const;
    // Of the cell that lies so far along an edge.
    Material material_at_edge(Axis axis, Side side, int along) const;
    double horizontal_speed(Point place) const;
    // A wall, or empty space.
    bool is_masked(const Material& material) const;

    // Whether a property is sure to be the same in the cells within `radius` of a place.
    bool is_even_near(Point place, int radius, int property) const;

    // The cells that a source or receiver at this place touches, on its own side of any wall.
    std::vector<Share> shares_at(Point place) const { return shares_at(place, 1); }
    // For a moving source, which fades as it enters a wall.
    std::vector<Share> shares_in_motion(Point place, double speed, double frequency) const;
    // An end on an absorbing edge runs on through the absorber, so that a line across the model makes a clean plane
    // wave.
    Segments segments_along(Point from, Point to) const;
    // For a line, in metres of line for each cell.
    std::vector<Share> shares_along(Point from, Point to) const;

private:
    void play(const Model* earlier);
    std::optional<std::vector<Record>> played_items(const Section& section) const;
    void paint(const Model* earlier);
    void paint_shapes(const Model* earlier, Painting& painting);
    std::vector<Share> shares_at(Point place, double slack) const;

    Scene scene_;
    std::shared_ptr<const Scene> given_;
    Grid grid_;
    std::shared_ptr<const Painting> painting_;
    std::vector<std::size_t> first_marks_;  // of each shape, and then of what follows the shapes
    std::uint64_t revision_ = 0;
};

// The speed of Medium::reference.
double background_speed(const Scene& scene);

}  // namespace wt
