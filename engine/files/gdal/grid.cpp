#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <list>

#include "engine/base/file.hpp"
#include "engine/base/protected_files.hpp"
#include "engine/base/unit_names.hpp"
#include "engine/files/esri.hpp"
#include "engine/files/format.hpp"
#include "engine/files/gdal/formats.hpp"
#include "engine/files/gdal/library.hpp"

namespace wt::gdal {
namespace {

// One axis of a raster as it is stored.
struct StoredAxis {
    int count = 0;
    double first = 0, step = 0;  // of the nodes
    std::ptrdiff_t stride = 1;   // in the values

    double least() const { return std::min(first, first + (count - 1) * step); }
    double most() const { return std::max(first, first + (count - 1) * step); }
    // Of the node that is so many from the least.
    std::ptrdiff_t offset(int node) const { return stride * (step > 0 ? node : count - 1 - node); }
};

GeoGrid from_north_west(std::vector<float> stored, const StoredAxis& east, const StoredAxis& north) {
    GeoGrid grid{east.count, north.count, east.least(), north.most(), std::abs(east.step), std::abs(north.step)};
    if (east.stride == 1 && east.step > 0 && north.step < 0) {
        grid.values = std::move(stored);
        return grid;
    }
    grid.values.reserve(stored.size());
    for (int y = north.count - 1; y >= 0; --y) {
        for (int x = 0; x < east.count; ++x) grid.values.push_back(stored[north.offset(y) + east.offset(x)]);
    }
    return grid;
}

class GridReader {
public:
    // From a disk, the NetCDF library makes up zeros for what is missing of a classic file, and a text grid needs its
    // header rewritten. So those two are handed over in memory.
    explicit GridReader(const Input& file) : file_(file), path_(std::filesystem::absolute(file.path)) {
        start(true);
        const std::string bytes = file.start(4096);
        if (has_esri_header(file, without_bom(bytes))) {
            hand_over(as_plain_esri(file), ".asc");
        } else if (bytes.starts_with("CDF")) {
            file.count({std::ceil(static_cast<double>(file.size()) / sizeof(float))});
            hand_over(read_file(file.path, file.origin), ".nc");
        }
        is_netcdf_ = bytes.starts_with("CDF") || bytes.starts_with("\x89HDF");
        dataset_ = open(is_netcdf_ ? netcdf_name() : path_);
        if (!dataset_)
            fail(file,
                 "is cut short, or holds no grid of a kind that is read; gdal_translate may make a GeoTIFF of it");
        note_sidecars();
    }

    GeoFile read(const std::string& variable) {
        if (WT_GDAL(GDALGetRasterCount)(dataset_.get()) == 0 || !variable.empty()) choose(variable);
        GDALRasterBandH band = band_of_heights();
        const std::array<double, 6> transform = placement();
        const int nx = WT_GDAL(GDALGetRasterBandXSize)(band), ny = WT_GDAL(GDALGetRasterBandYSize)(band);
        if (nx < 2 || ny < 2) file_.fail("has fewer than 2 x 2 nodes");
        StoredAxis east{nx, transform[0] + transform[1] / 2, transform[1], 1},
            north{ny, transform[3] + transform[5] / 2, transform[5], nx};
        if (is_netcdf_ && has_latitude_last(attribute(band, "NETCDF_VARNAME"))) std::swap(east, north);
        return {from_north_west(values_of(file_, band), east, north),
                fmt::format("{}, {}", WT_GDAL(GDALGetDriverLongName)(WT_GDAL(GDALGetDatasetDriver)(dataset_.get())),
                            WT_GDAL(GDALGetDataTypeName)(WT_GDAL(GDALGetRasterDataType)(band))),
                WT_GDAL(GDALGetRasterUnitType)(band), lower_case(attribute(band, "positive")) == "down"};
    }

private:
    std::string netcdf_name() const { return fmt::format("NETCDF:\"{}\"", path_); }

    void hand_over(std::string bytes, const std::string& extension) {
        path_ = in_memory_.emplace_back("grid" + extension, std::move(bytes)).path();
        for (const auto& [name, sidecar] :
             {std::pair("grid" + extension + ".aux.xml", file_.path.string() + ".aux.xml"),
              {"grid.prj", std::filesystem::path(file_.path).replace_extension(".prj").string()}}) {
            if (std::filesystem::is_regular_file(sidecar))
                in_memory_.emplace_back(name, read_file(sidecar, file_.origin));
        }
    }

    // So that no output replaces them.
    void note_sidecars() const {
        char** names = WT_GDAL(GDALGetFileList)(dataset_.get());
        for (char** name = names; name != nullptr && *name != nullptr; ++name) Companions::note(*name);
        WT_GDAL(CSLDestroy)(names);
    }

    void choose(const std::string& wanted) {
        Texts names;
        for (const auto& [name, address] : subdatasets(dataset_.get())) names.push_back(name);
        const auto usual =
            name_among(names, {"elevation", "z", "topo", "altitude", "height", "bathymetry", "depth", "band1"});
        const std::string name = wanted.empty() ? usual.value_or("") : wanted;
        dataset_ = name.empty() || !is_netcdf_ ? owned_dataset(nullptr) : open(netcdf_name() + ":" + name);
        if (dataset_) return;
        file_.fail(names.empty()
                       ? fmt::format("has no grid named \"{}\"", name)
                       : fmt::format("holds several grids; choose a variable among {}", fmt::join(names, ", ")));
    }

    GDALRasterBandH band_of_heights() const {
        const int bands = WT_GDAL(GDALGetRasterCount)(dataset_.get());
        GDALRasterBandH first = bands > 0 ? WT_GDAL(GDALGetRasterBand)(dataset_.get(), 1) : nullptr;
        if (bands == 1 || (bands == 2 && (WT_GDAL(GDALGetMaskFlags)(first) & GMF_ALPHA) != 0)) return first;
        file_.fail(
            fmt::format("has {} bands, as a picture or a series has; a grid of heights has one, which "
                        "gdal_translate -b takes out, and a drawing can be saved as PNG",
                        bands));
    }

    std::array<double, 6> placement() const {
        std::array<double, 6> transform{};
        if (WT_GDAL(GDALGetGeoTransform)(dataset_.get(), transform.data()) != CE_None ||
            !(std::abs(transform[1] * transform[5]) > 0))
            file_.fail(
                "does not say where it lies, is not evenly spaced, or is cut short; regrid it with gdalwarp -t_srs "
                "EPSG:4326");
        OGRSpatialReferenceH system = WT_GDAL(GDALGetSpatialRef)(dataset_.get());
        if (transform[2] != 0 || transform[4] != 0 || (system != nullptr && WT_GDAL(OSRIsProjected)(system) != 0))
            refuse_as_projected();
        return transform;
    }

    [[noreturn]] void refuse_as_projected() const {
        file_.fail("is projected or turned; bring it to longitude and latitude with gdalwarp -t_srs EPSG:4326");
    }

    // GDAL's rasters take the last dimension for x, whatever it is; only its arrays tell the dimensions' names.
    bool has_latitude_last(const std::string& variable) const {
        const Handle dataset = open(netcdf_name(), GDAL_OF_MULTIDIM_RASTER);
        const std::unique_ptr<GDALGroupHS, void (*)(GDALGroupH)> root(
            dataset ? WT_GDAL(GDALDatasetGetRootGroup)(dataset.get()) : nullptr, WT_GDAL(GDALGroupRelease));
        const Array array(root ? WT_GDAL(GDALGroupResolveMDArray)(root.get(), variable.c_str(), "/", nullptr) : nullptr,
                          WT_GDAL(GDALMDArrayRelease));
        if (!array) fail(file_, "does not tell which of its axes is the latitude");
        std::size_t count = 0;
        GDALDimensionH* dimensions = WT_GDAL(GDALMDArrayGetDimensions)(array.get(), &count);
        const std::string name = lower_case(WT_GDAL(GDALDimensionGetName)(dimensions[count - 1])),
                          type = WT_GDAL(GDALDimensionGetType)(dimensions[count - 1]);
        const Array places(WT_GDAL(GDALDimensionGetIndexingVariable)(dimensions[count - 1]),
                           WT_GDAL(GDALMDArrayRelease));
        WT_GDAL(GDALReleaseDimensions)(dimensions, count);
        const std::string unit = places ? lower_case(WT_GDAL(GDALMDArrayGetUnit)(places.get())) : "";
        if (find_unit_factor(unit, Unit::metre) || usual_spelling(unit) == "rad") refuse_as_projected();
        return type == GDAL_DIM_TYPE_HORIZONTAL_Y || name.starts_with("lat") || name == "y" || unit.ends_with("north");
    }

    using Array = std::unique_ptr<GDALMDArrayHS, void (*)(GDALMDArrayH)>;

    const Input& file_;
    std::string path_;
    bool is_netcdf_ = false;
    std::list<MemoryFile> in_memory_;
    Handle dataset_ = owned_dataset(nullptr);
};

}  // namespace

GeoFile read_grid(const Input& file, const std::string& variable) { return GridReader(file).read(variable); }

}  // namespace wt::gdal
