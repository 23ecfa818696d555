// The speeds that a scene is stacked with, and what `simulate` writes of a survey as a whole.
#pragma once

#include "engine/sim/simulation.hpp"
#include "engine/studies/output/segy_output.hpp"
#include "engine/studies/processing/stack.hpp"

namespace wt {

// `processing.nmo`, or else the picked speeds, or else those straight down through the working model from `datum`.
// A physics with no working model gives its true P speeds.
VelocityField stacking_velocities(const Simulation& simulation, double datum);

// The SEG-Y file of the line and, for `imaging.kind = "stack"`, the stack. Shots may come in any order.
class LineOutput {
public:
    // The simulation is at the start of its first shot. Throws an InputError if the stack cannot be made.
    LineOutput(const Simulation& simulation, const Destination& to);

    Texts files(const Texts& channels) const;
    void add(const Gather& gather);
    void commit();

private:
    const Destination& to_;
    LineWriter writer_;
    std::optional<SurveyLine> line_;
    std::optional<Stack> stack_;
};

}  // namespace wt
