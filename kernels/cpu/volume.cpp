// The CPU schedule in three dimensions: each thread sweeps its own run of sections, so that their neighbours are in
// cache.
#include "kernels/cpu/denormals.hpp"
#include "kernels/cpu/device.hpp"
#include "kernels/cpu/section.hpp"
#include "kernels/volume/solver.hpp"

namespace wt {
namespace cpu {
namespace {

auto section_function() {
#ifdef __x86_64__
    if (instruction_set() == InstructionSet::avx512) return update_section<InstructionSet::avx512>;
    if (instruction_set() == InstructionSet::avx2) return update_section<InstructionSet::avx2>;
#endif
    return update_section<InstructionSet::baseline>;
}

struct Sweep {
    using Device = cpu::Device;
    static constexpr int alignment = Lattice::alignment;

    static void run(const Volume& volume, Phase phase) {
        const auto update = section_function();
#pragma omp parallel
        {
            [[maybe_unused]] const FlushDenormals flush;
            // Spare runs let the other threads take over from one that the system has slowed.
#pragma omp for schedule(guided, 4) nowait
            for (int y = 0; y < volume.slab.size[Y]; ++y) update(volume, phase, y);
        }
    }
};

}  // namespace
}  // namespace cpu

template <>
SolverMaker cpu_solver<Quake>() {
    return VolumeSolver<cpu::Sweep>::maker();
}

}  // namespace wt
