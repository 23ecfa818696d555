// AWP-ODC's meshes and sources.
#pragma once

#include "engine/studies/import/importer.hpp"

namespace wt {

const Importer& quake_importer();

}  // namespace wt
