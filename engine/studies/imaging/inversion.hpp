// Full-waveform inversion: from the working model toward speeds whose traces are those of the true ones, in bands of
// rising frequency.
#pragma once

#include "engine/sim/study.hpp"
#include "engine/studies/imaging/descent.hpp"
#include "engine/studies/imaging/waveform_misfit.hpp"

namespace wt {

// `imaging.lowest`, or its default.
double lowest_band(const Model& model);

// Arrays are over the grid, x fastest. Each band has a run to observe, one to measure its start, and one for each of
// its iterations.
class Inversion final : public Study {
public:
    struct Band {
        double frequency;
        int iterations;
    };
    // Where it stands at the start of a band, or after an iteration.
    struct Standing {
        int iteration;
        double frequency;
        double misfit;       // as a share of that at the start of the band
        double model_error;  // the root mean square of the difference from the true speeds
    };

    // Throws an InputError if the scene cannot be imaged.
    Inversion(const Scene& scene, Backend backend);

    const Simulation& simulation() const override { return simulation_; }
    // For settings that only change how it is shown.
    void edit_view(const Edits& edits) { simulation_.edit(edits); }
    std::int64_t step() const override { return misfit_.step(); }
    std::int64_t last_step() const override { return misfit_.last_step(); }

    const SurveyPlan& plan() const { return misfit_.plan(); }
    const std::vector<Band>& bands() const { return bands_; }
    const Band& band() const { return bands_[band_]; }
    int iterations_done() const { return history_.empty() ? 0 : history_.back().iteration; }
    const std::vector<Standing>& history() const { return history_; }

    const std::vector<float>& truth() const { return truth_; }
    const std::vector<float>& start() const { return start_; }
    const std::vector<float>& speeds() const { return descent_.best(); }
    // The latest, scaled as the descent scales it; empty before the first.
    const std::vector<float>& gradient() const { return gradient_; }

private:
    void take_steps(std::int64_t steps) override { misfit_.advance(steps); }
    void end_run() override;
    void begin_next_run() override;
    void begin_band();
    void note_standing(int iteration);

    Simulation simulation_;
    std::vector<float> truth_, start_, scaling_, gradient_;
    Descent::Limits limits_;
    Descent descent_;
    WaveformMisfit misfit_;
    std::vector<Band> bands_;
    std::size_t band_ = 0;
    int runs_in_band_ = 0;  // that are done
    double first_misfit_ = 0;
    std::vector<Standing> history_;
};

}  // namespace wt
