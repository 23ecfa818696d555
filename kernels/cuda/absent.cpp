// Stands in for processor.cpp in a build without the CUDA Toolkit.
#include "kernels/processors.hpp"

namespace wt {

const CudaInfo& cuda_info() {
    static const CudaInfo info{
        .problem = "this build has no CUDA back end; install the CUDA Toolkit (12 or 13) and run ./run again"};
    return info;
}

int current_gpu() { return 0; }
void use_gpu(int /*gpu*/) {}
int choose_gpu(int /*process*/, int processes) { return processes; }
std::function<void()> gpu_copier(std::size_t /*bytes*/) { return {}; }
void spoil_gpu() {}
std::size_t free_gpu_memory() { return 0; }

}  // namespace wt
