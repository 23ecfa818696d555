// The common-midpoint stack, which takes a line shot by shot, in any order.
#pragma once

#include "engine/studies/processing/survey_line.hpp"
#include "engine/studies/processing/velocities.hpp"

namespace wt {

// Those under a midpoint.
using VelocityField = std::function<Velocities(double midpoint)>;

// Gives a shot a scene's filters and gain. The direct wave is always muted, since no hyperbola fits it.
Ensemble prepared(Ensemble shot, const SurveyLine& line, const Scene& settings);

class Stack {
public:
    // Throws an InputError, with a bin that would fit, if it is too large for memory.
    Stack(const SurveyLine& line, const Scene& settings, const VelocityField& field);

    void add(const Ensemble& shot);

    // How many traces have gone into a bin.
    int fold(std::size_t bin) const { return folds_[bin]; }
    // A trace for each bin: at each time, the mean of those that are not muted.
    Ensemble in_time() const;
    // The same with depths for times, at the centres of a grid's rows.
    Ensemble in_depth(const Grid& grid) const;
    // And at those of its columns, with x fastest. It is 0 beyond the ends of the line.
    std::vector<float> image(const Grid& grid) const;

private:
    Sampling bins_;
    double datum_;
    std::vector<Velocities> velocities_;
    std::vector<Moveout> moveouts_;
    std::vector<int> folds_;
    Ensemble sums_;
    std::vector<float> live_;  // how many have gone into each sum
};

}  // namespace wt
