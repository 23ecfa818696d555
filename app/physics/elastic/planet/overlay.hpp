// What is drawn over a planet: its layers, its shadow zones, and the fronts and rays of an earthquake with their names.
#pragma once

#include "app/view/camera.hpp"
#include "engine/physics/elastic/planet/phases.hpp"

namespace wt {

// That of the wave in the picture of P and S.
ImU32 colour_of(Wave wave, const Model& model);
std::string_view name_of(const Shadow& shadow);
// On a tight plate, since there are many.
ImVec2 size_of_phase_name(std::string_view name);
void draw_phase_name(ImDrawList& list, const ImRect& plate, ImU32 tint, std::string_view name);

// Nothing in a scene without a planet.
void draw_planet(const Simulation& simulation, const Camera& camera, ImDrawList& list);

}  // namespace wt
