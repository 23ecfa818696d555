#include "engine/physics/ripple/hearing.hpp"

#include <numbers>

#include "engine/base/least_squares.hpp"
#include "engine/model/wavelet.hpp"

namespace wt {
namespace {

constexpr double whole_cycle = 2 * std::numbers::pi;
constexpr std::size_t most_tones = 8, most_moments = 48;

struct Heard {
    double time, value;
};

bool is_tone(const Record& source) {
    return key::source::has_wavelet(source) && !source.has(key::source::file) && Wavelet(source).is_continuous();
}
bool moves(const Record& source) { return is_tone(source) && source[key::source::velocity] != Point{}; }

std::vector<double> still_frequencies(const Scene& scene) {
    std::vector<double> frequencies;
    for (const Record& source : scene.sources()) {
        if (is_tone(source) && !moves(source) && frequencies.size() < most_tones &&
            std::ranges::count(frequencies, source[key::source::frequency]) == 0)
            frequencies.push_back(source[key::source::frequency]);
    }
    return frequencies;
}

// Close tones take part of a beat to tell apart.
double time_to_tell(std::vector<double> frequencies) {
    std::ranges::sort(frequencies);
    double span = 3 / frequencies.front();
    for (std::size_t i = 1; i < frequencies.size(); ++i)
        span = std::max(span, 0.25 / (frequencies[i] - frequencies[i - 1]));
    return std::min(span, 40 / frequencies.front());
}

std::vector<Tone> fitted_tones(const std::vector<Heard>& samples, const std::vector<double>& frequencies) {
    using Fit = NormalEquations<2 * most_tones>;
    Fit::Terms penalties;
    penalties.fill(1e-4 * static_cast<double>(samples.size() + 1));  // or close tones could cancel at any height
    Fit fit(penalties);
    for (const auto& [time, value] : samples) {
        Fit::Terms terms{};
        for (std::size_t i = 0; i < frequencies.size(); ++i) {
            terms[2 * i] = std::cos(whole_cycle * frequencies[i] * time);
            terms[2 * i + 1] = -std::sin(whole_cycle * frequencies[i] * time);
        }
        fit.add(terms, value, 1);
    }
    const Fit::Terms parts = fit.solve();
    std::vector<Tone> tones;
    tones.reserve(frequencies.size());
    for (std::size_t i = 0; i < frequencies.size(); ++i)
        tones.push_back({frequencies[i], {parts[2 * i], parts[2 * i + 1]}});
    return tones;
}

double misfit_of(const std::vector<Heard>& samples, const std::vector<double>& frequencies) {
    const std::vector<Tone> tones = fitted_tones(samples, frequencies);
    double sum = 0;
    for (auto [time, value] : samples) {
        for (const Tone& tone : tones)
            value -= (tone.amplitude * std::polar(1.0, whole_cycle * tone.frequency * time)).real();
        sum += value * value;
    }
    return sum;
}

// The frequency, between two, that best accounts for the samples beside those that are known.
double best_pitch(const std::vector<Heard>& samples, std::vector<double> known, Range span) {
    constexpr int trials = 20;
    known.push_back(0);
    double best = span.low, least = INFINITY;
    for (int round = 0; round < 3; ++round) {
        const double ratio = std::pow(span.high / span.low, 1.0 / trials);
        for (int i = 0; i <= trials; ++i) {
            known.back() = span.low * std::pow(ratio, i);
            if (const double misfit = misfit_of(samples, known); misfit < least) least = misfit, best = known.back();
        }
        span = {best / ratio, best * ratio};
    }
    return best;
}

std::optional<std::size_t> column_of(const Traces& traces, const Channel& receiver) {
    const auto found = std::ranges::find(traces.channels(), receiver.name, &Channel::name);
    return found == traces.channels().end() ? std::nullopt
                                            : std::optional<std::size_t>(found - traces.channels().begin());
}

// A hundred or two, which are not evenly spaced, so that no tone can hide between them.
std::vector<Heard> latest_samples(const Traces& traces, const Channel& receiver, double now, double span) {
    const std::optional<std::size_t> column = column_of(traces, receiver);
    const std::int64_t end = std::min(traces.end_row(), static_cast<std::int64_t>(now / traces.interval()) + 1);
    const std::int64_t first = std::max<std::int64_t>(traces.first_row(), end - std::llround(span / traces.interval()));
    std::vector<Heard> samples;
    for (std::int64_t row = first, stride = (end - first) / 100; column && row < end;
         row += 1 + stride * (std::ssize(samples) % 3) / 2)
        samples.push_back({traces.time_of(row), traces.at(*column, row)});
    return samples;
}

std::vector<Tone> with_moving_tones(const Simulation& simulation, const Traces& traces, const Channel& receiver,
                                    std::vector<double> frequencies) {
    const Scene& scene = simulation.model().scene();
    std::vector<Range> spans;
    double lowest = frequencies.empty() ? INFINITY : std::ranges::min(frequencies);
    for (const Record& source : scene.sources()) {
        if (!moves(source) || frequencies.size() + spans.size() == most_tones) continue;
        const double mach = source[key::source::velocity].length() / background_speed(scene),
                     sent = source[key::source::frequency];
        spans.push_back({sent / (1 + mach), sent / std::max(1 - mach, 0.2)});
        lowest = std::min(lowest, spans.back().low);
    }
    const std::vector<Heard> samples = latest_samples(traces, receiver, simulation.time(), 4 / lowest);
    for (const Range span : spans) frequencies.push_back(best_pitch(samples, frequencies, span));
    std::vector<Tone> tones = fitted_tones(samples, frequencies);
    // The phase of a pitch that changes means nothing from one fit to the next.
    for (Tone& tone : std::span(tones).last(spans.size())) tone.amplitude = std::abs(tone.amplitude);
    return tones;
}

}  // namespace

void ToneMeter::observe(const Simulation& simulation) {
    const std::vector<double> frequencies = still_frequencies(simulation.model().scene());
    const double now = simulation.time();
    if (frequencies != frequencies_ || run_ != simulation.run() || (!moments_.empty() && now < moments_.back().time))
        moments_.clear();
    frequencies_ = frequencies;
    run_ = simulation.run();
    if (frequencies.empty()) return;
    // By the golden ratio of a period at least, where they are that far apart, so that their phases differ.
    const double period = 1 / std::ranges::max(frequencies), gap = time_to_tell(frequencies) / most_moments;
    const double wait = gap < period / 3 ? gap : period * (std::floor(gap / period) + 0.618);
    if (!moments_.empty() && now < moments_.back().time + wait) return;
    moments_.push_back({now, FieldPatch(simulation, {}, {{}, simulation.grid().size})});
    const auto is_stale = [&] {
        return moments_.size() > 6 * frequencies.size() && moments_.front().time < now - time_to_tell(frequencies);
    };
    while (moments_.size() > most_moments || is_stale()) moments_.pop_front();
}

std::vector<Tone> ToneMeter::tones_at(const Simulation& simulation, const Traces& traces,
                                      const Channel& receiver) const {
    if (std::ranges::any_of(simulation.model().scene().sources(), moves))
        return with_moving_tones(simulation, traces, receiver, frequencies_);
    if (frequencies_.empty()) return {};
    if (moments_.size() < 4 * frequencies_.size())
        return fitted_tones(latest_samples(traces, receiver, simulation.time(), time_to_tell(frequencies_)),
                            frequencies_);
    std::vector<Heard> samples;
    samples.reserve(moments_.size());
    for (const Moment& moment : moments_) samples.push_back({moment.time, moment.field(receiver.at)});
    return fitted_tones(samples, frequencies_);
}

std::vector<float> response_of(const Traces& traces, const Channel& receiver) {
    const std::optional<std::size_t> column = column_of(traces, receiver);
    const std::vector<float> trace = column ? traces.column(*column) : std::vector<float>{};
    const double stride = 1 / (hearing_rate * traces.interval());
    std::vector<float> response;
    for (double row = 0;
         row + 1 < static_cast<double>(trace.size()) && response.size() < std::size_t{10} * hearing_rate;
         row = static_cast<double>(response.size()) * stride) {
        const auto before = static_cast<std::size_t>(row);
        response.push_back(std::lerp(trace[before], trace[before + 1], static_cast<float>(row - std::floor(row))));
    }
    return response;
}

void Synthesizer::set_tones(const std::vector<Tone>& tones) {
    while (oscillators_.size() < tones.size())
        oscillators_.push_back({.frequency = tones[oscillators_.size()].frequency});
    for (std::size_t i = 0; i < oscillators_.size(); ++i) {
        Oscillator& own = oscillators_[i];
        // A tone that no speaker plays would fold down to one that is not there.
        const bool sounds = i < tones.size() && tones[i].frequency < 0.45 * hearing_rate;
        own.wanted_height = sounds ? std::abs(tones[i].amplitude) : 0;
        if (!sounds) continue;
        own.wanted_frequency = tones[i].frequency;
        own.wanted_lead += std::remainder(std::arg(tones[i].amplitude) - own.wanted_lead, whole_cycle);
    }
}

void Synthesizer::render(std::span<float> samples, double gain) {
    constexpr double glide = 1 / (0.04 * hearing_rate);
    constexpr std::size_t pause = 3 * hearing_rate / 4;
    for (float& sample : samples) {
        if (++played_ > response_.size() + pause) {
            played_ = 0;
            response_ = next_response_;
        }
        double sum = played_ < response_.size() ? response_[played_] : 0;
        for (Oscillator& own : oscillators_) {
            own.frequency += glide * (own.wanted_frequency - own.frequency);
            own.height += glide * (own.wanted_height - own.height);
            own.lead += glide * (own.wanted_lead - own.lead);
            own.phase = std::fmod(own.phase + whole_cycle * own.frequency / hearing_rate, whole_cycle);
            sum += own.height * std::cos(own.phase + own.lead);
        }
        sample = std::isfinite(sum) ? static_cast<float>(std::tanh(gain * sum)) : 0;
    }
}

}  // namespace wt
