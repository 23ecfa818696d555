#include "engine/files/strangers.hpp"

#include <array>
#include <cstring>

namespace wt {
namespace {

using namespace std::string_view_literals;

struct Signature {
    std::string_view bytes, advice;
    std::size_t at = 0;
};

// clang-format off
constexpr auto foreign_signatures = std::to_array<Signature>({
    {"[Content_Types].xml", "an Excel workbook, or another Office file; save it as CSV", 30},
    {"mimetypeapplication/vnd.oasis", "an OpenDocument file; save it as CSV", 30},
    {"PK\3\4", "a zip archive, or a workbook; unpack it with unzip, or save a spreadsheet as CSV"},
    {"\xD0\xCF\x11\xE0", "an Excel workbook; save it as CSV"},
    {"\x1F\x8B\x08", "compressed with gzip; unpack it with gunzip"},
    {"1AY&SY", "compressed with bzip2; unpack it with bunzip2", 4},
    {"\xFD" "7zXZ", "compressed with xz; unpack it with unxz"},
    {"\x28\xB5\x2F\xFD", "compressed with Zstandard; unpack it with unzstd"},
    {"7z\xBC\xAF", "a 7-Zip archive; unpack it with 7z x"},
    {"Rar!\x1A", "a RAR archive; unpack it with unar"},
    {"ustar", "a tar archive; unpack it with tar xf", 257},
    {"MS\3", "a miniSEED 3 record; convert it to miniSEED 2 with mseedconvert"},
    {"MATLAB ", "a MATLAB file; write its array with h5write, or with fwrite as 'single'"},
    {"PAR1", "a Parquet table; save it as CSV"},
    {"SQLite format 3", "a GeoPackage, or another SQLite database; gdal_translate makes a GeoTIFF of a grid, and ogr2ogr -f CSV a table"},
    {"\0\0\x27\x0A\0\0\0\0"sv, "a shapefile; ogr2ogr -f CSV -lco GEOMETRY=AS_XY makes a table of its points"},
    {"GRIB", "a GRIB grid; convert it to GeoTIFF with gdal_translate"},
    {"\x0E\x03\x13\x01", "an HDF4 file; convert it to GeoTIFF with gdal_translate"},
    {"EHFA_HEADER", "an ERDAS Imagine grid; convert it to GeoTIFF with gdal_translate"},
    {"jP  \r\n", "a JPEG 2000 file; convert it to GeoTIFF or PNG with gdal_translate", 4},
    {"LASF", "a LAS point cloud; grid it into a GeoTIFF with PDAL"},
    {"SIMPLE  =", "a FITS file; save its array as .npy"},
    {"DICM", "a DICOM image; export it as PNG", 128},
    {"# vtk DataFile", "a VTK file; save its array as .npy"},
    {"%PDF-", "a PDF; export it as PNG"},
    {"GIF8", "a GIF; export it as PNG"},
    {"WEBPVP8", "a WebP picture; export it as PNG", 8},
    {"WAVEfmt", "a WAV recording; save its samples as a table of time and amplitude", 8},
    {"ftyp", "a video, or a HEIF picture; export a picture as PNG", 4},
    {"<?xml", "XML or SVG; export a drawing as PNG"},
    {"<svg", "SVG; export it as PNG"},
    {"<!DOCTYPE html", "a web page; download the file itself"},
    {"<!doctype html", "a web page; download the file itself"},
    {"<html", "a web page; download the file itself"},
    {"{\\rtf", "rich text; save it as plain text"},
    {"version https://git-lfs", "a Git LFS pointer; fetch the file itself with git lfs pull"},
});

struct Habit {
    std::string_view extensions, advice;
};

constexpr auto foreign_habits = std::to_array<Habit>({
    {" .sg2 .seg2 ", "a SEG-2 record; save a trace as a table of time and amplitude, as ObsPy can"},
    {" .segd .sgd ", "a SEG-D record; convert it to SEG-Y with segdread of Seismic Unix"},
    {" .pkl .pickle ", "a Python pickle; save its array with numpy.save"},
    {" .mat ", "a MATLAB file; write its array with h5write, or with fwrite as 'single'"},
    {" .bmp ", "a BMP picture; export it as PNG"},
    {" .json .geojson ", "JSON; save its rows as CSV, which ogr2ogr -f CSV does for GeoJSON"},
    {" .srf ", "a rupture in the Standard Rupture Format; save its points as a table of faults, or take the .fsp file"},
    {" .dtt3 .dtopo ", "a GeoClaw dtopo file; save its last uplift as an XYZ grid"},
    {" .hgt .bil .adf .dem .dt0 .dt1 .dt2 .ers .gxf .zmap .sdat .flt ", "a grid of a kind that is not read; convert it to GeoTIFF with gdal_translate"},
});
// clang-format on

// It puts the length of each record before and after it. Read as floats, those would be about 1e-40.
bool is_fortran_record(const Input& file, std::string_view start) {
    std::uint32_t length = 0;
    if (start.size() < 12) return false;
    std::memcpy(&length, start.data(), sizeof length);
    if (length < 8 || length + 8ULL > file.size()) return false;
    if (length + 8ULL > start.size()) return file.size() % (length + 8ULL) == 0;
    return start.substr(4 + length, 4) == start.substr(0, 4) && file.size() % (length + 8ULL) == 0;
}

}  // namespace

std::optional<std::string_view> stranger_by_signature(std::string_view start) {
    for (const auto& [bytes, advice, at] : foreign_signatures) {
        if (start.size() > at && start.substr(at).starts_with(bytes)) return advice;
    }
    return std::nullopt;
}

std::optional<std::string_view> stranger_by_habit(const Input& file, std::string_view start) {
    for (const auto& [extensions, advice] : foreign_habits) {
        if (extensions.find(' ' + file.extension() + ' ') != std::string_view::npos) return advice;
    }
    if (is_fortran_record(file, start)) return "a Fortran file with record markers; write it with access='stream'";
    return std::nullopt;
}

}  // namespace wt
