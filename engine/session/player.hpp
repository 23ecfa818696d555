// A run that is edited as it plays, with its undo history: the window without the screen.
#pragma once

#include <deque>

#include "engine/session/transport.hpp"

namespace wt {

class Player : public Transport {
public:
    Player(const Scene& scene, Backend backend, std::optional<HistoryBudget> budget = std::nullopt)
        : Player(Simulation(scene, backend), budget) {}
    explicit Player(Simulation at_rest, std::optional<HistoryBudget> budget = std::nullopt)
        : Transport(std::move(at_rest), budget), saved_(simulation().start()) {}

    // Edits add up to one step of undo until end_gesture(). Those of the camera and the drawer are not undone.
    void edit(const Edits& edits);
    // The same with a whole new starting scene, which must be complete and of the same physics.
    void adopt(const Scene& scene);
    // Puts one event in the place of another; either may be absent. The run is played again up to the present, and its
    // live edits become events.
    void rescript(const std::optional<Event>& old, const std::optional<Event>& fresh);
    // A source that is timed from rest then fires afresh, if it has been changed.
    void end_gesture();
    bool is_in_gesture() const { return in_gesture_; }
    // Makes the live edits so far part of the scene, as events or as its starting state, and plays the run again up to
    // the present. Undo takes each of them back as before.
    void write_in_edits(bool keeps_their_times) { replay_with(keeps_their_times ? film() : timeline().latest()); }
    // Has the receivers play the run so far backward; or if they are set to, no longer. The run is made as long as
    // that needs, and then has its own length back.
    void toggle_reversal();

    bool can_undo() const { return !undo_.empty(); }
    bool can_redo() const { return !redo_.empty(); }
    // At the end of the timeline the wave runs on. In the past, and after a branch, it is as if the edit was never
    // made.
    void undo() { travel(undo_, redo_); }
    void redo() { travel(redo_, undo_); }

    bool has_unsaved_changes() const;
    void mark_saved() { saved_ = timeline().latest(); }
    // This run as a scene; and the last earlier one in which the waves were edited.
    Scene performance() const;
    bool has_earlier_performance() const { return earlier_take().has_value(); }
    Scene earlier_performance() const;
    // This run as a scene too, but as long as it was written, free to take a finer grid, and with the present view
    // throughout.
    Scene film() const;

private:
    // What an edit, or its undoing, left behind.
    struct Memory {
        Scene scene;
        std::optional<Take> take;
        bool was_rewound = false;
    };

    Memory remember(bool with_take) const;
    void note(Memory before);
    void travel(std::deque<Memory>& from, std::deque<Memory>& to);

    std::deque<Memory> undo_, redo_;
    Scene saved_;
    std::map<double, Edits> unlengthening_;  // by the time of each reversal that made the run longer
    bool in_gesture_ = false;
};

}  // namespace wt
