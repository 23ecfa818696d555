// What this machine can compute on.
#pragma once

#include <cstddef>
#include <functional>
#include <stdexcept>
#include <string>
#include <vector>

#include "kernels/solver.hpp"

namespace wt {

// The GPU cannot be used again by this process.
class DeviceError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

struct CpuInfo {
    int threads = 1;
    std::string instruction_set;
};

struct GpuInfo {
    std::string name;
    int major = 0, minor = 0;  // compute capability
    std::size_t memory = 0;
};

struct CudaInfo {
    bool built = false;                           // this program has the CUDA back end
    int driver_version = 0, runtime_version = 0;  // 1000 * major + 10 * minor; 0 without a driver
    std::vector<GpuInfo> gpus;
    std::string problem;  // why CUDA cannot be used; empty if it can

    bool usable() const { return problem.empty(); }
};

CpuInfo cpu_info();
const CudaInfo& cuda_info();

// The GPU that this thread makes solvers on. Another thread that works with them must use the same one.
int current_gpu();
void use_gpu(int gpu);
inline std::string current_gpu_name() { return cuda_info().gpus.at(current_gpu()).name; }

// Of several processes on one machine, each takes the next GPU. Returns how many share this one's.
int choose_gpu(int process, int processes);

// For a drill: runs a kernel that traps, after which every call to CUDA fails.
void spoil_gpu();

// Each call copies so many bytes within that processor's memory, and waits for it.
std::function<void()> host_copier(std::size_t bytes);
std::function<void()> gpu_copier(std::size_t bytes);

std::size_t free_host_memory();
std::size_t free_gpu_memory();
inline std::size_t free_memory(Backend backend) {
    return backend == Backend::cuda ? free_gpu_memory() : free_host_memory();
}

}  // namespace wt
