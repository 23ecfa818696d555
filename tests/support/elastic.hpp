// Elastic scenes, whose receivers record both components of the velocity.
#pragma once

#include "kernels/equations/elastic.hpp"
#include "tests/support/lab.hpp"

namespace wt::test {

inline std::string in_elastic(std::string_view text) { return fmt::format("physics = 'elastic'\n{}", text); }

inline Settings operator+(Settings first, const Settings& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

// A whole run, keyed by channel: "r.vx", "r.vz", "probe.echo".
inline Recording record_channels(Simulation simulation) {
    const double interval = simulation.time_step();
    std::vector<Trace> traces(simulation.channels().size(), Trace{0, interval});
    simulation.advance(step_at(simulation.start().duration(), interval), [&](std::int64_t step, auto row) {
        for (std::size_t i = 0; i < row.size(); ++i) {
            traces[i].values.resize(step);
            traces[i].values.push_back(row[i]);
        }
    });
    Recording recording;
    for (std::size_t i = 0; i < traces.size(); ++i) recording[simulation.channels()[i].name] = std::move(traces[i]);
    return recording;
}

inline std::vector<double> field_of(const Simulation& simulation, int field) {
    return values_of(simulation, {Observable::Kind::field, field});
}

// Sets both velocities to noise, which holds every wave that the grid can carry. Nothing is put in empty space, or on
// an edge, which may be rigid: there it would stay for ever.
inline void stir(Simulation& simulation) {
    const std::vector<float> mask = simulation.read({Observable::Kind::mask});
    const Grid& grid = simulation.grid();
    std::vector<float> values = noise(grid);
    for (const int field : {Elastic::vx, Elastic::vz}) {
        std::ranges::reverse(values);
        std::vector<float> kept = values;
        for (int i = 0; i < std::ssize(kept); ++i) {
            const bool on_edge = field == Elastic::vx ? i % grid.nx() == grid.nx() - 1 : i / grid.nx() == grid.nz() - 1;
            if (mask[i] != 0 || on_edge) kept[i] = 0;
        }
        simulation.solver().write(field, kept);
    }
}

}  // namespace wt::test
