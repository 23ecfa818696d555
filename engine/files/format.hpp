// Which kind of file this is: by its content where that tells, and else by its name.
#pragma once

#include "engine/files/input.hpp"

namespace wt {

enum class FileFormat : int {
    scene,
    raw,
    npy,
    npz,
    hdf5,
    segy,
    seismic_unix,
    mseed,
    sac,
    madagascar,  // or SEP
    picture,
    surfer,
    geographic,  // the other grids, which GDAL reads
    mesh,        // this and the next are AWP-ODC's
    moments,
    faults,
    slip_model,
    xyz,
    gauges,
    planet_model,
    table,
};

// Throws an InputError for a file that is empty, or of a well-known kind that is not read.
FileFormat format_of(const Input& file);
inline bool is_grid(FileFormat format) {
    return format == FileFormat::surfer || format == FileFormat::geographic || format == FileFormat::xyz;
}
// "a NumPy array"
std::string_view describe(FileFormat format);

// Of the first bytes of a file.
bool is_text(std::string_view start);
std::string_view without_bom(std::string_view text);

}  // namespace wt
