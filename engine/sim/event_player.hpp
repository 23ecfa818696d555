// Plays the events of a scene, by step number.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "engine/scene/easing.hpp"
#include "engine/scene/scene.hpp"

namespace wt {

// The first step at or after a time.
std::int64_t step_at(double time, double time_step);
// The time of a step, as short as it can be written.
double time_at(std::int64_t step, double time_step);

Event event_at(double time, Edits edits, double over = 0);

class EventPlayer {
public:
    EventPlayer() = default;
    EventPlayer(const Events& events, double time_step) : events_(events), time_step_(time_step) {}

    // The step at which play() next has something to do; the largest integer if it never will.
    std::int64_t next_step() const;
    // The events that it then starts; none if it moves the ramps. Those of one step go together where their order does
    // not matter, so that the run need follow the scene only once for them all.
    std::span<const Event> next_events(const Physics& physics) const;
    // Does that to `scene`.
    Scene play(const Scene& scene);
    // Passes over it; but several events are only parted, to be tried one by one. Returns whether anything is left out.
    bool skip(const Physics& physics);
    // The events that are still to come before a step; none while a ramp moves.
    std::span<const Event> events_before(std::int64_t step) const;
    // Plays the first of those as one, whatever their steps.
    Scene play_ahead(std::span<const Event> events, const Scene& scene);
    // Plays an event that is not its own, as if it were.
    Scene perform(const Event& event, const Scene& scene) { return start({&event, 1}, scene); }

    // Ends the ramp of a value that the user has taken over, or all those of an item.
    void release(const Address& address);
    bool is_ramping(const Address& address) const;
    // Goes on with the same events as a live edit has left them.
    void follow(const Events& events) { events_ = events; }
    // Events from `time` on that finish the ramps which `other` lacks.
    std::vector<Event> ramps_beyond(const EventPlayer& other, double time) const;
    // Where the ramps of view edits stand at any time, between their steps too.
    Edits glide(double time) const;

    std::vector<Event> to_come() const { return {events_.begin() + next_event_, events_.end()}; }
    const std::string& caption() const { return caption_; }

private:
    // Ramps move at multiples of this step, wherever frames happen to end.
    static constexpr std::int64_t ramp_stride = 8;

    struct Ramp {
        Value from, to;
        double start, length;
        bool is_view_edit;
        Ease ease;

        Value at(double time) const;
    };

    std::int64_t next_event_step() const;
    Scene start(std::span<const Event> events, const Scene& scene);
    // Returns the edits that are made at once.
    Edits start_ramps(const Event& event, const Scene& scene);
    std::optional<Ramp> ramp_for(const Set& set, const Record& timing, const Scene& scene) const;
    Edits move_ramps();

    Events events_;
    double time_step_ = 1;
    std::ptrdiff_t next_event_ = 0;
    std::ptrdiff_t parted_until_ = 0;  // the events before this one go singly
    std::map<Address, Ramp> ramps_;
    std::int64_t next_ramp_step_ = 0;
    std::string caption_;
};

}  // namespace wt
