// The traces of one shot as miniSEED and as SAC, with a table of the codes that they get there.
#pragma once

#include "engine/studies/output/gathers.hpp"

namespace wt {

// Throws an InputError if a format that is wanted cannot hold so many channels of each shot, or their times.
void check_seismograms(const Model& model, const Destination& to, std::size_t channels, double interval);

// STEM.mseed; sac/STATION.Z.sac for the stem "traces", and STEM.STATION.Z.sac for others; and traces-codes.csv.
Texts seismogram_files(const Texts& channels, const Destination& to, const std::string& stem);
void write_seismograms(const Gather& gather, const Model& model, const Destination& to, const std::string& stem);
// Regular expressions for all those names.
Texts seismogram_file_patterns();

}  // namespace wt
