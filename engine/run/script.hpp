// Plays the events of a scene, by step number.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "engine/scene/scene.hpp"

namespace wt {

// The first step at or after a time.
std::int64_t step_at(double time, double time_step);
// The time of a step, as short as it can be written.
double time_at(std::int64_t step, double time_step);

Event event_at(double time, Edits edits, double over = 0);

class Script {
public:
    Script() = default;
    Script(const Events& events, double time_step) : events_(events), time_step_(time_step) {}

    // The step at which play() next has something to do; the largest integer if it never will.
    std::int64_t next_step() const;
    // The event that it then starts; null if it moves the ramps.
    const Event* next_event() const;
    // Does that to `scene`, or passes over it.
    Scene play(const Scene& scene);
    void skip();
    // Plays an event that is not its own, as if it were.
    Scene perform(const Event& event, const Scene& scene);

    // Ends any ramp of a value that the user has taken over.
    void release(const std::string& path);
    bool is_ramping(const std::string& path) const;
    // Goes on with the same events as a live edit has left them.
    void follow(const Events& events) { events_ = events; }
    // Events from `time` on that finish the ramps which `other` lacks.
    std::vector<Event> ramps_beyond(const Script& other, double time) const;
    // Where the ramps of looks stand at any time, between their steps too.
    Edits glide(double time) const;

    std::vector<Event> to_come() const { return {events_.begin() + next_event_, events_.end()}; }
    const std::string& caption() const { return caption_; }

private:
    // Ramps move at multiples of this step, wherever frames happen to end.
    static constexpr std::int64_t ramp_stride = 8;

    struct Ramp {
        std::string path;
        Value from, to;
        double start, length;
        bool is_look;

        Value at(double time) const;
    };

    std::int64_t next_event_step() const;
    std::optional<Ramp> ramp_for(const Set& set, const Record& timing, const Scene& scene, const Edits& before) const;
    Edits move_ramps();

    Events events_;
    double time_step_ = 1;
    std::ptrdiff_t next_event_ = 0;
    std::vector<Ramp> ramps_;
    std::int64_t next_ramp_step_ = 0;
    std::string caption_;
};

}  // namespace wt
