// What the coefficients near a surface ask of each cell again and again, worked out once and kept in a byte.
#pragma once

#include <cstdint>

#include "kernels/cover.hpp"

namespace wt {

struct Sketch {
    // Only a part needs the Cover itself.
    enum Fill : std::uint8_t { none, part, all };

    std::uint8_t parted : 2;  // a bit for each axis along which a surface or a strong contrast follows the cell
    Fill body : 2, matter : 2;
    bool is_blurred : 1;  // the material changes unevenly here: see sharpening.hpp

    WT_CELL bool is_parted(Axis axis) const { return (parted & bit(axis)) != 0; }
};

template <class Eq, class Medium>
WT_CELL Sketch sketch_of(const Medium& here) {
    const auto fill_of = [](Cover cover) {
        return cover.is_whole() ? Sketch::all : cover.is_empty() ? Sketch::none : Sketch::part;
    };
    const auto own = Eq::contents(here);
    const auto beside = [&](Axis axis, int side) {
        const auto other = Eq::contents(here.moved(axis, side));
        return (own.is_filled_like(other) ? other : own).filling();
    };
    const auto bends = [&](Axis axis) { return own.filling().bends(beside(axis, -1), beside(axis, 1)); };
    const bool is_blurred = own.is_filled_like(own) && (bends(X) || bends(Z));
    return {static_cast<std::uint8_t>((Eq::is_parted(here, X) ? bit(X) : 0) | (Eq::is_parted(here, Z) ? bit(Z) : 0)),
            fill_of(own.body), fill_of(own.matter), is_blurred};
}

}  // namespace wt
