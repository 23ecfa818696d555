// What "auto" stands for in `grid.detail` and `grid.shorter_waves`. It belongs to a run on one machine, so it is
// neither saved nor compared. sim/fitting.hpp chooses it.
#pragma once

#include <optional>

#include "engine/base/value.hpp"

namespace wt {

class Scene;

struct FitGoal {
    Point pixels;          // of the picture
    bool is_live = false;  // the pace must be held, so the machine is timed
};

struct GridFit {
    std::optional<FitGoal> goal;  // without one, both stay 1
    double detail = 1, shortening = 1;
};

bool has_auto_detail(const Scene& scene);
double detail_of(const Scene& scene);
double shortening_of(const Scene& scene);

// With numbers in place of the word, so that it runs alike on any machine.
Scene with_fit_given(Scene scene);
// The same for the length of its waves alone, which a film was directed for. Its cells stay free.
Scene with_shortening_given(Scene scene);

}  // namespace wt
