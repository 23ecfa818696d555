// What a probe has heard, and what a gate reads from it.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "engine/physics/elastic/probe.hpp"

namespace wt {

// The mean velocity of a probe's face, into the part.
struct Ascan {
    double start = 0, interval = 1;
    std::vector<float> samples;

    double time_of(double index) const { return start + index * interval; }
    // Linear between samples, and zero outside them.
    float at(double time) const;
    Ascan as(Echo form) const;
};

// The amplitude that fills the height of an A-scan, after the view's gain.
double screen_height(const Probe& probe, const Record& view);

struct Gate {
    double from = 0, to = 0;
};

// Whether the scene says where its gate opens.
bool has_own_gate(const Scene& scene);
// The scene's [gate] for this probe. An end that is left out is as in `usual`.
Gate gate_for(const Scene& scene, const Probe& probe, Gate usual);

// How many times a sound path is gone over: out and back, or once in through-transmission.
double trips_of(const Probe& probe);
// The time base: when an echo from a sound path peaks, at the speed just inside the part, and the reverse.
double time_at(const Probe& probe, double path);
double path_at(const Probe& probe, double time);

// Where something that is heard at a time is taken to be.
struct Location {
    Point at;
    double path = 0;     // along the beam, from where it enters the part
    double depth = 0;    // below that surface, and so along the radius of a pipe
    double surface = 0;  // along that surface, to the place above it
    int leg = 1;         // one more for each bounce
};
Location between(const Location& a, const Location& b, double share);

// On the beam; or for TOFD, midway between the pair. Nothing if the time is too early for any place.
std::optional<Location> locate(const Probe& probe, double time);

struct Reading {
    double time = 0, amplitude = 0;  // of the envelope's peak
    std::optional<Location> location;
};

// The highest echo in the gate, whatever its level. Nothing if the trace holds no whole peak there.
std::optional<Reading> read_gate(const Probe& probe, const Ascan& envelope, Gate gate);

}  // namespace wt
