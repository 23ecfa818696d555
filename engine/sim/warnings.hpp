// What is legal in a scene, but probably not what was meant.
#pragma once

#include <string>
#include <vector>

#include "engine/model/model.hpp"

namespace wt {

std::vector<std::string> warnings_about(const Model& model, const MediumStats& stats);

}  // namespace wt
