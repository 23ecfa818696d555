#include <fmt/format.h>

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
        const BenchmarkResult result = run_benchmark(*physics, backend, options.size, common.overrides);
        if (options.json) {
            const nlohmann::ordered_json line{{"physics", physics->traits().name},
                                              {"backend", name_of(backend)},
                                              {"size", options.size},
                                              {"gcells_per_s", rounded(result.gcells_per_s, 4)},
                                              {"us_per_step", rounded(result.microseconds_per_step, 4)},
                                              {"steps", result.steps},
                                              {"processor", processor}};
            fmt::print("{}\n", line.dump());
        } else {
            fmt::print("{:<9} {} x {}  {:>8.4g} Gcell/s  {:>9.1f} µs a step  ({}: {})\n", physics->traits().name,
                       options.size, options.size, result.gcells_per_s, result.microseconds_per_step, name_of(backend),
                       processor);
        }
        std::fflush(stdout);
    }
}

}  // namespace wt
