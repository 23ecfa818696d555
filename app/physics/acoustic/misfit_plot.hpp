#pragma once

#include "app/ui/imgui.hpp"
#include "engine/studies/imaging/inversion.hpp"

namespace wt {

// Against the iteration: the misfit in each band, and if the truth may be known, the model's error over its worst.
void draw_misfit(const Inversion& inversion, const ImRect& area, bool shows_error);

}  // namespace wt
