// A timeline played against the clock, with the traces that it records.
#pragma once

#include <vector>

#include "engine/session/timeline.hpp"
#include "engine/sim/scales.hpp"
#include "engine/sim/step_timer.hpp"
#include "engine/sim/traces.hpp"

namespace wt {

class Transport {
public:
    Transport(Simulation at_rest, std::optional<HistoryBudget> budget);

    const Timeline& timeline() const { return timeline_; }
    const Simulation& simulation() const { return timeline_.simulation(); }
    const Scales& scales() const { return scales_; }

    bool playing() const { return playing_; }
    void set_playing(bool playing) { playing_ = playing; }
    // Once, instead of going on or looping.
    void pause_at(std::optional<double> time) { pause_at_ = time; }
    // Unlike a loop, this fits the colour scale to the sources as they now are.
    void restart(int shot = 0);
    void advance(std::int64_t steps);
    // Moves ramps of the camera and the like to a time between two steps.
    void glide(double time) { timeline_.glide(time); }
    // As in Simulation. Another variation starts the run again, with the same colour scale.
    void look(const Edits& view_edits) { timeline_.look(view_edits); }
    void vary(const Edits& variation);
    // Toward a step, earlier or later, for about `budget` seconds at most. It plays or pauses as it did, and leaves the
    // rest to the next call.
    void run_toward(std::int64_t step, double budget);

    // Pauses, and has play() go to a step, earlier or later. If that is cancelled, the run stays where it has got to.
    void seek(std::int64_t step);
    void cancel_seek() { seek_.reset(); }
    bool is_seeking() const { return seek_.has_value(); }
    double seek_progress() const;
    // The present step, or the one that is sought.
    std::int64_t aim() const { return seek_ ? seek_->to : simulation().step(); }

    // Plays `elapsed` real seconds, but computes for about `budget` at most: on a slow machine the waves slow down.
    // Returns the steps taken. At the end of a run it goes on to the next shot, or loops.
    std::int64_t play(double elapsed, double budget);
    // The share of the wanted speed that has lately been reached.
    double pace() const { return pace_; }
    // When this run ends, if it does. A source added late gets time to cross the model.
    double end_time() const { return std::max(simulation().now().duration(), extended_to_); }

    // Of a shot of the survey; it has no channels if that shot has not run. After a rewind they still hold the future.
    const Traces& traces(int shot) const { return shots_[shot].traces; }
    const Traces& traces() const { return traces(simulation().shot()); }
    // For each channel of those traces, from where the source was when the shot was fired.
    std::vector<TimeSpan> mutes(int shot) const;
    // The model as that shot found it, if it has run.
    const std::optional<Model>& fired_on(int shot) const { return shots_[shot].fired_on; }

    // Traces follow a new budget from the next run on.
    void set_budget(std::optional<HistoryBudget> budget);
    const HistoryBudget& budget() const { return budget_; }
    std::size_t history_bytes() const;
    // For something else that may need their memory. They are made again as they are passed.
    void release_checkpoints() { timeline_.checkpoints().release(); }

protected:
    // A change to a source may start the run again; see the trait `restarts_on_source_change`.
    void apply(Edits edits);
    void replace(const Scene& scene);
    // Starts again with a scene whose events are not those that have been played, and comes back to the same time.
    void replay_with(const Scene& scene);
    // To the same step of another take of this run.
    void switch_to(const Take& take);
    // Starts again if those have changed a source that is timed from rest. In a pause it comes back to the same time.
    void refire();
    // The last earlier run in which the waves were edited, which a loop must not lose.
    const std::optional<Take>& earlier_take() const { return earlier_; }

private:
    struct Shot {
        Traces traces;
        std::optional<Model> fired_on;
    };
    struct Seek {
        std::int64_t from, to;
    };

    Traces& live_traces() { return shots_[simulation().shot()].traces; }
    void apply_to_run(const Edits& edits);
    void begin_run(int shot);
    void follow_edit();
    // Seeks without pausing.
    void catch_up(std::int64_t step);
    void fill_in_map(const MapRule& before);
    void follow_run();
    bool holds_at_end() const;
    std::int64_t last_step() const;
    bool ends() const;

    void advance_timed(std::int64_t steps);
    std::int64_t follow_seek(double budget);

    Timeline timeline_;
    Scales scales_;
    HistoryBudget budget_;
    std::vector<Shot> shots_;
    std::optional<Take> earlier_;
    std::optional<Seek> seek_;
    std::optional<double> pause_at_;
    StepTimer timer_;
    std::uint64_t run_ = 0;
    bool refires_ = false, playing_ = true;
    double owed_steps_ = 0, pace_ = 1, extended_to_ = 0;
    double first_stable_step_ = 0;  // of this run
};

}  // namespace wt
