// Under MPI the shots of a survey are dealt to the processes in turn, and the leader writes them all.
#pragma once

#include "engine/studies/output/gathers.hpp"

namespace wt {

// Those of this process, counted from 0. A grid in three dimensions is split instead, so that all take part in its one.
// Throws an InputError if some process would have nothing to do.
std::vector<int> own_shots(const Scene& scene);
// Whether this process runs shots that another writes.
bool hands_on_shots(const Scene& scene);

void send_to_leader(const Gather& gather);
// Of the same survey as `own`, from the process whose turn it was.
Gather receive_shot(int shot, const Gather& own);

}  // namespace wt
