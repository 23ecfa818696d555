// What is legal in a scene, but probably not what was meant.
#pragma once

#include <string>
#include <vector>

#include "engine/model/model.hpp"

namespace wt {

// In the slowest medium at the highest frequency; infinite without a source.
double cells_per_wavelength(const Model& model, const MediumStats& stats);
// For so many cells per wavelength, with a margin for rounding.
bool is_too_coarse(double cells, const Physics& physics);

std::vector<std::string> warnings_about(const Model& model, const MediumStats& stats);

}  // namespace wt
