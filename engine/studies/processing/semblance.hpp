// Velocity analysis: how alike the traces of a gather are along the hyperbola of each time and speed.
#pragma once

#include "engine/studies/processing/ensemble.hpp"

namespace wt {

class Semblance {
public:
    // It is summed over about one `period`.
    Semblance(Ensemble gather, const Sampling& speeds, double period, double most_stretch);

    // From 0 to 1, with speed across and time down.
    const Heatmap& map() const { return map_; }
    // The time and the speed of each reflection that stands out, as `processing.speeds` has them.
    Points peaks() const;

private:
    Heatmap map_, power_;  // the second is that of the stack
    double period_;
};

}  // namespace wt
