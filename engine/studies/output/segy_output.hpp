// Traces as SEG-Y: a shot as it was recorded, the whole line ready for processing, and a stacked section.
#pragma once

#include <map>

#include "engine/files/segy.hpp"
#include "engine/studies/output/gathers.hpp"

namespace wt {

// STEM.sgy, or STEM-FIELD.sgy for each of several fields.
Texts segy_files(const Texts& channels, const std::string& stem);
void write_as_segy(const Gather& gather, const Model& model, const Destination& to, const std::string& stem);

// Of traces that start at time zero, one for each bin.
void write_section(const Ensemble& section, const Scene& scene, const std::filesystem::path& path);

// Every shot of a survey in line.sgy, with common midpoints, and with time zero at the wavelet's peak. It does nothing
// unless SEG-Y is wanted and there are several shots.
class LineWriter {
public:
    // Throws an InputError if there are more bins than SEG-Y can number.
    LineWriter(Model first_shot, const Destination& to);

    Texts files(const Texts& channels) const { return is_wanted() ? segy_files(channels, "line") : Texts{}; }
    // They lie in the file in the order in which they come.
    void add(const Gather& gather);
    void commit();

private:
    bool is_wanted() const { return to_.wants("segy") && model_.scene().survey()[key::survey::shots] > 1; }

    Model model_;
    const Destination& to_;
    Sampling bins_;
    std::map<std::string, SegyWriter> writers_;  // by field
};

}  // namespace wt
