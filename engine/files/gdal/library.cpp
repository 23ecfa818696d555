#include "engine/files/gdal/library.hpp"

#include <cpl_minixml.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "engine/base/file.hpp"
#include "engine/base/system.hpp"
#include "engine/files/text.hpp"

namespace wt::gdal {
namespace {

void* symbol_if_any(const char* name) {
    static void* const library = load_library(WT_GDAL_LIBRARY);
    return find_symbol(library, name);
}

// Not every driver looks there for it.
float blank_in_sidecar(const Input& file) {
    const std::string path = std::filesystem::absolute(file.path).string() + ".aux.xml";
    if (!std::filesystem::is_regular_file(path)) return NAN;
    const std::unique_ptr<CPLXMLNode, void (*)(CPLXMLNode*)> tree(
        WT_GDAL(CPLParseXMLString)(read_file(path, file.origin).c_str()), WT_GDAL(CPLDestroyXMLNode));
    if (!tree) fail({path, file.origin}, "is not well-formed XML");
    return narrowed(
        number_in(WT_GDAL(CPLGetXMLValue)(tree.get(), "=PAMDataset.PAMRasterBand.NoDataValue", "")).value_or(NAN));
}

// A mask of the band's own, or an alpha band; a no-data value is seen in the values themselves.
void apply_mask(const Input& file, GDALRasterBandH band, std::span<float> values) {
    if ((WT_GDAL(GDALGetMaskFlags)(band) & (GMF_ALL_VALID | GMF_NODATA)) != 0) return;
    const int nx = WT_GDAL(GDALGetRasterBandXSize)(band), ny = WT_GDAL(GDALGetRasterBandYSize)(band);
    std::vector<GByte> mask(values.size());
    if (WT_GDAL(GDALRasterIO)(WT_GDAL(GDALGetMaskBand)(band), GF_Read, 0, 0, nx, ny, mask.data(), nx, ny, GDT_Byte, 0,
                              0) != CE_None)
        fail(file, "has a mask that is damaged or cut short");
    for (std::size_t i = 0; i < values.size(); ++i) values[i] = mask[i] == 0 ? NAN : values[i];
}

}  // namespace

void* symbol(const char* name) {
    void* found = symbol_if_any(name);
    if (found == nullptr) throw std::runtime_error("cannot load GDAL; install " WT_GDAL_LIBRARY);
    return found;
}

void start(bool uses_sidecars) {
    WT_GDAL(CPLSetErrorHandler)(WT_GDAL(CPLQuietErrorHandler));
    WT_GDAL(CPLSetConfigOption)("GDAL_PAM_ENABLED", uses_sidecars ? "YES" : "NO");
    WT_GDAL(CPLSetConfigOption)("GDAL_NETCDF_IGNORE_XY_AXIS_NAME_CHECKS", "YES");
    WT_GDAL(CPLSetConfigOption)("AAIGRID_DATATYPE", "Float64");
    if (WT_GDAL(GDALGetDriverCount)() == 0) WT_GDAL(GDALAllRegister)();
    WT_GDAL(CPLErrorReset)();
    // The HDF5 library would print a stack of its own for each error.
    if (void* set_printer = symbol_if_any("H5Eset_auto2"))
        reinterpret_cast<int (*)(std::int64_t, void*, void*)>(set_printer)(0, nullptr, nullptr);
}

Handle owned_dataset(GDALDatasetH dataset) {
    return {dataset, [](void* own) { WT_GDAL(GDALClose)(own); }};
}

Handle open(const std::string& name, unsigned kind) {
    constexpr std::array<const char*, 8> drivers{"netCDF", "GTiff", "AAIGrid",   "GS7BG",
                                                 "XYZ",    "HDF5",  "HDF5Image", nullptr};
    return owned_dataset(WT_GDAL(GDALOpenEx)(name.c_str(), kind, drivers.data(), nullptr, nullptr));
}

void fail(const Input& file, const std::string& cause) {
    const std::string said = WT_GDAL(CPLGetLastErrorMsg)();
    file.fail(said.empty() ? cause : fmt::format("{} ({})", cause, said.substr(0, said.find('\n'))));
}

// Each entry is like SUBDATASET_1_NAME=HDF5:"model.h5"://vp.
std::map<std::string, std::string> subdatasets(GDALDatasetH dataset) {
    std::map<std::string, std::string> found;
    for (auto entry = WT_GDAL(GDALGetMetadata)(dataset, "SUBDATASETS"); entry != nullptr && *entry != nullptr;
         ++entry) {
        const std::string line = *entry;
        const std::size_t equals = line.find('=');
        if (!line.substr(0, equals).ends_with("_NAME")) continue;
        const std::size_t name = line.find_first_not_of(":/", line.rfind('"') + 1);
        if (name != std::string::npos) found[line.substr(name)] = line.substr(equals + 1);
    }
    return found;
}

// The HDF5 driver may put the array's name before it.
std::string attribute(GDALRasterBandH band, const char* name) {
    for (auto entry = WT_GDAL(GDALGetMetadata)(band, nullptr); entry != nullptr && *entry != nullptr; ++entry) {
        const std::string line = *entry, key = line.substr(0, line.find('='));
        if (key == name || key.ends_with(std::string("_") + name))
            return line.substr(key.size() + 1, line.find_last_not_of(' ') - key.size());
    }
    return "";
}

std::vector<float> values_of(const Input& file, GDALRasterBandH band) {
    const int nx = WT_GDAL(GDALGetRasterBandXSize)(band), ny = WT_GDAL(GDALGetRasterBandYSize)(band);
    file.count({1.0 * nx, 1.0 * ny});
    if (WT_GDAL(GDALDataTypeIsComplex)(WT_GDAL(GDALGetRasterDataType)(band)) != 0) file.fail("holds complex numbers");
    std::vector<float> values;
    // It grows as rows arrive, so a header that lies costs nothing.
    for (int y = 0; y < ny; ++y) {
        values.resize(values.size() + nx);
        if (WT_GDAL(GDALRasterIO)(band, GF_Read, 0, y, nx, 1, &values[values.size() - nx], nx, 1, GDT_Float32, 0, 0) !=
            CE_None)
            fail(
                file,
                "is cut short, or is compressed in a way that GDAL cannot read; if so, save it with gzip or with none");
    }
    int has_blank = 0;
    const double stated = WT_GDAL(GDALGetRasterNoDataValue)(band, &has_blank),
                 scale = WT_GDAL(GDALGetRasterScale)(band, nullptr),
                 offset = WT_GDAL(GDALGetRasterOffset)(band, nullptr);
    const std::array blanks{has_blank != 0 ? narrowed(stated) : NAN, blank_in_sidecar(file),
                            narrowed(number_in(attribute(band, "missing_value")).value_or(NAN))};
    for (float& value : values)
        value =
            std::ranges::count(blanks, value) > 0 || std::abs(value) > 1e30F ? NAN : narrowed(value * scale + offset);
    apply_mask(file, band, values);
    return values;
}

MemoryFile::MemoryFile(const std::string& name, std::string bytes)
    : path_(fmt::format("/vsimem/{}/{}", thread_id(), name)), bytes_(std::move(bytes)) {
    WT_GDAL(VSIFCloseL)
    (WT_GDAL(VSIFileFromMemBuffer)(path_.c_str(), reinterpret_cast<GByte*>(bytes_.data()), bytes_.size(), FALSE));
}

MemoryFile::~MemoryFile() { WT_GDAL(VSIUnlink)(path_.c_str()); }

}  // namespace wt::gdal
