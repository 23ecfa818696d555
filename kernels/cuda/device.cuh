// GPU memory and simple launches. All work goes to the default stream, in order.
#pragma once

#include <vector>

#include "kernels/buffer.hpp"
#include "kernels/cuda/check.hpp"
#include "kernels/lattice.hpp"

// Lets a kernel point into its argument without a copy for each thread. Cards before Volta make that copy.
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 700
#define WT_GRID_CONSTANT
#else
#define WT_GRID_CONSTANT __grid_constant__
#endif

namespace wt::cuda {

constexpr int warp_size = 32;

constexpr int ceil_div(int count, int size) { return (count + size - 1) / size; }

struct GpuMemory {
    static void* allocate(std::size_t bytes) {
        void* data = nullptr;
        check(cudaMalloc(&data, bytes), "allocating memory");
        return data;
    }
    static void release(void* data) { cudaFree(data); }
    static void zero(void* data, std::size_t bytes) { check(cudaMemsetAsync(data, 0, bytes), "clearing memory"); }
    static void copy(void* to, const void* from, std::size_t bytes) {
        check(cudaMemcpy(to, from, bytes, cudaMemcpyDefault), "copying memory");
    }
    static void finish() { check(cudaStreamSynchronize(nullptr), "running a kernel"); }
};

inline int card_attribute(cudaDeviceAttr attribute) {
    int device = 0, value = 0;
    check(cudaGetDevice(&device), "finding the card");
    check(cudaDeviceGetAttribute(&value, attribute, device), "asking about the card");
    return value;
}

constexpr std::size_t reserved_shared_bytes = 1024;  // by the driver, for each block

// Gives a kernel its shared memory, and leaves the rest to the cache. Returns how many blocks the card runs at once.
template <class Kernel>
int make_room(Kernel kernel, int threads, std::size_t shared_bytes) {
    const auto set = [&](cudaFuncAttribute attribute, std::size_t value) {
        check(cudaFuncSetAttribute(kernel, attribute, static_cast<int>(value)), "loading a kernel");
    };
    cudaFuncAttributes now{};
    check(cudaFuncGetAttributes(&now, kernel), "loading a kernel");
    set(cudaFuncAttributeMaxDynamicSharedMemorySize, greater<std::size_t>(shared_bytes, now.maxDynamicSharedSizeBytes));
    set(cudaFuncAttributePreferredSharedMemoryCarveout, cudaSharedmemCarveoutMaxShared);
    int each = 0;
    check(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&each, kernel, threads, shared_bytes), "loading a kernel");
    const std::size_t needed = each * (shared_bytes + now.sharedSizeBytes + reserved_shared_bytes);
    set(cudaFuncAttributePreferredSharedMemoryCarveout,
        lesser<std::size_t>(100 * needed / card_attribute(cudaDevAttrMaxSharedMemoryPerMultiprocessor) + 1, 100));
    return each * card_attribute(cudaDevAttrMultiProcessorCount);
}

// A launch that may start while the one before it ends, on a card that can. Its kernel must call follow_last_launch()
// before it touches what that one writes.
template <class Argument>
void launch_early(void (*kernel)(Argument), dim3 blocks, dim3 threads, std::size_t shared_bytes,
                  const Argument& argument) {
    cudaFuncAttributes compiled{};
    static const bool may_overlap =
        cudaFuncGetAttributes(&compiled, kernel) == cudaSuccess && compiled.ptxVersion >= 90;
    cudaLaunchAttribute overlap{.id = cudaLaunchAttributeProgrammaticStreamSerialization};
    overlap.val.programmaticStreamSerializationAllowed = 1;
    const cudaLaunchConfig_t launch{blocks, threads, shared_bytes, nullptr, &overlap, may_overlap ? 1U : 0U};
    check(cudaLaunchKernelEx(&launch, kernel, argument), "launching a pass");
}

__device__ __forceinline__ void follow_last_launch() {
#if __CUDA_ARCH__ >= 900
    asm volatile("griddepcontrol.wait;" ::: "memory");
#endif
}

template <class Function>
struct CellWork {
    Rect cells;
    Function function;
};

template <class Function>
__global__ void each_cell(const WT_GRID_CONSTANT CellWork<Function> work) {
    const auto& [cells, function] = work;
    follow_last_launch();
    const int x = cells.x0 + static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
    if (x >= cells.x1) return;
    for (int z = cells.z0 + static_cast<int>(blockIdx.y * blockDim.y + threadIdx.y); z < cells.z1;
         z += gridDim.y * blockDim.y) {
        function(x, z);
    }
}

constexpr int reducing_threads = 256;

template <class T, class Function>
__global__ void reduce_rows(Rect cells, const WT_GRID_CONSTANT Function function, T* results) {
    __shared__ alignas(T) unsigned char storage[reducing_threads * sizeof(T)];
    T* partial = reinterpret_cast<T*>(storage);
    T total;
    for (int z = cells.z0 + static_cast<int>(blockIdx.x); z < cells.z1; z += gridDim.x) {
        for (int x = cells.x0 + static_cast<int>(threadIdx.x); x < cells.x1; x += reducing_threads)
            total.merge(function(x, z));
    }
    partial[threadIdx.x] = total;
    for (unsigned half = reducing_threads / 2; half > 0; half /= 2) {
        __syncthreads();
        if (threadIdx.x < half) partial[threadIdx.x].merge(partial[threadIdx.x + half]);
    }
    if (threadIdx.x == 0) results[blockIdx.x] = partial[0];
}

struct Device {
    using Memory = GpuMemory;
    template <class T>
    using Buffer = BasicBuffer<T, GpuMemory>;

    template <class Function>
    static void for_each(const Rect& cells, const Function& function) {
        if (cells.empty()) return;
        constexpr int rows = 8, most_blocks_down = 65535;
        const dim3 blocks(ceil_div(cells.width(), warp_size), lesser(ceil_div(cells.height(), rows), most_blocks_down));
        launch_early(each_cell<Function>, blocks, dim3(warp_size, rows), 0, CellWork<Function>{cells, function});
    }

    template <class Function>
    static void for_each_alike(const Rect& cells, const Function& function) {
        for_each(cells, function);
    }

    template <class T, class Function>
    static T reduce(const Rect& cells, const Function& function) {
        std::vector<T> partial(lesser(cells.height(), 512));
        Buffer<T> results;
        results.resize(partial.size());
        reduce_rows<<<static_cast<unsigned>(partial.size()), reducing_threads>>>(cells, function, results.data());
        check(cudaGetLastError(), "launching a reduction");
        results.copy_to(partial);
        T total;
        for (const T& part : partial) total.merge(part);
        return total;
    }
};

}  // namespace wt::cuda
