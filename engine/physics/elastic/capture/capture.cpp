#include "engine/physics/elastic/capture/capture.hpp"

#include <fmt/format.h>

#include <numbers>

#include "engine/base/parallel.hpp"
#include "engine/base/spectrum.hpp"
#include "engine/physics/elastic/scan.hpp"
#include "engine/physics/elastic/taps.hpp"
#include "engine/sim/fitting.hpp"

namespace wt {
namespace {

constexpr double most_captured_samples = 2e8, most_captured_steps = 1e8;

Scene captured_scene(const Scene& scene, const Record& source) {
    if (Wavelet(source).is_continuous())
        throw InputError(source.origin(key::source::wavelet),
                         "a capture times pulses, so its probe cannot send a sine");
    return for_many_runs(with_probe_alone(scene, with_plain_elements(source)));
}

const Probe& coupled_probe(const Simulation& simulation) {
    const Probe& probe = probes_of(simulation).front();
    if (!probe.is_coupled()) throw InputError(simulation.start().sources().front().origin(), probe.problem);
    return probe;
}

bool has_own_strip(const Transducers::Element& element) {
    return element.links.size() == 1 && element.links[0].delay == 0 && element.links[0].gain == 1;
}

// Adds to `values` what each element makes of the strips' traces. Delays are turns of phase, and so are exact.
void add_through_links(const Transducers& transducers, std::span<const float> heard, FullMatrix& matrix) {
    const auto samples = static_cast<std::size_t>(matrix.samples);
    const double span = static_cast<double>(samples) * matrix.interval;
    const std::size_t size = Fourier::quick_size(2 * samples), first = matrix.values.size();
    std::vector<Fourier::Bins> strips;
    Fourier fourier(size);
    for (std::size_t i = 0; i < transducers.strips.size(); ++i)
        strips.push_back(fourier.forward(heard.subspan(i * samples, samples)));
    matrix.values.resize(first + transducers.elements.size() * samples);
    for_each_in_parallel(transducers.elements.size(), [&](std::size_t element) {
        Fourier::Bins sum(size / 2 + 1);
        for (const auto& [strip, delay, gain] : transducers.elements[element].links) {
            if (delay > span) continue;
            const double angle = -2 * std::numbers::pi * delay / (static_cast<double>(size) * matrix.interval);
            const std::complex<float> turn(std::polar(1.0, angle));
            std::complex<float> phase(static_cast<float>(gain));
            for (std::size_t bin = 0; bin < sum.size(); ++bin, phase *= turn) sum[bin] += phase * strips[strip][bin];
        }
        Fourier(size).inverse(sum, std::span(matrix.values).subspan(first + element * samples, samples));
    });
}

}  // namespace

Capture::Capture(const Scene& scene, const Record& source, Backend backend)
    : Study(0),
      simulation_(captured_scene(scene, source), backend),
      probe_(coupled_probe(simulation_)),
      transducers_(transducers_of(simulation_.model(), probe_)),
      wavelet_(simulation_.model().scene().sources().front()),
      amplitude_(source[key::source::amplitude]),
      steps_(std::max<std::int64_t>(step_at(scene.duration(), simulation_.time_step()), 1)) {
    set_runs(static_cast<int>(transducers_.elements.size()));
    boost_ = std::ldexp(1.0F, std::ilogb(runs()) / 2);
    plan_samples(simulation_.model().scene().sources().front());
    if (transducers_.strips.empty()) throw InputError(source.origin(), "no element of this probe reaches the part");
    lay_taps();
    begin_next_run();
}

void Capture::plan_samples(const Record& source) {
    const double step = simulation_.time_step();
    const double rate = std::max(3 * wavelet_.highest_frequency(), 6 * wavelet_.frequency());
    stride_ = static_cast<std::int64_t>(std::clamp(1 / (rate * step), 1.0, static_cast<double>(steps_)));
    const std::int64_t samples = steps_ / stride_ + 1;
    const double traces = std::max(std::pow(runs(), 2), static_cast<double>(transducers_.strips.size()));
    if (traces * static_cast<double>(samples) > most_captured_samples ||
        static_cast<double>(steps_) > most_captured_steps) {
        throw InputError(
            source.origin(key::probe::elements),
            fmt::format("{} elements that listen for {} steps are more than a capture can hold, which is {} "
                        "samples; use fewer, or a shorter duration",
                        runs(), steps_, format_number(most_captured_samples)));
    }
    matrix_ = {.elements = runs(),
               .samples = static_cast<int>(samples),
               .start = -delay_of(source),
               .is_growing = true,
               .interval = static_cast<double>(stride_) * step,
               .frequency = wavelet_.frequency()};
}

void Capture::lay_taps() {
    std::vector<std::vector<Tap>> listening(transducers_.strips.size());
    pushes_.resize(listening.size());
    for_each_in_parallel(listening.size(), [&](std::size_t i) {
        const auto& [patches, push] = transducers_.strips[i];
        ElasticTaps taps(simulation_.model());
        for (const Aperture::Patch& patch : patches) taps.add_force(patch.at, push * patch.weight);
        pushes_[i] = taps.take();
        for (const Aperture::Patch& patch : patches)
            taps.add_velocity(patch.at, push * (patch.weight / transducers_.width));
        listening[i] = taps.take();
        for (Tap& tap : listening[i]) tap.column = static_cast<int>(i);
    });
    std::vector<Tap> all;
    for (const std::vector<Tap>& taps : listening) all.insert(all.end(), taps.begin(), taps.end());
    simulation_.solver().set_receivers(all, static_cast<int>(listening.size()));
}

void Capture::begin_next_run() {
    simulation_.solver().clear();
    step_ = 0;
    decimator_ = Decimator(transducers_.strips.size(), stride_, 0, steps_);
    heard_.assign(transducers_.strips.size() * matrix_.samples, 0);
    unheard_.assign(transducers_.strips.size(), 0);  // the row of step 0
}

Drive Capture::drive_for(std::int64_t steps) const {
    const Interval interval{step_, static_cast<int>(steps), simulation_.time_step()};
    DriveBuilder builder(interval.count);
    std::span<const Transducers::Link> links = transducers_.elements[static_cast<std::size_t>(shots())].links;
    // Silent taps would still cost time.
    const auto has_fired = [&](const Transducers::Link& link) {
        return interval.time(0) >= link.delay - matrix_.start + wavelet_.lead();
    };
    if (std::ranges::all_of(links, has_fired)) links = {};
    for (const auto& [strip, delay, gain] : links) {
        const int column = builder.add_signal();
        for (const Tap& tap : pushes_[strip]) builder.taps().emplace_back(tap).column = column;
        const double peak = delay - matrix_.start;
        for (int i = 0; i < interval.count && interval.time(i) < peak + wavelet_.lead(); ++i) {
            if (interval.time(i + 1) < peak - wavelet_.lead()) continue;
            const double impulse =
                wavelet_.integral(interval.time(i + 1) - peak) - wavelet_.integral(interval.time(i) - peak);
            builder.signal(i, column) = static_cast<float>(amplitude_ * boost_ * gain * impulse);
        }
    }
    Drive drive = std::move(builder).finish();
    drive.first = step_;
    return drive;
}

void Capture::hear(std::span<const float> rows) {
    const std::size_t strips = transducers_.strips.size();
    const Decimator::Sink keep = [&](std::int64_t sample, std::span<const float> row) {
        for (std::size_t i = 0; i < strips; ++i) heard_[i * matrix_.samples + sample] = row[i] / boost_;
    };
    for (; !rows.empty(); rows = rows.subspan(strips)) decimator_.add(rows.first(strips), keep);
}

void Capture::take_steps(std::int64_t steps) {
    constexpr std::int64_t longest_batch = 1008;
    steps = std::min(steps, longest_batch);
    if (steps <= 0) return;
    Drive drive = drive_for(steps);
    drive.meanwhile = [&] { hear(unheard_); };
    std::vector<float> rows(transducers_.strips.size() * steps);
    simulation_.solver().advance(drive, rows);
    unheard_ = std::move(rows);
    step_ += steps;
}

void Capture::end_run() {
    hear(unheard_);
    if (!std::ranges::all_of(heard_, [](float value) { return std::isfinite(value); }))
        throw std::runtime_error(
            "the field of the capture is no longer finite; lower any amplitude that is far too high");
    if (std::ranges::all_of(transducers_.elements, has_own_strip) &&
        transducers_.strips.size() == transducers_.elements.size())
        matrix_.values.insert(matrix_.values.end(), heard_.begin(), heard_.end());
    else
        add_through_links(transducers_, heard_, matrix_);
    for (int rx = 0; rx < runs(); ++rx) matrix_.pairs.push_back({shots(), rx});
    matrix_.is_growing = shots() + 1 < runs();
}

}  // namespace wt
