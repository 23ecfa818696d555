// Painting one cell: as a single material, and where an outline crosses it, as the pieces that it is cut into.
//
// `marks(visit)` calls visit(paint, points) for the marks whose bounds hold the cell, in order.
#pragma once

#include "kernels/painting.hpp"

namespace wt {

// What a mark makes of a material, where it covers this share of it.
WT_CELL Material painted_over(Material material, const Material& background, const Coat& paint, float share, int x,
                              int z) {
    const bool is_grain = paint.outline.speckle.kind == Speckle::Kind::grains;
    const float scale = is_grain ? paint.outline.grain(x, z) : 1;
    for (int i = 0; i < max_properties; ++i) {
        if ((paint.sets & bit(i)) == 0) continue;
        float value = is_grain ? scale * material[i] : (paint.erases ? background : paint.values)[i];
        if (i == paint.bedding.property) value += paint.bedding.tilt_at(x);
        material[i] = blend(material[i], value, share);
    }
    return material;
}

struct PaintedCell {
    Material material;        // a blend, or that at its centre where the marks are sharp
    bool may_be_cut = false;  // a hard outline passes near
};

template <class Marks>
WT_CELL PaintedCell paint_cell(const Material& background, Marks marks, int x, int z) {
    PaintedCell cell{background};
    marks([&](const Coat& paint, const Spot* points) {
        const float distance = paint.outline.distance(points, centre_of(x, z));
        const float share = paint.outline.coverage(distance, x, z);
        if (share > 0) cell.material = painted_over(cell.material, background, paint, share, x, z);
        if (!paint.is_hard) return;
        const bool is_porous = paint.outline.speckle.kind == Speckle::Kind::pores;
        if (paint.outline.passes_near(is_porous ? greater(distance, 0.0F) : distance)) cell.may_be_cut = true;
    });
    return cell;
}

struct Piece {
    Material material{};
    Cover cover;
    // A film that is too thin for the points is spread over more of them, and fills only this much of each.
    float opacity = 1;
    bool is_paint = true;  // and not what such a film leaves of the material under it

    WT_CELL float share() const { return cover.share() * opacity; }
};

class Pieces {
public:
    template <class Marks>
    WT_CELL Pieces(const Material& background, Marks marks, int x, int z) {
        add({background, Cover::all()});
        marks([&](const Coat& paint, const Spot* points) {
            const auto painted = [&](const Material& under, float share) {
                return painted_over(under, background, paint, share, x, z);
            };
            if (paint.is_hard) {
                // Sampling an outline costs most, and a scribble mostly goes over its own paint.
                if (count_ == 1 && are_alike(painted(list_[0].material, 1), list_[0].material)) return;
                const Cover inside = paint.exact.cover(points, x, z);
                if (cut(inside, paint.opacity, painted) && !inside.is_whole())
                    normal_ = paint.exact.normal(points, x, z);
            } else if (const float share = paint.outline.coverage(points, x, z); share > 0) {
                for (int i = 0; i < count_; ++i) list_[i].material = painted(list_[i].material, share);
            }
        });
    }

    WT_CELL const Piece* begin() const { return list_.data(); }
    WT_CELL const Piece* end() const { return begin() + count_; }
    WT_CELL int count() const { return count_; }
    // The one that fills the cell, if the outlines only came near it.
    WT_CELL Material material_or(const Material& blend) const { return count_ == 1 ? list_[0].material : blend; }
    // Of the last outline that cut the cell, as a unit vector.
    WT_CELL Spot normal() const { return normal_; }

private:
    static constexpr int most = 8;

    WT_CELL static bool are_alike(const Material& a, const Material& b) {
        for (int i = 0; i < max_properties; ++i) {
            if (a[i] != b[i]) return false;
        }
        return true;
    }

    // Returns whether anything changed.
    template <class Painted>
    WT_CELL bool cut(Cover inside, float opacity, Painted painted) {
        if (inside.is_empty()) return false;
        const std::array<Piece, most> before = list_;
        const int count = count_;
        bool has_changed = false;
        count_ = 0;
        for (int i = 0; i < count; ++i) {
            const Piece& old = before[i];
            const Material next = painted(old.material, 1);
            const Cover covered = are_alike(next, old.material) ? Cover{} : old.cover & inside;
            add({old.material, old.cover & ~covered, old.opacity, old.is_paint});
            add({next, covered, old.opacity * opacity});
            if (opacity < 1) add({old.material, covered, old.opacity * (1 - opacity), false});
            has_changed = has_changed || !covered.is_empty();
        }
        return has_changed;
    }

    // Two shapes of one material that meet within a cell become one piece, so they leave no seam.
    WT_CELL void add(const Piece& piece) {
        if (piece.cover.is_empty()) return;
        for (int i = 0; i < count_; ++i) {
            Piece& other = list_[i];
            if (!are_alike(other.material, piece.material)) continue;
            if (other.cover.bits == piece.cover.bits) return void(other.opacity += piece.opacity);
            if (other.opacity == 1 && piece.opacity == 1) return void(other.cover = other.cover | piece.cover);
        }
        if (count_ < most)
            list_[count_++] = piece;
        else
            list_[most - 1].cover = list_[most - 1].cover | piece.cover;
    }

    std::array<Piece, most> list_;
    int count_ = 0;
    Spot normal_{0, 1};
};

}  // namespace wt
