// The store of recent traces, and their spectra.
#include "engine/sim/traces.hpp"
#include "engine/base/spectrum.hpp"
#include "tests/support/lab.hpp"

namespace wt::test::traces_test {
namespace {

std::vector<Channel> named(std::initializer_list<const char*> names) {
    std::vector<Channel> channels;
    for (const char* name : names) channels.push_back({.name = name});
    return channels;
}

// Channel i reads 1000 i plus the step.
void feed(Traces& traces, int first, int last) {
    for (int step = first; step <= last; ++step) {
        std::vector<float> row(traces.channels().size());
        for (int i = 0; i < std::ssize(row); ++i) row[i] = static_cast<float>(1000 * i + step);
        traces.append(step, row);
    }
}

TEST(Traces, start_with_a_row_of_zeros_and_keep_the_latest_span) {
    Traces traces(0.1, 1, 1000);
    traces.set_channels(named({"a", "b"}));
    feed(traces, 1, 3);
    EXPECT_EQ(traces.column(1), (std::vector<float>{0, 1001, 1002, 1003}));
    feed(traces, 4, 50);
    EXPECT_EQ(traces.end_row(), 51);
    EXPECT_NEAR(traces.time_of(traces.first_row()), 4, 0.11);
    for (std::int64_t row = traces.first_row(); row < traces.end_row(); ++row) EXPECT_EQ(traces.at(0, row), row);
}

TEST(Traces, channel_that_stays_keeps_its_past_and_a_new_one_starts_with_zeros) {
    Traces traces(0.1, 1, 1000);
    traces.set_channels(named({"a", "b"}));
    feed(traces, 1, 2);
    traces.set_channels(named({"b", "c"}));
    feed(traces, 3, 3);
    EXPECT_EQ(traces.column(0), (std::vector<float>{0, 1001, 1002, 3}));
    EXPECT_EQ(traces.column(1), (std::vector<float>{0, 0, 0, 1003}));
}

TEST(Traces, rows_are_thinned_to_fit_and_keep_their_times) {
    Traces traces(0.001, 1, 1200);
    traces.set_channels(named({"a"}));
    feed(traces, 1, 501);
    EXPECT_EQ(traces.interval(), 0.001);
    traces.set_channels(named({"a", "b", "c"}));
    feed(traces, 502, 1000);
    EXPECT_LE(3 * traces.column(0).size(), 1200);
    EXPECT_EQ(traces.first_row(), 0);
    for (std::int64_t row = 0; row < traces.end_row(); ++row)
        EXPECT_NEAR(traces.at(0, row), 1000 * traces.time_of(row), 1e-3 * traces.time_of(row));
}

TEST(Spectrum, steady_sine_reads_its_own_frequency_and_amplitude) {
    std::vector<float> samples(1500);
    for (int i = 0; i < 1500; ++i) samples[i] = static_cast<float>(3 * std::sin(2 * pi * 37.3 * i * 0.002));
    const Spectrum spectrum = spectrum_of(samples, 0.002);
    const Peak peak = Trace{0, spectrum.resolution, {spectrum.amplitudes.begin(), spectrum.amplitudes.end()}}.peak();
    EXPECT_NEAR(peak.time, 37.3, 0.02);
    EXPECT_NEAR(peak.value, 3, 0.06);
    EXPECT_NEAR(peak_frequency(spectrum).value_or(0), 37.3, 0.02);
}

TEST(Spectrum, of_a_lone_crest_peaks_at_no_frequency) {
    std::vector<float> samples(200);
    for (int i = 0; i < 200; ++i) samples[i] = static_cast<float>(std::exp(-std::pow((i - 100) / 10.0, 2)));
    EXPECT_FALSE(peak_frequency(spectrum_of(samples, 0.002)));
}

TEST(Spectrum, of_nothing_is_zero) {
    const Spectrum spectrum = spectrum_of({}, 0.002);
    EXPECT_EQ(spectrum.amplitudes, std::vector<float>(spectrum.amplitudes.size()));
    EXPECT_FALSE(peak_frequency(spectrum));
}

}  // namespace
}  // namespace wt::test::traces_test
