// The arrays of a 3D solver as kernels see them, and a site: a short run of cells along x, which are updated as one.
//
// A back end supplies Lanes, with a type Real that holds the run and does arithmetic, and with load(address),
// shifted(address, cells), store(address, value), all(value), alternating(even, odd), mad(a, b, c) and
// reciprocal(value).
#pragma once

#include "kernels/planes.hpp"
#include "kernels/volume/closure.hpp"
#include "kernels/volume/slab.hpp"

namespace wt {

struct Volume {
    Slab slab;
    std::ptrdiff_t field_stride = 0;
    float* fields = nullptr;
    float* relaxations = nullptr;      // null without loss
    std::array<float*, 3> memories{};  // of the absorbers across each axis
    // A medium that does not change northward is a single section with a stride of zero, which stays in cache.
    float* medium = nullptr;
    std::ptrdiff_t medium_stride = 0, medium_section = 0;
    std::array<Plane, 3> profiles{};  // by axis, with the rows of pml.hpp; the sponge is the share that is kept
    std::array<closure::Table, 2> closures{closure::derivative(Stagger::face), closure::derivative(Stagger::node)};
    std::array<float, 8> rates{};  // the share by which a relaxation follows its strain in a step, by parity
    float courant = 0;             // the time step over the spacing, times closure::near_weight

    WT_CELL float* field(int index) const { return fields + index * field_stride; }
    WT_CELL float* memory(Axis axis, int index, const Cell& cell) const {
        return memories[axis] + index * slab.pml_cells(axis) + slab.pml_index(axis, cell);
    }
    WT_CELL bool is_near_surface(int z) const { return z < closure::rows && slab.top != Edge::absorbing; }
};

// The core is clear of the surface and of every absorber.
enum class Zone : int { core, anywhere_below, near_surface };

// A field on the face of a cell lies half a cell before its centre.
template <class Lanes, Zone zone>
class VolumeSite {
public:
    using Real = typename Lanes::Real;

    WT_CELL VolumeSite(const Volume& volume, const Cell& cell)
        : volume_(volume), cell_(cell), index_(volume.slab.index(cell)) {}

    WT_CELL Real courant() const { return Lanes::all(volume_.courant); }
    WT_CELL static Real all(float value) { return Lanes::all(value); }
    WT_CELL static Real mad(Real a, Real b, Real c) { return Lanes::mad(a, b, c); }
    WT_CELL static Real reciprocal(Real value) { return Lanes::reciprocal(value); }

    WT_CELL Real operator[](int field) const { return Lanes::load(address_of(field)); }
    WT_CELL void set(int field, Real value) const { Lanes::store(address_of(field), value); }

    // Fourth order, and short of the factor in courant(). `where` the result lies; the field lies on the other.
    WT_CELL Real derivative(int field, Axis axis, Stagger where) const {
        if (zone == Zone::near_surface && axis == Z) return from_surface(field, where);
        const auto near = [&](int k) {
            k += where == Stagger::node ? 1 : 0;
            return axis == X ? Lanes::shifted(address_of(field), k)
                             : Lanes::load(address_of(field) + k * volume_.slab.stride(axis));
        };
        return mad(all(closure::far_share), near(1) - near(-2), near(0) - near(-1));
    }

    // Of the cell that lies one back along each axis in `behind`.
    WT_CELL Real medium(int plane, unsigned behind = 0) const {
        const Slab& slab = volume_.slab;
        const int section = cell_[Y] + Slab::halo - ((behind & bit(Y)) != 0 ? 1 : 0);
        const float* row = volume_.medium + plane * volume_.medium_stride + section * volume_.medium_section +
                           slab.in_section(cell_) - ((behind & bit(Z)) != 0 ? slab.stride(Z) : 0);
        return Lanes::shifted(row, (behind & bit(X)) != 0 ? -1 : 0);
    }

    WT_CELL Real relaxation(int index) const { return Lanes::load(relaxation_at(index)); }
    WT_CELL void set_relaxation(int index, Real value) const { Lanes::store(relaxation_at(index), value); }
    WT_CELL Real relaxation_rate() const {
        const int parity = 2 * (cell_[Z] % 2) + 4 * ((cell_[Y] + volume_.slab.first) % 2);
        return Lanes::alternating(volume_.rates[parity], volume_.rates[parity + 1]);
    }

    // The absorber of pml.hpp.
    WT_CELL bool in_pml(Axis axis) const { return zone != Zone::core && volume_.slab.in_pml(axis, cell_); }
    WT_CELL Real stretched(Real slope, Axis axis, Stagger where, int memory) const {
        float* address = volume_.memory(axis, memory, cell_);
        const Real kept =
            mad(profile(axis, keep_of(where)), Lanes::load(address), profile(axis, gain_of(where)) * slope);
        Lanes::store(address, kept);
        return slope + kept;
    }
    // For a field that lies on faces along these axes.
    WT_CELL Real sponged(Real value, unsigned faces) const {
        if (zone == Zone::core) return value;
        const auto row = [&](Axis axis) { return sponge_of((faces & bit(axis)) != 0 ? Stagger::face : Stagger::node); };
        return value * profile(X, row(X)) * (*profile_at(Z, row(Z)) * *profile_at(Y, row(Y)));
    }

private:
    WT_CELL float* address_of(int field) const { return volume_.field(field) + index_; }
    WT_CELL float* relaxation_at(int index) const {
        return volume_.relaxations + index * volume_.field_stride + index_;
    }
    WT_CELL const float* profile_at(Axis axis, int row) const { return volume_.profiles[axis].row(row) + cell_[axis]; }
    WT_CELL Real profile(Axis axis, int row) const {
        const float* value = profile_at(axis, row);
        return axis == X ? Lanes::load(value) : Lanes::all(*value);
    }

    WT_CELL Real from_surface(int field, Stagger where) const {
        const std::ptrdiff_t stride = volume_.slab.stride(Z);
        const float* top = address_of(field) - cell_[Z] * stride;
        const auto& weights = volume_.closures[static_cast<int>(where)][cell_[Z]];
        Real sum = Lanes::load(top) * weights[0];
        WT_UNROLL
        for (int k = 1; k < closure::width; ++k) sum = mad(Lanes::load(top + k * stride), all(weights[k]), sum);
        return sum;
    }

    const Volume& volume_;
    Cell cell_;
    std::ptrdiff_t index_;
};

}  // namespace wt
