// ESRI ASCII grids, and GeoClaw's topography of types 2 and 3, which differs from them only in its header.
#pragma once

#include "engine/files/input.hpp"

namespace wt {

bool has_esri_header(const Input& file, std::string_view start);

// The file with the one form of header that GDAL knows: it would pass over any other, and put the grid at 0°E, 0°N.
// Throws an InputError for a header that cannot be honoured, or values that do not match it.
std::string as_plain_esri(const Input& file);

}  // namespace wt
