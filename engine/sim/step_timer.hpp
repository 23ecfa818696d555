// Fits steps into real time.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "engine/base/timer.hpp"

namespace wt {

// Learns how long the steps of a run take. Each may be taken in several parts.
class StepTimer {
public:
    // At least one.
    std::int64_t affordable(int parts, double seconds) const {
        const double cost = seconds_per_step_ * parts;
        return cost > 0 ? static_cast<std::int64_t>(std::clamp(seconds / cost, 1.0, 1e15)) : 1;
    }

    // Returns the steps that `advance` has taken. `run` has step() and substeps().
    template <class Run, class Advance>
    std::int64_t time(const Run& run, Advance advance) {
        const Timer timer;
        const std::int64_t first = run.step();
        advance();
        const std::int64_t steps = run.step() - first;
        if (steps <= 0) return 0;
        const double measured = timer.seconds() / static_cast<double>(steps * run.substeps());
        // Quick to believe good news, since the first steps also pay for setting up.
        const bool is_news = seconds_per_step_ == 0 || measured < seconds_per_step_ / 2;
        seconds_per_step_ = is_news ? measured : std::lerp(seconds_per_step_, measured, 0.3);
        return steps;
    }

private:
    double seconds_per_step_ = 0;
};

}  // namespace wt
