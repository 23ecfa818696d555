// The GDAL library. It brings a hundred others with it, so it is loaded when a file first needs it and not at every
// start.
#pragma once

#include <map>
#include <memory>
#include <span>

#include "engine/files/input.hpp"

#include <cpl_conv.h>
#include <cpl_string.h>
#include <cpl_vsi.h>
#include <gdal.h>
#include <ogr_srs_api.h>

namespace wt::gdal {

void* symbol(const char* name);
#define WT_GDAL(function) reinterpret_cast<decltype(&(function))>(wt::gdal::symbol(#function))

// Before each use. Sidecars are the .aux.xml files in which GDAL keeps what a format has no room for.
void start(bool uses_sidecars);

using Handle = std::unique_ptr<void, void (*)(void*)>;
Handle owned_dataset(GDALDatasetH dataset);
// Null if it cannot be opened. Only the drivers of the formats that are read may try, since others could follow a
// file's references to anywhere.
Handle open(const std::string& name, unsigned kind = GDAL_OF_RASTER);

// With what GDAL last said.
[[noreturn]] void fail(const Input& file, const std::string& cause);

// The arrays of a file that has several: what open() takes for each, by its name in the file.
std::map<std::string, std::string> subdatasets(GDALDatasetH dataset);
// Empty if it has no such attribute.
std::string attribute(GDALRasterBandH band, const char* name);
// Row by row, unpacked, and NaN wherever the file marks a gap.
std::vector<float> values_of(const Input& file, GDALRasterBandH band);

// A file that only GDAL sees, for as long as this lives.
class MemoryFile {
public:
    MemoryFile(const std::string& name, std::string bytes);
    MemoryFile(const MemoryFile&) = delete;
    MemoryFile& operator=(const MemoryFile&) = delete;
    ~MemoryFile();

    const std::string& path() const { return path_; }

private:
    std::string path_, bytes_;
};

}  // namespace wt::gdal
