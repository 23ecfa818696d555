#include "engine/files/geographic.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <fstream>

#include "engine/files/file.hpp"
#include "engine/files/format.hpp"

#ifdef WT_GDAL_LIBRARY
#include <cpl_conv.h>
#include <cpl_vsi.h>
#include <dlfcn.h>
#include <gdal.h>
#include <ogr_srs_api.h>
#endif

namespace wt {
namespace {

#ifdef WT_GDAL_LIBRARY

// GDAL brings a hundred libraries with it, so it is loaded when a file first needs it and not at every start.
void* symbol(const char* name) {
    static void* const library = dlopen(WT_GDAL_LIBRARY, RTLD_LAZY);
    void* found = library != nullptr ? dlsym(library, name) : nullptr;
    if (found == nullptr) throw std::runtime_error("cannot load GDAL; install " WT_GDAL_LIBRARY);
    return found;
}
#define WT_GDAL(function) reinterpret_cast<decltype(&(function))>(symbol(#function))

using Dataset = std::unique_ptr<void, void (*)(void*)>;

Dataset owned(void* handle) {
    return {handle, [](void* dataset) { WT_GDAL(GDALClose)(dataset); }};
}

void start_gdal() {
    WT_GDAL(CPLSetErrorHandler)(WT_GDAL(CPLQuietErrorHandler));
    WT_GDAL(CPLSetConfigOption)("GDAL_PAM_ENABLED", "NO");  // leaves no file of its own beside the user's
    WT_GDAL(CPLSetConfigOption)("GDAL_NETCDF_IGNORE_XY_AXIS_NAME_CHECKS", "YES");
    WT_GDAL(CPLSetConfigOption)("AAIGRID_DATATYPE", "Float64");
    if (WT_GDAL(GDALGetDriverCount)() == 0) WT_GDAL(GDALAllRegister)();
    WT_GDAL(CPLErrorReset)();
}

class Reader {
public:
    // From a disk, the NetCDF library makes up zeros for what is missing of a classic file; and GDAL knows no text grid
    // that has a byte-order mark. So those two are handed over in memory.
    explicit Reader(const Input& file) : file_(file), name_(std::filesystem::absolute(file.path)) {
        start_gdal();
        const std::string start = file.start(256);
        dataset_ = open(name_);
        if (dataset_) check_sizes();
        if (is_text(start)) check_numbers();
        if (!start.starts_with("CDF") && without_mark(start).size() == start.size()) return;
        file.count({std::ceil(static_cast<double>(file.size()) / sizeof(float))});
        bytes_ = without_mark(read_file(file.path, file.origin));
        bytes_.append(start.starts_with("CDF") ? "" : "\n");
        name_ = "/vsimem/grid" + file.extension();
        WT_GDAL(VSIFCloseL)
        (WT_GDAL(VSIFileFromMemBuffer)(name_.c_str(), reinterpret_cast<GByte*>(bytes_.data()), bytes_.size(), FALSE));
        dataset_ = open(name_);
    }
    Reader(const Reader&) = delete;
    Reader& operator=(const Reader&) = delete;
    ~Reader() {
        dataset_.reset();
        if (!bytes_.empty()) WT_GDAL(VSIUnlink)(name_.c_str());
    }

    GeoFile read(const std::string& variable) {
        if (!dataset_) fail("is damaged or cut short, or holds no grid");
        if (WT_GDAL(GDALGetRasterCount)(dataset_.get()) == 0 || !variable.empty()) choose(variable);
        check_sizes();
        if (const int bands = WT_GDAL(GDALGetRasterCount)(dataset_.get()); bands != 1)
            file_.fail(fmt::format("has {} bands, as a picture or a series has; a grid of heights has one", bands));
        GDALRasterBandH band = WT_GDAL(GDALGetRasterBand)(dataset_.get(), 1);
        const std::array<double, 6> transform = placement();
        GeoFile result{
            {nx(), ny(), transform[0] + transform[1] / 2, 0, transform[1], std::abs(transform[5])},
            fmt::format("{}, {}", WT_GDAL(GDALGetDriverLongName)(WT_GDAL(GDALGetDatasetDriver)(dataset_.get())),
                        WT_GDAL(GDALGetDataTypeName)(WT_GDAL(GDALGetRasterDataType)(band))),
            WT_GDAL(GDALGetRasterUnitType)(band)};
        result.grid.north = transform[3] + transform[5] * (transform[5] < 0 ? 0.5 : ny() - 0.5);
        read_values(band, transform[5] > 0, result.grid);
        return result;
    }

private:
    // Other drivers could follow a file's references to anywhere.
    static Dataset open(const std::string& name) {
        constexpr std::array<const char*, 5> drivers{"netCDF", "GTiff", "AAIGrid", "GS7BG", nullptr};
        return owned(WT_GDAL(GDALOpenEx)(name.c_str(), GDAL_OF_RASTER, drivers.data(), nullptr, nullptr));
    }

    [[noreturn]] void fail(const std::string& cause) const {
        const std::string said = WT_GDAL(CPLGetLastErrorMsg)();
        file_.fail(said.empty() ? cause : fmt::format("{} ({})", cause, said.substr(0, said.find('\n'))));
    }

    int nx() const { return WT_GDAL(GDALGetRasterXSize)(dataset_.get()); }
    int ny() const { return WT_GDAL(GDALGetRasterYSize)(dataset_.get()); }
    void check_sizes() const { file_.count({1.0 * nx(), 1.0 * ny()}); }

    // GDAL would read a word among the values as 0.
    void check_numbers() const {
        std::ifstream in(file_.path);
        unsigned number = 0;
        for (std::string line; std::getline(in, line);) {
            const std::string_view own = without_mark(line);
            const std::size_t word = own.find_first_not_of("0123456789+-.,eEnNaA \t\r\x1a");
            const bool is_header = ++number <= 8 && own.find_first_of("0123456789") > word;
            if (word != std::string_view::npos && !is_header)
                throw InputError({file_.path, number, static_cast<unsigned>(word) + 1}, "this is not a number");
        }
    }

    void choose(const std::string& wanted) {
        std::vector<std::string> names;
        for (char** entry = WT_GDAL(GDALGetMetadata)(dataset_.get(), "SUBDATASETS");
             entry != nullptr && *entry != nullptr; ++entry) {
            const std::string_view line = *entry;
            if (line.find("_NAME=") != std::string_view::npos) names.emplace_back(line.substr(line.rfind(':') + 1));
        }
        constexpr std::array<std::string_view, 8> usual{"elevation", "z",          "topo",  "altitude",
                                                        "height",    "bathymetry", "depth", "band1"};
        const auto found = std::ranges::find_if(
            names, [&](const std::string& name) { return std::ranges::count(usual, lower_case(name)) > 0; });
        const std::string name = wanted.empty() && found != names.end() ? *found : wanted;
        dataset_ = name.empty() ? owned(nullptr) : open(fmt::format("NETCDF:\"{}\":{}", name_, name));
        if (dataset_) return;
        file_.fail(names.empty()
                       ? fmt::format("has no grid named \"{}\"", name)
                       : fmt::format("holds several grids; choose a variable among {}", fmt::join(names, ", ")));
    }

    std::array<double, 6> placement() const {
        std::array<double, 6> transform{};
        if (WT_GDAL(GDALGetGeoTransform)(dataset_.get(), transform.data()) != CE_None)
            file_.fail(
                "is cut short, does not say where it lies, or is not evenly spaced; regrid it with gdalwarp -t_srs "
                "EPSG:4326");
        OGRSpatialReferenceH system = WT_GDAL(GDALGetSpatialRef)(dataset_.get());
        if (!(transform[1] > 0) || !(std::abs(transform[5]) > 0))
            fail("is damaged or cut short, or its longitudes do not rise");
        if (transform[2] != 0 || transform[4] != 0 || (system != nullptr && WT_GDAL(OSRIsProjected)(system) != 0))
            file_.fail("is projected or turned; bring it to longitude and latitude with gdalwarp -t_srs EPSG:4326");
        if (nx() < 2 || ny() < 2) file_.fail("has fewer than 2 x 2 nodes");
        return transform;
    }

    void read_values(GDALRasterBandH band, bool is_south_first, GeoGrid& grid) const {
        int has_blank = 0;
        const float blank = narrowed(WT_GDAL(GDALGetRasterNoDataValue)(band, &has_blank));
        const double scale = WT_GDAL(GDALGetRasterScale)(band, nullptr),
                     offset = WT_GDAL(GDALGetRasterOffset)(band, nullptr);
        // It grows as rows arrive, so a header that lies costs nothing.
        for (int y = 0; y < grid.ny; ++y) {
            grid.values.resize(grid.values.size() + grid.nx);
            if (WT_GDAL(GDALRasterIO)(band, GF_Read, 0, is_south_first ? grid.ny - 1 - y : y, grid.nx, 1,
                                      &grid.values[grid.values.size() - grid.nx], grid.nx, 1, GDT_Float32, 0,
                                      0) != CE_None)
                fail("is damaged or cut short");
        }
        for (float& value : grid.values)
            value =
                (has_blank != 0 && value == blank) || std::abs(value) > 1e30F ? NAN : narrowed(value * scale + offset);
    }

    const Input& file_;
    std::string name_, bytes_;
    Dataset dataset_ = owned(nullptr);
};

GeoFile read_with_gdal(const Input& file, const std::string& variable) { return Reader(file).read(variable); }

bool write_with_gdal(const std::filesystem::path& path, const GeoGrid& grid) {
    start_gdal();
    std::array<const char*, 2> options{"COMPRESS=DEFLATE", nullptr};
    Dataset dataset =
        owned(WT_GDAL(GDALCreate)(WT_GDAL(GDALGetDriverByName)("GTiff"), std::filesystem::absolute(path).c_str(),
                                  grid.nx, grid.ny, 1, GDT_Float32, const_cast<char**>(options.data())));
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

constexpr bool has_gdal = true;
#else
GeoFile read_with_gdal(const Input& /*file*/, const std::string& /*variable*/) { return {}; }
bool write_with_gdal(const std::filesystem::path& /*path*/, const GeoGrid& /*grid*/) { return false; }
constexpr bool has_gdal = false;
#endif

}  // namespace

GeoFile read_geographic(const Input& file, const std::string& variable) {
    const FileFormat format = format_of(file);
    if (format == FileFormat::surfer) return {read_surfer(file.path, file.origin), "Surfer"};
    if (format != FileFormat::geographic) file.fail("is not a NetCDF, GeoTIFF, ESRI ASCII or Surfer grid");
    require_gdal(file.origin);
    return read_with_gdal(file, variable);
}

void require_gdal(const Origin& origin) {
    if (!has_gdal)
        throw InputError(origin,
                         "NetCDF, GeoTIFF and ESRI grids need GDAL; build with -DWAVETANK_GDAL=ON, as ./run does");
}

void write_geotiff(const std::filesystem::path& path, const GeoGrid& grid) {
    require_gdal({});
    write_through(path, [&](const std::filesystem::path& draft) { return write_with_gdal(draft, grid); });
}

}  // namespace wt
