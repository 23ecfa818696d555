// Times the path that users run: a varied medium, absorbers, a source and a line of receivers.
#pragma once

#include "engine/run/simulation.hpp"

namespace wt {

constexpr int smallest_benchmark = 64;

struct BenchmarkResult {
    double gcells_per_s = 0, microseconds_per_step = 0;  // the median of several runs
    std::int64_t steps = 0;                              // in each run
    int dimensions = 2;
    double bytes_per_cell = 0;  // the most memory that such a grid takes
};

// `size` cells a side, absorbers included. Throws unless the field ends up finite and alive.
BenchmarkResult run_benchmark(const Physics& physics, Backend backend, int size,
                              std::span<const std::string> overrides = {});

}  // namespace wt
