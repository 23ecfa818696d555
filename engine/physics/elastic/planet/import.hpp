// Opening a .nd or .tvel file.
#pragma once

#include "engine/studies/import/importer.hpp"

namespace wt {

const Importer& planet_importer();

}  // namespace wt
