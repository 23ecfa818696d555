// One phase of one section of a 3D grid, compiled once for each instruction set.
#pragma once

#include "kernels/cpu/row.hpp"
#include "kernels/volume/site.hpp"

namespace wt::cpu {

template <InstructionSet set>
void update_section(const Volume& volume, Phase phase, int y);

}  // namespace wt::cpu
