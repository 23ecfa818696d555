// One phase of one row: the only CPU code that is compiled once for each instruction set.
#pragma once

#include "kernels/planes.hpp"

namespace wt::cpu {

// Part of a row, in whole vectors.
struct Run {
    int x0, x1, z;
};

enum class InstructionSet : int { baseline, avx2, avx512 };

// The best that this processor has, or a lesser one named by the environment variable WAVETANK_ISA.
InstructionSet instruction_set();

template <class Eq, InstructionSet set>
void update_row(const Planes& planes, Phase phase, Run run, float time);

template <class Eq>
using RowFunction = void (*)(const Planes&, Phase, Run, float);

template <class Eq>
RowFunction<Eq> row_function() {
#ifdef __x86_64__
    if (instruction_set() == InstructionSet::avx512) return update_row<Eq, InstructionSet::avx512>;
    if (instruction_set() == InstructionSet::avx2) return update_row<Eq, InstructionSet::avx2>;
#endif
    return update_row<Eq, InstructionSet::baseline>;
}

}  // namespace wt::cpu
