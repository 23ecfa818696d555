// Compiled for each set of equations (WT_EQUATIONS) and each instruction set (WT_INSTRUCTION_SET). All that it calls
// is inlined, so that the linker cannot hand a wide instruction to code that runs on any processor.
#include "kernels/cpu/row.hpp"

#include "kernels/cpu/independent.hpp"

#include WT_EQUATIONS_HEADER

namespace wt::cpu {
namespace {

// A cell of a level stretch, whose coefficients stay in registers.
template <class Eq>
struct LevelSite : MemorySite<0, false> {
    const std::array<float, Eq::coefficient_count>& coefficients;

    WT_CELL float coefficient(int index) const { return coefficients[index]; }
};

// `site(i)` is the cell so far along.
template <class Eq, class SiteAt>
WT_CELL void update_cells(Phase phase, int cells, SiteAt site) {
    const std::ptrdiff_t count = cells / Lattice::alignment * std::ptrdiff_t{Lattice::alignment};  // no remainder loop
    for_each_phase<Eq>([&]<Phase own>() {
        if (own != phase) return;
        WT_INDEPENDENT
        for (std::ptrdiff_t i = 0; i < count; ++i) step_cell<Eq, own>(site(i));
    });
}

template <class Eq, unsigned pml>
WT_CELL void update_stretch(const Planes& planes, Phase phase, int z, const Stretch& stretch) {
    const int x = stretch.x0, cells = stretch.x1 - x;
    if (stretch.kind == Stretch::empty || cells <= 0) return;
    if (has_cut_links<Eq> && stretch.kind == Stretch::cut) {
        update_cells<Eq>(phase, cells, [&](std::ptrdiff_t i) { return MemorySite<pml, true>{planes, x, z, i}; });
    } else if (pml == 0 && stretch.kind == Stretch::level) {
        std::array<float, Eq::coefficient_count> level;
        for (int i = 0; i < Eq::coefficient_count; ++i) level[i] = planes.coefficients[i].row(z)[x];
        update_cells<Eq>(phase, cells, [&](std::ptrdiff_t i) { return LevelSite<Eq>{{planes, x, z, i}, level}; });
    } else {
        update_cells<Eq>(phase, cells, [&](std::ptrdiff_t i) { return MemorySite<pml, false>{planes, x, z, i}; });
    }
}

template <class Eq, unsigned pml>
WT_CELL void update_columns(const Planes& planes, Phase phase, const Run& run, int x0, int x1) {
    x0 = greater(x0, run.x0);
    x1 = lesser(x1, run.x1);
    for (const Stretch& stretch : run.stretches)
        update_stretch<Eq, pml>(planes, phase, run.z, {greater(stretch.x0, x0), lesser(stretch.x1, x1), stretch.kind});
}

template <Steppable<MemorySite<0>> Eq, unsigned row_pml>
WT_CELL void update_fields(const Planes& planes, Phase phase, const Run& run) {
    const Rect& core = planes.lattice.core;
    for (const Side side : {low_side, high_side}) {
        const bool is_low = side == low_side;
        update_columns<Eq, row_pml | pml_x>(planes, phase, run, is_low ? 0 : core.x1,
                                            is_low ? core.x0 : planes.lattice.pitch);
    }
    update_columns<Eq, row_pml>(planes, phase, run, core.x0, core.x1);
}

// One set of loops serves all of the PML, which halves the time that a tilted form takes to compile.
template <class Eq>
WT_CELL void update_tilted_fields(const Planes& planes, Phase phase, const Run& run, bool in_core) {
    const std::array ends{0, planes.lattice.core.x0, planes.lattice.core.x1, planes.lattice.pitch};
#pragma GCC unroll 1
    for (int part = 0; part < 3; ++part) {
        if (in_core && part == 1)
            update_columns<Eq, 0>(planes, phase, run, ends[part], ends[part + 1]);
        else
            update_columns<Eq, pml_x | pml_z>(planes, phase, run, ends[part], ends[part + 1]);
    }
}

}  // namespace

template <class Eq, InstructionSet set>
[[gnu::flatten]] void update_row(const Planes& planes, Phase phase, const Run& run, float time) {
    const bool in_core = run.z >= planes.lattice.core.z0 && run.z < planes.lattice.core.z1;
    with_form<Eq>(planes.leanness, [&]<class Form>() {
        if constexpr (is_tilted_form<Form>)
            update_tilted_fields<Form>(planes, phase, run, in_core);
        else
            in_core ? update_fields<Form, 0>(planes, phase, run) : update_fields<Form, pml_z>(planes, phase, run);
    });
    if (phase != Phase::whole || !planes.map_rule.on()) return;
    const MapRule rule = planes.map_rule;
    const int z = run.z, x1 = run.x1;
    WT_INDEPENDENT
    for (std::ptrdiff_t x = run.x0; x < x1; ++x) update_maps<Eq>(MemorySite<0>{planes, 0, z, x}, rule, time);
}

template void update_row<WT_EQUATIONS, InstructionSet::WT_INSTRUCTION_SET>(const Planes&, Phase, const Run&, float);

}  // namespace wt::cpu
