// RMS speeds against two-way time, and what follows from them: interval speeds, depths and normal moveout.
#pragma once

#include "engine/studies/processing/ensemble.hpp"

namespace wt {

// The interval speed is constant between two picks. After the last, the RMS speed holds.
class Velocities {
public:
    struct Pick {
        double time = 0, speed = 0;
        double interval_speed = 0;  // above it, by Dix's equation; 0 if the picks allow none
        double depth = 0;
    };

    // As `processing.speeds` has them, in any order. There is at least one.
    explicit Velocities(Points picks);
    explicit Velocities(double speed) : Velocities(Points{{1, speed}}) {}
    // Of a stack of layers that are all so thick.
    static Velocities of_layers(std::span<const float> speeds, double thickness);

    const std::vector<Pick>& picks() const { return picks_; }
    double rms_speed(double time) const;
    double time_at(double depth) const;

private:
    std::vector<Pick> picks_;
};

// The hyperbola of a reflection.
inline double reflection_time(double zero_offset_time, double offset, double speed) {
    return std::sqrt(zero_offset_time * zero_offset_time + offset * offset / (speed * speed));
}

// The correction of normal moveout, by one function of speed.
class Moveout {
public:
    Moveout(const Velocities& velocities, const Sampling& times, double most_stretch);

    // One trace as it would be at zero offset. It is exactly 0 where it is muted.
    void correct(const Ensemble& ensemble, std::size_t index, std::span<float> corrected) const;
    Ensemble corrected(const Ensemble& ensemble) const;

private:
    std::vector<double> speeds_;  // at each sample
    double most_stretch_;
};

}  // namespace wt
