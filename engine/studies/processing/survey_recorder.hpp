// Fires every shot of a survey, and keeps their traces for processing.
#pragma once

#include "engine/sim/study.hpp"
#include "engine/studies/processing/survey_line.hpp"

namespace wt {

// The shots so far.
struct RecordedLine {
    SurveyLine line;
    std::vector<Ensemble> shots;
};

class SurveyRecorder final : public Study {
public:
    // Of its lone shot. Throws an InputError, with the number of shots that would fit, if their traces
    // are too large for so much memory.
    SurveyRecorder(const Scene& scene, Backend backend, std::size_t free_bytes);

    const Simulation& simulation() const override { return simulation_; }
    void edit_view(const Edits& edits) { simulation_.edit(edits); }
    // It can outlive the recorder, and its solver.
    std::shared_ptr<const RecordedLine> recorded() const { return recorded_; }

private:
    void check_room(std::size_t free_bytes) const;
    std::int64_t last_step() const override { return steps_; }
    void take_steps(std::int64_t steps) override;
    void end_run() override;
    void begin_next_run() override { simulation_.restart(runs_done()); }

    Simulation simulation_;
    std::int64_t steps_;
    std::shared_ptr<RecordedLine> recorded_;
    std::vector<float> rows_;  // of the shot in hand
};

}  // namespace wt
