// The keys of [imaging], which turns a scene's survey into a picture of the ground. They change nothing in a run.
#pragma once

#include "engine/scene/scene.hpp"

namespace wt {

enum class ImagingKind : int { none, stack, rtm, fwi };

namespace key::imaging {
extern const Param<ImagingKind> kind;
extern const Param<double> smooth, scale, lowest, gain, memory;
extern const Param<int> iterations;
extern const Param<bool> hidden;
Section section();
}  // namespace key::imaging

// `none` in a physics without the table.
inline ImagingKind imaging_kind(const Scene& scene) {
    return scene.records("imaging").empty() ? ImagingKind::none : scene.table("imaging")[key::imaging::kind];
}

}  // namespace wt
