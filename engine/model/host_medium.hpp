// The painted medium as a set of equations sees it, worked out on the host for just the cells that are asked for.
#pragma once

#include <unordered_map>

#include "engine/model/model.hpp"
#include "kernels/medium_site.hpp"

namespace wt {

template <class Eq>
class HostMedium {
public:
    // As MediumSite.
    struct Site {
        HostMedium* medium;
        int x, z;

        float operator()(int property) const { return medium->cell(x, z).material[property]; }
        bool varies(int /*property*/) const { return true; }
        const Mixture* cut() const {
            const std::optional<Mixture>& mixture = medium->cell(x, z).mixture;
            return mixture && !medium->frame_.is_in_corner(x, z) ? &*mixture : nullptr;
        }
        Sketch sketch() const { return medium->sketch(x, z); }
        bool is_plain() const {
            return medium->frame_.is_plain(x, z, [&](int column, int row) { return medium->is_rough(column, row); });
        }
        Edge beyond() const { return MediumSite{medium->frame_, x, z}.beyond(); }
        Edge beyond(Axis axis) const { return MediumSite{medium->frame_, x, z}.beyond(axis); }
        bool inside(Axis axis) const { return MediumSite{medium->frame_, x, z}.inside(axis); }
        int absorber() const { return medium->frame_.absorber; }
        bool is_inside() const { return MediumSite{medium->frame_, x, z}.is_inside(); }
        int cells_outside() const { return MediumSite{medium->frame_, x, z}.cells_outside(); }
        Site moved(Axis axis, int cells) const {
            return {medium, axis == X ? x + cells : x, axis == Z ? z + cells : z};
        }
    };

    explicit HostMedium(const Model& model)
        : painting_(model.painting()),
          frame_{.nx = model.grid().nx(),
                 .nz = model.grid().nz(),
                 .edges = model.grid().lattice.edges,
                 .absorber = model.grid().lattice.absorber} {}

    Site at(int x, int z) { return {this, x, z}; }

private:
    struct Cell {
        Material material;
        std::optional<Mixture> mixture;
    };

    static std::int64_t key_of(int x, int z) { return std::int64_t{z} << 32U | static_cast<std::uint32_t>(x); }

    const Cell& cell(int x, int z) {
        x = frame_.fold(X, x), z = frame_.fold(Z, z);
        const auto [entry, is_new] = cells_.try_emplace(key_of(x, z));
        if (is_new) entry->second = painted(x, z);
        return entry->second;
    }

    Cell painted(int x, int z) const {
        const Material background = painting_.background_at(x, z);
        const auto marks = painting_.marks_at(x, z, Role::hidden_flaw);
        const PaintedCell whole = paint_cell(background, marks, x, z);
        if (!whole.may_be_cut) return {whole.material};
        const Pieces pieces(background, marks, x, z);
        return pieces.count() == 1 ? Cell{pieces.begin()->material} : Cell{whole.material, mixture_of<Eq>(pieces)};
    }

    Sketch sketch(int x, int z) {
        const auto [entry, is_new] = sketches_.try_emplace(key_of(x, z));
        if (is_new) entry->second = sketch_of<Eq>(at(x, z));
        return entry->second;
    }

    bool is_rough(int column, int row) {
        const auto [entry, is_new] = rough_.try_emplace(key_of(column, row));
        if (is_new) entry->second = is_rough_patch(column, row, [&](int x, int z) { return sketch(x, z); });
        return entry->second;
    }

    const Painting& painting_;
    Properties frame_;
    std::unordered_map<std::int64_t, Cell> cells_;
    std::unordered_map<std::int64_t, Sketch> sketches_;
    std::unordered_map<std::int64_t, bool> rough_;
};

}  // namespace wt
