// A whole film: the clip of a scene, or one for each step of its lesson.
#pragma once

#include "engine/film/clip.hpp"

namespace wt {

class Storyboard {
public:
    // Throws an InputError for a step that cannot be taken, or a sweep that cannot be made.
    explicit Storyboard(const Scene& scene);

    // A run of a clip, and the frames that show it.
    struct Shot {
        const Clip* clip;
        int run, first_frame, frames;

        // Frames count from the shot's first, and may lie beyond its ends.
        Moment moment_of(int frame) const { return {run, clip->cut().seconds() * frame / frames}; }
    };

    const std::vector<Clip>& clips() const { return clips_; }
    double seconds() const { return seconds_; }
    // At so many frames a second. A shot that would get no frame is left out.
    std::vector<Shot> shots(double rate) const;

private:
    std::vector<Clip> clips_;
    double seconds_ = 0;
};

// In seconds of the whole film.
std::vector<Caption> captions_of(std::span<const Storyboard::Shot> shots, double rate);

}  // namespace wt
