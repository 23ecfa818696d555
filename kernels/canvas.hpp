// The properties of the medium, painted cell by cell on the solver's own processor.
#pragma once

#include <array>
#include <memory>
#include <vector>

#include "kernels/planes.hpp"

namespace wt {

// One property over the model. A uniform one has no array.
struct PropertyPlane {
    float* data = nullptr;
    float uniform = 0;
};

struct Properties {
    std::array<PropertyPlane, max_properties> planes{};
    int nx = 0, nz = 0;
    Edges edges{};
    Metric metric;

    WT_CELL std::ptrdiff_t index(int x, int z) const { return static_cast<std::ptrdiff_t>(z) * nx + x; }

    // The model's edge continues outward into an absorber, and is reflected in a mirror.
    WT_CELL int fold(Axis axis, int i) const {
        const int size = axis == X ? nx : nz;
        if (i >= 0 && i < size) return i;
        if (edges[axis][low_side] == Edge::wrapped) return modulo(i, size);
        if (edges[axis][i < 0 ? low_side : high_side] != Edge::absorbing) i = i < 0 ? -1 - i : 2 * size - 1 - i;
        return within(i, 0, size - 1);
    }
};

// The medium as equations see it, at a cell that may lie outside the model.
struct MediumSite {
    const Properties& properties;
    int x, z;

    WT_CELL bool varies(int property) const { return properties.planes[property].data != nullptr; }
    WT_CELL float operator()(int property) const {
        const PropertyPlane& plane = properties.planes[property];
        return varies(property) ? plane.data[properties.index(properties.fold(X, x), properties.fold(Z, z))]
                                : plane.uniform;
    }
    WT_CELL Edge beyond() const { return edge_beyond(properties.edges, {0, 0, properties.nx, properties.nz}, x, z); }
    WT_CELL float spacing() const { return properties.metric.spacing; }
    WT_CELL float aspect() const { return properties.metric.aspect; }
    WT_CELL bool wraps() const { return properties.edges[X][low_side] == Edge::wrapped; }
    WT_CELL bool inside(Axis axis) const {
        return axis == X ? x >= 0 && x < properties.nx : z >= 0 && z < properties.nz;
    }
    // So many rows further down. An absorber keeps that of the edge, so it never meets a pole.
    WT_CELL float latitude(float rows) const {
        const float row = within(static_cast<float>(z) + rows, 0.0F, static_cast<float>(properties.nz - 1));
        return properties.metric.north - row * properties.metric.per_row;
    }
    WT_CELL MediumSite moved(Axis axis, int cells) const {
        return {properties, axis == X ? x + cells : x, axis == Z ? z + cells : z};
    }
};

// Paints the properties in `sets`: all of each cell with the background, or what `outline` covers.
template <int property_count>
struct Brush {
    Properties properties;
    std::array<Wash, property_count> washes{};
    std::array<const float*, property_count> rasters{};
    unsigned sets = 0;
    bool everywhere = true, erases = true;
    Outline outline{};
    const Spot* points = nullptr;
    int point_count = 0;
    Material values{};

    WT_CELL void operator()(int x, int z) const {
        const float share = everywhere ? 1 : outline.coverage(points, point_count, x, z);
        if (share <= 0) return;
        for (int i = 0; i < property_count; ++i) {
            if ((sets & bit(i)) == 0) continue;
            float& cell = properties.planes[i].data[properties.index(x, z)];
            cell = blend(cell, outline.paint(cell, erases ? washes[i].at(rasters[i], x, z) : values[i], x, z), share);
        }
    }
};

template <class Eq>
struct CountCell {
    Properties properties;

    WT_CELL MediumStats operator()(int x, int z) const {
        const MediumSite here{properties, x, z};
        MediumStats cell;
        Eq::count(here, cell);
        // An absorber continues the edge, but among other neighbours, which may make it the first to be unstable.
        if (!here.inside(X) || !here.inside(Z))
            return {.limiting_speed = here.beyond() == Edge::absorbing ? cell.limiting_speed : 0};
        for (int i = 0; i < Eq::property_count; ++i) cell.low[i] = cell.high[i] = here(i);
        if (cell.flagged != 0) cell.first_flagged = properties.index(x, z);
        return cell;
    }
};

template <class Eq, class Device>
class Canvas {
public:
    explicit Canvas(const Lattice& lattice)
        : properties_{.nx = lattice.model.width(), .nz = lattice.model.height(), .edges = lattice.edges} {}

    const Properties& properties() const { return properties_; }
    const Painting& painting() const { return painting_; }
    const MediumStats& stats() const { return stats_; }
    unsigned varying() const { return painting_.varying(); }

    // Returns the cells that changed.
    Rect paint(const Painting& painting) {
        const Rect model{0, 0, properties_.nx, properties_.nz};
        const Damage damage = complete_ ? damage_between(painting_, painting, model) : Damage{model, ~0U};
        if (damage.cells.empty()) return {};
        complete_ = false;  // until the end, in case memory runs out on the way
        allocate(painting);
        painting_ = painting;
        properties_.metric = painting.metric;
        repaint(damage);
        stats_ = Device::template reduce<MediumStats>(model.grown(Eq::reach), CountCell<Eq>{properties_});
        complete_ = true;
        return damage.cells;
    }

private:
    template <class T>
    using Buffer = typename Device::template Buffer<T>;

    void allocate(const Painting& painting) {
        const unsigned varying = painting.varying();
        for (int i = 0; i < Eq::property_count; ++i) {
            const auto& [wash, raster] = painting.background[i];
            planes_[i].resize((varying & bit(i)) != 0 ? static_cast<std::size_t>(properties_.index(0, properties_.nz))
                                                      : 0);
            properties_.planes[i] = {planes_[i].data(), wash.value};
            if (raster == uploaded_[i]) continue;
            raster ? rasters_[i].assign(raster->values) : rasters_[i].resize(0);
            uploaded_[i] = raster;
        }
    }

    void repaint(const Damage& damage) {
        const unsigned dirty = damage.properties & varying();
        Brush<Eq::property_count> brush{.properties = properties_, .sets = dirty};
        for (int i = 0; i < Eq::property_count; ++i) {
            brush.washes[i] = painting_.background[i].wash;
            brush.rasters[i] = rasters_[i].data();
        }
        if (dirty != 0) Device::for_each(damage.cells, brush);

        std::vector<Spot> points;
        for (const Mark& mark : painting_.marks) points.insert(points.end(), mark.points.begin(), mark.points.end());
        points_.assign(points);
        brush.everywhere = false;
        brush.points = points_.data();
        for (const Mark& mark : painting_.marks) {
            brush.sets = mark.sets & dirty;
            brush.erases = mark.erases;
            brush.outline = mark.outline;
            brush.point_count = static_cast<int>(mark.points.size());
            brush.values = mark.values;
            if (brush.sets != 0) Device::for_each(mark.bounds.cut_to(damage.cells), brush);
            brush.points += brush.point_count;
        }
    }

    Painting painting_;
    bool complete_ = false;
    Properties properties_;
    MediumStats stats_;
    std::array<Buffer<float>, Eq::property_count> planes_, rasters_;
    std::array<std::shared_ptr<const Raster>, Eq::property_count> uploaded_;
    Buffer<Spot> points_;
};

}  // namespace wt
