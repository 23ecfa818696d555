// A wavelet that is given as samples.
#pragma once

#include "engine/files/series.hpp"
#include "engine/scene/scene.hpp"

namespace wt {

// Straight lines between samples, with time counted from the middle.
class Signal {
public:
    // In order of time. Any silence after time 0 is kept.
    explicit Signal(std::vector<Sample> samples);

    double half_length() const { return half_length_; }
    double integral(double time) const;

private:
    std::vector<Sample> samples_;
    std::vector<double> integrals_;
    double half_length_ = 0;
};

struct WaveletTable {
    // Throws an InputError if it is silent, or has two values at one time.
    WaveletTable(const std::vector<Sample>& samples, const Input& file);

    Signal signal;
    double peak = 0;
    double frequency = 0;  // where its spectrum peaks, or if that is at 0, that of a Gaussian as wide
    double highest = 0;    // above which the spectrum is under 3 % of its peak
};

// Reads a source's `file`, and gives the source the table's frequency and amplitude unless it has its own.
void load_wavelet(Scene& scene, Record& source);

}  // namespace wt
