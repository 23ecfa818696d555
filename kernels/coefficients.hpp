// Turns the painted medium into the numbers that the equations multiply by, and carries the wavefield over to them.
#pragma once

#include <array>
#include <utility>

#include "kernels/canvas.hpp"
#include "kernels/preparation.hpp"

namespace wt {

// Writes the coefficients that have a plane in `next`. The ones in `planes` are those the wavefield has known so far.
template <class Eq>
struct Recompute {
    Planes planes;
    std::array<Plane, Eq::coefficient_count> next;
    Properties properties;
    Steps steps;
    float step_ratio = 0;  // of this step to the last; 0 if there is no wavefield to carry over

    WT_CELL void operator()(int x, int z) const {
        const Lattice& lattice = planes.lattice;
        const MediumSite here{properties, x - lattice.model.x0, z - lattice.model.z0};
        const auto values = Eq::coefficients(here, steps);
        if (step_ratio > 0) Eq::carry(MemorySite<0>{planes, x, z}, here, values, step_ratio);
        for (int i = 0; i < Eq::coefficient_count; ++i) {
            if (next[i].data != nullptr) next[i].row(z)[x] = values[i];
        }
    }
};

// The further coefficients of a tilted form, once `planes` has the others.
template <class Eq>
struct RecomputeTilt {
    Planes planes;
    Properties properties;

    WT_CELL void operator()(int x, int z) const {
        const Lattice& lattice = planes.lattice;
        const MediumSite here{properties, x - lattice.model.x0, z - lattice.model.z0};
        const auto values = Eq::tilt_coefficients(here, MemorySite<0>{planes, x, z});
        // Ghosts must stay at rest, and so must the faces at the back of an absorber, or they would drive the rest.
        const bool may_move = lattice.active.contains(x, z) &&
                              lattice.active.contains(here.inside(X) ? x : x + 1, here.inside(Z) ? z : z + 1);
        for (std::size_t i = 0; i < values.size(); ++i)
            planes.coefficients[Eq::coefficient_count + i].row(z)[x] = may_move ? values[i] : 0;
    }
};

// Half-step fields lag behind the others. When the step shrinks by `ratio`, they catch up by part of an old step.
template <class Eq>
struct Retime {
    Planes planes;
    float ratio = 1, scale = 1;

    WT_CELL void operator()(int x, int z) const {
        const UnfusedSite<pml_x | pml_z, true> in_pml{{planes, x, z}};
        const UnfusedSite<0, true> at{{planes, x, z}};
        std::array<float, Eq::field_count> before{};
        for (int f = 0; f < Eq::field_count; ++f) before[f] = Eq::phase_of(f) == Phase::half ? at[f] : 0;
        planes.lattice.core.contains(x, z) ? step_cell<Eq, Phase::half>(at) : step_cell<Eq, Phase::half>(in_pml);
        for (int f = 0; f < Eq::field_count; ++f) {
            if (Eq::phase_of(f) == Phase::half) at[f] = scale * blend(before[f], at[f], 0.5F * (1 - ratio));
        }
    }
};

template <class Eq>
struct SurveyCell {
    Properties properties;
    Axis outward = X;
    float fastest = 0;

    WT_CELL EdgeSurvey operator()(int x, int z) const {
        const int ahead = outward == X ? properties.nz - z : properties.nx - x;
        return Eq::survey(MediumSite{properties, x, z}, outward, ahead, fastest);
    }
};

template <class Eq, class Device>
class CoefficientStore {
public:
    void invalidate(const Rect& model_cells) { stale_ = stale_.joined(model_cells); }
    // As of the last update.
    const Painting& painting() const { return painting_; }
    Steps steps() const { return steps_; }

    // Brings the coefficients and PML profiles in `planes` up to date. `moving` says that the wavefield is not at rest.
    // Returns the cells whose coefficients may have changed.
    Rect update(Planes& planes, const Canvas<Eq, Device>& canvas, Steps steps, bool moving) {
        if (stale_.empty() && steps == steps_) return {};
        const Lattice& lattice = planes.lattice;
        moving = moving && steps_.time > 0;
        if (moving && steps.time != steps_.time) {
            const float ratio = steps.time / steps_.time;
            with_form<Eq>(planes.leanness, [&]<class Form>() {
                prepare_half_step<Device, Form>(planes, lattice.active);
                Device::for_each(lattice.active.grown(1), Retime<Form>{planes, ratio, Eq::half_scale(ratio)});
            });
        }
        const int leanness = std::exchange(planes.leanness, leanness_of<Eq>(canvas.stats()));
        const bool all = steps != steps_ || canvas.varying() != painting_.varying() || planes.leanness != leanness;
        const Rect cells = all ? lattice.whole() : reached_by(stale_, lattice);
        recompute(planes, canvas, steps, cells, moving);
        if constexpr (has_tilted_form<Eq>) recompute_tilt(planes, canvas, cells);
        update_profiles(planes, canvas, steps);
        steps_ = steps;
        painting_ = canvas.painting();
        stale_ = {};
        return cells;
    }

private:
    using Buffer = typename Device::template Buffer<float>;

    // A cell reads the patches around its own, and what lies near an edge is continued or mirrored beyond it.
    static Rect reached_by(const Rect& model_cells, const Lattice& lattice) {
        Rect cells = model_cells.moved(lattice.model.x0, lattice.model.z0).grown(3 * Properties::patch + 1);
        if (lattice.wraps()) cells = {0, cells.z0, lattice.pitch, cells.z1};
        const Rect inner = lattice.model.grown(-Lattice::ghosts);
        return {cells.x0 < inner.x0 ? 0 : cells.x0, cells.z0 < inner.z0 ? 0 : cells.z0,
                cells.x1 > inner.x1 ? lattice.pitch : cells.x1, cells.z1 > inner.z1 ? lattice.rows : cells.z1};
    }

    void recompute(Planes& planes, const Canvas<Eq, Device>& canvas, Steps steps, const Rect& cells, bool moving) {
        const Lattice& lattice = planes.lattice;
        Recompute<Eq> grids{planes, {}, canvas.properties(), steps, moving ? steps.time / steps_.time : 0};
        Recompute<Eq> rows{planes, {}, canvas.properties(), steps};
        // Edges that the coefficients make, or cut links at, differ from row to row.
        const bool edged = has_mirror(lattice, Z) && (Eq::closure == Closure::medium ||
                                                      (has_lean_form<Eq> && has_cut_links<Eq> && planes.leanness == 0));
        const int used = coefficients_in_use<Eq>(planes.leanness);
        for (int i = 0; i < Eq::coefficient_count; ++i) {
            if (i < used && (edged || planes.leanness == tilted_leanness ||
                             (Eq::depends_on(i) & (canvas.varying() | by_row)) != 0)) {
                grids_[i].resize(lattice.whole().area());
                grids.next[i] = {grids_[i].data(), lattice.pitch};
            } else {
                rows_[i].resize(lattice.pitch);
                rows.next[i] = {rows_[i].data(), 0};
            }
        }
        Device::for_each(cells, grids);
        Device::for_each({0, 0, lattice.pitch, 1}, rows);  // last, because carrying over reads the old rows
        for (int i = 0; i < Eq::coefficient_count; ++i) {
            const bool uniform = rows.next[i].data != nullptr;
            planes.coefficients[i] = uniform ? rows.next[i] : grids.next[i];
            if (uniform) grids_[i].resize(0);
        }
    }

    void recompute_tilt(Planes& planes, const Canvas<Eq, Device>& canvas, const Rect& cells) {
        const bool is_needed = planes.leanness == tilted_leanness;
        for (int i = Eq::coefficient_count; i < Eq::Tilted::coefficient_count; ++i) {
            grids_[i].resize(is_needed ? planes.lattice.whole().area() : 0);
            planes.coefficients[i] = {grids_[i].data(), is_needed ? planes.lattice.pitch : 0};
        }
        if (is_needed) Device::for_each(cells, RecomputeTilt<Eq>{planes, canvas.properties()});
    }

    static EdgeSurvey survey(const Canvas<Eq, Device>& canvas, Axis axis, Side side, double cells_per_speed) {
        const Properties& medium = canvas.properties();
        if (medium.edges[axis][side] != Edge::absorbing) return {};
        const int at = side == low_side ? 0 : (axis == X ? medium.nx : medium.nz) - 1;
        const Rect cells = axis == X ? Rect{at, 0, at + 1, medium.nz} : Rect{0, at, medium.nx, at + 1};
        auto found = Device::template reduce<EdgeSurvey>(cells, SurveyCell<Eq>{medium, axis, canvas.stats().fastest});
        found.ringing *= static_cast<float>(cells_per_speed);
        return found;
    }

    void update_profiles(Planes& planes, const Canvas<Eq, Device>& canvas, Steps steps) {
        const MediumStats& stats = canvas.stats();
        const double cells_per_speed = steps.time / steps.space;
        PmlSettings settings{greater(stats.fastest * cells_per_speed, 1e-6),
                             lesser(stats.slowest, stats.fastest) * cells_per_speed, Eq::closure};
        for (const Axis axis : {X, Z}) {
            if constexpr (needs_sponge<Eq>) {
                settings.surveys = {survey(canvas, axis, low_side, cells_per_speed),
                                    survey(canvas, axis, high_side, cells_per_speed)};
            }
            profiles_[axis].assign(pml_profile(planes.lattice, axis, settings));
            planes.profiles[axis] = {profiles_[axis].data(), planes.lattice.whole().end(axis)};
        }
    }

    Steps steps_;
    Painting painting_;
    Rect stale_;
    std::array<Buffer, max_coefficients> grids_, rows_;
    std::array<Buffer, 2> profiles_;
};

}  // namespace wt
