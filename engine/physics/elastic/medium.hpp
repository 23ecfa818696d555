// The properties of an elastic medium, and what makes one impossible.
#pragma once

#include "engine/model/physics.hpp"

namespace wt {

namespace key::elastic {
extern const Param<double> vp, vs, density, viscosity, shear_viscosity;
std::vector<Property> properties();
Section material_section();
}  // namespace key::elastic

// These throw an InputError with the cause and the place.
void check_materials(const Scene& scene);
void check_elastic_medium(const Model& model, const MediumStats& stats);

// Programs that make a free surface out of a vacuum write 0 for every property there. This gives such cells a P speed.
void fill_vacuum(Scene& scene);

}  // namespace wt
