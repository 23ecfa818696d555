// Imaging on the GPU. The shots of a batch share each launch, so that small ones fill the card together.
#include "kernels/cuda/device.cuh"
#include "kernels/imaging/batch_propagator.hpp"

namespace wt {
namespace {

template <class Function>
__global__ void each_of_batch(const WT_GRID_CONSTANT cuda::CellWork<Function> work) {
    const auto& [cells, function] = work;
    cuda::follow_last_launch();
    const int x = cells.x0 + static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x),
              z = cells.z0 + static_cast<int>(blockIdx.y * blockDim.y + threadIdx.y);
    if (x < cells.x1 && z < cells.z1) function(static_cast<int>(blockIdx.z), x, z);
}

// A thread takes two cells of a column, whose stencils share loads. With more, too few threads fit to hide the waits.
struct SweepPair {
    ScalarWave first;  // of slot 0
    Rect cells, core;

    __device__ void operator()(int slot, int x, int pair) const {
        const ScalarWave wave = first.of_slot(slot);
        const int z = cells.z0 + 2 * pair, pitch = static_cast<int>(wave.pitch), i = z * pitch + x;
        if (core.contains(x, z) && z + 1 < core.z1) {
            const float upper = wave.inside(i), lower = wave.inside(i + pitch);
            wave.next[i] = upper, wave.next[i + pitch] = lower;
            return;
        }
        for (int row = z; row < lesser(z + 2, cells.z1); ++row)
            wave.next[row * pitch + x] = core.contains(x, row) ? wave.inside(row * pitch + x) : wave.absorbed(x, row);
    }
};

struct CudaShots {
    using Device = cuda::Device;
    int shots;

    template <class Function>
    void each(const Rect& cells, const Function& function) const {
        if (cells.empty()) return;
        const int rows = lesser(cells.height(), 4);
        const dim3 blocks(cuda::ceil_div(cells.width(), cuda::warp_size), cuda::ceil_div(cells.height(), rows), shots);
        cuda::launch_early(each_of_batch<Function>, blocks, dim3(cuda::warp_size, rows), 0,
                           cuda::CellWork<Function>{cells, function});
    }

    void sweep(const ShotBatch& batch, int step) const {
        const Rect cells = swept_cells(batch.lattice);
        each({cells.x0, 0, cells.x1, cuda::ceil_div(cells.height(), 2)},
             SweepPair{batch.wave(0, step), cells, batch.lattice.core});
    }

    static void advance(const ShotBatch& batch, int shots, int first, int steps) {
        for (int step = first; step < first + steps; ++step) take_step(batch, step, CudaShots{shots});
        Device::Memory::finish();
    }
};

}  // namespace

std::unique_ptr<Propagator> cuda_propagator(const PropagatorSize& size, std::span<const ShotTaps> shots) {
    return std::make_unique<BatchPropagator<CudaShots>>(size, shots);
}

}  // namespace wt
