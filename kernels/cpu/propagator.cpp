// Imaging on the CPU. Each thread takes a shot of its own through all the steps, which keeps it in that core's cache.
// With too few shots for that, the threads share the rows of each step.
#include <omp.h>

#include "kernels/cpu/denormals.hpp"
#include "kernels/cpu/device.hpp"
#include "kernels/imaging/batch_propagator.hpp"

#ifdef __x86_64__
#define WT_WIDEST_VECTORS [[gnu::target_clones("avx512f", "avx2", "default")]]
#else
#define WT_WIDEST_VECTORS
#endif

namespace wt {
namespace {

WT_WIDEST_VECTORS void absorb_row(const ScalarWave& shared, int z, int x0, int x1) {
    const ScalarWave wave = shared;  // which no store can change
    WT_INDEPENDENT
    for (int x = x0; x < x1; ++x) wave.next[z * wave.pitch + x] = wave.absorbed(x, z);
}

WT_WIDEST_VECTORS void advance_row(const ScalarWave& shared, int z, int x0, int x1) {
    const ScalarWave wave = shared;
    WT_INDEPENDENT
    for (std::ptrdiff_t i = z * wave.pitch + x0; i < z * wave.pitch + x1; ++i) wave.next[i] = wave.inside(i);
}

struct OneShot {
    int slot;
    bool shares_rows;  // with the other threads of the team, which all make the same calls

    template <class Row>
    void for_rows(const Rect& cells, const Row& row) const {
        if (cells.empty()) return;
        if (!shares_rows) {
            for (int z = cells.z0; z < cells.z1; ++z) row(z);
            return;
        }
#pragma omp for schedule(static)
        for (int z = cells.z0; z < cells.z1; ++z) row(z);
    }

    template <class Function>
    void each(const Rect& cells, const Function& function) const {
        for_rows(cells, [&](int z) {
            const Function own = function;
            const int own_slot = slot, x1 = cells.x1;
            WT_INDEPENDENT
            for (int x = cells.x0; x < x1; ++x) own(own_slot, x, z);
        });
    }

    void sweep(const ShotBatch& batch, int step) const {
        const ScalarWave wave = batch.wave(slot, step);
        const Rect cells = swept_cells(batch.lattice), core = batch.lattice.core;
        for_rows(cells, [&](int z) {
            if (z < core.z0 || z >= core.z1) return absorb_row(wave, z, cells.x0, cells.x1);
            absorb_row(wave, z, cells.x0, core.x0);
            advance_row(wave, z, core.x0, core.x1);
            absorb_row(wave, z, core.x1, cells.x1);
        });
    }
};

struct CpuShots {
    using Device = cpu::Device;

    static void advance(const ShotBatch& batch, int shots, int first, int steps) {
        constexpr std::size_t cells_worth_sharing = 40'000;
        const bool shares_rows =
            2 * shots <= omp_get_max_threads() && batch.lattice.active.area() > cells_worth_sharing;
        const auto run = [&](int slot) {
            const cpu::FlushDenormals flush;
            for (int step = first; step < first + steps; ++step) take_step(batch, step, OneShot{slot, shares_rows});
        };
        if (shares_rows) {
#pragma omp parallel
            for (int slot = 0; slot < shots; ++slot) run(slot);
        } else {
#pragma omp parallel for schedule(dynamic) if (shots > 1)
            for (int slot = 0; slot < shots; ++slot) run(slot);
        }
    }
};

}  // namespace

std::unique_ptr<Propagator> cpu_propagator(const PropagatorSize& size, std::span<const ShotTaps> shots) {
    return std::make_unique<BatchPropagator<CpuShots>>(size, shots);
}

}  // namespace wt
