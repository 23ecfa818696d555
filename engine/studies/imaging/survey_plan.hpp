// A scene's survey as migration and inversion run it: which shots are this process's, and how many fit at once.
#pragma once

#include "engine/sim/simulation.hpp"
#include "kernels/imaging/propagator.hpp"

namespace wt {

// With only its first source and no events, on the cells that `simulate` would give it. Throws an InputError if it has
// nothing to image with.
Scene imaged_scene(Scene scene);

// Of that scene's one source.
inline const Record& shot_source(const Simulation& simulation) { return simulation.model().scene().sources().front(); }

// Its place, or those along its line.
Points places_of_shot(const Model& model);

class SurveyPlan {
public:
    struct Needs {
        double fastest;    // speed that the waves may meet
        double frequency;  // at the peak of the wavelet
        double highest;    // frequency
        double duration;
        int most_at_once = std::numeric_limits<int>::max();
    };
    // Among this process's shots.
    struct Batch {
        int first, count;
    };

    // Throws an InputError, which says what would fit, if the survey is too large.
    SurveyPlan(const Simulation& simulation, const Needs& needs);

    const PropagatorSize& size() const { return size_; }
    double time_step() const { return time_step_; }
    double bytes() const { return bytes_for(size_, own_shots()); }
    int own_shots() const { return static_cast<int>(shots_.size()); }
    // Its number in the survey, from 0.
    int shot(int own) const { return shots_[own]; }
    int batches() const { return (own_shots() + size_.at_once - 1) / size_.at_once; }
    Batch batch(int number) const;

    std::unique_ptr<Propagator> make_propagator(const Simulation& simulation) const;
    // From metres a second to what a Propagator takes.
    std::vector<float> in_cells_a_step(std::vector<float> speeds) const;
    // The model's part of one of its planes.
    std::vector<float> cropped(const std::vector<float>& plane) const;

private:
    static double bytes_for(const PropagatorSize& size, int shots);
    std::string what_would_fit(double limit) const;
    void fit_in_memory(const Simulation& simulation, int most_at_once);

    std::vector<int> shots_;
    PropagatorSize size_;
    double spacing_, time_step_;
};

}  // namespace wt
