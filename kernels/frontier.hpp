// The part of the lattice that must be stepped. Beyond it every field is exactly zero, so leaving that out changes no
// bit.
#pragma once

#include "kernels/planes.hpp"

namespace wt {

struct Stirred {
    Rect cells;

    WT_CELL void merge(const Stirred& other) { cells = cells.joined(other.cells); }
};

struct FindStirred {
    Planes planes;
    int fields = 0;

    WT_CELL Stirred operator()(int x, int z) const {
        const MemorySite<0> at{planes, x, z};
        bool stirred = false;
        for (int f = 0; f < fields; ++f) stirred = stirred || at[f] != 0;
        return {stirred ? Rect{x, z, x + 1, z + 1} : Rect{}};
    }
};

template <class Eq, class Device>
class Frontier {
public:
    // The stencil outruns the wave, so the frontier is drawn back to it this often.
    static constexpr int steps_between_checks = 64;

    void include(const Rect& cells) { reached_ = reached_.joined(cells); }

    // Widens the window of `planes` for so many more steps. It never narrows.
    void widen(Planes& planes, int steps) {
        const Lattice& lattice = planes.lattice;
        if (planes.window == lattice.whole() || reached_.empty()) return;
        if (unseen_ >= steps_between_checks) {
            reached_ =
                Device::template reduce<Stirred>(reached_, FindStirred{planes, fields_in_use<Eq>(planes.leanness)})
                    .cells;
            unseen_ = 0;
            if (reached_.empty()) return;
        }
        unseen_ += steps;
        reached_ = reached_.grown(steps + 1).cut_to(lattice.whole());
        if (lattice.wraps() &&
            (reached_.x0 < 2 * lattice.model.x0 || reached_.x1 > lattice.model.x1 - lattice.model.x0))
            reached_ = {0, reached_.z0, lattice.pitch, reached_.z1};
        constexpr int align = Lattice::alignment;
        planes.window = planes.window.joined(
            {reached_.x0 / align * align, reached_.z0, (reached_.x1 + align - 1) / align * align, reached_.z1});
    }

private:
    Rect reached_;  // holds every cell that is not zero
    int unseen_ = 0;
};

}  // namespace wt
