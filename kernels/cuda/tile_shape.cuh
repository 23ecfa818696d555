// How large the tiles of tiles.cuh are, and which of their cells they own.
#pragma once

#include "kernels/cuda/quad.cuh"

namespace wt::cuda::tile {

struct Size {
    int thread_rows;
    int warps;             // twelve leave each thread 168 registers, and eight leave 255
    int steps;             // in a pass
    bool is_tight = true;  // too few registers are left for an absorber
};

// The more numbers a cell holds, the fewer cells fit in the registers, and the shorter the pass that pays for its halo.
// On a small grid a pass waits for its corners, so it pays to leave more registers for their absorbers.
template <class Eq>
constexpr Size size_for(bool is_large_grid) {
    constexpr int numbers = int{Eq::field_count} + Eq::coefficient_count;
    if (numbers <= 5 && is_large_grid) return {6, 12, 12};
    if (numbers <= 6) return {4, 12, 8};
    if (numbers <= 8 || (numbers <= 11 && is_large_grid)) return {3, 12, 8};
    return numbers <= 11 ? Size{4, 8, 6} : Size{2, 8, 4, false};
}

template <class Equations, Size size>
struct Shape {
    using Eq = Equations;
    static constexpr int thread_rows = size.thread_rows, warps = size.warps, steps = size.steps;
    static constexpr bool is_tight = size.is_tight;

    static constexpr int rows = thread_rows * warps;
    static constexpr int halo_rows = steps, halo_columns = ceil_div(halo_rows, quad_cells) * quad_cells;
    static constexpr int owned_rows = rows - 2 * halo_rows, owned_columns = warp_cells - 2 * halo_columns;

    WT_CELL static Rect cells_of(int column, int row) {
        const int x = column * owned_columns - halo_columns, z = row * owned_rows - halo_rows;
        return {x, z, x + warp_cells, z + rows};
    }
    // Whether the tile owns this row of the thread's quads.
    __device__ __forceinline__ static bool owns(int r) {
        const int column = static_cast<int>(threadIdx.x) * quad_cells,
                  row = static_cast<int>(threadIdx.y) * thread_rows + r;
        return Rect{halo_columns, halo_rows, warp_cells - halo_columns, rows - halo_rows}.contains(column, row);
    }
    // Those that own any of these cells.
    static Rect tiles_over(const Rect& cells) {
        return {cells.x0 / owned_columns, cells.z0 / owned_rows, ceil_div(cells.x1, owned_columns),
                ceil_div(cells.z1, owned_rows)};
    }
};

}  // namespace wt::cuda::tile
