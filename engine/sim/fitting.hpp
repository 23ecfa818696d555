// Chooses the grid of a scene whose detail is "auto": the finest that the machine plays at the scene's pace, up to the
// point past which neither the picture nor the traces would change.
#pragma once

#include <functional>

#include "engine/sim/simulation.hpp"

namespace wt {

// What a short run shows of a scene at one detail.
struct Trial {
    double load = 0;     // the time that a frame's steps take, over that which they may
    double memory = 0;   // that it needs, over that which it may have
    double enough = 1;   // the detail that gives its waves just the cells that they need
    double opening = 0;  // the time that it takes to start, over that which it may
};

struct FitLimits {
    int dimensions = 2;
    double one_per_pixel = 1;  // the detail at which a cell is a pixel
    bool shortens = false;     // whether spare detail is to be spent on shorter waves
    double shortening = 1;     // or else by how much they are shortened in any case
    double detail_per_shortening = 2;
};

// `try_out` is called once or twice, at first with a detail of 1.
GridFit choose_fit(const FitLimits& limits, const std::function<Trial(const GridFit&)>& try_out);

// The scene with its fit chosen for its goal. One that gives its own time step keeps the fit that it has.
Scene fitted(Scene scene, Backend backend);
// The same for this goal, as a run at rest. It is made from the last trial, which saves painting that grid again.
Simulation fitted_run(Scene scene, Backend backend, const std::optional<FitGoal>& goal);

// For a study of many runs that are alike: it has no events, and none of the detail that would fill the time of one.
Scene for_many_runs(Scene scene);

}  // namespace wt
