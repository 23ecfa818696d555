// Stands in for processor.cu in a build without CUDA.
#include "kernels/processors.hpp"

namespace wt {

const CudaInfo& cuda_info() {
    static const CudaInfo info{.problem = "This build has no CUDA back end. "
#include "cuda_note.inc"  // why, as CMake found it
    };
    return info;
}

int current_gpu() { return 0; }
void use_gpu(int /*gpu*/) {}
int choose_gpu(int /*process*/, int processes) { return processes; }
std::function<void()> gpu_copier(std::size_t /*bytes*/) { return {}; }
void spoil_gpu() {}
std::size_t free_gpu_memory() { return 0; }

}  // namespace wt
