// One phase of one row: the only CPU code that is compiled once for each instruction set.
#pragma once

#include <span>

#include "kernels/planes.hpp"

namespace wt::cpu {

// Cells of a row, in whole vectors. Only those beside a surface pay for stopping at it, empty space costs nothing, and
// where the medium is level its coefficients are not read.
struct Stretch {
    enum Kind : int { varied, level, cut, empty };
    int x0, x1;
    Kind kind;
};

// Part of a row, in whole vectors, and the stretches of all of that row.
struct Run {
    int x0, x1, z;
    std::span<const Stretch> stretches;
};

enum class InstructionSet : int { baseline, avx2, avx512 };

// The best that this processor has, or a lesser one named by the environment variable WAVETANK_ISA.
InstructionSet instruction_set();

template <class Eq, InstructionSet set>
void update_row(const Planes& planes, Phase phase, const Run& run, float time);

template <class Eq>
using RowFunction = void (*)(const Planes&, Phase, const Run&, float);

template <class Eq>
RowFunction<Eq> row_function() {
#ifdef __x86_64__
    if (instruction_set() == InstructionSet::avx512) return update_row<Eq, InstructionSet::avx512>;
    if (instruction_set() == InstructionSet::avx2) return update_row<Eq, InstructionSet::avx2>;
#endif
    return update_row<Eq, InstructionSet::baseline>;
}

}  // namespace wt::cpu
