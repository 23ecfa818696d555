// Zooming, panning and orbiting. The camera is part of the scene, so these are edits too.
#pragma once

#include "app/state/document.hpp"
#include "app/view/camera.hpp"

namespace wt {

// Reads the pointer for the last ImGui item, which covers the view. With `any_button`, the left one moves the camera
// too.
void navigate(Document& document, const Camera& camera, bool any_button);

void fit_view(Document& document);

}  // namespace wt
