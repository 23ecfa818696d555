// A simulation that can go back in time. It logs each edit with its step, and replays the log from a checkpoint.
#pragma once

#include <memory>
#include <optional>

#include "engine/session/checkpoints.hpp"
#include "engine/session/view_track.hpp"

namespace wt {

// Something that the user did to the waves.
struct Action {
    std::int64_t step = 0;
    Edits edits;
    std::optional<Scene> scene;  // in place of edits: a whole new starting scene, from undo or redo
};
using Actions = std::vector<std::shared_ptr<const Action>>;

// One way that a run has gone.
struct Take {
    Actions actions;
    ViewTrack views;
    RunState end;

    // A scene whose events repeat it exactly, and then go on as scripted. It lasts for at least `until`.
    Scene performance(double until) const;
};

// Whatever throws an InputError here has changed nothing.
class Timeline {
public:
    explicit Timeline(Simulation at_rest) : simulation_(std::move(at_rest)) {}

    const Simulation& simulation() const { return simulation_; }
    Checkpoints& checkpoints() { return checkpoints_; }
    const Checkpoints& checkpoints() const { return checkpoints_; }
    const Actions& actions() const { return actions_; }

    // The furthest step that the run has reached, and its starting scene with every edit up to there.
    std::int64_t end() const { return end_ ? end_->step() : simulation_.step(); }
    Scene latest() const;
    bool is_rewound() const { return end_.has_value(); }

    // A new run, from latest().
    void restart(int shot) { begin(latest(), shot); }
    void begin(const Scene& scene, int shot);
    // As in Simulation. In the past, a change to the waves drops what came after it.
    void edit(const Edits& edits);
    void replace(const Scene& scene);
    // Also replays the edits on the way.
    void advance(std::int64_t steps, const Simulation::RowSink& sink);
    void glide(double time) { simulation_.glide(time); }
    // None of these is logged.
    void look(const Edits& view_edits) { simulation_.look(view_edits); }
    void direct(const Scene& other) { simulation_.direct(other); }
    void vary(Edits variation) { simulation_.vary(std::move(variation)); }
    // Goes back to the start and forgets its checkpoints, so that a map which it lacks is made on the way forward.
    void return_to_start();
    // Goes to the moment from which `step` is reached soonest.
    void approach(std::int64_t step);

    Take take() const { return {actions_, view_track_, end_ ? *end_ : simulation_.state()}; }
    // To another take of this run. Returns the step at which the two part, and is then no later than that.
    std::int64_t switch_to(const Take& take);

private:
    void follow_run();
    void log(Action action, const Edits& view_edits);
    void go_back(std::int64_t step);
    void replay();
    void restore_view();

    Simulation simulation_;
    Checkpoints checkpoints_;  // each from before the actions of its step
    Actions actions_;
    std::size_t done_ = 0;  // how many of them have happened by now
    ViewTrack view_track_;
    std::optional<RunState> end_;  // while that is not the present
    std::uint64_t run_ = simulation_.run();
};

}  // namespace wt
