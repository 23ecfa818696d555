#include <fmt/format.h>
#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

#include "app/commands/commands.hpp"
#include "engine/model/registry.hpp"
#include "engine/studies/benchmark.hpp"
#include "kernels/processors.hpp"

namespace wt {
namespace {

struct Timing {
    nlohmann::ordered_json figures;
    std::string words;
};

Timing time_steps(const Physics& physics, Backend backend, int size, int crowd, const CommonOptions& common) {
    static const double bandwidth = copy_bandwidth(backend);
    const BenchmarkResult result = run_benchmark(physics, backend, size, common.overrides, crowd);
    const double ratio = 1e9 * result.gcells_per_s * result.bytes_per_step / bandwidth;
    return {
        {{"gcells_per_s", rounded(result.gcells_per_s, 4)},
         {"us_per_step", rounded(result.microseconds_per_step, 4)},
         {"steps", result.steps},
         {"memory_per_cell", rounded(result.bytes_per_cell, 3)},
         {"bytes_per_cell", result.bytes_per_step},
         {"copy_gb_per_s", rounded(1e-9 * bandwidth, 4)},
         {"one_pass_ratio", rounded(ratio, 3)}},
        fmt::format("{:>8.4g} Gcell/s  {:>9.1f} µs a step  {:>3} bytes a cell  {:>5.2f} x one pass at {:.0f} GB/s",
                    result.gcells_per_s, result.microseconds_per_step, result.bytes_per_step, ratio, 1e-9 * bandwidth)};
}

Timing time_seeks(const Physics& physics, Backend backend, int size, int steps, const CommonOptions& common) {
    const SeekResult result = run_seek_benchmark(physics, backend, size, steps, common.overrides);
    const double median = rounded(1e3 * result.median_seconds, 3), longest = rounded(1e3 * result.longest_seconds, 3);
    return {{{"steps", steps},
             {"median_seek_ms", median},
             {"longest_seek_ms", longest},
             {"history_bytes", result.history_bytes}},
            fmt::format("seeks take {} ms, and at most {} ms, with {}", median, longest,
                        format_bytes(static_cast<double>(result.history_bytes)))};
}

}  // namespace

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
        const Timing timing = options.seek > 0 ? time_seeks(*physics, backend, size, options.seek, common)
                                               : time_steps(*physics, backend, size, options.crowd, common);
        if (options.json) {
            nlohmann::ordered_json line{
                {"physics", physics->traits().name}, {"backend", name_of(backend)}, {"size", size}};
            line.update(timing.figures);
            line["processor"] = processor;
            fmt::print("{}\n", line.dump());
        } else {
            const std::vector sides(physics->traits().size.y > 0 ? 3 : 2, size);
            fmt::print("{:<9} {:<15}  {}  ({}: {})\n", physics->traits().name,
                       fmt::format("{}", fmt::join(sides, " x ")), timing.words, name_of(backend), processor);
        }
        std::fflush(stdout);
    }
}

}  // namespace wt
