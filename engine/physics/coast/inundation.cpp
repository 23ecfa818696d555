#include "engine/physics/coast/inundation.hpp"

#include "engine/physics/coast/keys.hpp"
#include "kernels/equations/coast.hpp"

namespace wt {

Inundation inundation_of(const Simulation& simulation) {
    using enum Observable::Kind;
    const Grid& grid = simulation.grid();
    const std::vector<float> ground = simulation.read({field, Coast::ground}),
                             built = simulation.read({property, Coast::built}),
                             highest = simulation.read({map, Coast::highest}),
                             deepest = simulation.read({map, Coast::deepest}),
                             arrival = simulation.read({map, Coast::arrival});
    const double tide = simulation.model().scene().medium()[key::ground::tide],
                 first_step = 1.001 * simulation.time_step();
    const auto index = [&](int x, int z) { return static_cast<std::size_t>(z) * grid.nx() + x; };
    const auto is_bare_and_dry = [&](int x, int z) {
        return grid.cells().contains(x, z) && deepest[index(x, z)] == 0 && built[index(x, z)] < 0.5F;
    };

    const bool has_sea = std::ranges::min(ground) < tide;
    const RunUp least{Coast::wet_depth(static_cast<float>(grid.cell_metres()))};

    Inundation flood;
    for (int z = 0; z < grid.nz(); ++z) {
        const double width = grid.is_geographic() ? std::cos(radians(grid.centre_of(0, z).z)) : 1;
        for (int x = 0; x < grid.nx(); ++x) {
            const std::size_t i = index(x, z);
            if (arrival[i] <= first_step && (ground[i] > tide || highest[i] <= tide)) continue;
            if (ground[i] > tide) {
                flood.area += width * grid.aspect * grid.cell_metres() * grid.cell_metres();
                flood.deepest = std::max<double>(flood.deepest, deepest[i]);
            }
            const bool is_limit = built[i] < 0.5F && (is_bare_and_dry(x - 1, z) || is_bare_and_dry(x + 1, z) ||
                                                      is_bare_and_dry(x, z - 1) || is_bare_and_dry(x, z + 1));
            if (has_sea && is_limit && highest[i] - tide > flood.run_up.value_or(least).height)
                flood.run_up = {highest[i] - tide, grid.centre_of(x, z)};
        }
    }
    return flood;
}

}  // namespace wt
