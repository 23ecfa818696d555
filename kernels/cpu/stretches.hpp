// Divides each row into stretches of cells that can all be stepped in the same way.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "kernels/cpu/row.hpp"

namespace wt::cpu {

template <class Eq>
class Stretches {
public:
    explicit Stretches(const Lattice& lattice) : rows_(lattice.rows) {}

    std::span<const Stretch> of_row(int z) const { return rows_[z]; }

    void update(const Planes& planes, const Rect& cells) {
        const int coefficients = coefficients_in_use<Eq>(planes.leanness);
#pragma omp parallel for if (cells.height() > 64)
        for (int z = cells.z0; z < cells.z1; ++z) divide(Row{planes, coefficients, z}, rows_[z]);
    }

private:
    static constexpr int width = Lattice::alignment;
    static constexpr int shortest_level = 6 * width;  // starting a loop costs more than a shorter one saves

    struct Row {
        const Planes& planes;
        int coefficients, z;

        // Of the run of cells from column x.
        bool is_all(int coefficient, int x, float value) const {
            const float* values = planes.coefficients[coefficient].row(z) + x;
            int others = 0;
            for (int i = 0; i < width; ++i) others += values[i] != value ? 1 : 0;
            return others == 0;
        }

        Stretch::Kind kind_at(int x) const {
            if constexpr (has_cut_links<Eq>) {
                if (!is_all(Eq::cuts, x, 0)) return Stretch::cut;
                bool is_empty = true;
                for (int i = 0; i < Eq::cuts && is_empty; ++i) is_empty = is_all(i, x, 0);
                if (is_empty) return Stretch::empty;
            }
            bool is_level = x > 0;
            for (int i = 0; i < coefficients && is_level; ++i)
                is_level = is_all(i, x, planes.coefficients[i].row(z)[x - 1]);
            return is_level ? Stretch::level : Stretch::varied;
        }
    };

    static void divide(const Row& row, std::vector<Stretch>& stretches) {
        stretches.clear();
        for (int x0 = 0, x1 = 0; x0 < row.planes.lattice.pitch; x0 = x1) {
            Stretch::Kind kind = row.kind_at(x0);
            for (x1 = x0 + width; x1 < row.planes.lattice.pitch && row.kind_at(x1) == kind;) x1 += width;
            if (kind == Stretch::level && x1 - x0 < shortest_level) kind = Stretch::varied;
            if (stretches.empty() || stretches.back().kind != kind) stretches.push_back({x0, x1, kind});
            stretches.back().x1 = x1;
        }
    }

    std::vector<std::vector<Stretch>> rows_;
};

}  // namespace wt::cpu
