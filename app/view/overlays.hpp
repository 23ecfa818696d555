// What is laid over the waves to teach with: the curves of theory, and the measuring tools.
#pragma once

#include <array>

#include "app/view/camera.hpp"
#include "app/view/labels.hpp"
#include "engine/sim/simulation.hpp"

namespace wt {

// The measuring tools that are laid out by points.
inline const std::array measuring_tools{&key::view::ruler, &key::view::protractor, &key::view::profile};

// As much of a line as lies on the model. Returns its last stretch, as that is on the screen.
std::vector<ImVec2> draw_on_model(const Points& line, const Grid& grid, const Camera& camera, ImDrawList& list,
                                  ImU32 tint);

void draw_theory(const Simulation& simulation, const Camera& camera, ImDrawList& list);
void draw_measures(const Simulation& simulation, const Camera& camera, ImDrawList& list);

}  // namespace wt
