// Which moment of a run each second of its film shows.
#pragma once

#include <optional>
#include <vector>

#include "engine/scene/scene.hpp"

namespace wt {

// Here a "time" is simulated, and a "second" is one of the film, from the in point.
class Cut {
public:
    // The runs of a sweep share the length that is given.
    explicit Cut(const Scene& scene);

    double from() const { return knots_.front().time; }
    double to() const { return knots_.back().time; }
    double seconds() const { return knots_.back().second; }
    // The simulated time for each second, outside holds and slow motion; and the least there is in slow motion.
    double pace() const { return pace_; }
    double slowest_pace() const { return pace_ * slowest_; }

    // Beyond the ends it goes on as it did there, but never to before the run's start.
    double time_at(double second) const;
    // The first that shows a time.
    double second_at(double time) const;

    Range seconds_of(const Record& cue) const;
    // Gives a cue the time, and any delay, with which it starts at this second.
    void place(Record& cue, double second) const;

private:
    struct Knot {
        double time, second;
    };

    std::vector<Knot> knots_;  // with straight lines between them
    double pace_ = 1, slowest_ = 1;
};

// After which the waves of a scene repeat, once they have settled. Nothing if they never do.
std::optional<double> period_of(const Scene& scene);

}  // namespace wt
