// The sign of a source's first motion in each direction: dark where the ground is first pushed away from it.
#pragma once

#include "app/ui/imgui.hpp"
#include "engine/physics/quake/mechanism.hpp"

namespace wt {

// As on a map: the lower half of the sphere in an equal-area projection, with north up.
void draw_beachball(const Mechanism& mechanism, ImVec2 centre, float radius, ImDrawList& list);

// The sphere itself, from a viewer in this direction.
void draw_focal_sphere(const Mechanism& mechanism, Point toward_eye, ImVec2 centre, float radius, ImDrawList& list);

}  // namespace wt
