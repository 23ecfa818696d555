// The film of one scene: its run, or the runs of its sweep, with their camera and their words.
#pragma once

#include "engine/film/camera_path.hpp"
#include "engine/film/captions.hpp"

namespace wt {

// The same run over again, with another value of one setting each time.
struct Sweep {
    Address address;
    Range values;
    int runs = 1;

    double value_in(int run) const;
};

// Nothing if the scene asks for none. Throws an InputError if it names no setting that can be swept.
std::optional<Sweep> sweep_of(const Scene& scene);
bool can_be_swept(const Address& address);

// A second of one run of a clip.
struct Moment {
    int run = 0;
    double second = 0;

    bool operator==(const Moment&) const = default;
};

// Words on the waves, as a [[label]] with the name of their cue.
struct TimedLabel {
    Range seconds;
    Record label;
};

class Clip {
public:
    // Of a starting scene.
    Clip(const Scene& scene, const std::optional<Sweep>& sweep);

    const Scene& scene() const { return scene_; }
    const Cut& cut() const { return cut_; }  // of each run
    const CameraPath& camera() const { return camera_; }
    const std::vector<Caption>& captions() const { return captions_; }
    const std::vector<TimedLabel>& labels() const { return labels_; }
    // Null if there is none. The first is there before the start too, for the end of a loop to fade into.
    const Caption* caption_at(double second) const;

    int runs() const { return sweep_ ? sweep_->runs : 1; }
    double seconds() const { return runs() * cut_.seconds(); }
    // What a run has in place of the scene's own value, as edits and in words. Both are empty without a sweep.
    Edits variation(int run) const;
    std::string reading(int run) const;

private:
    Scene scene_;
    std::optional<Sweep> sweep_;
    Cut cut_;
    CameraPath camera_;
    std::vector<Caption> captions_;
    std::vector<TimedLabel> labels_;
};

}  // namespace wt
