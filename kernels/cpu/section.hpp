// One phase of some rows of a section: with row.hpp, the only CPU code that is compiled once for each instruction set.
#pragma once

#include "kernels/cpu/row.hpp"
#include "kernels/volume/site.hpp"

namespace wt::cpu {

// The rows [z0, z1) of section y.
struct Rows {
    int y, z0, z1;
};

template <InstructionSet set>
void update_section(const Volume& volume, Phase phase, Rows rows);

}  // namespace wt::cpu
