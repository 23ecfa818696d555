// The shape in time of a source.
#pragma once

#include "engine/scene/keys.hpp"

namespace wt {

class Signal;
struct WaveletTable;

// Time runs from the centre of a pulse, or from the start of a sine. The peak is 1.
//
// Solvers are driven by differences of the integral, not by samples of the wavelet, so a pulse that should add no
// volume adds none, whatever the time step.
class Wavelet {
public:
    explicit Wavelet(const Record& source);

    double value(double time) const;
    double integral(double time) const;  // constant outside a pulse

    // For one from a file: another signal of the same length, stretched and scaled as this is.
    double integral(double time, const Signal& part) const;

    bool is_continuous() const { return kind_ == WaveletKind::sine; }
    double frequency() const { return frequency_; }
    double highest_frequency() const;
    // A pulse lasts from -lead() to +lead().
    double lead() const { return half_cycles_ / frequency_; }

private:
    double shape_integral(double cycle) const;
    double shape(double cycle) const;

    std::shared_ptr<const WaveletTable> table_;
    WaveletKind kind_;
    double frequency_, cycles_, sweep_;
    double half_cycles_ = 0, peak_ = 1;
};

// When the first pulse of a source peaks or its sine starts, after the source appears.
inline double delay_of(const Record& source) { return source.value_or(key::source::delay, Wavelet(source).lead()); }

}  // namespace wt
