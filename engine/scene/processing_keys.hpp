// The keys of [processing]. They say what is done to a survey's traces once they are recorded, and change no run.
#pragma once

#include "engine/scene/scene.hpp"

namespace wt {

enum class Sort : int { shot, midpoint, offset };

namespace key::processing {
extern const Param<double> agc, low_cut, high_cut, top_mute, top_time, taper, nmo, stretch, bin, midpoint, offset;
extern const Param<int> supergather;
extern const Param<Sort> sort;
extern const Param<bool> depth;
extern const Param<Points> speeds, picks, slope;
}  // namespace key::processing

namespace key::view {
extern const Param<Point> times;
}  // namespace key::view

// To a physics that has surveys: the section, and the drawer's tabs that go with it.
void add_processing(Schema& schema);

inline bool has_processing(const Scene& scene) { return !scene.records("processing").empty(); }
// The defaults, in a physics without it.
const Record& processing_of(const Scene& scene);

// Throws an InputError for keys that contradict each other.
void check_processing(const Scene& scene);

}  // namespace wt
