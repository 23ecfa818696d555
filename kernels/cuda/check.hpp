#pragma once

#include <cuda_runtime_api.h>

#include <stdexcept>
#include <string>

#include "kernels/processors.hpp"

namespace wt::cuda {

inline void check(cudaError_t status, const char* doing) {
    if (status == cudaSuccess) return;
    cudaGetLastError();  // or the next launch would report it again
    const std::string message = std::string("CUDA failed while ") + doing + ": " + cudaGetErrorString(status);
    if (status == cudaErrorMemoryAllocation) throw std::runtime_error(message);
    throw DeviceError(message);
}

}  // namespace wt::cuda
