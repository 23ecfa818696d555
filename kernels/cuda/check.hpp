#pragma once

#include <cuda_runtime_api.h>

#include <stdexcept>
#include <string>

namespace wt::cuda {

inline void check(cudaError_t status, const char* doing) {
    if (status == cudaSuccess) return;
    cudaGetLastError();  // or the next launch would report it again
    throw std::runtime_error(std::string("CUDA failed while ") + doing + ": " + cudaGetErrorString(status));
}

}  // namespace wt::cuda
