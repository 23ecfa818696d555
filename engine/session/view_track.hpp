// How the user has looked at a run: the camera, the colours and so on. These are kept apart from the edits that change
// the waves, so that rewinding leaves the view alone, and looking around in the past starts no branch.
#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "engine/scene/scene.hpp"

namespace wt {

class ViewTrack {
public:
    // Of view edits alone. What was noted of the same settings at this step or later is forgotten.
    void note(std::int64_t step, const Edits& view_edits);
    // The latest value of each.
    Edits held() const;
    // Brings all that was changed after a step forward to it.
    void cut(std::int64_t step);

    // With a steady movement as one ramp. Changes that are over `longest_gap` apart are separate movements.
    std::vector<Event> events(double time_step, double longest_gap) const;

    struct Sample {
        std::int64_t step;
        std::optional<Value> value;
    };

private:
    std::map<Address, std::vector<Sample>> samples_;  // in order of step
};

}  // namespace wt
