// miniSEED 2, through libmseed.
#pragma once

#include "engine/files/waveforms.hpp"

namespace wt {

// Also a full SEED volume, whose data records are the same.
bool is_mseed(std::string_view start);
// Every channel that has samples. Logs, and a volume's headers, are passed over.
std::vector<Waveform> read_mseed(const Input& file);

// Records are dated to the microsecond, so a short interval must be a whole number of those.
bool mseed_holds_interval(double interval);
bool mseed_holds_date(Microseconds date);
bool is_whole_microseconds(double time);
// Big-endian float32 in records of 4096 bytes. The waveform has one segment, whose times the format holds.
std::string mseed_records(const Waveform& waveform);

}  // namespace wt
