// Imaging on the GPU. The shots of a batch are stacked down one launch, so that small ones fill the card together.
#include "kernels/cuda/device.cuh"
#include "kernels/imaging/batch_propagator.hpp"

namespace wt {
namespace {

template <class Function>
struct Stacked {
    Function function;
    int first_row, rows;

    __device__ void operator()(int x, int z) const { function(z / rows, x, first_row + z % rows); }
};

// A thread takes a few cells down a column, whose stencils share most of their loads.
struct SweepColumn {
    static constexpr int length = 4;
    ShotBatch batch;
    int step;

    __device__ void operator()(int slot, int x, int column) const {
        const ScalarWave wave = batch.wave(slot, step);
        const Rect cells = swept_cells(batch.lattice), core = batch.lattice.core;
        const int z0 = cells.z0 + column * length, z1 = lesser(z0 + length, cells.z1);
        const std::ptrdiff_t first = batch.lattice.index(x, z0);
        if (!core.contains(x, z0) || z0 + length > core.z1) {
            for (int z = z0; z < z1; ++z) {
                const std::ptrdiff_t i = first + (z - z0) * wave.pitch;
                wave.next[i] = core.contains(x, z) ? wave.inside(i) : wave.absorbed(x, z);
            }
            return;
        }
        float next[length];
#pragma unroll
        for (int i = 0; i < length; ++i) next[i] = wave.inside(first + i * wave.pitch);
#pragma unroll
        for (int i = 0; i < length; ++i) wave.next[first + i * wave.pitch] = next[i];
    }
};

struct CudaShots {
    using Device = cuda::Device;
    int shots;

    template <class Function>
    void each(const Rect& cells, const Function& function) const {
        Device::for_each({cells.x0, 0, cells.x1, shots * cells.height()},
                         Stacked<Function>{function, cells.z0, cells.height()});
    }

    void sweep(const ShotBatch& batch, int step) const {
        const Rect cells = swept_cells(batch.lattice);
        each({cells.x0, 0, cells.x1, cuda::ceil_div(cells.height(), SweepColumn::length)}, SweepColumn{batch, step});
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
