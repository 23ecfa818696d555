// Reverse-time migration. Each shot is recorded in the true ground, by the scene's own equations. Its source's field
// then runs forward in the working model and its echoes backward, and the image is where the two coincide.
#pragma once

#include "engine/sim/study.hpp"
#include "engine/studies/imaging/shot_record.hpp"
#include "engine/studies/imaging/survey_plan.hpp"

namespace wt {

// Arrays are over the grid, x fastest.
class Migration final : public Study {
public:
    // Of this process's shots, in order. They serve again for as long as only [imaging] changes.
    using Records = std::vector<std::shared_ptr<const ShotRecord>>;
    enum class Stage : int { recording, forward, backward };

    // Throws an InputError if the scene cannot be imaged.
    Migration(const Scene& scene, Backend backend, Records records = {},
              int most_at_once = std::numeric_limits<int>::max());

    const Simulation& simulation() const override { return simulation_; }
    // For settings that only change how it is shown.
    void edit_view(const Edits& edits) { simulation_.edit(edits); }
    std::int64_t step() const override;
    std::int64_t last_step() const override;

    const SurveyPlan& plan() const { return plan_; }
    const Records& records() const { return records_; }
    Stage stage() const { return task().stage; }
    SurveyPlan::Batch batch() const { return task().shots; }
    // Of the fields in a forward or a backward stage; it falls in the second.
    double time() const;
    // Of the batch's first shot. Each is empty when there is none to show.
    std::vector<float> source_field() const;
    std::vector<float> receiver_field() const;

    // So far. A rise in impedance is a positive peak, and amplitudes are relative. Under MPI all must call it at once.
    std::vector<float> image();

private:
    struct Task {
        Stage stage;
        SurveyPlan::Batch shots;
    };

    const Task& task() const { return tasks_[std::min(runs_done(), runs() - 1)]; }
    void list_tasks();
    void take_steps(std::int64_t steps) override;
    void end_run() override;
    void begin_next_run() override;

    Simulation simulation_;
    std::vector<float> speeds_;
    SurveyPlan plan_;
    std::unique_ptr<Propagator> propagator_;
    Records records_;
    std::vector<Task> tasks_;
    std::optional<ShotRecord> recording_;
};

}  // namespace wt
