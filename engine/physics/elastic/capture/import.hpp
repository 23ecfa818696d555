// Opening a measured capture.
#pragma once

#include "engine/studies/import/importer.hpp"

namespace wt {

const Importer& capture_importer();

}  // namespace wt
