#include "kernels/cuda/device.cuh"
#include "kernels/processors.hpp"

namespace wt {
namespace {

// Asking for this kernel tells whether the build holds code that the card can run.
__global__ void probe() {}

__global__ void trap() { __trap(); }

std::string find_problem(CudaInfo& info) {
    if (info.driver_version == 0) return "no NVIDIA driver is installed";
    int count = 0;
    cudaError_t status = cudaGetDeviceCount(&count);
    for (int device = 0; status == cudaSuccess && device < count; ++device) {
        cudaDeviceProp gpu{};
        status = cudaGetDeviceProperties(&gpu, device);
        info.gpus.push_back({gpu.name, gpu.major, gpu.minor, gpu.totalGlobalMem});
    }
    cudaFuncAttributes attributes{};
    if (status == cudaSuccess) status = cudaFuncGetAttributes(&attributes, probe);
    cudaGetLastError();
    return status == cudaSuccess ? "" : cudaGetErrorString(status);
}

}  // namespace

const CudaInfo& cuda_info() {
    static const CudaInfo found = [] {
        CudaInfo info;
        info.built = true;
        info.runtime_version = CUDART_VERSION;
        cudaDriverGetVersion(&info.driver_version);
        info.problem = find_problem(info);
        return info;
    }();
    return found;
}

int current_gpu() {
    int device = 0;
    cuda::check(cudaGetDevice(&device), "finding the GPU");
    return device;
}

void use_gpu(int gpu) { cuda::check(cudaSetDevice(gpu), "choosing a GPU"); }

int choose_gpu(int process, int processes) {
    if (processes == 1) return 1;  // the window has chosen its own
    const auto gpus = static_cast<int>(cuda_info().gpus.size());
    use_gpu(process % gpus);
    return (processes + gpus - 1) / gpus;
}

std::function<void()> gpu_copier(std::size_t bytes) {
    const auto both = std::make_shared<cuda::Device::Buffer<char>>();
    both->resize(2 * bytes);
    return [=] {
        cuda::GpuMemory::copy(both->data(), both->data() + bytes, bytes);
        cuda::GpuMemory::finish();
    };
}

void spoil_gpu() { trap<<<1, 1>>>(); }

std::size_t free_gpu_memory() {
    std::size_t free = 0, total = 0;
    cuda::check(cudaMemGetInfo(&free, &total), "asking for free memory");
    return free;
}

}  // namespace wt
