// Compiled for each instruction set (WT_INSTRUCTION_SET), with all that it calls inlined, as row.cpp is.
#include "kernels/cpu/flood_rows.hpp"

#include "kernels/cpu/independent.hpp"

// For a lambda, as Clang's `flatten` goes only one call deep.
#define WT_INLINED __attribute__((always_inline))

namespace wt::cpu {

using flood::Layer;

// The rows of each layer, from two above to two below.
using Window = std::array<std::array<float*, 5>, flood::layer_count>;

// Were it local to this file, Clang would rewrite the calls that take it, and forget that they are independent.
struct FloodSite {
    const Window& window;
    std::ptrdiff_t x;

    WT_CELL float operator()(Layer layer, int dx = 0, int dz = 0) const {
        return window[static_cast<int>(layer)][dz + 2][x + dx];
    }
    WT_CELL void set(Layer layer, float value) const { window[static_cast<int>(layer)][2][x] = value; }
};

namespace {

WT_CELL Window window_at(const flood::Basin& basin, float* scratch, int z) {
    const std::array given{basin.bed, basin.now.flow[X], basin.now.flow[Z], basin.now.level};
    Window window;
    for (int layer = 0; layer < flood::layer_count; ++layer) {
        for (int row = z - 2; row <= z + 2; ++row) {
            const int kept = (layer - flood::given_layers) * kept_flood_rows + modulo(row, kept_flood_rows);
            window[layer][row - z + 2] = layer < flood::given_layers ? given[layer] + basin.index(0, row)
                                                                     : scratch + basin.index(Lattice::ghosts, kept);
        }
    }
    return window;
}

// `stage(site, row, x)` for the stepped cells of a row, and `margin` more on each side.
template <class Stage>
WT_CELL void along_row(const flood::Basin& basin, float* scratch, int z, int margin, Stage stage) {
    const Window window = window_at(basin, scratch, z);
    const flood::Row row = basin.rows[z];
    const std::ptrdiff_t end = basin.active().x1 + margin;
    WT_INDEPENDENT
    for (std::ptrdiff_t x = basin.active().x0 - margin; x < end; ++x) stage(FloodSite{window, x}, row);
}

}  // namespace

template <InstructionSet set>
[[gnu::flatten]] void FloodRows<set>::step(const flood::Step& step, int z0, int z1, float* scratch) {
    const flood::Step own = step;  // which the stores then cannot change
    const flood::Basin& basin = own.basin;
    for (int z = z0 - 4; z < z1; ++z) {
        along_row(basin, scratch, z + 2, 2,
                  [&](FloodSite at, const flood::Row& row) WT_INLINED { flood::drain(at, own.pace, row); });
        if (z >= z0 - 2)
            along_row(basin, scratch, z + 1, 1,
                      [](FloodSite at, const flood::Row& row) WT_INLINED { flood::fill(at, row); });
        if (z < z0) continue;
        along_row(basin, scratch, z, 0, [&](FloodSite at, const flood::Row& row) WT_INLINED {
            const std::ptrdiff_t i = basin.index(0, z) + at.x;
            const auto [highest, speed_squared, arrival] = flood::finish_cell(
                own, at, row, i, basin.drag[i], {basin.highest[i], basin.speed_squared[i], basin.arrival[i]});
            basin.highest[i] = highest;
            basin.speed_squared[i] = speed_squared;
            basin.arrival[i] = arrival;
        });
    }
}

template <InstructionSet set>
[[gnu::flatten]] float FloodRows<set>::survey(const flood::SurveyCell& survey, int z, float* scratch) {
    const flood::SurveyCell own = survey;
    const int nx = own.basin.nx;
    WT_INDEPENDENT
    for (int x = 0; x < nx; ++x) scratch[x] = own(x, z);
    float largest = 0;
    for (int x = 0; x < nx; ++x) largest = greater(largest, scratch[x]);
    return largest;
}

template struct FloodRows<InstructionSet::WT_INSTRUCTION_SET>;

}  // namespace wt::cpu
