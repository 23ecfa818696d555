#include "engine/files/geographic.hpp"

#include "engine/files/format.hpp"
#include "engine/files/gdal/formats.hpp"
#include "engine/files/xyz.hpp"

namespace wt {

GeoFile read_geographic(const Input& file, const std::string& variable) {
    switch (format_of(file)) {
        case FileFormat::surfer: return {read_surfer(file.path, file.origin), "Surfer"};
        case FileFormat::xyz:
        case FileFormat::table: return read_xyz(file);
        case FileFormat::hdf5:
        case FileFormat::geographic: return gdal::read_grid(file, variable);
        default: file.fail("is not a NetCDF, GeoTIFF, ESRI ASCII, GeoClaw, XYZ or Surfer grid");
    }
}

}  // namespace wt
