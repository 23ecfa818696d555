// What the files of one model say about each other.
#pragma once

#include "engine/scene/scene.hpp"

namespace wt {

// Arrays of one model are laid out alike, so what one of them shows or is told of its axes holds for all.
void share_axes(Scene& scene);

}  // namespace wt
