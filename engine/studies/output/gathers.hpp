// The traces of one shot, as NumPy, SEG-Y, miniSEED, SAC and WAV.
#pragma once

#include "engine/model/channels.hpp"
#include "engine/studies/output/destination.hpp"
#include "engine/studies/processing/ensemble.hpp"

namespace wt {

// The name of a shot's files, without an extension.
std::string gather_stem(int shot);

struct Gather {
    std::vector<Channel> channels;
    int shot = 0;
    double start = 0, interval = 1;
    std::vector<float> values;  // row by row
    double birth = 0;           // of the first source

    std::size_t rows() const { return channels.empty() ? 0 : values.size() / channels.size(); }
};

// They refer to the gather.
Rows rows_of(const Gather& gather);
Texts names_of(const std::vector<Channel>& channels);

inline bool wants_seismograms(const Destination& to) { return to.wants("mseed") || to.wants("sac"); }
inline bool wants_gathers(const Destination& to) {
    return to.wants("npy") || to.wants("segy") || to.wants("wav") || wants_seismograms(to);
}

// 48 kHz, or as many times that as the sources need. Throws an InputError if no WAV file can hold the run.
int wav_rate(const Model& model);

// For one that no TraceWriter here has seen.
void write_as_csv(const Gather& gather, const std::filesystem::path& path);
// STEM.npy, with the columns of the CSV file; STEM.sgy, or STEM-FIELD.sgy for each of several fields; RECEIVER.wav; and
// the files of seismogram_output.hpp.
void write_gather(const Gather& gather, const Model& model, const Destination& to, const std::string& stem);
// The names of those files and of the CSV file, for channels of these names.
Texts gather_files(const Texts& channels, const Destination& to, const std::string& stem);

}  // namespace wt
