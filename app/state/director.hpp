// The window while a film is being directed: it plays the film, and not the run.
#pragma once

#include "app/state/projection.hpp"

namespace wt {

class Director {
public:
    explicit Director(Record view) : first_view(std::move(view)) {}

    // Of the scene as it now is. It stays valid until that changes.
    const Clip& clip(const Session& session);
    // Why its sweep is left out; empty if it is not.
    const std::string& problem() const { return problem_; }

    Moment moment() const { return moment_; }
    void go_to(Moment moment);
    // It stays where the run has got to.
    void give_up() { is_due_ = false, is_recut_ = true; }
    // It has not got there yet.
    bool is_busy() const { return is_due_; }

    // As Transport::play. If something else has moved the run, the film follows it.
    std::int64_t play(Session& session, double elapsed, double budget);
    // So that the scene is always the film, as it is seen. What is done while the film plays keeps its time, as does a
    // new source, if the scene `may_gain_events`; any other change holds from the start.
    void write_in_edits(Player& player, bool may_gain_events);
    // From 0 to 1, while it is on its way.
    double progress(const Session& session) const;

    void choose(const std::string& cue_name) { cue = cue_name, event.reset(), is_newly_chosen = true; }
    void choose(const Event& chosen) { is_newly_chosen = !event, event = chosen, cue.clear(); }

    Record first_view;                // from before the user began to move the camera for its keys
    std::optional<Scene> performed;   // the run as it was played before, until the user says whether that is the film
    SideRunMaker side_run = nullptr;  // as in a Projection
    // What is chosen on the strip: a cue by its name, or an event.
    std::string cue;
    std::optional<Event> event;
    bool is_newly_chosen = true;  // until the inspector has scrolled to it
    bool wants_typing = false;    // in place, into the chosen cue

private:
    void follow_run(Session& session, const Clip& clip);

    std::optional<Clip> clip_;
    std::string problem_;
    Moment moment_;
    bool is_due_ = false, is_recut_ = true, had_camera_keys_ = false, was_performed_ = false;
    std::size_t seen_actions_ = 0;
    std::pair<std::uint64_t, std::int64_t> seen_;  // the run and its step
};

}  // namespace wt
