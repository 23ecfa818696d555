#include <array>

#include "kernels/cuda/device.cuh"
#include "kernels/processors.hpp"

namespace wt {
namespace {

// Asking for this kernel tells whether the build holds code that the card can run.
__global__ void trial_kernel() {}

__global__ void trap() { __trap(); }

// As 750 for compute capability 7.5, from the lowest up.
constexpr std::array architectures{__CUDA_ARCH_LIST__};

// A machine may keep a card for its display that the toolkit has no code for.
bool is_too_old(const GpuInfo& gpu) { return 100 * gpu.major + 10 * gpu.minor < architectures.front(); }

std::vector<int> gpus_with_code(const CudaInfo& info) {
    std::vector<int> numbers;
    for (std::size_t i = 0; i < info.gpus.size(); ++i) {
        if (!is_too_old(info.gpus[i])) numbers.push_back(static_cast<int>(i));
    }
    return numbers;
}

std::string no_code_for(const GpuInfo& gpu) { return "This build has no code for the " + gpu.name + "."; }

std::string explain(cudaError_t status, const CudaInfo& info) {
    switch (status) {
        case cudaSuccess: return "";
        case cudaErrorInsufficientDriver:
        case cudaErrorUnsupportedPtxVersion:
        case cudaErrorCallRequiresNewerDriver:
            return "The NVIDIA driver is older than the CUDA Toolkit of this build. Update the driver, or install a "
                   "toolkit (12 or 13) that it supports and run ./run again.";
        case cudaErrorNoKernelImageForDevice:
        case cudaErrorInvalidDeviceFunction:
            return no_code_for(info.gpus.front()) + " In the source, ./run builds for the cards that are present.";
        default:
            return std::string("CUDA says \"") + cudaGetErrorString(status) +
                   "\". Check that nvidia-smi sees the card.";
    }
}

std::string find_problem(CudaInfo& info) {
    if (info.driver_version == 0) return "No NVIDIA driver is installed. If this machine has such a card, install one.";
    int count = 0;
    cudaError_t status = cudaGetDeviceCount(&count);
    for (int device = 0; status == cudaSuccess && device < count; ++device) {
        cudaDeviceProp gpu{};
        status = cudaGetDeviceProperties(&gpu, device);
        info.gpus.push_back({gpu.name, gpu.major, gpu.minor, gpu.totalGlobalMem});
    }
    const std::vector<int> usable = gpus_with_code(info);
    if (status == cudaSuccess && !usable.empty() && usable.front() != 0) status = cudaSetDevice(usable.front());
    cudaFuncAttributes attributes{};
    if (status == cudaSuccess) status = cudaFuncGetAttributes(&attributes, trial_kernel);
    cudaGetLastError();
    return explain(status, info);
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

void use_gpu(int gpu) {
    if (const GpuInfo& card = cuda_info().gpus.at(gpu); is_too_old(card)) throw std::runtime_error(no_code_for(card));
    cuda::check(cudaSetDevice(gpu), "choosing a GPU");
}

int choose_gpu(int process, int processes) {
    if (processes == 1) return 1;  // the window has chosen its own
    const std::vector<int> usable = gpus_with_code(cuda_info());
    const auto gpus = static_cast<int>(usable.size());
    use_gpu(usable[process % gpus]);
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
