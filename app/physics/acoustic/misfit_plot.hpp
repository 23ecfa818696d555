#pragma once

#include "app/ui/imgui.hpp"
#include "engine/studies/imaging/inversion.hpp"

namespace wt {

// Against the iteration: the misfit in each band, and the model's error if the truth may be known.
void draw_misfit(const Inversion& inversion, const ImRect& area, bool shows_error);

}  // namespace wt
