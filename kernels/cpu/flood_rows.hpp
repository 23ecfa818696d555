// Some rows of a flood. Like row.hpp, this is compiled once for each instruction set.
#pragma once

#include "kernels/cpu/row.hpp"
#include "kernels/flood/tracers.hpp"

namespace wt::cpu {

// The stages follow each other down a band, so only a few rows of what they make are kept.
constexpr int kept_flood_rows = 4;

template <InstructionSet set>
struct FloodRows {
    // `scratch` has room for the kept rows of each layer that is not given.
    static void step(const flood::Step& step, int z0, int z1, float* scratch);
    // Returns the largest that the survey finds.
    static float survey(const flood::SurveyCell& survey, int z, float* scratch);
};

}  // namespace wt::cpu
