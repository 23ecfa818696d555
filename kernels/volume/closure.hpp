// Derivatives down from a free or rigid surface, which lies on face 0. They sum by parts: with these weights for the
// volumes of the top cells, the one on faces is minus the transpose of the one on nodes. So energy is conserved and
// reciprocity holds whatever the rock, and no ghost cell is needed. The numbers are from Gao, Ketcheson & Keyes (2018).
#pragma once

#include <array>

#include "kernels/cell.hpp"

namespace wt::closure {

constexpr int rows = 4, width = 6;  // the top rows of a derivative, and the planes that they read

// Below those rows the weights are 9/8 and -1/24. Every derivative leaves the first of them out, to save a product.
constexpr double near_weight = 9.0 / 8;
constexpr float far_share = -1.0F / 27;

using Table = std::array<std::array<float, width>, rows>;

// The volume of a cell, as a share of a usual one.
constexpr double volume(Stagger where, int row) {
    constexpr std::array of_faces{7.0 / 18, 9.0 / 8, 1.0, 71.0 / 72}, of_nodes{13.0 / 12, 7.0 / 8, 25.0 / 24, 1.0};
    return row >= rows ? 1 : (where == Stagger::face ? of_faces : of_nodes)[row];
}

// On a face it takes what it differentiates to be zero on the surface.
constexpr Table derivative(Stagger where) {
    constexpr std::array<std::array<double, width>, width> on_nodes{{
        {-79.0 / 78, 27.0 / 26, -1.0 / 26, 1.0 / 78},
        {2.0 / 21, -9.0 / 7, 9.0 / 7, -2.0 / 21},
        {1.0 / 75, 0, -27.0 / 25, 83.0 / 75, -1.0 / 25},
        {0, 0, 1.0 / 24, -9.0 / 8, 9.0 / 8, -1.0 / 24},
        {0, 0, 0, 1.0 / 24, -9.0 / 8, 9.0 / 8},
    }};
    Table table{};
    for (int row = 0; row < rows; ++row) {
        for (int k = 0; k < width; ++k) {
            const double weight = where == Stagger::node
                                      ? on_nodes[row][k]
                                      : -on_nodes[k][row] * volume(Stagger::node, k) / volume(where, row);
            table[row][k] = static_cast<float>(weight / near_weight);
        }
    }
    return table;
}

}  // namespace wt::closure
