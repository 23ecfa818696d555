// The words of a film, in its own seconds.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "engine/film/cut.hpp"

namespace wt {

struct Caption {
    Range seconds;
    std::string text;
    std::string cue;  // its name; empty for that of an event, which does not fade
};

// Those of the cues and of the events, in order and within the cut. Each ends where the next begins, at the latest.
std::vector<Caption> captions_of(const Scene& scene, const Cut& cut);

constexpr double fade_seconds = 0.2;

// From 0 to 1, for words that fade in and out. At the ends of a cut that is so many seconds long they are whole, and
// fade only in the frames beyond it.
double opacity_at(double second, Range shown, double length);

// As a SubRip file.
std::string to_srt(std::span<const Caption> captions);

}  // namespace wt
