// What the files of one model say about each other. These work on Scene::files, once all are read.
#pragma once

#include "engine/scene/scene.hpp"

namespace wt {

// Arrays of one model are laid out alike, so what one of them shows or is told of its axes holds for all.
void share_axes(Scene& scene);

// Programs that make a free surface out of a vacuum write 0 for every property there. This gives such cells a P speed.
void fill_vacuum(Scene& scene);

}  // namespace wt
