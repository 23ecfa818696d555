// A scene that is running.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/model/channels.hpp"
#include "engine/model/physics.hpp"
#include "engine/sim/backend.hpp"
#include "engine/sim/beamformer.hpp"
#include "engine/sim/event_log.hpp"
#include "engine/sim/event_player.hpp"
#include "engine/sim/growth_watch.hpp"
#include "engine/sim/live_edit.hpp"
#include "engine/sim/scaled_solver.hpp"
#include "engine/sim/source_set.hpp"
#include "engine/sim/time_reversal.hpp"
#include "engine/sim/warnings.hpp"

namespace wt {

// All that changes in the course of a run, but for the wavefield. It is a value, so a checkpoint is a copy.
class RunState {
public:
    // What this run began from.
    const Scene& opening() const { return *opening_; }
    // The same with the live edits so far: what a restart begins from, and what is saved.
    const Scene& start() const { return start_; }
    // After the events so far. This is what edits are relative to.
    const Scene& now() const { return now_; }
    // now(), with the survey's shot in place.
    const Model& model() const { return model_; }
    const Physics& physics() const { return start_.physics(); }
    const Grid& grid() const { return model_.grid(); }

    // Those that have happened, with the live edits among them, and then those that are still to come.
    std::vector<Event> events() const;
    const std::string& caption() const { return event_player_.caption(); }
    double birth(const Record& source) const { return sources_.birth(source); }
    Point travel(const Record& source) const { return sources_.travel(source, grid(), time()); }

    std::uint64_t run() const { return run_; }  // changes with each restart
    std::int64_t step() const { return step_; }
    double time_step() const { return time_step_; }
    double time() const { return static_cast<double>(step_) * time_step_; }
    // How many times each step is taken in parts, because an edit has made the medium faster.
    int substeps() const { return substeps_; }

private:
    friend class Simulation;
    explicit RunState(const Scene& scene) : start_(scene), now_(scene), model_(scene) {}

    // From before a slider or a handle began to move at this step.
    struct Unslid {
        Scene now;
        SourceSet sources;
        Beamformer beamformer;
        int substeps;
    };

    std::shared_ptr<const Scene> opening_;
    Scene start_, now_;
    Model model_;
    EventPlayer event_player_;
    Takeovers takeovers_;
    SourceSet sources_;
    TimeReversal reversal_;
    Beamformer beamformer_;
    GrowthWatch growth_;
    EventLog event_log_;
    std::shared_ptr<const Unslid> unslid_;
    std::string skipped_event_;
    double time_step_ = 0;
    double tuned_ = 0;  // see tuned_frequency()
    std::uint64_t run_ = 0;
    int substeps_ = 1;
    bool has_split_ = false;  // whether the last live edit raised that
    std::int64_t step_ = 0;
};

struct Checkpoint {
    RunState run;
    Snapshot solver;
};

// Whatever throws an InputError here has changed nothing.
class Simulation : public RunState {
public:
    // Receives one value for each of channels(), at the end of a step.
    using RowSink = std::function<void(std::int64_t step, std::span<const float> row)>;

    // `scene` must be complete.
    Simulation(const Scene& scene, Backend backend);

    // From rest, with the live edits kept. Shots count from 0.
    void restart(int shot = 0) { begin(Scene(start_), shot); }
    void begin(const Scene& scene, int shot);
    // To the start of this same run, without its live edits.
    void rewind();
    // Applies now, and to the starting scene. Restarts only if a setting needs it.
    void edit(const Edits& edits);
    // The same with a whole new starting scene, as undo needs.
    void replace(const Scene& other);

    // Moves the ramps of view edits to a time between their steps.
    void glide(double time);
    // Edits of the view that are for this moment only. The starting scene does not get them.
    void look(const Edits& view_edits);
    // Takes the film and the cues of another scene. Nothing else changes them, not even a return to a checkpoint.
    void direct(const Scene& other);
    // Values that each run from the next one on plays with, in place of those of its starting scene.
    void vary(Edits variation) { variation_ = std::move(variation); }
    const Edits& variation() const { return variation_; }

    // The result does not depend on how steps are grouped into calls.
    void advance(std::int64_t steps, const RowSink& sink = {});
    // The same, but quicker where events keep adding sources or receivers. The sink may meet a channel before its
    // event, and it is 0 until then.
    void advance_with_foresight(std::int64_t steps, const RowSink& sink);

    // From a checkpoint of this same run, the same edits lead to the same bits.
    Checkpoint checkpoint(SavedValues room = {}) const { return {state(), solver_->save(std::move(room))}; }
    void return_to(const Checkpoint& checkpoint);

    const RunState& state() const { return *this; }
    const MapRule& map_kept() const { return map_kept_; }
    const MediumStats& stats() const { return stats_; }
    const std::vector<Channel>& channels() const { return channels_; }

    int shot() const { return shot_; }
    Backend backend() const { return backend_; }
    Solver& solver() { return *solver_; }
    const Solver& solver() const { return *solver_; }
    // One observable over Grid::picture, x fastest.
    std::vector<float> read(Observable observable) const;

    // What `make()` works out from the model. It is kept until the medium, the sources or the receivers change.
    template <class Make, class T = std::invoke_result_t<Make>>
    const T& derived(const std::string& name, Make make) const {
        return *(derived_.has(name) ? derived_.find<T>(name) : derived_.keep(name, make()));
    }
    const Resolution& resolution() const {
        return derived("resolution", [&] { return resolution_of(model_, stats_); });
    }
    // The highest frequency that the grid carries in its slowest medium.
    double highest_carried() const { return stats_.slowest / (grid().cell_metres() * resolution().needed); }
    // Why it cannot go on, if its field has grown without a cause.
    std::optional<std::string> runaway() const;
    // What the user should know about the run as it now is.
    std::vector<std::string> warnings() const;

private:
    Scene refitted(Scene scene) const;
    Scene varied(const Scene& scene) const;
    double event_time() const;
    void perform(const Event& event);
    bool amend_slide(const Edits& edits);
    void adopt_start(Scene start);
    Model model_for(const Scene& now, Effect effect) const;
    void change_to(Scene now);
    int substeps_for(const MediumStats& stats, const Grid& grid) const;
    void follow_model();
    void follow_channels();
    void play_events();
    void watch_growth();
    bool admit_newcomers(std::int64_t end);
    void advance_to_next_change(std::int64_t end, const RowSink& sink);
    Drive drive_for(const Interval& steps);
    void run_steps(std::int64_t steps, const RowSink& sink);

    Backend backend_;
    std::unique_ptr<ScaledSolver> solver_;
    MediumStats stats_;
    MapRule map_kept_;
    Edits variation_;
    std::vector<Channel> channels_;

    std::optional<Model> followed_;   // the model for which those and the beamformer were laid out
    std::vector<Tap> receiver_taps_;  // as the solver has them
    int receiver_columns_ = 0;
    std::vector<float> rows_;
    mutable ContentStore derived_;
    int shot_ = 0;
    double stable_share_ = 0;
};

}  // namespace wt
