// Compiled for each set of equations (WT_EQUATIONS) and each instruction set (WT_INSTRUCTION_SET). All that it calls
// is inlined, so that the linker cannot hand a wide instruction to code that runs on any processor.
#include "kernels/cpu/row.hpp"

#include "kernels/cpu/independent.hpp"

#include WT_EQUATIONS_HEADER

namespace wt::cpu {
namespace {

template <class Eq, class Site>
WT_CELL void update_cells(const Planes& planes, Phase phase, int z, int x0, int x1) {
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

// Only the runs of cells beside a surface pay for stopping at it, and empty space costs nothing.
template <class Eq, unsigned pml>
WT_CELL void update_run(const Planes& planes, Phase phase, const Run& run, int x0, int x1) {
    constexpr int width = Lattice::alignment;
    x0 = greater(x0, run.x0);
    x1 = lesser(x1, run.x1);
    if constexpr (has_cut_links<Eq>) {
        const RunKind* kinds = planes.runs_of(run.z);
        for (int first = x0 / width, last = first; first < x1 / width; first = last) {
            while (last < x1 / width && kinds[last] == kinds[first]) ++last;
            if (kinds[first] == RunKind::cut)
                update_cells<Eq, MemorySite<pml, true>>(planes, phase, run.z, first * width, last * width);
            else if (kinds[first] == RunKind::plain)
                update_cells<Eq, MemorySite<pml, false>>(planes, phase, run.z, first * width, last * width);
        }
    } else {
        update_cells<Eq, MemorySite<pml, false>>(planes, phase, run.z, x0, x1);
    }
}

template <class Eq, unsigned row_pml>
WT_CELL void update_runs(const Planes& planes, Phase phase, const Run& run) {
    const Rect& core = planes.lattice.core;
    for (const Side side : {low_side, high_side}) {
        const bool is_low = side == low_side;
        update_run<Eq, row_pml | pml_x>(planes, phase, run, is_low ? 0 : core.x1,
                                        is_low ? core.x0 : planes.lattice.pitch);
    }
    update_run<Eq, row_pml>(planes, phase, run, core.x0, core.x1);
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
