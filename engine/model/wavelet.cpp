#include "engine/model/wavelet.hpp"

#include <numbers>

#include "engine/model/wavelet_table.hpp"

namespace wt {
namespace {

using std::numbers::pi;

// Of sin(2 pi c) under a Hann window that is `cycles` long.
double burst_integral(double cycle, double cycles) {
    const auto term = [&](double rate) { return std::cos(2 * pi * rate * cycle) / (2 * pi * rate); };
    return -term(1) / 2 - term(1 + 1 / cycles) / 4 - term(1 - 1 / cycles) / 4;
}

// A linear sweep to `sweep` times the first frequency, tapered over the first and last fifth.
double chirp_integral(double cycle, double half, double sweep) {
    const double share = (cycle + half) / (2 * half);
    const double taper = std::sin(pi / 2 * std::min(1.0, 5 * std::min(share, 1 - share)));
    const double phase = 2 * half * share * (1 + (sweep - 1) * share / 2);
    return -taper * taper * std::cos(2 * pi * phase) / (2 * pi * (1 + (sweep - 1) * share));
}

}  // namespace

Wavelet::Wavelet(const Record& source)
    : table_(source.content<WaveletTable>(key::source::file)),
      kind_(source[key::source::wavelet]),
      frequency_(source[key::source::frequency]),
      cycles_(source[key::source::cycles]),
      sweep_(source.value_or(key::source::end_frequency, 2 * frequency_) / frequency_) {
    if (table_) {
        half_cycles_ = table_->signal.half_length() * table_->frequency;
        peak_ = table_->peak;
        return;
    }
    switch (kind_) {
        case WaveletKind::ricker:
        case WaveletKind::gaussian: half_cycles_ = 1.2; return;
        case WaveletKind::gaussian_derivative: half_cycles_ = 0.9; return;
        case WaveletKind::sine: return;
        case WaveletKind::burst: half_cycles_ = cycles_ / 2; break;
        case WaveletKind::chirp: half_cycles_ = cycles_ / (1 + sweep_); break;
    }
    const int samples = static_cast<int>(std::min(cycles_, 32.0) * 128);
    peak_ = 0;
    for (int i = 0; i < samples; ++i) peak_ = std::max(peak_, std::abs(shape(half_cycles_ * (2.0 * i / samples - 1))));
}

double Wavelet::value(double time) const { return shape(time * frequency_) / peak_; }

double Wavelet::integral(double time) const { return shape_integral(time * frequency_) / (peak_ * frequency_); }

double Wavelet::integral(double time, const Signal& part) const {
    const double pace = frequency_ / table_->frequency;
    return part.integral(time * pace) / (pace * peak_);
}

double Wavelet::highest_frequency() const {
    if (table_) return table_->highest * frequency_ / table_->frequency;
    switch (kind_) {
        case WaveletKind::ricker: return 2.5 * frequency_;
        case WaveletKind::gaussian: return 2 * frequency_;
        case WaveletKind::gaussian_derivative: return 3 * frequency_;
        // The shorter the pulse, the wider its band.
        case WaveletKind::burst: return frequency_ + 1 / lead();
        case WaveletKind::chirp: return std::max(1.0, sweep_) * frequency_ + 1.5 / lead();
        case WaveletKind::sine: break;
    }
    return frequency_;
}

double Wavelet::shape_integral(double cycle) const {
    if (table_) return table_->signal.integral(cycle / table_->frequency) * table_->frequency;
    if (kind_ == WaveletKind::sine) return -std::cos(2 * pi * cycle) / (2 * pi);
    const double c = std::clamp(cycle, -half_cycles_, half_cycles_), a = pi * c;
    switch (kind_) {
        case WaveletKind::gaussian: return std::erf(a) / (2 * std::sqrt(pi));
        case WaveletKind::gaussian_derivative: return std::exp(0.5 - 2 * a * a) / (2 * pi);  // its spectrum peaks at 1
        case WaveletKind::burst: return burst_integral(c, cycles_);
        case WaveletKind::chirp: return chirp_integral(c, half_cycles_, sweep_);
        default: return c == cycle ? c * std::exp(-a * a) : 0;
    }
}

double Wavelet::shape(double cycle) const {
    const double step = 1e-4 / std::max(1.0, kind_ == WaveletKind::chirp ? sweep_ : 1);
    if (!table_ && kind_ == WaveletKind::ricker && std::abs(cycle) + step >= half_cycles_) return 0;
    return (shape_integral(cycle + step) - shape_integral(cycle - step)) / (2 * step);
}

}  // namespace wt
