// What a plume or a slab does to the times of rays. By Fermat's principle, their bending is of second order.
#pragma once

#include "engine/physics/elastic/planet/phases.hpp"

namespace wt {

// Times the rays anew through what is painted over the planet, and drops those that it stops. False if nothing is.
bool delay_rays(Earthquake& earthquake, const Model& model);

}  // namespace wt
