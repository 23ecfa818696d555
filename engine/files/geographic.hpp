// Grids on the Earth, in any format that is read.
#pragma once

#include <cmath>

#include "engine/files/input.hpp"
#include "engine/files/surfer.hpp"

namespace wt {

struct GeoFile {
    GeoGrid grid;
    std::string format;        // for people
    std::string unit;          // of the values, if it says
    bool is_downward = false;  // it says that they are depths
};

// `variable` chooses among several in a NetCDF file.
GeoFile read_geographic(const Input& file, const std::string& variable = {});

// Whether its limits can be longitudes and latitudes.
inline bool is_in_degrees(const GeoGrid& grid) {
    return std::abs(grid.west) <= 720 && grid.east() - grid.west <= 360.001 && grid.north <= 90.001 &&
           grid.south() >= -90.001;
}

// Throws an InputError at `origin` in a build without GDAL.
void require_gdal(const Origin& origin);
// In longitude and latitude on WGS 84, with NaN for no data.
void write_geotiff(const std::filesystem::path& path, const GeoGrid& grid);

}  // namespace wt
