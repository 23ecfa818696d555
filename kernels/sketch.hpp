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
    bool is_blurred : 1;  // a cell beside it is filled in the same way, with another material

    WT_CELL bool is_parted(Axis axis) const { return (parted & bit(axis)) != 0; }
};

template <class Eq, class Medium>
WT_CELL Sketch sketch_of(const Medium& here) {
    const auto fill_of = [](Cover cover) {
        return cover.is_whole() ? Sketch::all : cover.is_empty() ? Sketch::none : Sketch::part;
    };
    const auto own = Eq::contents(here);
    bool is_blurred = false;
    for (int i = 0; i < 4 && !is_blurred; ++i) {
        const auto beside = Eq::contents(here.moved(static_cast<Axis>(i / 2), 2 * (i % 2) - 1));
        is_blurred = own.is_filled_like(beside) && !own.filling().is_like(beside.filling());
    }
    return {static_cast<std::uint8_t>((Eq::is_parted(here, X) ? bit(X) : 0) | (Eq::is_parted(here, Z) ? bit(Z) : 0)),
            fill_of(own.body), fill_of(own.matter), is_blurred};
}

}  // namespace wt
