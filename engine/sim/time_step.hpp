#pragma once

#include "engine/model/model.hpp"

namespace wt {

// Paints a solver with a model. Throws an InputError if its physics refuses that medium.
MediumStats paint_checked(Solver& solver, const Model& model);

// The longest stable step in a medium.
double stable_step(const MediumStats& stats, const Grid& grid);

// The step for a run from rest: stable with headroom through all of the scene's events, fine enough for its sources,
// and a whole fraction of the output interval. Throws an InputError if the scene gives one that will not do.
// Leaves `solver` painted with any of the media on the way.
double plan_time_step(const Model& model, Solver& solver);

// The same scene at second order, if it gives no order and a time step that is too long for fourth. Paints `solver`.
std::optional<Scene> at_stable_order(const Model& model, Solver& solver);

// Leaves the step to be chosen.
void forget_time_step(Scene& scene);

}  // namespace wt
