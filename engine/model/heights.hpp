// Grids of heights: a sea floor, or its uplift. These throw an InputError with the cause and the fix.
#pragma once

#include <optional>

#include "engine/files/geographic.hpp"

namespace wt {

// Its limits must be longitudes and latitudes.
GeoFile read_in_degrees(const Input& file, const std::string& variable = {});

// From the stored values to metres upward: what the file states, times the user's scale. A scale that only repeats what
// the file states, such as -1 for depths, counts once.
double to_elevation(const GeoFile& content, std::optional<double> scale, const Input& file);

// With no scale of the user's.
GeoGrid in_metres(GeoFile content, const Input& file);
inline GeoGrid read_elevations(const Input& file, const std::string& variable = {}) {
    return in_metres(read_in_degrees(file, variable), file);
}

}  // namespace wt
