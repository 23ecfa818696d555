// How a user's edits to a running scene reach the scene that it starts from, and get along with its events.
#pragma once

#include "engine/sim/event_player.hpp"

namespace wt {

// The values that the user has set during a run, so that undo can play its events again without overruling them.
class Takeovers {
public:
    // `start` is the starting scene before the edits.
    void note(const Edits& edits, const Scene& start, std::int64_t step);
    // What `start` has become by a step. `player` must be fresh, and is left at that step.
    Scene replay(const Scene& start, EventPlayer& player, std::int64_t step) const;

private:
    struct Takeover {
        Address address;
        std::int64_t step = 0;
        std::optional<Value> original;  // back at this, the value belongs to the events again
    };

    std::vector<Takeover> takeovers_;  // in order of step
};

// All of a run that has a say in what a live edit comes to.
struct LiveScene {
    const Scene &start, &now;
    const EventPlayer& events;
    const Takeovers& takeovers;
    std::int64_t step = 0;
};

struct Reconciled {
    Scene start;            // what a restart now begins from
    bool restarts = false;  // the run cannot go on, and begins again from that
    Edits changes;          // else it performs these, as one event
    Takeovers takeovers;
};

// Changes nothing, and needs no solver. An edit to something that an event brings changes that event. Events and steps
// follow an item that is renamed, and forget what they can no longer do. Throws an InputError if the edits are refused.
Reconciled reconcile(const LiveScene& live, Edits edits);

}  // namespace wt
