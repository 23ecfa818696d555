// What WAVETANK_SCHEDULE asks for, when a solver is made.
#pragma once

#include <string>

#include "kernels/cpu/system.hpp"
#include "kernels/cuda/device.cuh"

namespace wt::cuda {

struct WantedSchedule {
    std::string name{cpu::from_environment("WAVETANK_SCHEDULE")};  // empty for the fastest

    // Of a multiprocessor. "small-march" has that of a Turing card.
    std::size_t shared_memory() const {
        const int own = card_attribute(cudaDevAttrMaxSharedMemoryPerMultiprocessor);
        return name == "small-march" ? lesser(own, 64 * 1024) : own;
    }
};

}  // namespace wt::cuda
