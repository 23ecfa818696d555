// Notices a field that grows with nothing to drive it. No scene should do that, but none may then pass for a result.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace wt {

class GrowthWatch {
public:
    // A source has sounded, or an edit has changed the waves.
    void note_cause() { has_cause_ = true; }
    bool is_due(std::int64_t step) const { return step >= next_ && !has_run_away_; }
    bool has_run_away() const { return has_run_away_; }

    // `expected` is the size that the sources' waves should have.
    void look(std::int64_t step, double largest, double expected) {
        // No mirror or lens gathers a wave as much as this.
        constexpr double most_gain = 300;
        constexpr int steps_between_looks = 512;
        if (has_cause_) loudest_ = std::max({loudest_, largest, expected});
        has_run_away_ = !std::isfinite(largest) || (loudest_ > 0 && largest > most_gain * loudest_);
        has_cause_ = false;
        next_ = step + steps_between_looks;
    }

private:
    double loudest_ = 0;
    std::int64_t next_ = 0;
    bool has_cause_ = true, has_run_away_ = false;
};

}  // namespace wt
