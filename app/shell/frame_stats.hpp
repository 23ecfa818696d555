// What `--stats` prints.
#pragma once

#include <cstdint>
#include <vector>

#include "app/view/presenter.hpp"
#include "engine/sim/simulation.hpp"

namespace wt {

// In seconds.
struct FrameTimes {
    double seconds = 0, stepping = 0;
    std::int64_t steps = 0;
    double drawing = 0, ended = 0;  // by the GPU's clock; since the program started
};

// `driver_seconds` went into starting CUDA and getting a window with OpenGL.
void print_stats(const gl::Presenter& presenter, const Simulation& simulation, std::vector<FrameTimes> frames,
                 double driver_seconds);

}  // namespace wt
