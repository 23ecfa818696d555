// How far the traces of some speeds are from those of the true ones, and the gradient of that, a slice at a time.
#pragma once

#include "engine/studies/imaging/survey_plan.hpp"

namespace wt {

// Speeds are over the grid, x fastest. The wavelet is a Ricker.
class WaveformMisfit {
public:
    struct Result {
        double misfit = 0;
        std::vector<float> gradient;      // by each speed
        std::vector<float> illumination;  // how strongly the shots sense each speed
    };

    // For speeds up to `fastest`, and wavelets up to the frequency of the source. The simulation must outlive it.
    WaveformMisfit(const Simulation& simulation, double fastest);

    // Each of these begins some work, which advance() does.
    void observe(const std::vector<float>& speeds, double frequency);
    void evaluate(std::vector<float> speeds);

    void advance(std::int64_t steps);
    std::int64_t step() const { return step_; }
    std::int64_t last_step() const {
        return static_cast<std::int64_t>(passes_each()) * plan_.batches() * plan_.size().steps;
    }
    // When an evaluation is done. Under MPI all must call it at once.
    Result result();

    const SurveyPlan& plan() const { return plan_; }

private:
    int passes_each() const { return is_observing_ ? 1 : 2; }
    void begin(const std::vector<float>& speeds, bool is_observing);

    const Simulation& simulation_;
    SurveyPlan plan_;
    std::unique_ptr<Propagator> propagator_;
    std::vector<float> speeds_;
    bool is_observing_ = true;
    std::int64_t step_ = 0;
    double misfit_ = 0;
};

}  // namespace wt
