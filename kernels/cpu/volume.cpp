// The CPU schedule in three dimensions: both phases in one pass over memory, in place.
//
// A thread takes a band of sections, and goes north through a few rows of them at a time. The whole step trails the
// half one by the stencil's reach, both in sections and in rows, so it finds the stresses in the cache. The sections at
// the ends of a band need those of the next, and take their whole step afterwards.
#include <omp.h>

#include <algorithm>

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

class Sweep {
public:
    using Device = cpu::Device;
    static constexpr int alignment = Lattice::alignment;

    template <class Between>
    static void run(const Volume& half, const Volume& whole, Between between) {
        const int sections = half.slab.size[Y], threads = omp_get_max_threads();
        // Spare bands let the other threads take over from one that the system has slowed.
        const int bands = std::max(std::min(threads, sections), std::min(2 * threads, sections / 32));
        const auto each_band = [&](auto take) {
#pragma omp parallel
            {
                [[maybe_unused]] const FlushDenormals flush;
#pragma omp for schedule(dynamic) nowait
                for (int band = 0; band < bands; ++band) take(sections * band / bands, sections * (band + 1) / bands);
            }
        };
        const auto update = section_function();
        each_band([&](int y0, int y1) { cross_band(half, whole, y0, y1); });
        between();
        each_band([&](int y0, int y1) {
            for (int y = y0; y < y1; ++y) {
                if (y < y0 + reach || y >= y1 - reach) update(whole, Phase::whole, {y, 0, whole.slab.size[Z]});
            }
        });
    }

private:
    static constexpr int reach = Slab::halo;

    static void cross_band(const Volume& half, const Volume& whole, int y0, int y1) {
        constexpr int cells_at_once = 12'288;  // of a section: with their neighbours, about 3 MB
        const auto update = section_function();
        const int depth = half.slab.size[Z], rows = std::max(cells_at_once / half.slab.size[X], closure::width);
        for (int z0 = 0; z0 < depth; z0 += rows) {
            const int z1 = std::min(z0 + rows, depth);
            for (int y = y0; y < y1; ++y) {
                update(half, Phase::half, {y, z0 == 0 ? 0 : z0 + reach, std::min(z1 + reach, depth)});
                if (y - reach >= y0 + reach) update(whole, Phase::whole, {y - reach, z0, z1});
            }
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
