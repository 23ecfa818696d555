// Opens a grid of elevations, or the record of an ocean, as a coast.
#pragma once

#include "engine/studies/import/importer.hpp"

namespace wt {

const Importer& coast_importer();

}  // namespace wt
