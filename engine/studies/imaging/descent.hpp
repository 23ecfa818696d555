// Limited-memory BFGS within bounds, turned inside out so that the caller can take its time over each gradient.
#pragma once

#include <deque>
#include <vector>

namespace wt {

class Descent {
public:
    using Values = std::vector<float>;
    struct Limits {
        float low, high;
        float first_change, most_change;  // of any value in one step, as shares of it
    };

    Descent(Values start, const Limits& limits) : limits_(limits), best_(start), trial_(std::move(start)) {}

    // Where the misfit and its gradient are wanted next.
    const Values& trial() const { return trial_; }
    const Values& best() const { return best_; }
    double least_misfit() const { return misfit_; }

    // At the start. `scaling` is a guess at the diagonal of the inverse Hessian, up to a factor.
    void begin(double misfit, Values gradient, Values scaling);
    // At the trial, which becomes the best if it is enough better. Otherwise the next trial goes less far.
    void take(double misfit, Values gradient);

private:
    struct Change {
        Values step, gradient;
        double curvature;
    };

    Values direction() const;
    void aim();
    void try_length(double length);

    Limits limits_;
    Values best_, trial_, gradient_, scaling_, direction_;
    double misfit_ = 0, length_ = 1;
    std::deque<Change> changes_;
};

}  // namespace wt
