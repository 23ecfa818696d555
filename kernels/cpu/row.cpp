// Compiled for each set of equations (WT_EQUATIONS) and each instruction set (WT_INSTRUCTION_SET). All that it calls
// is inlined, so that the linker cannot hand a wide instruction to code that runs on any processor.
#include "kernels/cpu/row.hpp"

#include WT_EQUATIONS_HEADER

// No phase reads a neighbour of a field that it writes.
#ifdef __clang__
#define WT_INDEPENDENT _Pragma("clang loop vectorize(assume_safety)")
#else
#define WT_INDEPENDENT _Pragma("GCC ivdep")
#endif

namespace wt::cpu {
namespace {

template <class Eq, unsigned pml>
WT_CELL void update_run(const Planes& planes, Phase phase, const Run& run, int x0, int x1) {
    using Site = MemorySite<pml>;
    const int z = run.z;
    x0 = greater(x0, run.x0);
    x1 = lesser(x1, run.x1);
    const std::ptrdiff_t count =
        (x1 - x0) / Lattice::alignment * std::ptrdiff_t{Lattice::alignment};  // no remainder loop
    if (phase == Phase::half) {
        WT_INDEPENDENT
        for (std::ptrdiff_t i = 0; i < count; ++i) Eq::half(Site{planes, x0, z, i});
    } else {
        WT_INDEPENDENT
        for (std::ptrdiff_t i = 0; i < count; ++i) Eq::whole(Site{planes, x0, z, i});
    }
}

template <class Eq, unsigned row_pml>
WT_CELL void update_runs(const Planes& planes, Phase phase, const Run& run) {
    const Rect& core = planes.lattice.core;
    update_run<Eq, row_pml | pml_x>(planes, phase, run, 0, core.x0);
    update_run<Eq, row_pml>(planes, phase, run, core.x0, core.x1);
    update_run<Eq, row_pml | pml_x>(planes, phase, run, core.x1, planes.lattice.pitch);
}

template <Steppable<MemorySite<0>> Eq>
WT_CELL void update_fields(const Planes& planes, Phase phase, const Run& run) {
    const bool in_core = run.z >= planes.lattice.core.z0 && run.z < planes.lattice.core.z1;
    in_core ? update_runs<Eq, 0>(planes, phase, run) : update_runs<Eq, pml_z>(planes, phase, run);
}

}  // namespace

template <class Eq, InstructionSet set>
[[gnu::flatten]] void update_row(const Planes& planes, Phase phase, Run run, float time) {
    has_lean_form<Eq>&& planes.lean ? update_fields<LeanForm<Eq>>(planes, phase, run)
                                    : update_fields<Eq>(planes, phase, run);
    if (phase == Phase::half || !planes.map_rule.on()) return;
    const MapRule rule = planes.map_rule;
    WT_INDEPENDENT
    for (std::ptrdiff_t x = run.x0; x < run.x1; ++x) update_maps<Eq>(MemorySite<0>{planes, 0, run.z, x}, rule, time);
}

template void update_row<WT_EQUATIONS, InstructionSet::WT_INSTRUCTION_SET>(const Planes&, Phase, Run, float);

}  // namespace wt::cpu
