// Grids that are rows of a longitude, a latitude and a height, which is also GeoClaw's topography of type 1.
// GDAL's reader is not used: it takes "lat lon depth" for x, y, z and a word for 0, and refuses rounded coordinates.
#pragma once

#include "engine/files/geographic.hpp"

namespace wt {

bool is_xyz(const Input& file, std::string_view start);
// The rows may be in any order, and a node that has none is blank.
GeoFile read_xyz(const Input& file);

}  // namespace wt
