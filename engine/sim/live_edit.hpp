// How a user's edits to a running scene reach the scene that it starts from, and get along with its events.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engine/sim/event_player.hpp"

namespace wt {

// The same edits with every item named, because an index may mean another item in the starting scene than in `now`.
Edits by_name(Edits edits, const Scene& now);

// The starting scene after live edits that name their items. An edit to something that an event brings changes that
// event. Events follow an item that is renamed, and forget what they can no longer do.
Scene start_after(Scene start, const Edits& edits);

// The values that the user has set during a run, so that undo can play its events again without overruling them.
class Takeovers {
public:
    // `start` is the starting scene before the edits.
    void note(const Edits& edits, const Scene& start, std::int64_t step);
    // What `start` has become by a step. `player` must be fresh, and is left at that step.
    Scene replay(const Scene& start, EventPlayer& player, std::int64_t step) const;

private:
    struct Takeover {
        std::string path;
        std::int64_t step = 0;
        std::optional<Value> original;  // back at this, the value belongs to the events again
    };
    std::vector<Takeover> takeovers_;  // in order of step
};

}  // namespace wt
