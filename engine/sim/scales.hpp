// The natural sizes of things in a run, which give sliders their spans and colours their scale.
#pragma once

#include "engine/sim/simulation.hpp"

namespace wt {

// Roughly what the loudest wave reaches a fair way out.
double expected_field(const Model& model);

// Taken when a run starts, so that nothing shifts under the user's hand.
struct Scales {
    double width = 1, depth = 1, cell = 1, duration = 1;
    double frequency = 1;    // of the first source, or one that suits the grid
    double speed = 1;        // of the background
    double amplitude = 1;    // of the first source
    double field = 1;        // what the waves should reach
    double cell_metres = 1;  // where the lengths above are in degrees
    double wavelength = 1;   // at that frequency, as a source gives it
    double viscosity = 1;    // that would give the background a Q of 1 at that frequency

    Scales() = default;
    explicit Scales(const Model& model);

    double angular_frequency() const { return 2 * std::numbers::pi * frequency; }

    // The span of a setting's slider, within its legal range.
    Range span(const ParamInfo& param) const;
};

// A source of the physics' usual kind at a place, which suits the grid.
Record plain_source(const Model& model, Point at);

// The scene's `playback`, or its default.
double playback_of(const Scene& scene);
double poster_time(const Scene& scene);
// Whether any source goes on for ever.
bool never_stops(const Scene& scene);
bool loops(const Scene& scene);
// Whether it pauses there instead.
bool waits_at_end(const Scene& scene);

}  // namespace wt
