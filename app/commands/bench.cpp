#include <fmt/format.h>
#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

#include "app/commands/commands.hpp"
#include "engine/physics/registry.hpp"
#include "engine/run/benchmark.hpp"
#include "kernels/processors.hpp"

namespace wt {

void bench(const CommonOptions& common, const BenchOptions& options) {
    std::vector<const Physics*> chosen(all_physics().begin(), all_physics().end());
    if (!options.physics.empty()) chosen = {&physics_named(options.physics, Origin{"--physics"})};
    const Backend backend = choose_backend(common.backend);
    const std::string processor = backend == Backend::cuda
                                      ? current_gpu_name()
                                      : fmt::format("{} threads, {}", cpu_info().threads, cpu_info().instruction_set);
    for (const Physics* physics : chosen) {
        // A size that is given for all of them is meant for two dimensions.
        const int usual = physics->traits().benchmark_size;
        const bool is_held =
            options.size == 0 || (chosen.size() > 1 && physics->traits().size.y > 0 && options.size > usual);
        const int size = is_held ? usual : options.size;
        const BenchmarkResult result = run_benchmark(*physics, backend, size, common.overrides);
        if (options.json) {
            const nlohmann::ordered_json line{{"physics", physics->traits().name},
                                              {"backend", name_of(backend)},
                                              {"size", size},
                                              {"gcells_per_s", rounded(result.gcells_per_s, 4)},
                                              {"us_per_step", rounded(result.microseconds_per_step, 4)},
                                              {"steps", result.steps},
                                              {"memory_per_cell", rounded(result.bytes_per_cell, 3)},
                                              {"processor", processor}};
            fmt::print("{}\n", line.dump());
        } else {
            fmt::print("{:<9} {:<15}  {:>8.4g} Gcell/s  {:>9.1f} µs a step  ({}: {})\n", physics->traits().name,
                       fmt::format("{}", fmt::join(std::vector(result.dimensions, size), " x ")), result.gcells_per_s,
                       result.microseconds_per_step, name_of(backend), processor);
        }
        std::fflush(stdout);
    }
}

}  // namespace wt
