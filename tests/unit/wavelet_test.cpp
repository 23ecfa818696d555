// The shapes of sources in time.
#include <complex>

#include "engine/model/wavelet.hpp"
#include "tests/support/lab.hpp"

namespace wt::test::wavelet_test {
namespace {

constexpr double frequency = 20;

Wavelet wavelet_of(std::string_view kind, Settings settings = {}) {
    settings.push_back(with("source.0.wavelet", kind));
    return Wavelet(scene_of("physics = 'acoustic'\nsource.frequency = 20", settings).sources().front());
}

Trace trace_of(const Wavelet& wavelet, double reach = 0.3) {
    Trace trace{-reach, 1e-4};
    while (trace.time(trace.values.size()) < reach)
        trace.values.push_back(wavelet.value(trace.time(trace.values.size())));
    return trace;
}

double amplitude_at(const Trace& trace, double hertz) {
    std::complex<double> sum;
    for (std::size_t i = 0; i < trace.values.size(); ++i)
        sum += trace.values[i] * std::polar(trace.interval, 2 * pi * hertz * trace.time(i));
    return std::abs(sum);
}

Trace spectrum(const Trace& trace) {
    Trace amplitudes{0, 0.5};
    for (std::size_t i = 0; i < 160; ++i) amplitudes.values.push_back(amplitude_at(trace, amplitudes.time(i)));
    return amplitudes;
}

TEST(Wavelet, ricker_gaussian_and_sine_follow_their_formulas) {
    const auto gaussian = [](double t) { return std::exp(-std::pow(pi * frequency * t, 2)); };
    const auto sine = [](double t) { return std::sin(2 * pi * frequency * t); };
    EXPECT_LT(trace_of(wavelet_of("ricker")).largest_difference(ricker(frequency, 0)), 3e-5);
    EXPECT_LT(trace_of(wavelet_of("gaussian")).largest_difference(gaussian), 3e-5);
    EXPECT_LT(trace_of(wavelet_of("sine")).largest_difference(sine), 3e-5);
}

TEST(Wavelet, every_kind_has_a_peak_of_one) {
    for (const std::string_view kind : key::source::wavelet.choices)
        EXPECT_NEAR(trace_of(wavelet_of(kind)).largest(), 1, 2e-3) << kind;
    for (const double cycles : {2.0, 2.5, 31.0, 64.0, 1000.0}) {
        for (const char* kind : {"burst", "chirp"}) {
            const Wavelet wavelet = wavelet_of(kind, {with("source.0.cycles", cycles)});
            EXPECT_NEAR(trace_of(wavelet, wavelet.lead()).largest(), 1, 5e-3) << kind << " of " << cycles;
        }
    }
}

TEST(Wavelet, every_pulse_but_the_gaussian_has_zero_mean) {
    for (const char* kind : {"ricker", "gaussian-derivative", "burst", "chirp"}) {
        const Wavelet wavelet = wavelet_of(kind);
        EXPECT_NEAR(wavelet.integral(1) - wavelet.integral(-1), 0, 1e-15) << kind;
        EXPECT_LT(amplitude_at(trace_of(wavelet), 0) * frequency, 1e-4) << kind;
    }
    const Wavelet gaussian = wavelet_of("gaussian");
    EXPECT_NEAR(gaussian.integral(1) - gaussian.integral(-1), 1 / (std::sqrt(pi) * frequency), 1e-8);
}

TEST(Wavelet, pulses_start_from_silence) {
    for (const char* kind : {"ricker", "gaussian", "gaussian-derivative", "burst", "chirp"}) {
        const Wavelet wavelet = wavelet_of(kind);
        for (const double share : {-2.0, -0.9999, 0.9999, 2.0})
            EXPECT_NEAR(wavelet.value(share * wavelet.lead()), 0, 1e-3) << kind;
    }
}

TEST(Wavelet, spectrum_peaks_at_the_frequency) {
    for (const char* kind : {"ricker", "gaussian-derivative", "burst"})
        EXPECT_NEAR(spectrum(trace_of(wavelet_of(kind))).peak().time, frequency, 0.1) << kind;
}

TEST(Wavelet, little_lies_above_the_highest_frequency) {
    for (const char* kind : {"ricker", "gaussian", "gaussian-derivative", "burst", "chirp"}) {
        const Wavelet wavelet = wavelet_of(kind);
        const Trace amplitudes = spectrum(trace_of(wavelet));
        EXPECT_LT(amplitudes.between(wavelet.highest_frequency(), 80).largest(), 0.1 * amplitudes.largest()) << kind;
    }
}

TEST(Wavelet, chirp_sweeps_from_its_frequency_to_its_end_frequency) {
    const Wavelet chirp = wavelet_of("chirp", {"source.0.cycles=100", "source.0.end_frequency=60"});
    const Trace trace = trace_of(chirp, chirp.lead());
    EXPECT_NEAR(2 * chirp.lead(), 100 / 40.0, 1e-12);
    EXPECT_NEAR(trace.around(-chirp.lead() / 2, 0.1).frequency(), 30, 0.5);
    EXPECT_NEAR(trace.around(chirp.lead() / 2, 0.1).frequency(), 50, 0.5);
}

}  // namespace
}  // namespace wt::test::wavelet_test
