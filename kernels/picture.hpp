// Reads and writes one layer of a solver over the model.
#pragma once

#include <cmath>

#include "kernels/canvas.hpp"

namespace wt {

struct ObservableView {
    Plane plane;  // from the model's corner; without data, every cell is `uniform`
    float uniform = 0;

    WT_CELL float operator()(int x, int z) const { return plane.data != nullptr ? plane.row(z)[x] : uniform; }
};

template <class Eq>
struct MaskView {
    Properties properties;

    WT_CELL float operator()(int x, int z) const { return Eq::is_masked(MediumSite{properties, x, z}) ? 1 : 0; }
};

// A field, or a map of it, at its true size.
template <class Eq>
struct TrueView {
    ObservableView view;
    Properties properties;
    int field = 0;

    WT_CELL float operator()(int x, int z) const {
        const MediumSite here{properties, x, z};
        return here.is_plain() ? view(x, z) : view(x, z) / Eq::overstatement(field, here);
    }
};

// The map of the wave's square cannot be taken apart again, so where it is overstated the next cell stands in for it.
template <class Eq>
struct TrueSquareView {
    ObservableView view;
    Properties properties;

    WT_CELL float operator()(int x, int z) const {
        const MediumSite here{properties, x, z};
        if (here.is_plain() || excess(here) == 1) return view(x, z);
        for (int i = 0; i < 4; ++i) {
            const MediumSite next = here.moved(static_cast<Axis>(i / 2), 2 * (i % 2) - 1);
            if (next.is_inside() && next.sketch().body == Sketch::none && !Eq::is_masked(next) && excess(next) == 1)
                return view(next.x, next.z);
        }
        return view(x, z) / (excess(here) * excess(here));
    }

private:
    WT_CELL static float excess(const MediumSite& cell) {
        return greater(Eq::overstatement(X, cell), Eq::overstatement(Z, cell));
    }
};

template <class Eq>
struct TrueSite {
    MemorySite<0> at;
    MediumSite here;

    WT_CELL float operator[](int field) const { return at[field] / Eq::overstatement(field, here); }
    WT_CELL float coefficient(int index) const { return at.coefficient(index); }
    WT_CELL TrueSite moved(int dx, int dz) const { return {at.moved(dx, dz), here.moved(X, dx).moved(Z, dz)}; }
    WT_CELL float near(int field, Axis axis, int k) const { return moved(axis == X ? k : 0, axis == Z ? k : 0)[field]; }
};

template <class Eq>
struct DerivedView {
    Planes planes;
    Properties properties;
    int which = 0;

    WT_CELL float operator()(int x, int z) const {
        const Rect& model = planes.lattice.model;
        const MemorySite<0> at{planes, model.x0 + x, model.z0 + z};
        const MediumSite here{properties, x, z};
        if constexpr (overstates_fields<Eq, MediumSite>) {
            if (!here.is_plain()) return Eq::derived(which, TrueSite<Eq>{at, here}, here);
        }
        return Eq::derived(which, at, here);
    }

    // For a pixel of many cells. Taking a field to its true size is slow, and only a cell that is not all solid but
    // touches some needs it. The first such cell of the pixel stands in for the rest, and `beside` is NaN until then.
    WT_CELL float roughly(int x, int z, float& beside) const {
        const Rect& model = planes.lattice.model;
        const MediumSite here{properties, x, z};
        if constexpr (overstates_fields<Eq, MediumSite>) {
            if (!here.is_plain() && touches_solid(here)) return beside = std::isnan(beside) ? (*this)(x, z) : beside;
        }
        return Eq::derived(which, MemorySite<0>{planes, model.x0 + x, model.z0 + z}, here);
    }

private:
    WT_CELL static bool touches_solid(const MediumSite& here) {
        if (here.sketch().body == Sketch::all || Eq::is_masked(here)) return false;
        for (int i = 0; i < 9; ++i) {
            if (here.moved(X, i % 3 - 1).moved(Z, i / 3 - 1).sketch().body != Sketch::none) return true;
        }
        return false;
    }
};

template <class View>
struct DrawPixel {
    View layer;
    Crop crop;
    float* pixels = nullptr;
    bool has_gaps = false;

    WT_CELL void operator()(int column, int row) const {
        const int x0 = crop.cells.x0 + column * crop.block, x1 = lesser(x0 + crop.block, crop.cells.x1);
        const int z0 = crop.cells.z0 + row * crop.block, z1 = lesser(z0 + crop.block, crop.cells.z1);
        float sum = 0, count = 0, beside = NAN;
        for (int z = z0; z < z1; ++z) {
            for (int x = x0; x < x1; ++x) {
                const float value = value_at(x, z, beside);
                sum += value;
                count += has_gaps && value == 0 ? 0 : 1;
            }
        }
        crop.put(pixels[static_cast<std::ptrdiff_t>(row) * crop.width() + column], sum / greater(count, 1.0F));
    }

    WT_CELL float value_at(int x, int z, [[maybe_unused]] float& beside) const {
        if constexpr (requires { layer.roughly(x, z, beside); }) {
            if (crop.block > 2) return layer.roughly(x, z, beside);
        }
        return layer(x, z);
    }
};

struct CopyCell {
    ObservableView from;
    Plane to;

    WT_CELL void operator()(int x, int z) const { to.row(z)[x] = from(x, z); }
};

template <class Eq>
struct StartMap {
    Planes planes;

    WT_CELL void operator()(int x, int z) const {
        const MemorySite<0> at{planes, x, z};
        at.map(0) = squared_wave<Eq>(at);
    }
};

// `heights` covers `cells`, which count from the model's corner as x and z do.
template <class Eq>
struct UpliftCell {
    Planes planes;
    Rect cells;
    const float* heights = nullptr;

    WT_CELL float height(int x, int z) const {
        if (planes.lattice.edges[X][low_side] == Edge::wrapped) x = modulo(x, planes.lattice.model.width());
        return cells.contains(x, z)
                   ? heights[static_cast<std::ptrdiff_t>(z - cells.z0) * cells.width() + (x - cells.x0)]
                   : 0;
    }
    WT_CELL void operator()(int x, int z) const {
        const Rect& model = planes.lattice.model;
        Eq::add_uplift(MemorySite<0>{planes, model.x0 + x, model.z0 + z}, height(x, z), height(x + 1, z),
                       height(x, z + 1));
    }
};

struct Largest {
    float magnitude = 0;

    WT_CELL void merge(const Largest& other) { magnitude = greater(magnitude, other.magnitude); }
};

template <class View>
struct MeasureCell {
    View layer;

    WT_CELL Largest operator()(int x, int z) const {
        const float magnitude = fabsf(layer(x, z));
        return {magnitude <= MediumStats::huge ? magnitude : INFINITY};
    }
};

}  // namespace wt
