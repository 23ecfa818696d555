// The one way to drive work that is made of runs, such as a survey, a scan or a comparison.
#pragma once

#include <functional>

#include "engine/sim/simulation.hpp"
#include "engine/sim/step_timer.hpp"

namespace wt {

// It moves on only when it is asked to, so a window can give it a slice of each frame, and a command all the time
// that it needs. What its runs have found stays when it is cancelled.
class Study {
public:
    Study(const Study&) = delete;
    Study& operator=(const Study&) = delete;
    virtual ~Study() = default;

    // The run in hand.
    virtual const Simulation& simulation() const = 0;
    // How far that has come. One that steps something other than its simulation says so here.
    virtual std::int64_t step() const { return simulation().step(); }
    // The step at which it ends.
    virtual std::int64_t last_step() const = 0;
    int substeps() const { return simulation().substeps(); }
    int runs() const { return runs_; }
    bool is_done() const { return runs_done_ == runs_; }
    bool is_running() const { return !is_done() && !is_cancelled_; }
    // From 0 to 1.
    double progress() const;
    void cancel() { is_cancelled_ = true; }

    // These return the steps taken. The first takes no more than finish the run in hand, and the second computes for
    // about so long.
    std::int64_t advance(std::int64_t steps);
    std::int64_t advance_for(double seconds);
    // Within both limits, and the run in hand.
    std::int64_t advance_within(std::int64_t steps, double seconds);
    // How many steps it lacks to a share of its progress; negative if it is past that.
    std::int64_t steps_to(double share) const;
    // Toward that, for about so long at most.
    void advance_toward(double share, double seconds);
    // Goes on to the end. `check_in` is called every so many steps and before a run is ended, and may cancel.
    void finish(const std::function<void()>& check_in);

protected:
    // The first run must be ready to go by the end of the derived constructor.
    explicit Study(int runs) : runs_(runs) {}
    // For one that can only count them once it is under way.
    void set_runs(int runs) { runs_ = runs; }
    int runs_done() const { return runs_done_; }
    // For one whose last run has further to go after all.
    void resume() { runs_done_ = runs_ - 1; }

private:
    // It may take fewer.
    virtual void take_steps(std::int64_t steps) = 0;
    virtual void end_run() {}
    virtual void begin_next_run() {}

    std::int64_t step_run(std::int64_t steps);
    void end_run_if_due();

    int runs_, runs_done_ = 0;
    bool is_cancelled_ = false;
    StepTimer timer_;
};

}  // namespace wt
