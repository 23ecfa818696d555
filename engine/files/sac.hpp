// Binary SAC files of one evenly sampled trace.
#pragma once

#include "engine/files/waveforms.hpp"

namespace wt {

bool is_sac(std::string_view start);
// Nothing if it is no SAC file.
std::optional<SeedId> id_of_sac(const Input& file);
// Of version 6 or 7, in either byte order.
Waveform read_sac(const Input& file);

// What a header says besides the waveform. Lengths are in metres, and angles in degrees.
struct SacSetting {
    std::optional<double> distance, arc, azimuth, source_depth, station_depth;
    std::string unit;  // of the values, since the format's own are nanometres
};

// Version 6, little-endian. The waveform has one segment, and its reference is a whole millisecond.
void write_sac(const std::filesystem::path& path, const Waveform& waveform, const SacSetting& setting);

}  // namespace wt
