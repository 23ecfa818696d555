#include "engine/physics/elastic/planet/timing.hpp"

#include "engine/base/spectrum.hpp"

namespace wt {
namespace {

constexpr double flank_height = 0.4;  // of the peak
// In periods from the expected time: the stretch that is read, how far it fades at each end, and where the peak may be.
constexpr double read_before = 1.8, read_after = 1.3, fading = 0.6, peak_within = 0.35;

// The index at which an envelope last rises through a height before its peak, to a fraction of a sample.
std::optional<double> rise_through(const std::vector<float>& envelope, std::size_t peak, double height) {
    for (std::size_t i = peak; i > 0; --i) {
        if (envelope[i - 1] <= height)
            return static_cast<double>(i) - (envelope[i] - height) / (envelope[i] - envelope[i - 1]);
    }
    return std::nullopt;
}

// An echo from the core is weak, and is lost in anything that comes near it. Any other is timed if it leads all but
// those.
bool is_overlapped(const Earthquake& earthquake, const NamedPhase& phase, double distance, double time) {
    const bool is_echo = phase.bottom == NamedPhase::Bottom::core_boundary;
    if (is_echo && surface_waves_at(*earthquake.planet, distance, earthquake.period).contains(time)) return true;
    return std::ranges::any_of(earthquake.phases, [&](const TracedPhase& other) {
        const auto arrival = other.phase.name != phase.name ? earthquake.arrival(other, distance) : std::nullopt;
        const double later = arrival ? (arrival->time - time) / earthquake.period : INFINITY;
        if (!is_echo && other.phase.bottom == NamedPhase::Bottom::core_boundary) return false;
        // Rays that turn near the surface are many, and the first of them is faint.
        const bool is_crowd = other.phase.dives > 1 && other.phase.wave == phase.wave;
        return later > -1.1 && later < (is_echo ? 1 : is_crowd ? 0.5 : 0);
    });
}

}  // namespace

// In a section, a wave is half a derivative ahead of its source, and one from near the surface a whole one more.
double flank_lead(const Wavelet& wavelet) {
    constexpr std::size_t count = 1024;
    const double step = 6 * wavelet.lead() / count;
    std::vector<float> slopes(count);
    for (std::size_t i = 0; i < count; ++i) {
        const double time = (static_cast<double>(i) - count / 2.0) * step;
        slopes[i] = static_cast<float>(wavelet.value(time + step / 2) - wavelet.value(time - step / 2));
    }
    const std::vector<float> envelope = envelope_of(slopes);
    const auto peak = std::ranges::max_element(envelope);
    return (count / 2.0 - rise_through(envelope, peak - envelope.begin(), flank_height * *peak).value_or(0)) * step;
}

std::optional<double> time_by_flank(const Earthquake& earthquake, std::vector<float> samples, double start,
                                    double interval, double expected) {
    const double period = earthquake.period;
    for (std::size_t i = 0; i < samples.size(); ++i) {
        const double periods = (start + static_cast<double>(i) * interval - expected) / period;
        samples[i] *= static_cast<float>(
            fade_in(std::clamp(std::min(read_before + periods, read_after - periods) / fading, 0.0, 1.0)));
    }
    const std::vector<float> envelope = envelope_of(samples);
    const auto at = [&](double time) {
        return envelope.begin() +
               std::clamp<std::ptrdiff_t>(std::lround((time - start) / interval), 0, std::ssize(envelope) - 1);
    };
    const auto peak = std::max_element(at(expected - peak_within * period), at(expected + peak_within * period));
    const double height = flank_height * *peak;
    const std::optional<double> rise =
        *peak > earthquake.least_height ? rise_through(envelope, peak - envelope.begin(), height) : std::nullopt;
    if (!rise) return std::nullopt;
    const double flank = start + *rise * interval, time = flank + earthquake.flank_lead;
    const bool was_quiet = *std::max_element(at(flank - fading * period), at(flank - interval)) < 1.1 * height;
    return was_quiet && std::abs(time - expected) < fading * period ? std::optional(time) : std::nullopt;
}

// From the S speed near the surface, down to that of the shortest Rayleigh waves in a crust.
TimeSpan surface_waves_at(const Planet& planet, double distance, double period) {
    const double arc = radians(std::abs(distance)) * planet.radius(),
                 speed = planet.mean(planet.radius(), 0.95 * planet.radius()).vs;
    return speed > 0 ? TimeSpan{arc / speed, arc / (0.6 * speed) + period} : TimeSpan{};
}

Measure timed_phase(const std::shared_ptr<const Earthquake>& earthquake, const NamedPhase& phase, Channel station,
                    double origin) {
    const double distance = earthquake->planet->degrees_between(earthquake->focus, station.at),
                 period = earthquake->period;
    const double flight = earthquake->arrival(phase.name, distance).value_or(RayArrival{}).time,
                 expected = origin + flight;
    const bool overlapped = is_overlapped(*earthquake, phase, distance, flight);
    // Rays come up steeply, so a P wave is read on the upward motion and an S wave on that along the ground.
    station.field = phase.wave == Wave::p ? station_up : station_along;
    Measure measure = [=](const Traces& traces) -> std::optional<double> {
        const double from = std::max(expected - read_before * period, 0.0);
        const auto fields = samples_between(traces, station, from, expected + read_after * period);
        if (overlapped || fields.empty()) return std::nullopt;
        const std::optional<double> time = time_by_flank(
            *earthquake, fields.front(), traces.time_of(step_at(from, traces.interval())), traces.interval(), expected);
        return time ? std::optional(*time - origin) : std::nullopt;
    };
    measure.due = expected + read_after * period;
    measure.settled = measure.due + 0.1 * period;
    if (overlapped) measure.failure = "overlapped";
    return measure;
}

}  // namespace wt
