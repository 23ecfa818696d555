#include "engine/studies/benchmark.hpp"

#include <fmt/format.h>

#include <random>

#include "engine/base/timer.hpp"
#include "engine/model/complete.hpp"
#include "engine/model/library.hpp"
#include "engine/session/player.hpp"
#include "kernels/processors.hpp"

namespace wt {
namespace {

constexpr int runs = 7;
constexpr double seconds_per_run = 0.1;

// Waves everywhere from the start, since zeros can be quicker to compute than real values.
void stir(Simulation& simulation) {
    const Grid& grid = simulation.grid();
    std::vector<float> across(grid.nx()), values(grid.cells().area() * grid.ny());
    for (std::size_t x = 0; x < across.size(); ++x) across[x] = std::sin(0.21F * static_cast<float>(x) + 0.4F);
    for (int z = 0; z < grid.nz() * grid.ny(); ++z) {
        const float down = 1e-6F * std::cos(0.17F * static_cast<float>(z) + 0.3F);
        std::ranges::transform(across, values.begin() + std::ssize(across) * z,
                               [&](float value) { return value * down; });
    }
    simulation.solver().write(simulation.physics().traits().fields.front().index, values);
}

// With so many more sources and receivers, strewn over the model. No two sources share a signal.
Scene crowded(Scene scene, int count) {
    const Grid grid = grid_of(scene);
    std::minstd_rand random;
    const auto share = [&] { return std::uniform_real_distribution(0.05, 0.95)(random); };
    const auto anywhere = [&] {
        return grid.place_of({grid.size.x * share(), grid.size.z * share(), grid.size.y * share()});
    };
    for (int i = 0; i < count; ++i) {
        Record source = scene.sources().front();
        source.set(key::place::at, anywhere()).unset(key::name);
        if (source.has(key::source::frequency))
            source.set(key::source::frequency, source[key::source::frequency] * (0.5 + share() / 2));
        scene.records_to_edit("source").push_back(source);
        scene.records_to_edit("receiver")
            .push_back(Record(scene.schema().section("receiver")).set(key::place::at, anywhere()));
    }
    return complete(std::move(scene));
}

double seconds_for(Simulation& simulation, std::int64_t steps) {
    const Timer timer;
    simulation.advance(steps);
    return timer.seconds();
}

}  // namespace

BenchmarkResult run_benchmark(const Physics& physics, Backend backend, int size, std::span<const std::string> overrides,
                              int crowd) {
    Simulation simulation(
        crowded(parse_scene(physics.setup().benchmark_scene(physics, size), "the benchmark", {}, overrides), crowd),
        backend);
    stir(simulation);
    simulation.advance(8);
    // In whole passes of every schedule.
    const auto steps =
        24 * std::clamp<std::int64_t>(std::llround(seconds_per_run / seconds_for(simulation, 24)), 1, 42);
    std::array<double, runs> seconds{};
    for (double& run : seconds) run = seconds_for(simulation, steps);
    std::ranges::sort(seconds);

    const float largest = simulation.solver().largest({Observable::Kind::field, physics.traits().fields.front().index});
    if (!(largest > 0 && largest < 1))
        throw std::runtime_error(fmt::format("the benchmark's field is not sound: its peak is {}", largest));
    const double per_step = seconds[runs / 2] / static_cast<double>(steps);
    const Lattice& lattice = simulation.grid().lattice;
    const auto cells =
        static_cast<double>(lattice.active.area()) * (lattice.breadth > 0 ? lattice.breadth + 2 * lattice.absorber : 1);
    return {1e-9 * cells / per_step, 1e6 * per_step, steps,
            physics.solver(simulation.grid(), backend).bytes(lattice) / cells, simulation.solver().bytes_per_step()};
}

double copy_bandwidth(Backend backend) {
    const std::size_t bytes = std::min<std::size_t>(std::size_t{1} << 30U, free_memory(backend) / 8);
    const std::function<void()> copy = backend == Backend::cuda ? gpu_copier(bytes) : host_copier(bytes);
    double quickest = INFINITY;
    for (int run = 0; run < 3; ++run) {
        const Timer timer;
        copy();
        quickest = std::min(quickest, timer.seconds());
    }
    return 2 * static_cast<double>(bytes) / quickest;
}

SeekResult run_seek_benchmark(const Physics& physics, Backend backend, int size, std::int64_t steps,
                              std::span<const std::string> overrides) {
    Player player(parse_scene(physics.setup().benchmark_scene(physics, size), "the benchmark", {}, overrides), backend);
    const auto seconds_to = [&](std::int64_t step) {
        const Timer timer;
        for (player.seek(step); player.is_seeking();) player.play(0, 0);
        return timer.seconds();
    };
    seconds_to(steps);
    std::array<double, 101> seconds{};
    std::minstd_rand random;
    for (double& seek : seconds) seek = seconds_to(std::uniform_int_distribution<std::int64_t>(0, steps)(random));
    std::ranges::sort(seconds);
    return {seconds[seconds.size() / 2], seconds.back(), player.history_bytes()};
}

}  // namespace wt
