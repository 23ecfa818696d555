// What is measured on a recorded signal, and the closed forms that it is compared with.
#pragma once

#include <functional>
#include <numbers>
#include <vector>

namespace wt::test {

using std::numbers::pi;
using Signal = std::function<double(double time)>;

struct Peak {
    double time = 0, value = 0;
};

struct Trace {
    double start = 0, interval = 1;
    std::vector<double> values;

    double time(std::size_t index) const { return start + static_cast<double>(index) * interval; }
    // Linear between samples.
    double operator()(double when) const;
    Trace between(double from, double to) const;
    Trace around(double centre, double reach) const { return between(centre - reach, centre + reach); }

    double largest() const;
    // The value furthest from zero, with its sign, found between samples.
    Peak peak() const;
    // When the envelope peaks, which a turn of the pulse's phase does not move.
    double arrival() const;
    // Of a steady tone, from its upward crossings of the mean.
    double frequency() const;

    // Relative L2 distance from a signal, with nothing fitted.
    double misfit(const Signal& expected) const;
    double largest_difference(const Signal& expected) const;

    bool operator==(const Trace&) const = default;
};

Signal ricker(double frequency, double delay);

// Solves p_tt = c^2 laplacian(p) + w delta(x) in the plane, for a wavelet w that is silent before time zero.
Signal cylindrical_wave(const Signal& wavelet, double speed, double distance);
// The same for a Ricker pulse along an endless line: its integral, over 2 c.
Signal plane_wave(double frequency, double delay, double speed, double distance);

}  // namespace wt::test
