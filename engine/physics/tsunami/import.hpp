// Sea floors, faults and gauges.
#pragma once

#include "engine/studies/import/importer.hpp"

namespace wt {

const Importer& tsunami_importer();

}  // namespace wt
