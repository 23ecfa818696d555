// The stations on a beachball.
#pragma once

#include <functional>

#include "app/ui/imgui.hpp"
#include "engine/sim/simulation.hpp"
#include "engine/studies/theory/first_motion.hpp"

namespace wt {

// Of the quarters in which the ground is first pushed away from the source, and pulled toward it.
constexpr ImU32 pushed_colour = IM_COL32(58, 92, 140, 255), pulled_colour = IM_COL32(236, 238, 243, 255);

// Over the last item, which is the ball: each station at `place(take_off)`. Its tooltip begins with `help`.
void mark_first_motions(const Simulation& simulation, const std::vector<FirstMotion>& motions,
                        const std::function<ImVec2(Point)>& place, std::string help);

}  // namespace wt
