#include <cmath>

#include "engine/base/file.hpp"
#include "engine/files/gdal/library.hpp"
#include "engine/files/geographic.hpp"

namespace wt {
namespace {

bool write_with_gdal(const std::filesystem::path& path, const GeoGrid& grid) {
    gdal::start(false);
    std::array<const char*, 2> options{"COMPRESS=DEFLATE", nullptr};
    gdal::Handle dataset = gdal::owned_dataset(
        WT_GDAL(GDALCreate)(WT_GDAL(GDALGetDriverByName)("GTiff"), std::filesystem::absolute(path).c_str(), grid.nx,
                            grid.ny, 1, GDT_Float32, const_cast<char**>(options.data())));
    if (!dataset) return false;
    std::array transform{grid.west - grid.across / 2, grid.across, 0.0, grid.north + grid.down / 2, 0.0, -grid.down};
    WT_GDAL(GDALSetGeoTransform)(dataset.get(), transform.data());
    WT_GDAL(GDALSetProjection)(dataset.get(), SRS_WKT_WGS84_LAT_LONG);
    GDALRasterBandH band = WT_GDAL(GDALGetRasterBand)(dataset.get(), 1);
    WT_GDAL(GDALSetRasterNoDataValue)(band, NAN);
    const CPLErr outcome =
        WT_GDAL(GDALRasterIO)(band, GF_Write, 0, 0, grid.nx, grid.ny, const_cast<float*>(grid.values.data()), grid.nx,
                              grid.ny, GDT_Float32, 0, 0);
    dataset.reset();
    return outcome == CE_None && WT_GDAL(CPLGetLastErrorType)() < CE_Failure;
}

}  // namespace

void require_gdal(const Origin& /*origin*/) {}

void write_geotiff(const std::filesystem::path& path, const GeoGrid& grid) {
    write_through(path, [&](const std::filesystem::path& draft) { return write_with_gdal(draft, grid); });
}

}  // namespace wt
