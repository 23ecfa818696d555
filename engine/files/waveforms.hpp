// Seismograms as miniSEED and SAC files hold them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engine/files/format.hpp"

namespace wt {

// Since the start of 1970 in UTC. Seconds in a double would not keep the last digit.
using Microseconds = std::int64_t;

constexpr double most_waveform_samples = 5e7;  // in one file

struct SeedId {
    std::string network, station, location, channel;

    // "IU.ANMO.00.BHZ"
    std::string text() const { return network + '.' + station + '.' + location + '.' + channel; }
    // "IU.ANMO.00.BH": what the components of one instrument share.
    std::string sensor() const { return channel.size() == 3 ? text().substr(0, text().size() - 1) : site(); }
    std::string site() const { return network + '.' + station + '.' + location; }
    char component() const { return channel.empty() ? '?' : channel.back(); }
};

// One channel.
struct Waveform {
    // Samples without a gap.
    struct Segment {
        double start = 0, interval = 1;
        std::vector<float> values;

        double end() const { return start + interval * static_cast<double>(values.size()); }
    };
    // How often displacement has been differentiated.
    enum class Measure : int { displacement, velocity, acceleration };

    SeedId id;
    Microseconds reference = 0;     // all its times are in seconds after this
    std::vector<Segment> segments;  // in order of their starts; at least one, and none is empty

    // Only SAC tells these. The angles are in degrees: from north, from up, and of the way to the source.
    std::optional<double> origin, azimuth, incidence, back_azimuth;
    std::optional<Measure> measure;

    Microseconds date_of(double time) const;
    double end() const;
};

// miniSEED or SAC, by the first bytes of a file or else by its name. Nothing for any other.
std::optional<FileFormat> waveform_format(const Input& file, std::string_view start);
bool holds_waveforms(const Input& file);

// Of a miniSEED or SAC file, in the order in which the channels first appear; at least one.
std::vector<Waveform> read_waveforms(const Input& file);
// The same, with the other components of a SAC file: those beside it whose names differ only in that letter.
std::vector<Waveform> read_all_components(const Input& file);

// A code of a header as it can be shown: in capitals, and without padding.
std::string code_in(std::string_view stored);
// "2011-03-11T05:46:24.120000Z"
std::string format_date(Microseconds date);

}  // namespace wt
