// The GPU schedule in three dimensions. Both phases wait on memory, so a thread moves quads of four cells as 16-byte
// words, and leaves its neighbours to the caches.
#include "kernels/cuda/quad.cuh"
#include "kernels/volume/solver.hpp"

namespace wt {
namespace cuda {

template <class Function>
__device__ __forceinline__ Quad each_lane(Function function) {
    return {{function(0), function(1), function(2), function(3)}};
}
__device__ __forceinline__ Quad operator+(Quad a, Quad b) { return each_lane([&](int i) { return a.cell[i] + b.cell[i]; }); }
__device__ __forceinline__ Quad operator-(Quad a, Quad b) { return each_lane([&](int i) { return a.cell[i] - b.cell[i]; }); }
__device__ __forceinline__ Quad operator*(Quad a, Quad b) { return each_lane([&](int i) { return a.cell[i] * b.cell[i]; }); }
__device__ __forceinline__ Quad operator*(Quad a, float b) { return each_lane([&](int i) { return a.cell[i] * b; }); }

struct Lanes {
    using Real = Quad;

    __device__ __forceinline__ static Quad load(const float* address) { return cuda::load(address); }
    __device__ __forceinline__ static void store(float* address, Quad value) {
        *reinterpret_cast<float4*>(address) = {value.cell[0], value.cell[1], value.cell[2], value.cell[3]};
    }
    __device__ __forceinline__ static Quad all(float value) { return alternating(value, value); }
    __device__ __forceinline__ static Quad alternating(float even, float odd) { return {{even, odd, even, odd}}; }
    __device__ __forceinline__ static Quad reciprocal(Quad a) {
        return each_lane([&](int i) { return __fdividef(1, a.cell[i]); });
    }
    // By up to two cells. The compiler merges the loads that several shifts share.
    __device__ __forceinline__ static Quad shifted(const float* address, int cells) {
        const Quad own = load(address);
        if (cells == 0) return own;
        const float2 beside = __ldg(reinterpret_cast<const float2*>(address + (cells < 0 ? -2 : quad_cells)));
        return each_lane([&](int i) {
            i += cells;
            return i >= 0 && i < quad_cells ? own.cell[i] : i % 2 == 0 ? beside.x : beside.y;
        });
    }
};

template <Phase phase, bool lossy, int blocks>
__global__ void __launch_bounds__(256, blocks) sweep(const __grid_constant__ Volume volume, int march, int reverse) {
    const int across = volume.slab.size[X] / quad_cells, quad = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
    const int x = quad % across * quad_cells, z = quad / across;
    if (z >= volume.slab.size[Z] || x >= volume.slab.whole[X]) return;
    const int by = reverse && phase == Phase::whole ? gridDim.y - 1 - blockIdx.y : blockIdx.y;
    const int first = by * blockDim.y * march + threadIdx.y, end = lesser<int>((by + 1) * blockDim.y * march, volume.slab.size[Y]);
#pragma unroll 1
    for (int y = first; y < end; y += blockDim.y) Quake::update<phase, lossy, Lanes>(volume, {x, z, y});
}

inline int env(const char* n, int d) { const char* v = getenv(n); return v ? atoi(v) : d; }

struct Sweep {
    using Device = cuda::Device;
    static constexpr int alignment = 8;  // a sector of 32 bytes

    template <int b>
    static auto pick(const Volume& volume, Phase phase) {
        return phase == Phase::whole ? sweep<Phase::whole, false, b> : volume.relaxations != nullptr ? sweep<Phase::half, true, b> : sweep<Phase::half, false, b>;
    }

    static void run(const Volume& volume, Phase phase) {
        const Slab& slab = volume.slab;
        static const int bx = env("BX", 128), by = env("BY", 2), march = env("BM", 1), reverse = env("BR", 1), bh = env("BH", 2), bw = env("BW", 2);
        const int b = phase == Phase::half ? bh : bw;
        const auto kernel = b == 1 ? pick<1>(volume, phase) : b == 2 ? pick<2>(volume, phase) : pick<3>(volume, phase);
        const dim3 blocks(ceil_div(slab.size[X] / quad_cells * slab.size[Z], bx), ceil_div(slab.size[Y], by * march));
        kernel<<<blocks, dim3(bx, by)>>>(volume, march, reverse);
        check(cudaGetLastError(), "launching a sweep");
    }
};

}  // namespace cuda

template <>
SolverMaker cuda_solver<Quake>() {
    return VolumeSolver<cuda::Sweep>::maker();
}

}  // namespace wt
