// Plays the events of a scene, by step number.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "engine/scene/scene.hpp"

namespace wt {

// The first step at or after a time.
std::int64_t step_at(double time, double time_step);

class Script {
public:
    Script() = default;
    Script(std::vector<Event> events, double time_step) : events_(std::move(events)), time_step_(time_step) {}

    // The step at which play() next has something to do; the largest integer if it never will.
    std::int64_t next_step() const;
    // Does the next thing that is due at next_step(), to `scene`.
    Scene play(const Scene& scene);
    // Ends any ramp of a value that the user has taken over.
    void release(const std::string& path);
    // Goes on with the same events as a live edit has left them, and ends the ramps of items that `now` lacks.
    void follow(std::vector<Event> events, const Scene& now);

    const std::string& caption() const { return caption_; }

private:
    // Ramps move at multiples of this step, wherever frames happen to end.
    static constexpr std::int64_t ramp_stride = 8;

    struct Ramp {
        std::string path;
        Value from, to;
        double start, length;
    };

    std::int64_t next_event_step() const;
    Edits start(const Event& event, const Scene& scene);
    Edits move_ramps();

    std::vector<Event> events_;
    double time_step_ = 1;
    std::size_t next_event_ = 0;
    std::vector<Ramp> ramps_;
    std::int64_t next_ramp_step_ = 0;
    std::string caption_;
};

}  // namespace wt
