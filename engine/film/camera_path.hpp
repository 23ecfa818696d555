// The camera of a film, as it passes through its keys.
#pragma once

#include <vector>

#include "engine/film/cut.hpp"
#include "engine/scene/easing.hpp"

namespace wt {

class CameraPath {
public:
    CameraPath(const Scene& scene, const Cut& cut);

    // The edits that put the camera where it is at a second of the cut; none if there are no keys.
    Edits at(double second) const;
    // The widest view of the whole run, whether keys or events move the camera.
    double least_zoom() const { return least_zoom_; }

private:
    struct Key {
        double second;
        Record view;
        Ease ease;
    };

    std::vector<Key> keys_;  // in order
    double least_zoom_;
};

// The edits that give the camera of a view.
Edits camera_of(const Record& view);
// A key for the camera as a view has it.
Record camera_key(const Scene& scene, const Record& view);

}  // namespace wt
