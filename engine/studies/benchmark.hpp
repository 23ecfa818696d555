// Times the path that users run: a varied medium, absorbers, a source and a line of receivers.
#pragma once

#include "engine/sim/simulation.hpp"

namespace wt {

constexpr int smallest_benchmark = 64;

struct BenchmarkResult {
    double gcells_per_s = 0, microseconds_per_step = 0;  // the median of several runs
    std::int64_t steps = 0;                              // in each run
    double bytes_per_cell = 0;                           // the most memory that such a grid takes
    int bytes_per_step = 0;                              // of Solver
};

// `size` cells a side, absorbers included, with `crowd` more sources and receivers. Throws unless the field ends up
// finite and alive.
BenchmarkResult run_benchmark(const Physics& physics, Backend backend, int size,
                              std::span<const std::string> overrides = {}, int crowd = 0);

// Bytes read and written each second.
double copy_bandwidth(Backend backend);

struct SeekResult {
    double median_seconds = 0, longest_seconds = 0;
    std::size_t history_bytes = 0;
};

// Plays the same scene for so many steps, within the usual budget, and then seeks to steps all over them.
SeekResult run_seek_benchmark(const Physics& physics, Backend backend, int size, std::int64_t steps,
                              std::span<const std::string> overrides = {});

}  // namespace wt
