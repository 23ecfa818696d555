// SEG-Y, and Seismic Unix, which is its traces without the headers of the file.
#pragma once

#include "engine/base/file.hpp"
#include "engine/base/value.hpp"
#include "engine/files/samples.hpp"

namespace wt {

bool is_segy(const Input& file, std::string_view start);
bool is_seismic_unix(const Input& file, std::string_view start);
// Either byte order. The steps are those of a model in depth, whose interval counts thousandths of the unit of length.
Samples read_segy(const Input& file);
Samples read_seismic_unix(const Input& file);

constexpr int most_segy_count = 32767;  // of samples, and of the interval

struct SegyGather {
    std::vector<std::string> remarks;  // lines of the text header
    int shot = 1, interval = 0, samples = 0;
    int delay = 0;  // in thousands of the interval's unit
    bool is_geographic = false;
    Point source;  // x east, y north, z down
    Points receivers;
    std::vector<float> values;  // trace by trace
    struct Bin {
        std::int64_t number;
        double x;
    };
    std::vector<Bin> bins;  // the common midpoint of each trace, if it has one
    bool is_stacked = false;
};

// Revision 1: big-endian IEEE floats. The first gather gives the file its headers.
class SegyWriter {
public:
    explicit SegyWriter(const std::filesystem::path& path) : file_(path) {}

    void add(const SegyGather& gather);
    void commit() { file_.commit(); }

private:
    OutputFile file_;
    std::int64_t traces_ = 0;
};

void write_segy(const std::filesystem::path& path, const SegyGather& gather);

}  // namespace wt
