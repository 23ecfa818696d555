// The geometry of a body that fills only part of some cells. Each coefficient is weighted by the body's share of the
// cell-sized square around it (after Batty & Bridson 2008), so a surface lies where it is put, at any angle.
//
// `cover(dx, dz)` gives the body's Cover in a cell near the one in question, and `share(dx, dz)` its share.
#pragma once

#include "kernels/cover.hpp"

namespace wt {

WT_CELL constexpr Axis other_than(Axis axis) { return axis == X ? Z : X; }

// `at(dx, dz)`, so many cells along an axis.
template <class At>
WT_CELL auto along(const At& at, Axis axis, int cells) {
    return axis == X ? at(cells, 0) : at(0, cells);
}

// The same function, from another cell.
template <class At>
WT_CELL auto seen_from(const At& at, Axis axis, int cells) {
    return [at, axis, cells](int dx, int dz) { return axis == X ? at(dx + cells, dz) : at(dx, dz + cells); };
}

// Of the face after a cell, from the points beside it.
template <class CoverAt>
WT_CELL float face_share(const CoverAt& cover, Axis axis) {
    const Cover own = cover(0, 0), next = along(cover, axis, 1);
    if (own.bits == next.bits) return own.share();
    const Axis up = other_than(axis);
    return 0.5F * Cover::lines * ((own & Cover::line(up, Cover::lines - 1)) | (next & Cover::line(up, 0))).share();
}

// Of the square around the corner after a cell.
template <class CoverAt>
WT_CELL float corner_share(const CoverAt& cover) {
    Cover quarters;
    for (int i = 0; i < 4; ++i)
        quarters = quarters | (cover(i % 2, i / 2) & Cover::half(X, 1 - i % 2) & Cover::half(Z, 1 - i / 2));
    return quarters.share();
}

// A crack or a wall that is thinner than about two cells would leak through the cells that its two sides share. So the
// emptiest cell across it is taken out of the body, and its contents go to the neighbours on their own sides.
struct Gap {
    Axis across = X;
    float clear = 1;  // the share of the lines across it that meet nothing, as beside the end of a wall

    WT_CELL bool exists() const { return clear < 1; }
};

template <class CoverAt>
WT_APART Gap gap_at(const CoverAt& cover) {
    const float own = cover(0, 0).share();
    const auto share = [&](Axis axis, int cells) { return along(cover, axis, cells).share(); };
    const auto variation = [&](Axis axis) {
        float sum = 0;
        for (int k = -2; k < 2; ++k) sum += fabsf(share(axis, k + 1) - share(axis, k));
        return sum;
    };
    Gap gap;
    for (int i = 0; i < 2 && own < 1; ++i) {
        const auto axis = static_cast<Axis>(i);
        const auto fullest = [&](int side) { return greater(share(axis, side), share(axis, 2 * side)); };
        if (own >= share(axis, -1) || own > share(axis, 1)) continue;
        const float rise = lesser(fullest(-1), fullest(1)) - own;
        if (rise < 0.04F) continue;
        const Cover met = ~(along(cover, axis, -1) & cover(0, 0) & along(cover, axis, 1));
        float clear = 0;
        for (int line = 0; line < Cover::lines; ++line)
            clear += (met & Cover::line(axis, line)).is_empty() ? 1.0F / Cover::lines : 0;
        // A dip that does not part the cell may be only the side of a hole.
        if (clear > 0 && (2 * rise < 1 - own || 2 * variation(axis) < variation(other_than(axis)))) continue;
        if (clear < gap.clear) gap = {axis, clear};
    }
    return gap;
}

// Of what a cell with a gap holds, the part that lies before the gap.
WT_CELL float part_before(Cover body, Axis across) {
    float moment = 0;
    for (int line = 0; line < Cover::lines; ++line)
        moment += (~body & Cover::line(other_than(across), line)).share() * (static_cast<float>(line) + 0.5F);
    const float width = 1 - body.share();
    return within((moment / Cover::lines / width - width / 2) / body.share(), 0.0F, 1.0F);
}

// What a cell gets from the gaps on either side of it along an axis, each of which keeps `kept(gap)` of a cell.
template <class CoverAt, class Kept>
WT_CELL float handed_over(const CoverAt& cover, Axis axis, Kept kept) {
    float sum = 0;
    for (int side = -1; side <= 1; side += 2) {
        const Cover next = along(cover, axis, side);
        if (next.is_whole() || next.is_empty()) continue;
        const Gap gap = gap_at(seen_from(cover, axis, side));
        if (!gap.exists() || gap.across != axis) continue;
        const float before = part_before(next, axis);
        sum += greater(next.share() - kept(gap), 0.0F) * (side > 0 ? before : 1 - before);
    }
    return sum;
}

// For water between walls or shores: how much a cell holds, and how open the face after it is.
template <class CoverAt>
WT_APART float water_handed_over(const CoverAt& cover, Axis axis) {
    return handed_over(cover, axis, [](const Gap& gap) { return gap.clear; });
}

template <class CoverAt>
WT_CELL float water_in(const CoverAt& cover) {
    if (const Gap gap = gap_at(cover); gap.exists() || cover(0, 0).is_empty()) return gap.exists() ? gap.clear : 0;
    return cover(0, 0).share() + water_handed_over(cover, X) + water_handed_over(cover, Z);
}

// The water that is handed over also flows along the wall.
template <class CoverAt>
WT_APART float aperture(const CoverAt& cover, Axis axis) {
    constexpr float widest = 6;  // for the water in either cell
    float open = face_share(cover, axis), handed = 0;
    for (int i = 0; i < 2 && open > 0; ++i) {
        const auto own = seen_from(cover, axis, i);
        const Gap gap = gap_at(own);
        open = lesser(open, gap.exists() ? gap.clear : widest * own(0, 0).share());
        handed += 0.5F * water_handed_over(own, other_than(axis));
    }
    return open > 0 ? open + handed : 0;
}

// How much faster than a whole cell a cut one may fill or swing, as a square. A fourth-order step has room for this,
// since the stencil of a cut cell is the short one.
constexpr float liveliest_cut = 1.3F;

// A sliver of water with wide faces is given enough to keep the time step.
template <class CoverAt>
WT_APART float capacity(const CoverAt& cover) {
    if (cover(0, 0).is_empty()) return 0;
    if ((cover(0, 0) & cover(-1, 0) & cover(1, 0) & cover(0, -1) & cover(0, 1)).is_whole()) return 1;
    float faces = 0;
    for (int i = 0; i < 4; ++i) {
        const auto axis = static_cast<Axis>(i / 2);
        faces += aperture(seen_from(cover, axis, -(i % 2)), axis);
    }
    return greater(water_in(cover), faces / (4 * liveliest_cut));
}

}  // namespace wt
